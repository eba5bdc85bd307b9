"""Matches graded students to the rows of an LMS export, one to one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from grader.intake.github_classroom import find_logins
from grader.intake.names import normalize_name
from grader.intake.roster import Row
from grader.intake.roster_matching import list_name_variants
from grader.report.lms.table import StudentRow
from grader.results import StudentResult


def match_rows(
    rows: Sequence[StudentRow], students: Sequence[StudentResult], roster_rows: Mapping[str, Row]
) -> tuple[dict[str, StudentRow], dict[str, str]]:
    """Return each student's row, and the reason for each student who has none. All maps are keyed by student id."""
    index = _RowIndex(rows, students)
    candidates = {student.id: index.find_rows(student, roster_rows.get(student.id)) for student in students}
    match_counts = Counter(row.number for matches in candidates.values() for row in matches)
    matched, unmatched = {}, {}
    for student in students:
        match candidates[student.id]:
            case [] if student.lms_id and not any(row.lms_id or row.name for row in rows[:1]):
                unmatched[student.id] = "matches no row: the export has no Last Name and First Name columns"
            case []:
                unmatched[student.id] = "matches no row"
            case [row] if match_counts[row.number] > 1:
                unmatched[student.id] = f"matches row {row.number}, as another student does"
            case [row] if student.lms_id and row.lms_id and not _has_same_name(student, row):
                # A team's id, or an id from another LMS, can equal a student's.
                unmatched[student.id] = f"has the id of row {row.number}, but that row names {row.name}"
            case [row]:
                matched[student.id] = row
            case several:
                unmatched[student.id] = f"could be row {' or '.join(str(row.number) for row in several[:5])}"
    return matched, unmatched


def _has_same_name(student: StudentResult, row: StudentRow) -> bool:
    if not row.name or row.is_id_unique:
        return True
    return not list_name_variants(student.name).isdisjoint(list_name_variants(row.name) | {normalize_name(row.alias)})


class _RowIndex:
    def __init__(self, rows: Sequence[StudentRow], students: Sequence[StudentResult]) -> None:
        self.by_id: dict[str, list[StudentRow]] = defaultdict(list)
        self.by_login: dict[str, list[StudentRow]] = defaultdict(list)
        self.by_name: dict[str, list[StudentRow]] = defaultdict(list)
        for row in rows:
            if row.lms_id:
                self.by_id[row.lms_id.casefold()].append(row)
            logins = {key.casefold() for each in (*row.logins, row.lms_id) for key in (each, each.partition("@")[0])}
            for login in logins - {""}:
                self.by_login[login].append(row)
            for key in (list_name_variants(row.name) | set(map(normalize_name, logins))) - {""}:
                self.by_name[key].append(row)
        self.repository_logins = find_logins({student.name for student in students}, self.by_login)

    def find_rows(self, student: StudentResult, roster_row: Row | None) -> list[StudentRow]:
        """Match by LMS id if both sides have one. Otherwise match by name or login, with the roster as a fallback."""
        if student.lms_id and self.by_id:
            return self.by_id.get(student.lms_id.casefold(), [])
        matches = self.by_name.get(normalize_name(student.name) or student.name, [])
        if len(matches) != 1 and roster_row:
            by_login = {row.number: row for key in roster_row.ids for row in self.by_login.get(key, ())}
            by_name = matches or self.by_name.get(normalize_name(roster_row.name), [])
            confirmed = [row for row in by_name if row.number in by_login]
            matches = confirmed or by_name or list(by_login.values())
        return matches or self.by_login.get(self.repository_logins.get(student.name, ""), [])
