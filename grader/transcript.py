"""What a run of a student's program was given and what it did: enough to show it, and to repeat it."""

from typing import Literal

from msgspec import Struct

# An index into a draw's domain, a fraction of the way through it, or (for a shuffle or sample) the
# original index of each item in the order that comes out, with None where any will do.
Pick = int | float | tuple[int | None, ...]


class Steer(Struct, frozen=True, omit_defaults=True):
    """The draws that match take these picks in order; None leaves a draw unchanged.

    A draw obeys the first rule that matches it. A pick that the call could not have returned is ignored.
    """

    picks: tuple[Pick | None, ...]
    site: str | None = None
    size: int | None = None
    repeat: bool = False  # start over when the picks run out


class Launch(Struct, frozen=True, omit_defaults=True):
    """How to start a program. The same launch and the same steps give the same run."""

    entry: str  # relative to the submission's directory
    seed: int = 0
    steering: tuple[Steer, ...] = ()
    args: tuple[str, ...] = ()
    files: dict[str, str] = {}  # by the name that the program opens, written over the student's own
    as_module: bool = False  # skip the main guard, then stay to serve calls
    describe_draws: bool = False  # fill `Draw.options`
    trace: bool = False  # fill `Turn.writes`
    probe: bool = False  # fill `Turn.input_uses`; input is then a `str` subclass, so confirm a fail without it
    now: float | None = None  # where the clock starts, in seconds since the epoch; by default, derived from `seed`
    tests: tuple[str, ...] = ()  # pytest node ids to serve instead of the entry, with `as_module`


class Ending(Struct, frozen=True, omit_defaults=True):
    """Why a run ended, in words for a beginner."""

    kind: Literal["exited", "crashed", "stopped"]  # stopped: from outside, at a limit
    message: str = ""
    cause: str = ""  # the exception's class, "compile", or the limit: time, stuck, output, memory, processes, disk
    file: str = ""
    line: int = 0
    code: str = ""  # the text of that line
    missing_module: str = ""  # a third-party module that is not installed or not allowed
    status: int = 0

    @property
    def timed_out(self) -> bool:
        return self.cause in ("time", "stuck")


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that the grader did, and all that the program printed before it next waited."""

    action: Literal["start", "type", "end_input", "call"]
    sent: str  # the line typed, or the expression called
    text: str  # plain text: no echo of the answer, no escape codes
    source_lines: tuple[
        tuple[str, int], ...
    ] = ()  # each (file, line) that printed `text`; in a traced run's transcript


class Transcript(Struct, frozen=True, omit_defaults=True):
    launch: Launch
    steps: tuple[Step, ...]
    ending: Ending | None = None  # None: it was waiting for input when the grader closed it
