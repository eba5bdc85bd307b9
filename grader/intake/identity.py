"""Assigns each student an id that is unique and safe as a file name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grader.intake.submission import Submission

_REPORT_PAGE_IDS = ("index", "tournament")


def assign_ids(students: Sequence[Submission], reserved_ids: Iterable[str] = ()) -> list[Submission]:
    """Return `students` sorted by id. Each that has no id gets one that is not in `reserved_ids`."""
    assigned = [student for student in students if student.id]
    used_ids = {each.casefold() for each in (*_REPORT_PAGE_IDS, *reserved_ids, *(s.id for s in assigned))}
    unassigned = [(_build_safe_id(student), student) for student in students if not student.id]
    id_counts = Counter(preferred_id.casefold() for preferred_id, _ in unassigned)
    duplicate_counts: Counter[str] = Counter()

    def get_priority(entry: tuple[str, Submission]) -> tuple[bool, bool, str, str, str]:
        """A name that is usable as it is goes first, so that `sam-2` is not given to a second `sam`."""
        preferred_id, s = entry
        return id_counts[preferred_id.casefold()] > 1, preferred_id != s.name, s.name, s.lms_id, s.origin

    for preferred_id, student in sorted(unassigned, key=get_priority):
        student_id = preferred_id
        while student_id.casefold() in used_ids:  # macOS file names are case-insensitive
            duplicate_counts[preferred_id.casefold()] += 1
            student_id = f"{preferred_id}-{duplicate_counts[preferred_id.casefold()] + 1}"
        used_ids.add(student_id.casefold())
        assigned.append(replace(student, id=student_id))
    return sorted(assigned, key=lambda student: student.id.casefold())


def _build_safe_id(student: Submission) -> str:
    name = re.sub(r"[^\w .,'()@+-]", _replace_unless_mark, student.name).encode()[:100].decode(errors="ignore")
    name = name.lstrip(" .-+@").rstrip(" .") or "student"
    return f"{name}-{student.lms_id}" if student.lms_id not in ("", name) else name


def _replace_unless_mark(match: re.Match[str]) -> str:
    return match[0] if unicodedata.category(match[0]).startswith("M") else "_"
