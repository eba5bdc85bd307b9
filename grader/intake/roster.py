"""Reads a roster: each student's name, ids, hours and submission date."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import date
from itertools import chain
from pathlib import Path

from msgspec import Struct

from grader.errors import InputError
from grader.intake.cells import DateOrder, infer_date_order, normalize_id, parse_date, parse_hours
from grader.intake.names import make_printable, normalize_name
from grader.intake.spreadsheet import read_sheet

# Patterns for each column's normalized heading, in order of priority.
_HEADINGS = {
    "name": ["rosteridentifier", "(student|full|sortable)?name", "student|pupil|learner"],
    "first": ["(first|given|fore)names?|first"],
    "last": ["(last|family|sur)name|last"],
    "id": [
        "githubusername",
        "(student|user|canvas)?id|identifier|folder",
        "username|login|(sis)?loginid|idnumber|studentnumber|orgdefinedid",
        "email(address)?",
    ],
    "hours": ["(total)?(hours|hrs)(spent|worked|taken|logged)?h?", "time(spent|taken)?(in)?(hours|hrs|h)|timespent"],
    "date": [
        "(date)?(handedin|handin|turnedin|submitted|submission|completed|finished)(on|at|date)?",
        "lastmodifiedsubmission|dateofsubmission|submissiontimestamp",
        "date",
    ],
}
_BLANKS = {"", "na", "none", "null", "nan", "tbd", "tbc", "unknown"}  # normalized, so also `-`, `?` and `#N/A`
_SUMMARY_LABELS = {"pointspossible", "total", "totals", "average"}


class Row(Struct, frozen=True):
    number: int
    name: str
    id: str = ""
    hours: float | None = None
    handed_in: date | None = None
    other_ids: tuple[str, ...] = ()  # from the remaining id, username and email columns

    @property
    def ids(self) -> set[str]:
        """Every id, case-folded, and the local part of each email address."""
        return {key.casefold() for each in (self.id, *self.other_ids) for key in (each, each.partition("@")[0])} - {""}


class Roster(Struct, frozen=True):
    path: str
    rows: tuple[Row, ...]
    unread: tuple[str, ...] = ()  # the unused headings, if the hours or date column is missing


def read_roster(path: Path, order: DateOrder | None = None) -> Roster:
    sheet = read_sheet(path, _is_header, "a column called Name, Student or ID")
    header = [cell.strip() for cell in sheet.rows[sheet.header]]
    columns = _map_columns(header, path)
    records: dict[int, dict[str, str]] = {}
    for number, cells in enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 2):
        cells = [make_printable(" ".join(cell.split())) for cell in cells]
        if any(cells[len(header) :]):
            hint = f"put quotation marks round any cell that holds {sheet.delimiter!r}"
            raise InputError(f"{path}, row {number}: it has more cells than the header: {hint}")
        record = {key: _strip_text_marker(cells[index]) if index < len(cells) else "" for key, index in columns.items()}
        if any(record.values()) and cells != header and not _is_comment_row(cells):
            records[number] = record
    order = order or infer_date_order(record.get("date", "") for record in records.values())
    rows = (_parse_row(path, number, record, order) for number, record in records.items())
    has_missing_columns = not {"hours", "date"} <= columns.keys()
    unread = (
        make_printable(cell)
        for index, cell in enumerate(header)
        if has_missing_columns and cell and index not in columns.values()
    )
    return Roster(make_printable(str(path)), tuple(filter(None, rows)), tuple(unread))


def _parse_row(path: Path, number: int, record: dict[str, str], order: DateOrder | None) -> Row | None:
    def parse_cell[T](key: str, parse: Callable[[str], T]) -> T | None:
        text = unicodedata.normalize("NFKC", record.get(key, ""))
        try:
            return None if normalize_name(text) in _BLANKS else parse(text)
        except ValueError as error:
            raise InputError(f"{path}, row {number}: {text[:60]!r} {error}") from None

    parts = " ".join(filter(None, (record.get("first") or record.get("name"), record.get("last"))))
    name = (record.get("name") if "first" in record else "") or parts
    ids = [normalize_id(text) for key, text in record.items() if key.startswith("id")]
    student_id, *other_ids = [*filter(None, ids)] or [""]
    if normalize_name(name or student_id) in _SUMMARY_LABELS:
        return None
    if not name and not student_id:
        raise InputError(f"{path}, row {number}: it has no name")
    hours, handed_in = parse_cell("hours", parse_hours), parse_cell("date", lambda text: parse_date(text, order))
    return Row(number, name or student_id, student_id, hours, handed_in, tuple(other_ids))


def _is_comment_row(cells: Sequence[str]) -> bool:
    return not any(cells[1:]) and re.match(r"# |\W+$", cells[0]) is not None


def _strip_text_marker(cell: str) -> str:
    """Remove the quoting that forces a spreadsheet to treat `cell` as text."""
    return re.sub(r'^="(.*)"$|^\'(?=\d)', r"\1", cell)


def _find_columns(cells: Sequence[str], pattern: str) -> list[int]:
    return [
        n for n, cell in enumerate(cells) if re.fullmatch(pattern, normalize_name(re.sub(r"\([^s].*", "", cell[:80])))
    ]


def _is_header(cells: Sequence[str]) -> bool:
    return any(_find_columns(cells, pattern) for key in ("name", "last", "id") for pattern in _HEADINGS[key])


def _map_columns(header: Sequence[str], path: Path) -> dict[str, int]:
    """Map each key of _HEADINGS to a column index. The id columns are `id0`, `id1` and so on."""
    if _find_columns(header, "githubusername") and _find_columns(header, "identifier"):
        # In a GitHub Classroom roster `identifier` is the tutor's label, and `name` is the GitHub profile's.
        header = ["roster identifier" if heading.lower() == "identifier" else heading for heading in header]
    columns: dict[str, int] = {}
    for key, patterns in _HEADINGS.items():
        matches = [_find_columns(header, pattern) for pattern in patterns]
        if key == "id":
            columns |= {f"id{number}": index for number, index in enumerate(chain(*matches))}
        elif indexes := next(filter(None, matches), None):
            if len(indexes) > 1:
                first, second = header[indexes[0]], header[indexes[1]]
                raise InputError(f"{path}: both {first!r} and {second!r} give the {key}: rename one")
            columns[key] = indexes[0]
    return columns
