"""`gradebook.csv`: one row per student and assignment. Only a final grade fills the `grade` column."""

import csv
import io
import re
from collections.abc import Iterator

from grader.report.lms.feedback import build_feedback
from grader.report.overview import StudentAssignment, format_placement, get_percentage, get_ungraded_reason
from grader.report.text import format_number, format_one_line
from grader.results import AssignmentResult, Results, StudentResult, get_not_final_reason

COLUMNS = (
    "id",
    "name",
    "lms_id",
    "assignment",
    "status",
    "grade",
    "max",
    "percent",
    "earned",
    "pending",
    "placement",
    "note",
    "late_penalty",
    "feedback",
)
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[=+@-])""")
_MAX_CELL_LENGTH = 8000


def render_gradebook_csv(results: Results) -> str:
    stream = io.StringIO()
    stream.write("\N{BYTE ORDER MARK}")  # Excel detects UTF-8 only by the BOM
    writer = csv.DictWriter(stream, COLUMNS)
    writer.writeheader()
    writer.writerows({column: escape_formula(cell) for column, cell in row.items()} for row in _build_rows(results))
    return stream.getvalue()


def escape_formula(cell: str) -> str:
    """Return `cell` as one line that no spreadsheet evaluates, even one that splits cells at semicolons."""
    return _FORMULA.sub(r"\1'", format_one_line(cell, _MAX_CELL_LENGTH))


def _build_rows(results: Results) -> Iterator[dict[str, str]]:
    for student in results.students:
        identity = {"id": student.id, "name": student.name, "lms_id": student.lms_id}
        if not student.assignments:
            yield identity | {"status": "not graded", "note": get_ungraded_reason(student)}
        for assignment in student.assignments:
            yield identity | _build_assignment_cells(student, assignment)
    for name in results.absent:
        yield {"name": name, "status": "not handed in"}


def _build_assignment_cells(student: StudentResult, assignment: AssignmentResult) -> dict[str, str]:
    not_final_reason = get_not_final_reason(student, assignment)
    items = StudentAssignment(student, assignment).iter_items()
    undecided = ", ".join(item.name for item in items if item.criterion.needs_decision)
    cells = {
        "assignment": assignment.id,
        "status": "pending" if not_final_reason else "final",
        "max": format_number(assignment.max),
        "earned": format_number(assignment.points),
        "pending": format_number(assignment.pending),
        "placement": format_placement(assignment),
        "note": "; ".join(filter(None, (not_final_reason, undecided and f"to settle: {undecided}"))),
        "late_penalty": format_number(assignment.late.points) if assignment.late else "",
    }
    if not not_final_reason:
        cells["grade"] = format_number(assignment.points)
        cells["percent"] = format_number(round(get_percentage(assignment), 1))
        cells["feedback"] = " | ".join(build_feedback(student, assignment))
    return cells
