"""One live run of a program, turn by turn."""

import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, Self

from grader.errors import GraderError
from grader.runner import endings
from grader.runner.inside import conventions
from grader.runner.messages import ChildUpdate, Crash, Report
from grader.runner.records import Draw, Function, InputUse, Turn, Write
from grader.runner.screen import render_plain_text
from grader.runner.session import Session
from grader.runner.terminal import END_OF_INPUT, encode_line
from grader.runner.traces import align_writes, list_source_lines, make_prompt_site
from grader.spec.model import Limits
from grader.transcript import Ending, Launch, Step, Transcript

Action = Literal["start", "type", "end_input", "call"]
EndingFactory = Callable[[ChildUpdate, Crash | None, str], Ending]

logger = logging.getLogger(__name__)

TRUNCATED_OUTPUT_BYTES = 16 << 10  # kept of a turn that exceeded the output limit: the rest would be slow to parse
_EMPTY_REPORT = Report()


class Run:
    """Each step returns when the program next waits, or ends. After its end, steps do nothing and are not recorded."""

    def __init__(
        self, launch: Launch, limits: Limits, start: Session | Ending, make_ending: EndingFactory | None = None
    ) -> None:
        """`start` is the session to follow, or the reason why the program could not start."""
        self.launch = launch
        self.turns: list[Turn] = []
        self.draws: list[Draw] = []
        self.functions: tuple[Function, ...] = ()
        self.ending: Ending | None = None
        self.waiting = False  # for input
        self.has_misspelled_guard = False
        self.environment_issue = ""  # a sentence, if the run may differ from one on the student's computer
        self._limits, self._make_ending = limits, make_ending
        self._crash: Crash | None = None
        if isinstance(start, Ending):
            self._session, self.ending = None, start
            self.environment_issue = endings.find_environment_issue(start, "")
            self.turns.append(Turn("start", "", ""))
        else:
            self._session = start
            start.wait_until_blocked()
            self._record_turn(start, "start", "")

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    @property
    def text(self) -> str:
        return "".join(turn.text for turn in self.turns)

    @property
    def busy_site(self) -> str:
        """The call chain in the last stack sample, if the last turn was long enough for one."""
        return self._session.busy_site if self._session else ""

    @property
    def is_in_endless_loop(self) -> bool:
        """Whether it was stopped in a loop that is certain never to end."""
        return bool(self._session and self._session.endless_loop)

    def send(self, line: str) -> Turn:
        return self._send_input("type", line, encode_line(line))

    def end_input(self) -> Turn:
        """Send Ctrl-D. As at any terminal, a program may go on to read again."""
        return self._send_input("end_input", "", [END_OF_INPUT])

    def call(self, expression: str) -> Turn:
        """Evaluate `expression`, or execute it if it is a statement, in the module."""
        if self.ending:
            return Turn("call", expression, "", raised=self.ending.message)
        session = self._require_session()
        if session.event != "idle":
            raise GraderError(f"cannot call {expression}: the program is waiting for input")
        session.send_call(expression)
        return self._record_turn(session, "call", expression)

    def read_file(self, name: str) -> str | None:
        """Return the current text of the file that the program would open as `name`."""
        if not self._session:
            return None
        copy = self._require_session().child.identity.directory
        path = Path(conventions.resolve_path(name, copy, self.launch.entry))
        if not path.resolve().is_relative_to(copy) or not os.path.isfile(path):
            return None
        try:
            with path.open(encoding="utf-8", errors="replace") as file:
                return file.read(self._limits.disk_mb << 20)
        except OSError:
            return None

    def transcript(self) -> Transcript:
        steps = tuple(Step(turn.action, turn.sent, turn.text, list_source_lines(turn.writes)) for turn in self.turns)
        return Transcript(self.launch, steps, self.ending)

    def close(self) -> None:
        if self._session:
            self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _require_session(self) -> Session:
        if not self._session or self._session.child.closed:
            raise GraderError("this run has been closed")
        return self._session

    def _send_input(self, action: Action, sent: str, pieces: list[bytes]) -> Turn:
        if not self.waiting:
            return Turn(action, sent, "")
        session = self._require_session()
        for keys in pieces:
            session.send_keys(keys)
            if session.event != "input" or session.child.exit_update:
                break
        return self._record_turn(session, action, sent)

    def _record_turn(self, session: Session, action: Action, sent: str) -> Turn:
        output, reports = session.take_output()
        output = output[:TRUNCATED_OUTPUT_BYTES] if session.exceeded_limit == "output" else output
        text = self._clean_text(output.decode(errors="replace"))
        draws: list[Draw] = []
        opened: list[str] = []
        input_uses: list[InputUse] = []
        last = _EMPTY_REPORT
        for report in reports:
            draws += report.draws
            opened += report.opened
            input_uses += report.input_uses
            self.functions = report.functions or self.functions
            self.has_misspelled_guard |= report.has_misspelled_guard
            self._crash = report.crash or self._crash
            if report.denial:
                self.environment_issue = self.environment_issue or endings.describe_denial(report.denial)
            if report.event:
                last = report
        if session.exceeded_limit or session.child.exit_update:
            self._record_ending(session, text)
        self.waiting = session.event == "input" and not self.ending
        self.draws += draws
        turn = Turn(
            action,
            sent,
            text,
            draws=tuple(draws),
            opened=tuple(dict.fromkeys(opened)),
            input_site=(last.input_site or make_prompt_site(text)) if self.waiting else "",
            writes=self._get_writes(text, reports) if self.launch.trace else (),
            input_uses=tuple(dict.fromkeys(input_uses)),
            earlier_input_uses=tuple(use for report in reports for use in report.earlier_input_uses),
            returned=last.returned,
            raised=last.raised or (self.ending.message if self.ending and self.launch.as_module else ""),
            raised_types=last.raised_types,
            returned_callable=last.returned_callable,
        )
        self.turns.append(turn)
        return turn

    def _record_ending(self, session: Session, last_text: str) -> None:
        if session.exceeded_limit:
            self.ending = session.endless_loop or endings.make_limit_ending(session.exceeded_limit, self._limits)
        elif session.child.exit_update and self._make_ending:
            self.ending = self._make_ending(session.child.exit_update, self._crash, last_text)
        if self.ending:
            self.environment_issue = self.environment_issue or endings.find_environment_issue(self.ending, last_text)
            logger.debug("%s ended at turn %d: %s", self.launch.entry, len(self.turns), self.ending.message)

    def _clean_text(self, output: str) -> str:
        text = render_plain_text(output)
        if "playgrade-" in text:  # the copy's path differs from run to run
            return text.replace(self._require_session().child.identity.directory, "")
        return text

    def _get_writes(self, text: str, reports: list[Report]) -> tuple[Write, ...]:
        writes = [write for report in reports for write in report.writes]
        if "".join([write.text for write in writes]) != text:
            writes = [Write(write.site, self._clean_text(write.text)) for write in writes]
        return align_writes(text, writes)
