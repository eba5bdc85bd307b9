"""Sets each stored result's `files_state`: whether the files that were graded are still the student's work."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePath

from msgspec.structs import replace

from grader.cohort.fingerprints import compute_code_fingerprint, compute_submission_fingerprint
from grader.errors import InputError
from grader.intake import SubmissionFiles, find_students
from grader.intake.file_reader import Item
from grader.intake.programs import Files, find_programs, include_helpers
from grader.results import AssignmentResult, FilesState, ProblemResult, StudentResult

Students = Mapping[str, StudentResult]  # by id
_AnswerKey = tuple[str, str, str]  # the ids of a student, an assignment and a problem


def compare_with_files(student: StudentResult, files: Files) -> StudentResult:
    """Update the state of the problems from `student.origin`, which now contains `files`."""
    fingerprint = compute_submission_fingerprint(files)
    problems = [p for assignment in student.assignments for p in assignment.problems if not p.origin]
    if all(problem.submission == fingerprint and problem.files_state == "current" for problem in problems):
        return student
    sources = find_programs(files, include_tests=True)
    # A name such as `main.py` may now belong to the answer to another problem.
    reassigned_paths = {
        p for each in problems if each.submission == fingerprint and each.status == "graded" for p in each.files
    }
    used_paths = include_helpers((path for problem in problems for path in problem.files), sources)
    has_unused_program = any(source.path not in used_paths for source in sources)

    def get_answer_state(problem: ProblemResult) -> FilesState:
        if (
            problem.submission == fingerprint
            or compute_code_fingerprint(files, problem.files, sources) == problem.fingerprint
        ):
            return "current"
        if problem.files_state == "archived" or (problem.status == "unmatched" and not problem.submission):
            return problem.files_state  # format 1 has no fingerprint of a document
        return "changed" if (files.keys() & problem.files) - reassigned_paths else "withdrawn"

    def get_state(assignment: AssignmentResult, problem: ProblemResult) -> FilesState:
        if problem.origin:
            return problem.files_state
        if problem.status != "missing":
            return get_answer_state(problem)
        if problem.submission in (fingerprint, ""):
            return "current"
        if problem.files_state == "archived":
            return "archived"
        return "changed" if has_unused_program else "current"  # the new program may be the missing answer

    return _set_states(student, get_state)


def compare_with_origins(students: Students, student_ids: Iterable[str]) -> dict[str, StudentResult]:
    """Reread the origins of `student_ids`, who are not being graded, and return their updated results."""
    updated = {}
    origin_counts = Counter(student.origin for student in students.values())
    for student in (students[student_id] for student_id in student_ids):
        if student.refused or not _has_own_origin(student, origin_counts):
            continue
        with suppress(InputError):
            submission_files = _read_origin(student)
            graded_paths = (path for _, problem in _iter_answers(student) for path in problem.files)
            # With none of the graded files left, the origin may hold the next assignment: only grading can tell.
            if any(path in submission_files.files for path in graded_paths):
                updated[student.id] = compare_with_files(student, submission_files.files)
    return updated


def compare_with_run(
    stored: Students, students: Students, graded_ids: Collection[str], paths: Iterable[Path]
) -> dict[str, StudentResult]:
    """Return `students`, updated for a finished run that found `graded_ids` under `paths`.

    Work that was under `paths` and is gone is `withdrawn`. But if most of it is gone and there are new answers, the
    paths were reused, as for the next week's download, and the earlier work is `archived`.
    """
    roots = {os.path.abspath(path) for path in paths}

    def is_under_paths(student: StudentResult, problem: ProblemResult) -> bool:
        origins = map(PurePath, (problem.origin or student.origin).split("\n"))
        return all(any(str(path) in roots for path in (origin, *origin.parents)) for origin in origins)

    def withdraw_problems(student: StudentResult) -> StudentResult:
        return _set_states(
            student,
            lambda _, p: "withdrawn" if p.files_state != "archived" and is_under_paths(student, p) else p.files_state,
        )

    def archive_problems(student: StudentResult) -> StudentResult:
        def get_state(assignment: AssignmentResult, problem: ProblemResult) -> FilesState:
            was_withdrawn = stored_states.get((student.id, assignment.id, problem.id)) == "withdrawn"
            is_replaced = problem.has_outdated_files and not was_withdrawn and is_under_paths(student, problem)
            return "archived" if is_replaced else problem.files_state

        return _set_states(student, get_state)

    def get_answer_states(cohort: Students) -> dict[_AnswerKey, FilesState]:
        answers = ((s, key, problem) for s in cohort.values() for key, problem in _iter_answers(s))
        return {key: problem.files_state for student, key, problem in answers if is_under_paths(student, problem)}

    absent_ids = students.keys() - graded_ids
    updated = dict(students) | compare_with_origins(students, absent_ids)
    origin_counts = Counter(student.origin for student in students.values())
    for student in (updated[student_id] for student_id in absent_ids):
        if not _has_own_origin(student, origin_counts):
            updated[student.id] = withdraw_problems(student)
    stored_states = get_answer_states(stored)
    states = get_answer_states(updated) if stored_states else {}
    earlier_keys = [key for key, state in stored_states.items() if state in ("current", "changed")]
    remaining_count = sum(states.get(key) != "withdrawn" for key in earlier_keys)
    if states.keys() - stored_states.keys() and 2 * remaining_count < len(earlier_keys):
        return {student_id: archive_problems(student) for student_id, student in updated.items()}
    return updated


def _read_origin(student: StudentResult) -> SubmissionFiles:
    path = Path(student.origin)
    (submission,) = find_students([path], layout="student")
    if path.is_file() and path.suffix.lower() == ".zip":  # as a cohort's member, its paths start with its name
        member_files = replace(submission, items=(Item(path.name, str(path)),)).read_files()
        if any(problem.files[0] in member_files.files for _, problem in _iter_answers(student)):
            return member_files
    return submission.read_files()


def _has_own_origin(student: StudentResult, origin_counts: Mapping[str, int]) -> bool:
    return not student.lms_id and origin_counts[student.origin] == 1 and os.path.exists(student.origin)


def _iter_answers(student: StudentResult) -> Iterator[tuple[_AnswerKey, ProblemResult]]:
    for assignment in student.assignments:
        yield from (((student.id, assignment.id, p.id), p) for p in assignment.problems if p.status != "missing")


def _set_states(
    student: StudentResult, get_state: Callable[[AssignmentResult, ProblemResult], FilesState]
) -> StudentResult:
    assignments = tuple(
        replace(each, problems=tuple(replace(p, files_state=get_state(each, p)) for p in each.problems))
        for each in student.assignments
    )
    return student if assignments == student.assignments else replace(student, assignments=assignments)
