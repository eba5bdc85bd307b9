"""Messages from the sandbox. A student can forge a child's reports, so nothing in them is trusted."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from grader.runner.records import Draw, Function, InputUse, Write

MAX_STREAM_BYTES = 32 << 20  # from one run
MAX_LINE_BYTES = 8 << 20
MALFORMED_LINE_BYTES = 4096  # charged on top of its length, so that a stream of them soon overflows


class Crash(Struct, frozen=True):
    cause: str
    detail: str
    file: str = ""
    line: int = 0
    module: str = ""


class Report(Struct, frozen=True):
    """A message from a child. `Turn` and `Run` describe the fields that they share with it."""

    event: Literal["", "input", "idle"] = ""  # it now waits for a line, or for a call
    draws: tuple[Draw, ...] = ()
    opened: tuple[str, ...] = ()
    input_site: str = ""
    writes: tuple[Write, ...] = ()
    input_uses: tuple[InputUse, ...] = ()
    earlier_input_uses: tuple[tuple[int, InputUse], ...] = ()
    returned: Any = None
    raised: str = ""
    raised_types: tuple[str, ...] = ()
    functions: tuple[Function, ...] = ()
    returned_callable: Function | None = None
    has_misspelled_guard: bool = False
    crash: Crash | None = None
    denial: str = ""  # an error that the sandbox caused
    busy_site: str = ""  # the call chain that was running when the stack was sampled


class ChildUpdate(Struct, frozen=True):
    """A message from a parent, about one child."""

    pid: int = 0
    directory: str = ""  # the child's copy of the submission
    state: Literal["", "reading", "busy", "idle", "asleep"] = ""
    status: int | None = None  # the exit status; if negative, the signal that killed it
    exceeded_limit: str = ""
    error: str = ""  # the grader's, never the student's


class MessageReader[Message]:
    """Splits a stream into messages in bounded memory, and drops those that are malformed."""

    def __init__(self, decoder: msgspec.json.Decoder[Message]) -> None:
        self.overflowed = False
        self._decoder = decoder
        self._partial_line = bytearray()
        self._byte_count = 0

    def feed(self, data: bytes) -> list[Message]:
        """Return the messages that `data` completes."""
        self._byte_count += len(data)
        self._partial_line += data
        self.overflowed |= self._byte_count > MAX_STREAM_BYTES or len(self._partial_line) > MAX_LINE_BYTES
        if self.overflowed:
            self._partial_line.clear()
        if self.overflowed or b"\n" not in data:
            return []
        *lines, self._partial_line = self._partial_line.split(b"\n")
        messages = []
        for line in lines:
            try:
                messages.append(self._decoder.decode(line))
            except msgspec.DecodeError, RecursionError, UnicodeDecodeError:
                self._byte_count += MALFORMED_LINE_BYTES
                if self._byte_count > MAX_STREAM_BYTES:
                    self.overflowed = True
                    break
        return messages


REPORT_DECODER = msgspec.json.Decoder(Report)
UPDATE_DECODER = msgspec.json.Decoder(ChildUpdate)
