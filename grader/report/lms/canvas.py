"""Canvas gradebook export: assignment columns are `Title (id)`, and the maximums are in a `Points Possible` row."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from grader.errors import InputError
from grader.intake import find_students
from grader.intake.lms.canvas import LMS
from grader.intake.names import normalize_name
from grader.report.lms.feedback import build_feedback
from grader.report.lms.table import ColumnQuery, Gradebook, Table
from grader.report.overview import StudentAssignment

_COLUMN = re.compile(r"(?P<title>.+?)\s*\((?P<id>\d+)\)")
_COLUMN_WITHOUT_ID = re.compile(r"(?P<title>.+)(?P<id>)")  # Canvas also imports by exact title


def is_header(cells: Sequence[str], query: ColumnQuery) -> bool:
    keys = set(map(normalize_name, cells))
    return "id" in keys and bool(keys & {"student", "lastname"})


def read_gradebook(table: Table, query: ColumnQuery) -> Gradebook:
    candidates = table.match_headings(_COLUMN)
    identity_columns = {*table.name_columns, *table.login_columns, *table.find_columns("id", "section")}
    if query.option in table.header and (index := table.header.index(query.option or "")) not in identity_columns:
        candidates = {index: table.match_headings(_COLUMN_WITHOUT_ID)[index]}
    column = table.select_column(candidates, query)
    ids = {number: cells[table.keys.index("id")].strip() for number, cells in table.body.items()}
    # The rows of maximums and of posting policies have no id.
    maximum_rows = [n for n, id in ids.items() if not id and "pointspossible" in map(normalize_name, table.body[n])]
    if not maximum_rows:
        raise InputError(
            f"{table.path}: has no Points Possible row to scale the grades to. Export it from Canvas again"
        )
    maximum = table.parse_maximum(table.body[maximum_rows[0]][column], f"row {maximum_rows[0]}")
    students = [table.build_row(n, id, maximum, column) for n, id in ids.items() if id]
    for row in students:
        if row.grade.upper() == "EX":
            row.read_only_reason = "is excused"
    return Gradebook(LMS, table.rows, column, students)  # no BOM: Canvas rejects one before `LastName`


def build_feedback_files(entries: Iterable[StudentAssignment]) -> tuple[dict[str, bytes], list[str]]:
    """Return the files for Re-Upload Submissions, and the ids of the downloaded students who have none.

    The gradebook import has no comments. Canvas attaches a re-uploaded file as a comment if its name has the user id
    and an attachment id of that user's submission, and ignores it otherwise.
    """
    read_attachment_ids = cache(_read_attachment_ids)
    files, missing = {}, []
    for student, assignment in entries:
        origins = (assignment.problems[0].origin or student.origin).splitlines() if student.lms_id else []
        attachment_ids = {read_attachment_ids(origin).get(student.lms_id, 0) for origin in origins} - {0}
        for attachment_id in sorted(attachment_ids):
            text = "".join(f"{line}\n" for line in build_feedback(student, assignment))
            files[f"student_{student.lms_id}_{attachment_id}_feedback.txt"] = text.encode()
        if origins and not attachment_ids:
            missing.append(student.id)
    return files, missing


def _read_attachment_ids(origin: str) -> dict[str, int]:
    try:
        submissions = find_students([Path(origin)])
    except InputError:
        return {}
    return {each.lms_id: max((item.upload for item in each.items), default=0) for each in submissions}
