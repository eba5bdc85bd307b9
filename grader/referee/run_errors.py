"""Handles errors common to all problems: failure to start, repeated timeouts and missing modules."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.referee.finding import Advice, Finding, failed, unsure
from grader.referee.program import Program
from grader.runner import Run

MISSPELLED_GUARD_ADVICE = (
    'Your program tests `__name__ == "main"`, so it does nothing when you run it. It was graded as if that said '
    '`"__main__"`, with two underscores on each side, and you lost no points.'
)


def apply_run_errors(program: Program, findings: list[Finding], is_aborted: bool) -> list[Finding]:
    """Return `findings`, corrected by the endings of `program.runs`. `is_aborted`: judging ended early."""
    criteria = program.problem.criteria
    independent = {finding.criterion for finding in findings if criteria[finding.criterion].is_independent_of_runs}
    dependent = [each for each in findings if each.criterion not in independent]
    if (corrected := _apply_endings(program, dependent, is_aborted)) is not dependent:
        findings = [each for each in findings if each.criterion in independent]
        findings += (each for each in corrected if each.criterion not in independent)
    reviews = {id(fail): issue for fail, issue in _find_environment_fails(program, findings)}
    if not reviews:
        return findings
    return [
        replace(finding, verdict="review", reason=reviews[id(finding)]) if id(finding) in reviews else finding
        for finding in findings
    ]


def _find_environment_fails(program: Program, findings: list[Finding]) -> Iterator[tuple[Finding, str]]:
    """Yield each fail that the sandbox, a toolchain or a limit may have caused, with the reason."""
    fails = [finding for finding in findings if finding.verdict == "fail"]
    is_limit_too_low = None  # tested once, since it can take several times the CPU limit
    for run in program.runs if fails else ():
        affected = [fail for fail in fails if _may_depend_on(fail, run)]
        issue = program.host.find_environment_issue(run) if affected else ""
        if affected and not issue and run.ending and run.ending.kind == "stopped" and not run.is_in_endless_loop:
            if is_limit_too_low is None:
                is_limit_too_low = program.host.is_limit_too_low(run)
            if is_limit_too_low:
                issue = f"It may be right, but needs more than the limit allows. {run.ending.message.split(', so')[0]}."
        yield from ((fail, issue) for fail in affected if issue)


def _may_depend_on(finding: Finding, run: Run) -> bool:
    """Return whether the evidence of `finding` is all or the start of `run`, or is not from any one run."""
    if not (transcript := finding.evidence and finding.evidence.transcript):
        return True
    if run.ending and run.ending.kind == "stopped" and len(transcript.steps) < len(run.turns):
        return False  # the fault was shown before the run reached its limit
    sent_lines = [turn.sent for turn in run.turns[: len(transcript.steps)]]
    return transcript.launch == run.launch and [step.sent for step in transcript.steps] == sent_lines


def _apply_endings(program: Program, findings: list[Finding], is_aborted: bool) -> list[Finding]:
    criteria = program.problem.criteria
    ended = [(run, run.ending) for run in program.runs if run.ending]
    passes = [finding for finding in findings if finding.verdict == "pass"]
    if is_aborted and findings and findings[-1].verdict == "pass":  # its checks may be incomplete
        passes = [finding for finding in passes if finding.criterion != findings[-1].criterion]
    fails = [finding for finding in findings if finding.verdict == "fail"]

    for run, ending in ended:
        if ending.missing_module:
            reason = f"It needs the module `{ending.missing_module}`, which is not available here."
            unaffected = {finding.criterion for finding in passes} - {
                f.criterion for f in findings if f.verdict != "pass"
            }
            undecided = [
                _hide_if_needed(unsure(name, reason, run), program, run) for name in criteria if name not in unaffected
            ]
            return [finding for finding in passes if finding.criterion in unaffected] + undecided

    if (
        not passes
        and (failed_run := _find_startup_failure([run for run in program.runs if not run.launch.tests]))
        and failed_run.ending
    ):
        if failed_run.ending.kind == "exited":
            reason, kept = "It ends at once, without printing or asking anything.", fails
        else:
            reason, kept = failed_run.ending.message, [fail for fail in fails if fail.mistake]
        return kept + [_create_certain_fail(name, reason, program, failed_run) for name in criteria]

    stopped = [(run, ending) for run, ending in ended if ending.kind == "stopped"]
    if not (is_aborted and stopped):
        return findings
    run, ending = stopped[0]
    undecided_names = [name for name in criteria if name not in {finding.criterion for finding in passes + fails}]
    if not passes and all(len(other.turns) <= len(run.turns) for other in program.runs if not other.launch.as_module):
        reason = f"It never gets far enough to show this. {ending.message}"
        return fails + [_create_certain_fail(name, reason, program, run) for name in undecided_names]
    reason = f"It had to be stopped so often that this could not be checked. {ending.message}"
    return findings + [_hide_if_needed(unsure(name, reason, run), program, run) for name in undecided_names]


def generate_advice(program: Program) -> Iterator[Advice]:
    if any(run.has_misspelled_guard for run in program.runs):
        yield Advice(MISSPELLED_GUARD_ADVICE)


def _find_startup_failure(runs: list[Run]) -> Run | None:
    """Return the first run if all `runs` ended in the same error, or silently, before any input."""
    if any(len(run.turns) > 1 or run.waiting for run in runs):
        return None
    ended = [run for run in runs if run.ending]  # the rest were only imported
    signatures = {
        (ending.kind, ending.cause, ending.kind == "crashed" and ending.line) for r in ended if (ending := r.ending)
    }
    if len(signatures) != 1 or (("exited", "", False) in signatures and any(run.text.strip() for run in runs)):
        return None
    return ended[0]


def _create_certain_fail(criterion: str, reason: str, program: Program, run: Run) -> Finding:
    hint = "Run it yourself, and get past this first: nothing else can be checked until then."
    return _hide_if_needed(replace(failed(criterion, reason, run), certain=True, hint=hint), program, run)


def _hide_if_needed(finding: Finding, program: Program, run: Run) -> Finding:
    """Mark `finding` as hidden if `run` may have received a hidden case."""
    has_input = len(run.turns) > 1 or run.launch.files or run.launch.args
    return replace(finding, hidden=bool(has_input and program.problem.hidden_cases))
