"""A student's feedback as a short text for an LMS. It contains nothing from hidden cases."""

import re
from collections.abc import Iterator
lazy import html

from msgspec.structs import replace

from grader.report.hidden import redact_hidden_cases
from grader.report.text import format_count, format_number, format_one_line
from grader.results import AssignmentResult, CriterionResult, StudentResult

_PREFIX = "Autograder: "


def build_feedback(student: StudentResult, assignment: AssignmentResult) -> list[str]:
    """Return the lines: the total, any late penalty, and each criterion that lost points or has a comment."""
    (assignment,) = redact_hidden_cases(replace(student, assignments=(assignment,))).assignments
    lines = [f"{_PREFIX}{format_number(assignment.points)} of {format_count(assignment.max, 'point')}."]
    if (late := assignment.late) and late.points:
        lines.append(f"Late penalty: {format_count(late.points, 'point')}. {late.comment}")
    for problem in assignment.problems:
        if problem.status == "missing" and not any(criterion.override for criterion in problem.criteria):
            lines.append(f"{problem.title}: not handed in.")
        else:
            lines += (f"{problem.title}: {line}" for criterion in problem.criteria for line in _describe(criterion))
    return [format_one_line(line, 1000) for line in lines]


def render_feedback_html(lines: list[str]) -> str:
    """Return one line of HTML. `<wbr>` keeps a spreadsheet that splits cells at `;` from finding a formula."""
    return re.sub(r";(?= *[=+@-])", ";<wbr>", "<br>".join(map(html.escape, lines)))


def is_generated_feedback(cell: str) -> bool:
    return re.match(rf"(<p>)?{_PREFIX}", cell) is not None


def _describe(criterion: CriterionResult) -> Iterator[str]:
    heading = f"{criterion.title} ({format_number(criterion.points)}/{format_number(criterion.worth)})."
    if criterion.override and not criterion.override.stale:
        yield f"{heading} {criterion.override.comment or 'Decided by your tutor.'}"
    elif criterion.verdict == "fail":
        yield f"{heading} {format_one_line(criterion.reason, 400)}{criterion.hint and f' Hint: {criterion.hint}'}"
