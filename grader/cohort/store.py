"""Reads an output directory's current results, and records the tutor's decisions on them."""

import threading
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.cohort.course import reload_schemes, update_schemes
from grader.cohort.files_state import compare_with_origins
from grader.cohort.output import (
    COURSE_PATH,
    RESULTS_PATH,
    Reports,
    lock_output_directory,
    read_course,
    read_course_decisions,
    read_results,
    recover_overrides,
)
from grader.cohort.scorer import Scorer
from grader.errors import InputError
from grader.intake.roster import Row
from grader.results import Results, StudentResult
from grader.scoring.overrides import LATE, STALE_CODE, Decision
from grader.scoring.overrides_file import append_decisions, lock_overrides
from grader.spec import load_specs

MAX_COMMENT_CHARACTERS = 5_000
_FileVersion = tuple[int, int, int] | None


class ResultStore:
    """A thread-safe view of `results.json` with the present overrides, specs and student files applied.

    `record_decisions` makes one small durable write, and `publish` then rewrites the large outputs. A crash between
    the two loses nothing, since every reader applies the overrides file. Keep one store per process and directory.
    """

    def __init__(self, output_directory: Path, specs_directory: Path | None = None) -> None:
        self.output_directory = output_directory
        self.overrides_path = read_course(output_directory).get_overrides_path(output_directory)
        self._specs_directory = specs_directory
        self._state_lock = threading.Lock()
        self._publish_lock = threading.Lock()  # the output directory's lock does not exclude threads
        self._is_publishing = False
        self._versions: dict[Path, _FileVersion] = {}  # of the files that are loaded
        self._published_students: dict[str, StudentResult] = {}  # as in `results.json`
        self._unscorable_ids: set[str] = set()  # assignments with no scheme

    def read_results(self) -> Results:
        """Return the current results. They are reloaded only if another process has changed a file."""
        with self._state_lock:
            self._refresh()
            return self._results

    def get_roster_rows(self, assignment_id: str) -> dict[str, Row]:
        """Return the rows, by student id, of the roster that `assignment_id` was graded with."""
        with self._state_lock:
            self._refresh()
            course = self._scorer.course
            options = course.roster_options.get(assignment_id)
            return self._scorer.match_roster((options and options.roster) or course.roster).rows

    def get_warnings(self) -> list[str]:
        """Return a message for each entry of the overrides file that has no effect."""
        with self._state_lock:
            self._refresh()
            return [f"{self.overrides_path}: {warning}" for warning in self._scorer.get_warnings()]

    def record_decisions(self, decisions: Sequence[Decision]) -> list[StudentResult]:
        """Store all of `decisions` or none, and return their students rescored. It never waits for a regrade.

        Raises InputError if a decision is invalid, or if its `code` is not the code that is now graded.
        """
        with self._state_lock:
            self._refresh(require_schemes=True)
            with lock_overrides(self.overrides_path):
                self._refresh()
                decisions = [self._validate_decision(decision) for decision in decisions]
                append_decisions(self.overrides_path, decisions)
                self._versions[self.overrides_path] = _get_file_version(self.overrides_path)
            self._scorer.add_decisions(decisions)
            students = [self._students[student_id] for student_id in dict.fromkeys(each.student for each in decisions)]
            rescored = {student.id: self._scorer.score_student(student, student) for student in students}
            self._set_students(self._students | rescored)
            return list(rescored.values())

    def publish(
        self, reports: Reports, on_wait: Callable[[str], None] = lambda _: None, removed_ids: Collection[str] = ()
    ) -> list[StudentResult]:
        """Rewrite `results.json`, the pages and the exports, and return the students whose results changed.

        It waits for a regrade in progress. The students in `removed_ids` are deleted.
        """
        self.read_results()  # fails before the lock can create a mistyped directory
        with self._publish_lock, lock_output_directory(self.output_directory, on_wait) as output:
            with self._state_lock:
                self._refresh(require_schemes=True)
                self._set_students({key: each for key, each in self._students.items() if key not in removed_ids})
                students, results, course = self._students, self._results, self._scorer.get_updated_course()
                changed = [each for key, each in students.items() if each != self._published_students[key]]
                self._is_publishing = True
            try:
                stale_page_ids = students.keys() if output.pages_may_be_stale else {student.id for student in changed}
                output.publish(results, course, reports, stale_page_ids)
                for student_id in self._published_students.keys() - students.keys():
                    (self.output_directory / f"{student_id}.html").unlink(missing_ok=True)
                with self._state_lock:
                    self._published_students = students
                    self._versions |= self._get_published_versions()
            finally:
                self._is_publishing = False
        return changed

    def _refresh(self, require_schemes: bool = False) -> None:
        versions = {self.overrides_path: _get_file_version(self.overrides_path)}
        if not self._is_publishing:  # otherwise this store is the only writer of these files
            versions |= self._get_published_versions()
        if not versions.items() <= self._versions.items() or (require_schemes and self._unscorable_ids):
            self._load(require_schemes)
        if require_schemes and self._unscorable_ids:
            raise InputError(f"the rules of {min(self._unscorable_ids)} are not here: say with --specs where they are")

    def _load(self, require_schemes: bool) -> None:
        versions = self._get_published_versions()
        results = read_results(self.output_directory)
        students = {student.id: student for student in results.students}
        assignment_ids = {assignment.id for student in results.students for assignment in student.assignments}
        course = reload_schemes(read_course(self.output_directory), assignment_ids)
        if self._specs_directory or (require_schemes and not assignment_ids <= course.schemes.keys()):
            course = update_schemes(course, load_specs(self._specs_directory).values())
            recover_overrides(self.output_directory, results)
        self.overrides_path = course.get_overrides_path(self.output_directory)
        versions[self.overrides_path] = _get_file_version(self.overrides_path)
        self._scorer = Scorer(course, results.students, read_course_decisions(self.output_directory, course))
        self._results, self._published_students = results, students
        compared = students | compare_with_origins(students, students)
        self._set_students({key: self._scorer.score_student(each, students[key]) for key, each in compared.items()})
        self._unscorable_ids = assignment_ids - course.schemes.keys()
        self._versions = versions

    def _set_students(self, students: dict[str, StudentResult]) -> None:
        self._students = students
        self._results = replace(self._results, students=tuple(students.values()))

    def _get_published_versions(self) -> dict[Path, _FileVersion]:
        paths = self.output_directory / RESULTS_PATH, self.output_directory / COURSE_PATH
        return {path: _get_file_version(path) for path in paths}

    def _validate_decision(self, decision: Decision) -> Decision:
        """Return `decision` in the form that is stored."""
        subject = f"{decision.criterion} for {decision.student}"
        if not (student := self._students.get(decision.student)):
            raise InputError(f"no student has the id {decision.student}")
        if not decision.has_one_outcome or decision.verdict not in (None, "pass", "fail", "undo"):
            raise InputError(f"{subject}: give either points, or one of the verdicts pass, fail and undo")
        if len(decision.comment) > MAX_COMMENT_CHARACTERS:
            raise InputError(f"{subject}: the comment is longer than {MAX_COMMENT_CHARACTERS:,} characters")
        targets = {f"{a.id}.{LATE}": (a.max, "") for a in student.assignments if self._scorer.course.schemes[a.id].late}
        for assignment in student.assignments:
            for problem in assignment.problems:
                targets |= {
                    f"{assignment.id}.{problem.id}.{c.id}": (c.worth, problem.code_id) for c in problem.criteria
                }
        if decision.criterion not in targets:
            raise InputError(f"{decision.student} has no criterion {decision.criterion}")
        max_points, code_id = targets[decision.criterion]
        if decision.points is not None and not 0 <= decision.points <= max_points:
            raise InputError(f"{subject}: points must be from 0 to {max_points:g}, not {decision.points:g}")
        if decision.code not in ("", code_id, STALE_CODE):
            raise InputError(f"{subject}: the code has changed since you saw it, so nothing was recorded")
        points = None if decision.points is None else round(float(decision.points), 6)
        comment = decision.comment.encode(errors="replace").decode()
        return replace(decision, code=decision.code or code_id, points=points, comment=comment)


def _get_file_version(path: Path) -> _FileVersion:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
