"""Matches submissions, and the names that a tutor types, to the students of earlier runs."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake import Submission
from grader.intake.identity import assign_ids
from grader.intake.names import make_printable
from grader.intake.roster_matching import Student
from grader.results import Results, StudentResult
from grader.spec.convert import format_suggestion

Namesakes = Literal["same", "different"]
_MIN_CONCLUSIVE_OVERLAP = 3  # two classes can share one or two names by chance


class StudentIndex:
    def __init__(self, students: Iterable[Student]) -> None:
        self._ids: dict[str, list[str]] = {}
        for student in students:
            for key in {student.id.casefold(), student.name.casefold(), student.lms_id.casefold()} - {""}:
                self._ids.setdefault(key, []).append(student.id)

    def find_ids(self, name: str) -> list[str]:
        """Return the ids of the students with this id or, failing that, with this name or LMS id."""
        ids = self._ids.get(name.casefold(), [])
        return [each for each in ids if each.casefold() == name.casefold()] or ids


def find_student(name: str, results: Results) -> StudentResult:
    ids = StudentIndex(results.students).find_ids(name)
    if len(ids) > 1:
        raise InputError(f"{name} could be {' or '.join(ids)}")
    if not ids:
        suggestion = format_suggestion(name, [student.id for student in results.students])
        raise InputError(f"no student is called {make_printable(name)}. {suggestion[:300]}")
    return next(student for student in results.students if student.id == ids[0])


def identify_students(
    submissions: Sequence[Submission], known: Sequence[StudentResult], namesakes: Namesakes | None
) -> tuple[list[Submission], set[str]]:
    """Give each submission the id of its `known` student, or a new id. Also return the ids matched inconclusively.

    An LMS id or an earlier origin identifies a student. A name does so only if the two classes share most of their
    names, where a class is the students with one parent path. `namesakes` replaces that test.
    """
    ids_by_key = {_get_key(student, origin): student.id for student in known for origin in _list_origins(student)}
    ids = {s.id: known_id for s in submissions if (known_id := ids_by_key.get(_get_key(s, s.origin)))}
    known_classes = _group_by_class((student, origin) for student in known for origin in _list_origins(student))
    candidates = []
    for new_class in _group_by_class((submission, submission.origin) for submission in submissions):
        for known_class in known_classes if namesakes != "different" else ():
            shared = new_class.keys() & known_class.keys()
            if namesakes == "same" or 2 * len(shared) > min(len(new_class), len(known_class)):
                candidates += [(len(shared), new_class[name], known_class[name]) for name in shared]
    used_ids, inconclusive_ids = set(ids.values()), set()
    for overlap, submission_id, known_id in sorted(candidates, key=lambda candidate: (-candidate[0], candidate)):
        if submission_id not in ids and known_id not in used_ids:
            ids[submission_id] = known_id
            used_ids.add(known_id)
            if overlap < _MIN_CONCLUSIVE_OVERLAP and not namesakes:
                inconclusive_ids.add(known_id)
    identified = [replace(submission, id=ids.get(submission.id, "")) for submission in submissions]
    return assign_ids(identified, reserved_ids=[student.id for student in known]), inconclusive_ids


def reject_possible_namesake(stored: StudentResult, graded: StudentResult) -> None:
    """Raise InputError if `graded`, matched by name only, would replace the result of other work that still exists."""
    fingerprints = {(a.id, p.id): p.fingerprint for a in graded.assignments for p in a.problems if p.files}
    for assignment in stored.assignments:
        for problem in assignment.problems:
            origin = Path((problem.origin or stored.origin).partition("\n")[0])
            is_replaced = fingerprints.get((assignment.id, problem.id), problem.fingerprint) != problem.fingerprint
            if problem.files and is_replaced and (os.path.exists(origin) or os.path.isfile(origin.parent)):
                raise InputError(
                    f"{stored.name} was graded from {origin}, and {graded.origin} has different work on {problem.id}. "
                    "If it is the same student, give --namesakes same. If not, give --namesakes different, "
                    "or another --out"
                )


def _get_key(student: Student, origin: str) -> tuple[str, str, str]:
    return student.name, student.lms_id, "" if student.lms_id else origin


def _list_origins(student: StudentResult) -> set[str]:
    return {student.origin, *(p.origin for a in student.assignments for p in a.problems if p.origin)}


def _group_by_class(students: Iterable[tuple[Student, str]]) -> list[dict[str, str]]:
    """Return a map from name to id for each parent path, from pairs of student and origin."""
    classes: dict[str, dict[str, str]] = {}
    for student, origin in students:
        if not student.lms_id:
            classes.setdefault(os.path.dirname(origin.partition("\n")[0]), {}).setdefault(student.name, student.id)
    return list(classes.values())
