"""The records and column look-ups that the gradebook formats share."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from grader.errors import InputError
from grader.intake.cells import normalize_id
from grader.intake.names import normalize_name
from grader.intake.spreadsheet import Sheet
from grader.report.text import format_one_line

_NAME_COLUMNS = ("student", "fullname", "lastname", "firstname")
_LOGIN_COLUMNS = (
    "sisuserid",
    "sisloginid",
    "username",
    "studentid",
    "idnumber",
    "orgdefinedid",
    "email",
    "emailaddress",
)
_POINTS = re.compile(r"(\d{1,9}|\d{1,3}(?:[., ]\d{3})+(?=[.,]\d\d$))(?:[.,](\d{1,2}|\d{4,9}))?")


class ColumnQuery(Struct, frozen=True):
    option: str | None  # the value of --column
    titles: tuple[str, ...]  # used if `option` is None


class StudentRow(Struct):
    number: int  # 1-based, as in a spreadsheet
    cells: list[str]  # the same list object as in `Gradebook.rows`
    lms_id: str  # equals the id in this LMS's bulk download; empty if the export has no such id
    name: str
    logins: list[str]
    maximum: float  # 0 disables scaling
    grade: str  # the existing grade; empty for a placeholder such as `Needs Grading`
    alias: str = ""  # another name under which a download can list the student
    is_id_unique: bool = False  # `lms_id` is a username, so a match needs no confirmation by name
    read_only_reason: str = ""


class Gradebook(Struct, frozen=True):
    lms: str
    rows: list[list[str]]  # the header and every non-blank row after it
    grade_column: int
    students: list[StudentRow]
    feedback_column: int | None = None  # holds HTML
    feedback_format_column: int | None = None
    encoding: str = "utf-8"

    def encode_csv(self) -> bytes:
        stream = io.StringIO()
        csv.writer(stream).writerows(self.rows)
        return stream.getvalue().encode(self.encoding)


class Table:
    """An export's header and its non-blank rows, each padded to the header's length."""

    def __init__(self, path: Path, sheet: Sheet) -> None:
        self.path = path
        self.header = [cell.strip() for cell in sheet.rows[sheet.header]]
        while not self.header[-1]:
            self.header.pop()
        self.keys = [normalize_name(heading) for heading in self.header]
        self.body: dict[int, list[str]] = {}  # by 1-based row number
        width = len(self.header)
        for number, cells in enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 2):
            if any(map(str.strip, cells[width:])):
                raise InputError(f"{path}, row {number}: has more cells than the header. Is a name's comma unquoted?")
            if any(map(str.strip, cells)):
                self.body[number] = (cells + [""] * width)[:width]
        self.rows = [self.header, *self.body.values()]
        self.name_columns = self.find_columns(*_NAME_COLUMNS)
        self.login_columns = self.find_columns(*_LOGIN_COLUMNS)

    def find_columns(self, *keys: str) -> list[int]:
        return [index for index, key in enumerate(self.keys) if key in keys]

    def match_headings(self, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
        return {index: match for index, heading in enumerate(self.header) if (match := pattern.fullmatch(heading))}

    def select_column(self, candidates: Mapping[int, re.Match[str]], query: ColumnQuery) -> int:
        """Return the one index in `candidates` that `query` selects. Each match has the groups `title` and `id`."""
        keys = set(map(normalize_name, [query.option] if query.option else query.titles)) - {""}
        indexes = [
            index
            for index, match in candidates.items()
            if keys & set(map(normalize_name, match.group(0, "title", "id") if query.option else [match["title"]]))
        ]
        if len(indexes) != 1:
            choices = "; ".join(format_one_line(self.header[index], 80) for index in list(indexes or candidates)[:40])
            cause = "several columns are" if indexes else "no assignment's column is"
            title = query.option or query.titles[0]
            raise InputError(f"{self.path}: {cause} called {title}. Choose with --column: {choices or 'none'}")
        return indexes[0]

    def parse_maximum(self, text: str, location: str) -> float:
        if (maximum := parse_points(text)) is None:
            cause = f"the maximum {format_one_line(text, 40)!r} is not a number like 60.00"
            raise InputError(f"{self.path}, {location}: {cause}")
        return maximum

    def build_row(self, number: int, lms_id: str, maximum: float, grade_column: int) -> StudentRow:
        cells = self.body[number]
        name = " ".join(_get_values(cells, self.name_columns))
        logins = list(map(normalize_id, _get_values(cells, self.login_columns)))
        grade = cells[grade_column].strip()
        return StudentRow(number, cells, normalize_id(lms_id), name, logins, maximum, "" if grade == "-" else grade)


def parse_points(text: str) -> float | None:
    """Parse 60, 60.00, 60,00 or 1,000.00. Return None for other text, including the ambiguous 1,000."""
    match = _POINTS.fullmatch(text.strip())
    return float(f"{re.sub('[., ]', '', match[1])}.{match[2] or 0}") if match else None


def _get_values(cells: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [value for index in columns if (value := cells[index].strip())]
