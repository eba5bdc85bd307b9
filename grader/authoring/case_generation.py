"""Makes generated cases: fills a pattern with random values, and records what the reference then does."""

import re
from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.authoring.references import Solution, find_references, get_reference_directory
from grader.cases.case_set import CaseSet, get_cases_by_criterion
from grader.cases.checker import CaseChecker
from grader.cases.numbers import find_expected, get_labels, locate_numbers
from grader.cases.records import CaseRun
from grader.dialogue import said_in
from grader.errors import InputError
from grader.files import write_atomically
from grader.referee import Program
from grader.referee.program import AbortJudging
from grader.spec.dump import to_yaml
from grader.spec.frozen import PLACEHOLDER_PATTERN, FrozenCases, compute_pattern_key, get_frozen_path
from grader.spec.model import Assignment, Case, Expect, Generate, Problem

HEADER = "# Made from the reference by `grade validate --freeze`. Edit the spec, not this file.\n"
DEFAULT_DECIMAL_PLACES = 2


class ReferenceOutputError(Exception):
    """The reference's result for a generated case cannot be recorded."""


def freeze_cases(assignment: Assignment, problem: Problem, sandbox: bool = True) -> int:
    """Write the frozen file of a problem that was loaded without it, and return the number of cases."""
    patterns = {
        compute_pattern_key(name, case): (case, case.generate)
        for name, criterion in problem.criteria.items()
        for case in criterion.cases
        if case.generate
    }
    if not patterns:
        return 0
    reference = next((each for each in find_references(assignment, problem) if each.is_correct), None)
    if not reference:
        raise InputError(f"{get_reference_directory(problem)}: generated cases need a right solution here")
    drafts = {key: _generate_drafts(pattern, options, Random(key)) for key, (pattern, options) in patterns.items()}
    explicit_cases = [
        case
        for cases in get_cases_by_criterion(problem).values()
        for case in cases
        if not case.generate and not case.rejects
    ]
    frozen: FrozenCases = {}
    solution = Solution.load(reference.path)
    with solution.open_host(problem, sandbox) as host:
        case_set = CaseSet(
            Program(host, solution.entry, problem),
            explicit_cases + [case for cases in drafts.values() for case in cases],
        )
        runner = CaseChecker(case_set).runner
        try:
            examples = [runner.run_case(case) for case in explicit_cases]
            for key, (_, options) in patterns.items():
                frozen[key] = tuple(
                    _record_expected_results(runner.run_case(case), options.keep, case_set, examples)
                    for case in drafts[key]
                )
        except (ReferenceOutputError, AbortJudging) as error:
            cause = str(error) or "it does not start, or keeps hanging"
            raise InputError(f"{reference.path}: cannot freeze the generated cases of {problem.id}: {cause}") from None
    write_atomically(get_frozen_path(problem), (HEADER + to_yaml(frozen)).encode())
    return sum(map(len, frozen.values()))


def _generate_drafts(pattern: Case, options: Generate, random: Random) -> list[Case]:
    """Return copies of `pattern` with its placeholders filled, and with 0 for each number in `options.keep`."""
    expect = pattern.expect or Expect()
    numbers = {name: Decimal(0) for name in options.keep if name not in ("lines", "output", "says", "returns", "files")}
    expect = replace(expect, numbers=expect.numbers | numbers)
    inputs = msgspec.to_builtins(replace(pattern, expect=None, generate=None, name="", hidden=False, hint=""))
    return [
        replace(msgspec.convert(_fill_placeholders(inputs, random), Case), expect=expect) for _ in range(options.count)
    ]


def _fill_placeholders(data: Any, random: Random) -> Any:
    if isinstance(data, dict):
        return {key: _fill_placeholders(item, random) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [_fill_placeholders(item, random) for item in data]
    return (
        re.sub(PLACEHOLDER_PATTERN, lambda placeholder: _generate_value(placeholder, random), data)
        if isinstance(data, str)
        else data
    )


def _generate_value(placeholder: re.Match[str], random: Random) -> str:
    if placeholder[3]:
        return random.choice(placeholder[3].split("|"))
    decimal_places = max(len(end.partition(".")[2]) for end in placeholder.group(1, 2))
    low, high = sorted(int(Decimal(end).scaleb(decimal_places)) for end in placeholder.group(1, 2))
    return f"{Decimal(random.randint(low, high)).scaleb(-decimal_places):f}"


def _record_expected_results(
    case_run: CaseRun, keep: Sequence[str], case_set: CaseSet, examples: list[CaseRun]
) -> Case:
    ending, reply = case_run.run.ending, case_run.output.reply
    expect = case_run.case.expect or Expect()
    if case_run.mismatch or (ending and ending.kind != "exited"):
        cause = case_run.mismatch.reason if case_run.mismatch else ending and ending.message
        raise ReferenceOutputError(f"given {case_run.output.input_text.split()}: {cause}")
    for name in keep:
        if name == "lines":
            expect = replace(expect, lines=tuple(line.rstrip() for line in reply.splitlines() if line.strip()))
        elif name == "output":
            expect = replace(expect, output=case_run.output.without_prompts[0].strip("\n"))
        elif name == "returns":
            expect = replace(expect, returns=case_run.run.last.returned)
        elif name == "files":
            expect = replace(expect, files={file: text or "" for file, text in case_run.output_files.items()})
        elif name == "says":
            expect = replace(expect, says=_read_outcome(reply, case_set))
        else:
            value, decimal_places = _read_number(name, reply, case_set, examples)
            expect = replace(expect, numbers=expect.numbers | {name: round(value, decimal_places)})
            if decimal_places and expect.tolerance is None and case_set.program.problem.tolerance is None:
                # A value that the reference rounded up, another right solution may round down.
                expect = replace(expect, tolerance=10.0**-decimal_places)
    if not expect.assertion_keys:
        raise ReferenceOutputError("it prints nothing to keep")
    return replace(case_run.case, expect=expect)


def _read_outcome(reply: str, case_set: CaseSet) -> str:
    said = said_in(reply, case_set.words, case_set.outcomes)
    if len(said) != 1:
        raise ReferenceOutputError(f"no single outcome can be read in {reply.strip()!r}. Write a case for each outcome")
    return next(iter(said))


def _read_number(name: str, reply: str, case_set: CaseSet, examples: list[CaseRun]) -> tuple[Decimal, int]:
    """Return the value and decimal places of `name`: in the slot where `examples` have it, or else beside its label."""
    shown = [output for output in (example.output for example in examples) if name in output.expect.numbers]
    slots = [{located.slot for located in find_expected(output, name)} for output in shown]
    located_numbers = locate_numbers(reply)
    in_expected_slot = [located for located in located_numbers if slots and all(located.slot in each for each in slots)]
    named = [
        located
        for located in in_expected_slot or located_numbers
        if name in get_labels(located, case_set.words, case_set.number_names)
    ]
    values = {located.number.value: located.number.decimal_places for located in named or in_expected_slot}
    if len(values) != 1:
        raise ReferenceOutputError(
            f"cannot tell which number in {reply.strip()!r} is the {name}. Write a case or two that has it"
        )
    ((value, printed),) = values.items()
    spec_places = max((-int(output.expect.numbers[name].as_tuple().exponent) for output in shown), default=0)
    return value, spec_places or min(printed, DEFAULT_DECIMAL_PLACES)
