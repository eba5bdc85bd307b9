"""Renders Gradescope's `results.json`, which the student reads.

Gradescope has no pending state, and totals whatever scores it finds. So a result that is not final has no `score`
at any level, and each test is informational. Manual criteria are left to Gradescope's own manual grading.
"""

import json
from typing import Any

from msgspec.structs import replace

from grader.report.export_text import summarize_late_penalty
from grader.report.hidden import redact_hidden_cases
from grader.report.overview import CriterionItem, format_placement, get_ungraded_reason, iter_criterion_items
from grader.report.plain_text import explain_criterion
from grader.report.text import escape_invisible, format_count, format_number, truncate_middle
from grader.results import AssignmentResult, StudentResult, get_not_final_reason


def render_gradescope_json(student: StudentResult) -> bytes:
    student = redact_hidden_cases(student)
    reasons = [get_ungraded_reason(student), *(_get_withholding_reason(student, a) for a in student.assignments)]
    reason = "; ".join(filter(None, reasons))
    heading = "No score yet" if student.assignments else "Not graded"
    lines = [f"{heading}: {reason.removesuffix('.')}. Your tutor will give the final mark."] if reason else []
    for assignment in student.assignments:
        lines += _describe_assignment(assignment)
    if student.unmatched:
        lines.append(f"These files matched no problem: {', '.join(student.unmatched)}")
    return _encode_document(
        "\n".join(truncate_middle(line) for line in (*lines, *student.notes) if line),
        score=None if reason else sum(assignment.points for assignment in student.assignments),
        tests=[_build_test_entry(item, is_final=not reason) for item in iter_criterion_items([student])],
    )


def render_failure_json() -> bytes:
    """Return the document for a failure of the grader. It omits the cause, which may quote a hidden case."""
    return _encode_document(
        "Not graded: the autograder failed, through no fault of yours.\n"
        "Please tell your tutor, who will find the cause in the autograder's output.",
        score=None,
        tests=[],
    )


def _get_withholding_reason(student: StudentResult, assignment: AssignmentResult) -> str:
    """Return why the automatic points are not final, or "". The autograder may cover only some problems."""
    criteria = [criterion for problem in assignment.problems for criterion in problem.criteria]
    if assignment.late and assignment.late.days and not assignment.points and any(c.manual for c in criteria):
        return "the late penalty may also reduce the points that your tutor gives"
    automatic_pending = sum(criterion.pending for criterion in criteria if not criterion.manual)
    return get_not_final_reason(student, replace(assignment, pending=automatic_pending, partial=False))


def _describe_assignment(assignment: AssignmentResult) -> list[str]:
    manual_points = sum(c.worth for problem in assignment.problems for c in problem.criteria if c.manual)
    lines = [f"{assignment.title}: {format_number(assignment.points)}/{format_number(assignment.max - manual_points)}"]
    if manual_points:
        lines.append(f"Your tutor gives up to {format_count(manual_points, 'point')} more.")
    if (late := assignment.late) and late.days:
        lines.append(summarize_late_penalty(late))
    lines += [format_placement(assignment), assignment.why]
    for problem in assignment.problems:
        lines.append(f"{problem.title}: {', '.join(problem.files) or 'not handed in'}")
        lines += [f"  Advice: {advice}" for advice in problem.advice]
    return lines


def _build_test_entry(item: CriterionItem, is_final: bool) -> dict[str, Any]:
    criterion = item.criterion
    prefix = "Marked by your tutor: " if criterion.manual else "Pending: " if criterion.undecided else ""
    entry: dict[str, Any] = {
        "name": f"{prefix}{item.problem.title}: {criterion.title or criterion.id}",
        "output": explain_criterion(criterion),
        "output_format": "text",
        "visibility": "visible",  # one hidden test would hide the total too
    }
    if criterion.manual:
        return entry
    entry["status"] = "passed" if criterion.verdict == "pass" else "failed"
    if is_final:
        return entry | {"score": criterion.points, "max_score": criterion.worth}
    return entry | {"name": f"{entry['name']} ({format_number(criterion.points)}/{format_number(criterion.worth)})"}


def _encode_document(output: str, score: float | None, tests: list[dict[str, Any]]) -> bytes:
    document: dict[str, Any] = {} if score is None else {"score": score}
    document |= {"output": escape_invisible(output), "stdout_visibility": "hidden", "tests": tests}
    # Gradescope's default format renders HTML, so each format is set to text.
    document |= dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    return json.dumps(document | {"extra_data": {"final": score is not None}}, indent=1).encode()
