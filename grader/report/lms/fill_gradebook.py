"""Writes each final grade, and its feedback, into the student's row of an LMS export."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from grader.intake.roster import Row
from grader.report.lms.feedback import build_feedback, is_generated_feedback, render_feedback_html
from grader.report.lms.row_matching import match_rows
from grader.report.lms.table import Gradebook, StudentRow, parse_points
from grader.report.overview import StudentAssignment
from grader.report.text import format_number
from grader.results import get_not_final_reason


class FillResult(Struct):
    filled: list[StudentAssignment]
    skipped: dict[str, str]  # reason by student id
    kept_comments: list[str]  # ids of students whose feedback cell has a tutor's comment
    unmatched_rows: list[StudentRow]  # without a grade, and matched to no student


def fill_grades(
    gradebook: Gradebook, entries: Sequence[StudentAssignment], roster_rows: Mapping[str, Row], *, overwrite: bool
) -> FillResult:
    """Modify the cells of `gradebook` in place. With `overwrite`, replace existing grades that differ."""
    rows, skipped = match_rows(gradebook.students, [entry.student for entry in entries], roster_rows)
    matched_numbers = {row.number for row in rows.values()}
    unmatched_rows = [row for row in gradebook.students if row.number not in matched_numbers and not row.grade]
    result = FillResult([], skipped, [], unmatched_rows)
    for entry in entries:
        student, assignment = entry
        if not (row := rows.get(student.id)):
            continue
        scale = row.maximum / assignment.max if row.maximum and assignment.max else 1
        grade = round(assignment.points * scale, 2)
        if reason := get_not_final_reason(student, assignment) or row.read_only_reason:
            skipped[student.id] = reason
        elif row.grade and parse_points(row.grade) != grade and not overwrite:
            skipped[student.id] = f"has the grade {row.grade} already; --overwrite makes it {format_number(grade)}"
        else:
            row.cells[gradebook.grade_column] = format_number(grade)
            result.filled.append(entry)
            if not _fill_feedback(gradebook, row, entry):
                result.kept_comments.append(student.id)
    return result


def _fill_feedback(gradebook: Gradebook, row: StudentRow, entry: StudentAssignment) -> bool:
    """Return False, and change nothing, if the feedback cell has a comment that a tutor wrote."""
    if gradebook.feedback_column is None:
        return True
    if (comment := row.cells[gradebook.feedback_column].strip()) and not is_generated_feedback(comment):
        return False
    row.cells[gradebook.feedback_column] = render_feedback_html(build_feedback(*entry))
    if gradebook.feedback_format_column is not None:
        row.cells[gradebook.feedback_format_column] = "HTML"
    return True
