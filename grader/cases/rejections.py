"""`rejects`: invalid answers that the program must refuse, without a crash."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.cases.case_set import MAX_PEER_COUNT
from grader.cases.endings import TRACEBACK_PATTERN
from grader.cases.numbers import locate_numbers
from grader.cases.records import CaseRun, Mismatch
from grader.cases.texts import normalize_lines
from grader.dialogue import numbers_in, without_numbers
from grader.spec.model import Case

if TYPE_CHECKING:
    from grader.cases.checker import CaseChecker


def check_rejections(case: Case, checker: CaseChecker) -> tuple[CaseRun, Mismatch | None]:
    """Give each invalid answer a run of its own, after a run with valid answers has identified the prompts."""
    # A case with `contains` may expect a refusal by its wording, which must not count as normal output.
    valid_cases = [
        each
        for each in checker.case_set.cases
        if each.answers and each.expect and not (each.rejects or each.expect.contains)
    ][:MAX_PEER_COUNT]
    case_run = checker.runner.run_case(replace(case, rejects={}))
    baselines = [case_run, *map(checker.runner.run_case, valid_cases)]
    for name, answer in ((name, answer) for name, answers in case.rejects.items() for answer in answers):
        case_run = checker.runner.run_case(replace(case, rejects={name: (answer,)}))
        run, description = case_run.run, f"`{answer}` for the {name.replace('_', ' ')}"
        if run.ending and run.ending.kind != "exited":
            return case_run, Mismatch(f"It should refuse {description}. {run.ending.message}")
        if TRACEBACK_PATTERN.search(run.text):
            return case_run, Mismatch(f"It should refuse {description} with a message, but it prints a traceback.")
        if case_run.mismatch:
            return case_run, case_run.mismatch
        if not case_run.is_complete:
            if _continues_normally(case_run, baselines, answer):
                return case_run, Mismatch(f"It accepts {description}.", "a refusal", run.last.text.strip())
            if case.expect and case.expect.assertion_keys != {"exit_code"}:
                return case_run, Mismatch(f"It should ask again after {description}, but it ends.")
        elif _gives_result(case_run, baselines):
            actual = case_run.get_reply(case_run.rejection_indexes).strip()
            return case_run, Mismatch(f"It accepts {description}.", "a refusal", actual)
        if mismatch := checker.check_run(case_run, valid_cases if case.expect and case.expect.says else ()):
            return case_run, mismatch.add_context(
                f"After {description}{' and then a good answer' * case_run.is_complete}"
            )
    return case_run, None


def _continues_normally(case_run: CaseRun, baselines: Sequence[CaseRun], invalid_answer: str) -> bool:
    """Whether it still computes a result, or prints nothing that it would not print after a valid answer."""
    results = {each.slot: each.line for baseline in baselines for each in locate_numbers(baseline.output.reply)}
    inputs = {number.value for number in numbers_in(case_run.output.input_text)}
    computed = (each for each in locate_numbers(case_run.output.reply) if each.number.value not in inputs)
    if any(results.get(each.slot, each.line) != each.line for each in computed):
        return True
    answers = {invalid_answer, *(answer for answers in case_run.case.answers.values() for answer in answers)}
    actual, normal = (set(without_numbers(each.output.text).split()) - answers for each in (case_run, baselines[0]))
    run = case_run.run
    return actual <= normal and len(run.turns) >= len(baselines[0].run.turns) and bool(run.last.text.strip())


def _gives_result(case_run: CaseRun, baselines: Sequence[CaseRun]) -> bool:
    """Whether it asked again only as it does after any result: with no complaint, and with a line that varies."""
    lines = normalize_lines(case_run.get_reply(case_run.rejection_indexes))
    screens = [normalize_lines(each.output.text) for each in baselines]
    templates = {without_numbers(line) for screen in screens for line in screen}
    has_variation = any(line not in screen for line in lines for screen in screens)
    return has_variation and templates.issuperset(map(without_numbers, lines))
