"""The output directory: its lock, `results.json`, and the state that it keeps between runs."""

import fcntl
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import msgspec

from grader.cohort.course import Course
from grader.cohort.migration import migrate_results
from grader.errors import InputError
from grader.files import write_atomically
from grader.intake.file_reader import STATE_DIRECTORY
from grader.results import FORMAT, Results, StudentResult
from grader.scoring.overrides import STALE_CODE, Decision, build_decision
from grader.scoring.overrides_file import append_decisions, lock_overrides, read_decisions

RESULTS_PATH = Path("results.json")
COURSE_PATH = Path(STATE_DIRECTORY, "course.json")


class Reports(Protocol):
    """The later stage that renders results: the package `grader.report`."""

    def write_student_page(self, student: StudentResult, output_directory: Path, seed: int, /) -> None: ...

    def write_reports(self, results: Results, output_directory: Path, changed: Collection[str] | None, /) -> None: ...


class _FormatHeader(msgspec.Struct):
    format: int


def read_results(output_directory: Path) -> Results:
    """Return `results.json` as it was last published, in the current format."""
    path = output_directory / RESULTS_PATH
    if not os.path.exists(path):
        raise InputError(f"there is no {path}: grade first, or say with --out where the results are")
    if (version := _read_json(path, _FormatHeader).format) > FORMAT:
        raise InputError(f"{path} is in format {version}, from a newer playgrade: upgrade, or use another --out")
    results = _read_json(path, Results)
    return results if version == FORMAT else migrate_results(results)


def read_course(output_directory: Path) -> Course:
    path = output_directory / COURSE_PATH
    return _read_json(path, Course) if path.exists() else Course()


def read_course_decisions(output_directory: Path, course: Course) -> tuple[Decision, ...]:
    path = course.get_overrides_path(output_directory)
    if course.overrides and not path.is_file():
        raise InputError(f"the overrides file {path} is not there: restore it, or give --overrides")
    return read_decisions(path)


def recover_overrides(output_directory: Path, results: Results) -> None:
    """Recreate `overrides.yaml` for a `results.json` that was copied by itself, so that rescoring loses no override."""
    path = Course().get_overrides_path(output_directory)
    if (output_directory / COURSE_PATH).exists() or path.exists():
        return
    decisions = [
        build_decision(
            student,
            assignment,
            msgspec.structs.replace(problem, fingerprint=STALE_CODE) if override.stale else problem,
            criterion,
            verdict=None if override.points else override.verdict,
            points=override.points,
            comment=override.comment,
        )
        for student in results.students
        for assignment in student.assignments
        for problem in assignment.problems
        for criterion in problem.criteria
        if (override := criterion.override)
    ]
    if decisions:
        with lock_overrides(path):
            append_decisions(path, decisions)


def _encode_results(results: Results) -> Iterator[bytes]:
    """Yield the JSON one student at a time, so that a large cohort is not in memory twice."""
    head, opening, tail = msgspec.json.encode(msgspec.structs.replace(results, students=())).partition(b'"students":[')
    yield head + opening
    for index, student in enumerate(results.students):
        yield b"," * bool(index) + msgspec.json.encode(student)
    yield tail


def _read_json[T](path: Path, record_type: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=record_type)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        cause = f"{path} is damaged, or is not playgrade's ({error})"
        raise InputError(f"{cause}. It was left as it is: move it away, or use another --out") from None


class OutputDirectory:
    """Write access to an output directory. Create it with `lock_output_directory`."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.cache_directory = directory / STATE_DIRECTORY / "cache"
        self._unfinished_marker = directory / STATE_DIRECTORY / "unfinished"
        # After an interrupted run, any page may be newer or older than `results.json`.
        self.pages_may_be_stale = self._unfinished_marker.exists()
        if self.pages_may_be_stale:
            with lock_overrides(Course().get_overrides_path(directory)):  # a decision may be writing its own
                for temporary_file in (*directory.glob(".*.part"), *(directory / STATE_DIRECTORY).rglob(".*.part")):
                    temporary_file.unlink()

    def mark_unfinished(self) -> None:
        write_atomically(self._unfinished_marker, b"")

    def publish(self, results: Results, course: Course, reports: Reports, stale_page_ids: Collection[str]) -> None:
        """Write `results.json`, the cohort's reports, and the pages of the students in `stale_page_ids`."""
        self.mark_unfinished()
        write_atomically(self.directory / COURSE_PATH, msgspec.json.encode(course), durable=True)
        write_atomically(self.directory / RESULTS_PATH, _encode_results(results), durable=True)
        reports.write_reports(results, self.directory, stale_page_ids)
        self._unfinished_marker.unlink()


@contextmanager
def lock_output_directory(directory: Path, on_wait: Callable[[str], None]) -> Iterator[OutputDirectory]:
    """Exclude other processes from `directory`. The kernel releases the lock of a killed process."""
    try:
        (directory / STATE_DIRECTORY).mkdir(parents=True, exist_ok=True)
        lock_file = (directory / STATE_DIRECTORY / "lock").open("ab")
    except OSError as error:
        raise InputError(f"cannot write to {directory}: {error.strerror}") from None
    with lock_file:
        if not os.access(directory, os.W_OK):
            raise InputError(f"cannot write to {directory}: Permission denied")
        try:
            fcntl.lockf(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            on_wait(f"Another run is writing to {directory}. Waiting for it to finish.")
            fcntl.lockf(lock_file, fcntl.LOCK_EX)
        yield OutputDirectory(directory)
