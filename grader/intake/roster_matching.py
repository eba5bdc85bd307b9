"""Matches roster rows to submissions, and reports the rows that have no unique match."""

from collections.abc import Sequence
from difflib import get_close_matches

from msgspec import Struct

from grader.intake.github_classroom import find_logins
from grader.intake.names import normalize_name, split_words
from grader.intake.roster import Roster, Row
from grader.intake.submission import Submission
from grader.results import StudentResult

Student = Submission | StudentResult
_MAX_LISTED_NAMES = 20


class RosterMatch(Struct, frozen=True):
    rows: dict[str, Row] = {}  # by student id
    absent: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()


def list_name_variants(name: str) -> set[str]:
    """Return the normalized rotations of `name`. `Jane Doe`, `Doe, Jane` and Canvas's `doejane` share one."""
    parts = split_words(name)[:10]
    rotations = range(len(parts)) if not any(part.isdigit() for part in parts) else (0,)
    return {"".join(parts[rotation:] + parts[:rotation]) for rotation in rotations} - {""} or {name}


def match_roster(roster: Roster, students: Sequence[Student]) -> RosterMatch:
    candidates = _find_candidates(roster.rows, students)
    rows_by_student: dict[str, list[Row]] = {}
    for row, ids in candidates.items():
        for student in ids:
            rows_by_student.setdefault(student, []).append(row)
    unlisted = [student.id for student in students if student.id not in rows_by_student]
    rows, messages, absent = {}, [], []
    for row, ids in candidates.items():
        location = f"{roster.path}, row {row.number}: {row.name}"
        if not ids:
            absent.append(row.name)
            if len(absent) <= _MAX_LISTED_NAMES:
                suggestions = get_close_matches(row.name.lower(), unlisted, 1, 0.7)
                messages.append(
                    f"{location} matches nobody who handed in." + (f" Is it {suggestions[0]}?" if suggestions else "")
                )
        elif len(ids) > 1:
            messages.append(f"{location} could be {' or '.join(ids[:5])}, so the row is not used. Add an ID column.")
        elif conflicting_row := next(
            (other for other in rows_by_student[ids[0]] if _get_row_values(other) != _get_row_values(row)), None
        ):
            messages.append(f"{location} and row {conflicting_row.number} both match {ids[0]}, so neither is used.")
        else:
            rows[ids[0]] = row
    if len(absent) > _MAX_LISTED_NAMES:
        messages.append(f"{roster.path}: {len(absent) - _MAX_LISTED_NAMES} more rows match nobody who handed in.")
    if unlisted:
        more = f" and {len(unlisted) - _MAX_LISTED_NAMES} more" * (len(unlisted) > _MAX_LISTED_NAMES)
        messages.append(f"Not on the roster: {', '.join(unlisted[:_MAX_LISTED_NAMES])}{more}.")
    return RosterMatch(rows, tuple(absent), tuple(messages))


def _get_row_values(row: Row) -> tuple[object, ...]:
    return row.id, row.hours, row.handed_in


def _find_candidates(rows: Sequence[Row], students: Sequence[Student]) -> dict[Row, list[str]]:
    """Match by name first, since a school's id can equal another student's LMS id. Ids then narrow the match."""
    logins = find_logins({student.name for student in students}, {key for row in rows for key in row.ids})
    by_name: dict[str, set[str]] = {}
    by_id: dict[str, set[str]] = {}
    for student in students:
        for key in {normalize_name(student.name), normalize_name(student.id), student.name} - {""}:
            by_name.setdefault(key, set()).add(student.id)
        for key in {student.id, student.name, student.lms_id, logins.get(student.name, "")} - {""}:
            by_id.setdefault(key.casefold(), set()).add(student.id)
    unique_ids = {student.id for student in students if student.id != student.name or len(by_name[student.name]) == 1}
    name_matches, id_matches = {}, {}
    for row in rows:
        exact = {row.name} & unique_ids or by_name.get(normalize_name(row.name))
        name_matches[row] = exact or {s for key in list_name_variants(row.name) for s in by_name.get(key, ())}
        id_matches[row] = {s for key in row.ids for s in by_id.get(key, ())}
    confirmed = {row: name_matches[row] & id_matches[row] for row in rows}
    confirmed_ids = {student_id for ids in confirmed.values() for student_id in ids}
    name_matched_ids = {student_id for ids in name_matches.values() for student_id in ids}
    return {
        row: sorted(confirmed[row] or name_matches[row] - confirmed_ids or id_matches[row] - name_matched_ids)
        if row.id
        else sorted(name_matches[row])
        for row in rows
    }
