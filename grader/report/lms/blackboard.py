"""Blackboard Original Grade Center download: keyed by `Username`, with columns `Title [Total Pts: 20 Score] |id`."""

import re
from collections.abc import Sequence

from grader.errors import InputError
from grader.intake.lms.blackboard import LMS
from grader.intake.names import normalize_name
from grader.report.lms.table import ColumnQuery, Gradebook, Table

_COLUMN = re.compile(
    r"(?P<title>.+?)\s*\[Total Pts: (?P<maximum>[\d.,]+)\s*(?P<display>[^\]]*)\]\s*\|(?P<id>\d+)", re.IGNORECASE
)
_PLACEHOLDERS = {"needsgrading", "needsmarking", "inprogress"}
_FEEDBACK_OFFSET = 3  # after the grade: Grading Notes, Notes Format, Feedback to Learner, Feedback Format


def is_header(cells: Sequence[str], query: ColumnQuery) -> bool:
    return "username" in map(normalize_name, cells) and any(map(_COLUMN.fullmatch, cells))


def read_gradebook(table: Table, query: ColumnQuery) -> Gradebook:
    candidates = table.match_headings(_COLUMN)
    column = table.select_column(candidates, query)
    title, display = candidates[column].group("title", "display")
    if display.lower() not in ("", "score"):
        raise InputError(f"{table.path}: {title} is shown as {display}. Set its primary display to Score in Blackboard")
    maximum = table.parse_maximum(candidates[column]["maximum"], f"column {title}")
    usernames = {number: cells[table.keys.index("username")].strip() for number, cells in table.body.items()}
    students = [table.build_row(number, name, maximum, column) for number, name in usernames.items() if name]
    for row in students:
        row.is_id_unique = True
        if normalize_name(row.grade) in _PLACEHOLDERS:
            row.grade = ""
        elif row.grade.lower().startswith("exempt"):
            row.read_only_reason = "is exempt"
    feedback = column + _FEEDBACK_OFFSET
    if table.keys[feedback : feedback + 2] == ["feedbacktolearner", "feedbackformat"]:
        return Gradebook(LMS, table.rows, column, students, feedback, feedback + 1, encoding="utf-8-sig")
    return Gradebook(LMS, table.rows, column, students, encoding="utf-8-sig")
