"""Combines the checks of each criterion into one finding."""

from collections.abc import Iterator, Sequence

from grader.cases.case_set import CaseSet, get_cases_by_criterion
from grader.cases.checker import CaseChecker
from grader.cases.records import CaseRun, CheckResult, Mismatch
from grader.referee.finding import Advice, Finding
from grader.referee.program import Program
from grader.results import Evidence
from grader.spec.model import Case, Criterion
from grader.transcript import Transcript
lazy from grader.cases.pytest_files import check_student_tests, check_tutor_tests
lazy from grader.cases.source_rules import check_source


def judge_cases(program: Program) -> Iterator[Finding | Advice]:
    cases_by_criterion = get_cases_by_criterion(program.problem)
    checker = CaseChecker(CaseSet(program, [case for cases in cases_by_criterion.values() for case in cases]))
    # Judging ends at a program that cannot start, so the criteria that do not need it go first.
    for name, criterion in sorted(
        program.problem.criteria.items(), key=lambda item: not item[1].is_independent_of_runs
    ):
        cases = cases_by_criterion[name]
        if criterion.source and (mismatch := check_source(program, criterion.source)):
            yield _create_finding(name, CheckResult(mismatch), mismatch)
        if name in program.failed:
            continue
        advice: list[Advice] = []
        if cases or criterion.runs_tests:
            results = _iter_results(program, criterion, _check_cases(checker, cases, advice))
            yield from (
                _judge_partial(name, results, program) if criterion.partial else _judge_whole(name, results, program)
            )
        elif criterion.source and not (criterion.cases or criterion.hidden):
            yield Finding(name, "pass", "The code follows the rules.")
        yield from advice


def _iter_results(program: Program, criterion: Criterion, case_results: Iterator[CheckResult]) -> Iterator[CheckResult]:
    yield from case_results
    if criterion.pytest:
        results = check_tutor_tests(program, criterion.pytest, criterion.partial)
        yield from (each._replace(hidden=criterion.hidden) for each in results)
    if criterion.student_tests:
        results = check_student_tests(program, criterion.student_tests)
        yield from (each._replace(hidden=criterion.hidden) for each in results)


def _check_cases(checker: CaseChecker, cases: Sequence[Case], advice: list[Advice]) -> Iterator[CheckResult]:
    """Yield one result for each case. Each is first checked alone, which finds most faults in the fewest runs."""

    def create_result(case_run: CaseRun, mismatch: Mismatch | None) -> CheckResult:
        case = case_run.case
        draws = ", ".join(value for values in case.random for value in values.draws)
        now = f"{case.now:%Y-%m-%d %H:%M}".removesuffix(" 00:00") if case.now else ""
        for context in filter(None, (draws and f"With the random values {draws}", now and f"On {now}", case.name)):
            mismatch = mismatch and mismatch.add_context(context)
        return CheckResult(mismatch, case_run.run, case.hidden, case.hint)

    passing_runs = []
    for case in cases:
        case_run, mismatch = checker.check_case(case)
        if mismatch or case.rejects:
            yield create_result(case_run, mismatch)
        else:
            passing_runs.append(case_run)
    for case_run in passing_runs:
        mismatch, run = checker.confirm_pass(case_run, cases), case_run.run
        has_crashed = run.ending and run.ending.kind == "crashed" and run.last.action != "end_input"
        if run.ending and has_crashed and not (mismatch or case_run.case.hidden):
            advice.append(Advice(f"Its result was right, but then it crashed. {run.ending.message}"))
        yield create_result(case_run, mismatch)


def _judge_whole(name: str, results: Iterator[CheckResult], program: Program) -> Iterator[Finding]:
    """All or nothing: stop at the first confirmed failure."""
    collected = []
    for result in results:
        collected.append(result)
        if result.mismatch:
            yield _create_finding(name, result, result.mismatch)
            if name in program.failed:
                return
    yield _create_pass(name, collected)


def _judge_partial(name: str, results: Iterator[CheckResult], program: Program) -> Iterator[Finding]:
    """Yield one finding, whose credit is the share of `results` that pass."""
    collected = []
    program.reset_budget()
    for result in results:
        collected.append(result)
        program.reset_budget()
    failures = [(result, result.mismatch) for result in collected if result.mismatch]
    if not failures:
        yield _create_pass(name, collected)
        return
    result, mismatch = min(failures, key=lambda failure: (failure[1].verdict == "fail", failure[0].hidden))
    pass_count = len(collected) - len(failures)
    if pass_count:
        mismatch = mismatch._replace(reason=f"Right in {pass_count} of {len(collected)} cases. {mismatch.reason}")
    yield _create_finding(name, result, mismatch, credit=pass_count / len(collected))


def _create_pass(name: str, results: Sequence[CheckResult]) -> Finding:
    reason = f"Right in all {len(results)} cases" if len(results) > 1 else "Right in its one case"
    test_ids = ", ".join(result.test_id for result in results if result.test_id and not result.hidden)
    return Finding(name, "pass", f"{reason}: {test_ids}." if test_ids else f"{reason}.")


def _create_finding(name: str, result: CheckResult, mismatch: Mismatch, credit: float = 0) -> Finding:
    transcript = result.run.transcript() if result.run else None
    if transcript and 0 < mismatch.turn_count < len(transcript.steps):
        transcript = Transcript(transcript.launch, transcript.steps[: mismatch.turn_count])
    evidence = Evidence(mismatch.expected, mismatch.actual, transcript)
    verdict, reason = mismatch.verdict, mismatch.reason
    return Finding(name, verdict, reason, evidence, hint=result.hint, hidden=result.hidden, certain=True, credit=credit)
