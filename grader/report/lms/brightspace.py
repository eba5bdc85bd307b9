"""Brightspace grades export: ids prefixed with `#`, and columns `Title Points Grade <Numeric MaxPoints:25 ...>`."""

import re
from collections.abc import Sequence

from grader.errors import InputError
from grader.intake.lms.brightspace import LMS
from grader.intake.names import normalize_name
from grader.report.lms.table import ColumnQuery, Gradebook, Table

_COLUMN = re.compile(r"(?P<title>.+?) Points Grade(?P<id>)\s*(?:<(?P<settings>.*)>)?", re.IGNORECASE)
_MAXIMUM = re.compile(r"\bMaxPoints:\s*([\d.,]+)", re.IGNORECASE)


def is_header(cells: Sequence[str], query: ColumnQuery) -> bool:
    keys = set(map(normalize_name, cells))
    has_grades = "endoflineindicator" in keys or any(map(_COLUMN.fullmatch, cells))
    return has_grades and bool(keys & {"orgdefinedid", "username"})


def read_gradebook(table: Table, query: ColumnQuery) -> Gradebook:
    candidates = table.match_headings(_COLUMN)
    if not candidates:
        raise InputError(f"{table.path}: has no Points Grade column. Export it again with Points grade selected")
    column = table.select_column(candidates, query)
    title = candidates[column]["title"]
    if not (match := _MAXIMUM.search(candidates[column]["settings"] or "")):
        raise InputError(f"{table.path}: the heading of {title} has no maximum (MaxPoints). Export it again")
    maximum = table.parse_maximum(match[1], f"column {title}")
    rows = (table.build_row(number, "", maximum, column) for number in table.body)  # no id in common with downloads
    students = [row for row in rows if row.logins]
    for row in students:
        if row.grade.lower().startswith("exempt"):
            row.read_only_reason = "is exempt"
    return Gradebook(LMS, table.rows, column, students)
