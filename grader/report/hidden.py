"""Redacts hidden cases. Every output that a student can read goes through this module."""

from msgspec.structs import replace

from grader.results import CriterionResult, ProblemResult, StudentResult

_REASONS = {
    "pass": "It passed, hidden cases included.",
    "fail": "It failed on a case that your tutor keeps hidden. Try inputs other than the examples.",
    "review": "Your tutor will look at how it handled a hidden case.",
    "error": "The grader could not run a hidden case. That is no fault of yours.",
}


def redact_hidden_cases(student: StudentResult) -> StudentResult:
    """Return `student` with every verdict, and without any input, output or hint of a hidden case."""
    assignments = (replace(a, problems=tuple(map(_redact_problem, a.problems))) for a in student.assignments)
    return replace(student, assignments=tuple(assignments))


def _redact_problem(problem: ProblemResult) -> ProblemResult:
    return replace(problem, criteria=tuple(_redact_criterion(c) if c.hidden else c for c in problem.criteria))


def _redact_criterion(c: CriterionResult) -> CriterionResult:
    # An allowlist of fields, so that a field added later is redacted by default.
    reason = _REASONS[c.override.was if c.override else c.verdict]
    return CriterionResult(
        c.id, c.verdict, reason, c.title, c.worth, hidden=True, override=c.override, earned=c.earned, manual=c.manual
    )
