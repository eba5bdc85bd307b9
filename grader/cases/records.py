"""The result of running a case, and the parts of it that assertions are checked against."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from grader.runner import Run, Turn
from grader.spec.model import END_OF_INPUT, Case, Expect

MAX_ECHO_DISTANCE = 20  # turns before a step whose input it may repeat


class Mismatch(NamedTuple):
    """An assertion that does not hold."""

    reason: str
    expected: str = ""
    actual: str = ""
    verdict: Literal["fail", "review"] = "fail"
    depends_on_wording: bool = False  # it is valid only if the vocabulary covers the program's language
    turn_count: int = 0  # if set, the evidence is cut to this many turns

    def add_context(self, context: str) -> Mismatch:
        return self._replace(reason=f"{context}: {self.reason}")

    def add_doubt(self, doubt: str) -> Mismatch:
        return self._replace(reason=f"{self.reason} {doubt}", verdict="review")


class CheckResult(NamedTuple):
    """The outcome of one case, test or faulty implementation: the unit of partial credit."""

    mismatch: Mismatch | None = None
    run: Run | None = None
    hidden: bool = False
    hint: str = ""
    test_id: str = ""


class Output(NamedTuple):
    """The text that one `expect` applies to: that of a run, a step or an output file."""

    expect: Expect
    input_text: str  # all input so far, which the program may echo
    text: str  # with prompts
    reply: str  # after the first answer, without prompts
    without_prompts: tuple[str, ...]  # `text` under each reading of what is a prompt
    file: str = ""
    context: str = ""  # prefix for a mismatch's reason
    turns: tuple[Turn, ...] = ()
    end: int = 0  # the index after its last turn


@dataclass
class CaseRun:
    """A finished run of `case`. All indexes are into `run.turns`."""

    case: Case
    run: Run
    reply_start: int = 0  # the turn that follows the case's first answer or call
    step_starts: list[int] = field(default_factory=list)  # the same, for each step that was reached
    prompt_indexes: set[int] = field(default_factory=set)  # turns that end in a prompt which the case answered
    rejection_indexes: list[int] = field(default_factory=list)  # turns from an invalid answer to the valid one
    mismatch: Mismatch | None = None  # found while running
    doubt: str = ""  # why the grader, not the program, may have caused a failure
    guessed_names: tuple[str, ...] = ()  # answers given in the spec's order, since no prompt named them
    is_complete: bool = True  # every answer was asked for
    output_files: dict[str, str | None] = field(default_factory=dict)

    def mark_prompt(self) -> None:
        """Record that the waiting prompt gets the case's own input."""
        self.prompt_indexes.add(len(self.run.turns) - 1)
        self.reply_start = self.reply_start or len(self.run.turns)

    def send_input(self, texts: Iterable[str]) -> None:
        """Type the case's own `texts`, line by line, for as long as the program asks."""
        for line in (line for text in texts for line in text.removesuffix("\n").split("\n")):
            if self.run.waiting:
                self.mark_prompt()
                self.run.end_input() if line == END_OF_INPUT else self.run.send(line)

    @cached_property
    def output(self) -> Output:
        """The output of the whole run."""
        start = self.reply_start if self.case.dialogue[0].statements else 0
        return self._slice_output(self.case.expect or Expect(), start, len(self.run.turns))

    @cached_property
    def step_outputs(self) -> list[Output]:
        bounds = pairwise([*self.step_starts, len(self.run.turns)])
        return [
            self._slice_output(step.expect, start, end, f"At step {index + 1}")
            for index, (step, (start, end)) in enumerate(zip(self.case.steps, bounds, strict=False))
            if step.expect
        ]

    @cached_property
    def outputs(self) -> list[Output]:
        """Those of the steps, then of the whole run, then of each output file that exists."""
        outputs = [*self.step_outputs, self.output]
        for name, expected in self.output.expect.files.items():
            if (text := self.output_files.get(name)) is not None:
                expect = expected if isinstance(expected, Expect) else self._expect_content(expected)
                outputs.append(Output(expect, self.output.input_text, text, text, (text,), name, f"In {name}"))
        return outputs

    def get_reply(self, indexes: Iterable[int]) -> str:
        """Return the text of the turns at `indexes`, without the prompts that the case answered."""
        texts = ((index, self.run.turns[index].text) for index in indexes)
        return "\n".join(_strip_prompt(text) if index in self.prompt_indexes else text for index, text in texts)

    def _expect_content(self, content: str) -> Expect:
        return Expect(output=content, exact=self.output.expect.exact)

    def _slice_output(self, expect: Expect, start: int, end: int, step_context: str = "") -> Output:
        case, turns = self.case, self.run.turns
        ignored = self.rejection_indexes if self.is_complete else ()  # a complaint is not part of the result
        first = start if step_context else max(start, self.reply_start)
        reply = self.get_reply(index for index in range(first, end) if index not in ignored)
        if step_context and expect.numbers and end - 1 in self.prompt_indexes:
            # A running value is often shown in the next prompt.
            prompt, previous = (turns[index].text.rpartition("\n")[2] for index in (end - 1, max(start - 1, 0)))
            reply += prompt if prompt != previous or not re.search(r"\d", reply) else ""
        last_turn = turns[end - 1]
        value = last_turn.raised if expect.raises else last_turn.returned
        result = "" if value is None else f"\n{value}"
        earliest = max(start - MAX_ECHO_DISTANCE, 0) if step_context else 0
        inputs = [*(turn.sent for turn in turns[earliest:end]), *case.args, *case.files.values(), case.data or ""]
        text = "\n".join(turn.text for turn in turns[start:end]) + result
        readings = self._remove_prompts(start, end)
        output = Output(expect, "\n".join(inputs), text, reply + result, readings)
        return output._replace(context=step_context, turns=tuple(turns[start:end]), end=end)

    def _remove_prompts(self, start: int, end: int) -> tuple[str, ...]:
        """Return the text without unfinished last lines, and also without prompts that were printed as whole lines."""
        turns = self.run.turns
        has_waited = [
            turns[index + 1].action != "call" if index + 1 < len(turns) else self.run.waiting
            for index in range(start, end)
        ]
        pairs = list(zip((turn.text for turn in turns[start:end]), has_waited, strict=True))
        inline = [text.rpartition("\n")[0] if waited else text for text, waited in pairs]
        printed = [text.removesuffix("\n").rpartition("\n")[0] if waited else text for text, waited in pairs]
        return tuple(dict.fromkeys("\n".join(texts) for texts in (inline, printed[:1] + inline[1:], printed)))


def _strip_prompt(text: str) -> str:
    """Remove the unfinished last line of `text`, except for a sentence that precedes the prompt on it."""
    complete_lines, _, prompt = text.rpartition("\n")
    statement = re.match(r"[^?]*(?<!\.\w)[.!] (?=[A-Z¿])", prompt)
    return f"{complete_lines}\n{statement[0] if statement else ''}"
