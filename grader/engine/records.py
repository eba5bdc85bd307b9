"""The records that the engine's stages pass to each other."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from grader.dialogue import Vocabulary
from grader.results import Verdict
from grader.runner import Run, Turn, Write

START = "<start>"  # stands for the last input before there is one
CONTINUE = "<continue>"  # the role of a prompt that asks whether to go on

type Case = tuple[str, Hashable]
type InputKind = Literal["option", "number", "letter", "cell", "name", "series"]


class StopPlay(BaseException):
    """Unwinds a model that has nothing more to step. It is no Exception, so a model's handlers let it through."""


class Quit(NamedTuple):
    """The result of trying to quit at one prompt."""

    answer: str | None  # None: no answer ends the program
    is_announced: bool
    run: Run  # shows the program ending, or the likeliest answer being ignored


@dataclass(eq=False)
class Step:
    """One input of the model, and the output up to the next prompt that the model must answer."""

    inputs: dict[str, Any]
    start: int  # the index of the first of `turns` in the run
    turns: tuple[Turn, ...]
    next_roles: frozenset[str]  # what the waiting prompt may be asking for; empty if the program ended or is stuck
    offered_options: frozenset[str] = frozenset()
    is_rejection: bool = False
    is_refused: bool = False  # a valid input got the reply that nonsense gets
    unasked: frozenset[str] = frozenset()  # those of `inputs` that the program never asked for
    is_doubtful: bool = False  # the engine guessed an answer to a prompt that it did not understand
    is_role_named: bool = False  # the waiting prompt says what it asks for
    quit: Quit | None = None
    kept: Step | None = None  # the previous step, if its cards still count as shown
    cache: dict[Hashable, Any] = field(default_factory=dict)  # what the field types have parsed

    @property
    def end(self) -> int:
        return self.start + len(self.turns)

    @cached_property
    def text(self) -> str:
        return "\n".join(turn.text for turn in self.turns)

    @cached_property
    def lines(self) -> list[str]:
        return [line for line in self.text.splitlines() if line.strip()]

    @cached_property
    def writes(self) -> list[Write]:
        return [write for turn in self.turns for write in turn.writes]


@dataclass(eq=False)
class Play:
    """One run as the model played it: enough to step the model again without the program."""

    run: Run
    steps: list[Step] = field(default_factory=list)
    choices: defaultdict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))  # from `choose_case`


@dataclass(eq=False, slots=True)
class Observation:
    """One expectation of the model at one step."""

    name: str
    kind: str  # the field type that reads it
    expected: Any
    criterion: str
    play: Play
    step_index: int
    game_index: int
    attributed_to: str = ""
    is_required: bool = True
    is_hidden: bool = False
    drawn: tuple[tuple[str, Any], ...] = ()  # this game's draws so far, by name
    player: str = ""  # who gave the last input, in a game for two people

    @property
    def step(self) -> Step:
        return self.play.steps[self.step_index]


class Reading(NamedTuple):
    """What the screen shows for one observation."""

    status: Literal["match", "mismatch", "absent", "unclear"]
    value: Any = None
    text: str = ""  # the line that shows it
    weight: float = 1  # how much a match says for the decisions under which it was read


MATCH, ABSENT = Reading("match"), Reading("absent")


class Check(NamedTuple):
    """The verdict on one observation."""

    observation: Observation
    verdict: Verdict
    reason: str = ""
    shown: str = ""
    mistake: str = ""
    run: Run | None = None  # the evidence, if that is not the observation's own run


class Context(NamedTuple):
    """What a field type needs beside its observations."""

    words: Vocabulary
    option_names: tuple[str, ...]  # every word that the model asks for or draws
    labels: tuple[str, ...]  # every label of the name being read
