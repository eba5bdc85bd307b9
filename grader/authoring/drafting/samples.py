"""A solution's run as steps of answers and replies, with each reply split into the source's phrases and its values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from grader.authoring.drafting.prompts import PromptTable, get_prompt_key
from grader.cases.numbers import normalize_amounts
from grader.cases.records import CaseRun
from grader.dialogue import Number, numbers_in, prompt_of

# What splits a string literal into phrases: a placeholder, an escape or a number.
SEPARATOR_PATTERN = re.compile(r"\$?\{[^{}]*\}|\\[nt]|\n|%[-\d.]*l?[a-z]|\d+(?:\.\d+)?")
PUNCTUATION = " \t.,:;!?=-*'\"()[]$£€%"

Answer = tuple[str, str]  # a prompt key, and the line typed there


class Line(NamedTuple):
    text: str
    phrases: tuple[str, ...]  # from the source's string literals
    gaps: tuple[str, ...]  # the text before, between and after them

    def iter_numbers(self) -> Iterator[tuple[Number, int]]:
        """Yield each number with the index of its gap."""
        return ((number, index) for index, gap in enumerate(self.gaps) for number in numbers_in(gap))


@dataclass
class SampleStep:
    answers: list[Answer] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


@dataclass(eq=False)
class Sample:
    case_run: CaseRun
    steps: list[SampleStep]
    parent: Sample | None = None  # differs from this one only in `variation`
    variation: Answer | None = None
    is_explored: bool = False  # the explorer chose its input, and not the tutor
    is_typical: bool = False  # every answer is a realistic one
    is_refused: bool = False  # the solution repeated a prompt after `variation`
    is_boundary: bool = False  # an adjacent input has another signature
    is_just_below: bool = False  # the next decimal input has another signature

    @cached_property
    def answers(self) -> list[Answer]:
        return [answer for step in self.steps for answer in step.answers]

    @cached_property
    def lines(self) -> list[Line]:
        return [line for step in self.steps for line in step.lines]

    @property
    def has_crashed(self) -> bool:
        ending = self.case_run.run.ending
        return bool(ending and ending.kind != "exited")


class SampleParser:
    def __init__(self, prompts: PromptTable) -> None:
        self.prompts = prompts
        pieces = (piece for text in prompts.literals for piece in SEPARATOR_PATTERN.split(text.replace("\\'", "'")))
        phrases = {piece.strip(PUNCTUATION) for piece in pieces if re.search(r"[^\W\d_]{2}|^[A-Z][+-]?$", piece)}
        alternatives = "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
        self._phrase_pattern = re.compile(rf"(?<![^\W\d_])(?:{alternatives or '(?!)'})(?![^\W\d_])")

    def parse_run(self, case_run: CaseRun) -> Sample:
        """Start a new step wherever the solution has printed something and then repeats a prompt."""
        case, run, steps = case_run.case, case_run.run, [SampleStep()]
        if not case.input:
            steps[0].lines = self._parse_lines(case_run.output.reply.splitlines(), [])
            return Sample(case_run, steps)
        banner = set(run.turns[0].text.splitlines())
        for index, turn in enumerate(run.turns[1:]):
            if turn.action == "type":
                key, prompt = get_prompt_key(run.turns[index]), self.prompts.classify_prompt(run, index)
                if steps[-1].lines and key in dict(steps[-1].answers) and turn.sent != prompt.quit_answer:
                    steps.append(SampleStep())
                steps[-1].answers.append((key, turn.sent))
            lines = [line for line in turn.text.splitlines() if line.strip()]
            if turn.input_site:
                lines = lines[:-1] if not turn.text.endswith("\n") or _is_question(lines) else lines
                lines = [line for line in lines if line not in banner and not _is_menu_line(line, turn.text)]
            steps[-1].lines += self._parse_lines(lines, [text for _, text in steps[-1].answers])
        return Sample(case_run, steps)

    def _parse_lines(self, texts: Sequence[str], answers: Sequence[str]) -> list[Line]:
        lines = []
        for text in filter(str.strip, texts):
            plain = normalize_amounts(text)
            matches = [match for match in self._phrase_pattern.finditer(plain) if match[0] not in answers]
            edges = [0, *(edge for match in matches for edge in match.span()), len(plain)]
            gaps = tuple(plain[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
            lines.append(Line(text.rstrip(), tuple(match[0] for match in matches), gaps))
        return lines


def _is_question(lines: Sequence[str]) -> bool:
    return bool(lines) and bool(re.search(r"[?:]|(?i:enter|type)", lines[-1])) and not lines[-1][-1].isdigit()


def _is_menu_line(line: str, screen: str) -> bool:
    return line.strip() in prompt_of(screen) and bool(re.match(r"\W*\w ?[.)\]] ", line))
