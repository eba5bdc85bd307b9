"""Detects a printed constant where the spec has no second case with another result, by varying the input."""

import re
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import chain, count, islice
from typing import TYPE_CHECKING
lazy import ast

from msgspec.structs import replace

from grader.cases.case_set import get_all_expectations
from grader.cases.records import CaseRun, Mismatch
from grader.spec.model import Case, Expect
lazy from grader.dialogue import find_string_literals

if TYPE_CHECKING:
    from grader.cases.checker import CaseChecker

MAX_LITERAL_COUNT = 6  # of each type, taken from the program's source
# A message for one kind of input is contrasted by a case that expects anything else.
MESSAGE_KEYS = frozenset({"contains", "matches", "output", "lines", "files", "says"})
NUMBER_PATTERN = re.compile(r"(?<![\w.])\d{1,15}(?:\.\d{1,10})?(?!\w)")
TOKEN_PATTERN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|\S")

Transform = Callable[[str], str]


class ConstantDetector:
    def __init__(self, checker: CaseChecker) -> None:
        self._checker = checker

    def check_run(self, case_run: CaseRun) -> Mismatch | None:
        """Return a review if the passing `case_run` gives the same output for every probe."""
        case = case_run.case
        results = dict(_iter_results(case))
        if not results or any(len(self._results_by_key[key]) > 1 for key in results):
            return None
        if results.keys() <= MESSAGE_KEYS and len(self._results_by_key) > len(results):
            return None
        # Fixed text, such as a farewell, may be constant beside an echo of the input. A computed value may not.
        ignores_echo = not results.keys() <= {"contains", "matches"} or any(
            map(re.compile(r"\d").search, results.values())
        )
        probe_inputs = []
        for probe in _generate_probes(case, self._checker.case_set.program.source):
            probe_run = self._checker.runner.run_case(probe)
            ending_kind = probe_run.run.ending and probe_run.run.ending.kind
            if ending_kind == "stopped":
                return None
            if probe_run.mismatch or ending_kind == "crashed":  # the probe is not valid input
                continue
            echoes = _tokenize(f"{case_run.output.input_text} {probe_run.output.input_text}") if ignores_echo else []
            before, after = ([t for t in _tokenize(_get_text(run)) if t not in echoes] for run in (case_run, probe_run))
            if before != after or self._checker.check_run(probe_run):
                return None
            probe_inputs.append(" ".join(probe_run.output.input_text.split())[:40])
        if not probe_inputs:
            return None
        reason = f"It gives this result for other input too, such as `{probe_inputs[0]}`, so it may be a constant."
        return Mismatch(reason, "a result that depends on the input", case_run.output.reply.strip(), "review")

    @cached_property
    def _results_by_key(self) -> dict[Hashable, set[str]]:
        results: dict[Hashable, set[str]] = {}
        for case in self._checker.case_set.cases:
            for key, value in _iter_results(case):
                results.setdefault(key, set()).add(value)
        return results


def _iter_results(case: Case) -> Iterator[tuple[Hashable, str]]:
    """Yield a key for each quantity that `case` expects, with its value."""
    function_name = "".join(case.dialogue[-1].statements[-1:]).partition("(")[0]
    for expect in get_all_expectations(case):
        yield from ((("numbers", name), str(value.normalize())) for name, value in expect.numbers.items())
        for key in expect.assertion_keys - {"numbers", "lacks", "exit_code", "raises"}:
            value = repr(getattr(expect, key))
            yield ("result", function_name) if key == "returns" else key, value


def _get_text(case_run: CaseRun) -> str:
    return "\n".join([case_run.output.text, *(text or "" for text in case_run.output_files.values())])


def _tokenize(text: str) -> list[Decimal | str]:
    return [Decimal(token) if token[0] in "0123456789" else token for token in TOKEN_PATTERN.findall(text.lower())]


def _generate_probes(case: Case, source: str) -> Iterator[Case]:
    """Yield copies of `case` with other input. A branch may turn only at a literal, so those of `source` are used."""
    offsets = count(1)
    numbers = (Decimal(text) for text in dict.fromkeys(["0", "1", "2", *NUMBER_PATTERN.findall(source)]))

    def map_numbers(function: Callable[[Decimal], Decimal]) -> Transform:
        return lambda text: NUMBER_PATTERN.sub(lambda match: str(function(Decimal(match[0]))), text)

    def map_words(function: Transform) -> Transform:
        return lambda text: function(text) if re.search(r"[^\W\d]", text) else text

    def iter_literal_transforms() -> Iterator[Transform]:
        for number in islice(numbers, 3 + MAX_LITERAL_COUNT):
            yield map_numbers(lambda _, number=number: number)  # type: ignore[misc]
        for literal in islice(
            filter(re.compile(r"[\w.-]{1,30}").fullmatch, find_string_literals(source)), MAX_LITERAL_COUNT
        ):
            yield lambda _, literal=literal: literal  # type: ignore[misc]

    transforms = [
        map_numbers(lambda number: number + next(offsets)),
        map_numbers(lambda number: number * 11 + 2),
        map_words(lambda text: f"{text[::-1].strip()}a {text}"),
        map_words(lambda text: text[:1]),
    ]
    seen = [case]
    for transform in chain(transforms, iter_literal_transforms()):
        if (probe := _map_inputs(case, transform)) not in seen:
            seen.append(probe)
            yield probe


def _map_inputs(case: Case, transform: Transform) -> Case:
    def map_lines(lines: tuple[str, ...]) -> tuple[str, ...]:
        is_kept = (line.startswith("<") or line in case.files or line in output_files for line in lines)
        return tuple(line if kept else transform(line) for line, kept in zip(lines, is_kept, strict=True))

    def map_statement(statement: str) -> str:
        tree = ast.parse(statement)
        constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        before = ast.dump(tree)
        for node in constants:
            if type(node.value) is str and node.value not in case.files:
                node.value = transform(node.value)
            elif type(node.value) in (int, float) and NUMBER_PATTERN.fullmatch(text := transform(str(node.value))):
                node.value = int(Decimal(text)) if type(node.value) is int else float(text)
        return statement if ast.dump(tree) == before else ast.unparse(tree)

    output_files = (case.expect or Expect()).files
    steps = [
        replace(
            step,
            input=map_lines(step.input),
            answers={name: map_lines(lines) for name, lines in step.answers.items()},
            call=map_statement(step.call) if isinstance(step.call, str) else tuple(map(map_statement, step.call)),
        )
        for step in case.dialogue
    ]
    files = {name: transform(text) for name, text in case.files.items()}
    case = replace(case, args=map_lines(case.args), files=files, data=case.data and transform(case.data))
    if case.steps:
        return replace(case, steps=tuple(steps))
    return replace(case, input=steps[0].input, answers=steps[0].answers, call=steps[0].call)
