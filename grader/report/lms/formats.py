"""Gradebook formats of learning management systems. Each format is a module that satisfies `GradebookFormat`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from grader.intake.spreadsheet import read_sheet
from grader.report.lms import blackboard, brightspace, canvas, moodle
from grader.report.lms.table import ColumnQuery, Gradebook, Table


class GradebookFormat(Protocol):
    def is_header(self, cells: Sequence[str], query: ColumnQuery) -> bool: ...

    def read_gradebook(self, table: Table, query: ColumnQuery) -> Gradebook: ...


# Moodle is last, because a worksheet in another language is recognised only by the --column option.
_FORMATS: tuple[GradebookFormat, ...] = (canvas, blackboard, brightspace, moodle)
_EXPECTED_HEADER = (
    "Student and ID (Canvas), Username and a Total Pts column (Blackboard), a Points Grade column (Brightspace), "
    "or Identifier and Grade (Moodle; in another language, give --column)"
)


def read_gradebook(path: Path, query: ColumnQuery) -> Gradebook:
    """Read the export at `path`, in whichever format its header has, and select the grade column by `query`."""
    sheet = read_sheet(path, lambda cells: any(each.is_header(cells, query) for each in _FORMATS), _EXPECTED_HEADER)
    table = Table(path, sheet)
    return next(each for each in _FORMATS if each.is_header(table.header, query)).read_gradebook(table, query)
