"""Moodle offline grading worksheet: one assignment, with `Participant <id>` and the maximum in each row."""

import re
from collections.abc import Sequence

from grader.errors import InputError
from grader.intake.lms.moodle import LMS
from grader.intake.names import normalize_name
from grader.report.lms.table import ColumnQuery, Gradebook, Table

_IDENTIFIER = re.compile(r"(?P<label>\D+)(?P<id>\d+)")


def is_header(cells: Sequence[str], query: ColumnQuery) -> bool:
    keys = set(map(normalize_name, cells))
    return {"identifier", "grade"} <= keys or (query.option in cells and len(keys) > 3)


def read_gradebook(table: Table, query: ColumnQuery) -> Gradebook:
    id_column, column, maximum_column = _find_columns(table, query)
    lock_columns = table.find_columns("gradecanbechanged")
    students = []
    for number, cells in table.body.items():
        if match := _IDENTIFIER.fullmatch(cells[id_column].strip()):
            maximum = table.parse_maximum(cells[maximum_column], f"row {number}")
            students.append(row := table.build_row(number, match["id"], maximum, column))
            row.alias = match["label"]  # a blind marking download has this word in place of the name
            if any(cells[index].strip().lower() == "no" for index in lock_columns):
                row.read_only_reason = "the grade is locked in Moodle"
    feedback_column = next(iter(table.find_columns("feedbackcomments")), None)
    return Gradebook(LMS, table.rows, column, students, feedback_column, encoding="utf-8-sig")


def _find_columns(table: Table, query: ColumnQuery) -> tuple[int, int, int]:
    """Return the identifier, grade and maximum columns. Headings not in English are located by position."""
    if "scale" in table.keys:
        raise InputError(f"{table.path}: this assignment is graded on a scale. Set it to points in Moodle")
    if "identifier" in table.keys and "grade" in table.keys:
        if "maximumgrade" not in table.keys:
            raise InputError(f"{table.path}: has no Maximum Grade column. Download the grading worksheet again")
        return table.keys.index("identifier"), table.keys.index("grade"), table.keys.index("maximumgrade")
    column = table.header.index(query.option or "")
    if column not in range(2, len(table.header) - 1):
        raise InputError(f"{table.path}: {query.option} is not where a Moodle worksheet has its grades")
    table.name_columns = [1]
    return 0, column, column + 1
