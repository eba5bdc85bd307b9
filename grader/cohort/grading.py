"""A grading run: takes each result from the cache or a worker, merges and scores it, and writes the student's page."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from grader.cohort.cache import Cache
from grader.cohort.course import Course, RosterOptions, apply_roster_options
from grader.cohort.files_state import compare_with_files, compare_with_run
from grader.cohort.identity import Namesakes, identify_students, reject_possible_namesake
from grader.cohort.merging import merge_student_results
from grader.cohort.migration import expire_migrated_results
from grader.cohort.output import OutputDirectory, Reports, read_course_decisions
from grader.cohort.plan import Plan
from grader.cohort.scorer import Scorer
from grader.cohort.submission_result import Job, SubmissionResult, build_student_result
from grader.errors import InputError
from grader.intake import Submission, SubmissionFiles
from grader.intake.matching import ProblemKey
from grader.results import Results, StudentResult


class Executor(Protocol):
    """Grades submissions: a `Pool` or a `Cluster`."""

    protections: tuple[str, ...]
    machine: str

    def run(self, jobs: Iterable[Job]) -> Generator[tuple[str, SubmissionResult]]: ...


class GradingRun:
    """Call `grade_students`, then `publish`. `load_reports` is slow, so it waits until the workers are busy."""

    def __init__(
        self,
        output: OutputDirectory,
        stored_results: Results,
        course: Course,
        roster_options: RosterOptions,
        submissions: Sequence[Submission],
        namesakes: Namesakes | None,
        load_reports: Callable[[], Reports],
    ) -> None:
        self._output = output
        self._roster_options = roster_options
        self._load_reports = load_reports
        self._header = replace(stored_results, students=())
        self.stored_students = {student.id: student for student in stored_results.students}
        submissions, self._inconclusive_ids = identify_students(submissions, stored_results.students, namesakes)
        self.submissions = {submission.id: submission for submission in submissions}
        self._students = dict(self.stored_students)  # as their pages show them
        self._graded_keys: set[ProblemKey] = set()
        self.scorer = self._create_scorer(course)
        self.cache_hit_count = 0
        self.failed_ids: set[str] = set()  # students on whom the grader itself failed

    def grade_students(self, plan: Plan, executor: Executor, use_cache: bool, advance: Callable[[], None]) -> None:
        cache = Cache(self._output.cache_directory, plan, executor.machine)
        running_jobs: dict[str, tuple[bytes, SubmissionFiles]] = {}

        def generate_jobs() -> Iterator[Job]:
            for submission in self.submissions.values():
                submission_files = submission.read_files()
                key = cache.compute_key(submission_files)
                cached = cache.get(submission.id, key) if use_cache and not submission_files.refused else None
                if cached or submission_files.refused:
                    self.cache_hit_count += bool(cached)
                    self._record_result(submission, submission_files, cached or SubmissionResult(), is_fresh=False)
                    advance()
                else:
                    running_jobs[submission.id] = key, submission_files
                    yield Job(submission.id, submission_files)
            self._load_reports()  # overlaps with the last jobs, if no result has needed it yet

        self._output.mark_unfinished()
        self._header = replace(self._header, seed=plan.seed, protections=executor.protections)
        with closing(executor.run(generate_jobs())) as completed:
            for student_id, submission_result in completed:
                if submission_result.spec_error:
                    raise InputError(submission_result.spec_error)
                key, submission_files = running_jobs.pop(student_id)
                cache.put(student_id, key, submission_result)
                if submission_result.fault:
                    self.failed_ids.add(student_id)
                self._record_result(self.submissions[student_id], submission_files, submission_result, is_fresh=True)
                advance()

    def publish(self, paths: Sequence[Path]) -> Results:
        """Rescore every student, with any decision made during the run, and write all outputs."""
        self.scorer = self._create_scorer(self.scorer.get_updated_course())
        students, stale_page_ids = [], set()
        for student in compare_with_run(self.stored_students, self._students, self.submissions, paths).values():
            student = expire_migrated_results(student, self._graded_keys)
            student = self.scorer.score_student(student, self.stored_students.get(student.id))
            students.append(student)
            is_rewritten = student.id in self.submissions
            if student != self._students[student.id] or (self._output.pages_may_be_stale and not is_rewritten):
                stale_page_ids.add(student.id)
        course = self.scorer.get_updated_course()
        roster, deadline = self._roster_options.roster, self._roster_options.deadline
        course = replace(course, roster=roster or course.roster, deadline=deadline or course.deadline)
        students.sort(key=lambda student: student.id.casefold())
        absent = self.scorer.match_roster(course.roster).absent
        results = replace(self._header, students=tuple(students), absent=absent)
        self._output.publish(results, course, self._load_reports(), stale_page_ids)
        return results

    def _create_scorer(self, course: Course) -> Scorer:
        students = list((self.stored_students | self.submissions).values())
        return Scorer(course, students, read_course_decisions(self._output.directory, course))

    def _record_result(
        self, submission: Submission, submission_files: SubmissionFiles, result: SubmissionResult, is_fresh: bool
    ) -> None:
        stored, schemes = self.stored_students.get(submission.id), self.scorer.course.schemes
        student = build_student_result(submission, submission_files, result, schemes, self._header.seed)
        if stored and student.id in self._inconclusive_ids:
            reject_possible_namesake(stored, student)
        self._bind_roster_options(student)
        student = merge_student_results(stored, student, schemes)
        if stored and not student.refused:
            student = compare_with_files(student, submission_files.files)
        student = self.scorer.score_student(student, stored)
        if student != stored:
            self._students[student.id] = student
        if student != stored or is_fresh or self._output.pages_may_be_stale:
            self._load_reports().write_student_page(student, self._output.directory, student.seed)

    def _bind_roster_options(self, student: StudentResult) -> None:
        """Apply this run's `--roster` and `--deadline` to the assignments that `student` was graded on."""
        keys = {(assignment.id, problem.id) for assignment in student.assignments for problem in assignment.problems}
        if keys <= self._graded_keys:
            return
        self._graded_keys |= keys
        course, roster = self.scorer.course, self._roster_options.roster
        assignment_ids = sorted({assignment_id for assignment_id, _ in self._graded_keys})
        deadlines = {key: late.deadline for key in assignment_ids if (late := course.schemes[key].late)}
        if roster and len(set(deadlines.values())) > 1 and any(row.handed_in for row in roster.rows):
            raise InputError(
                f"{roster.path} has one date for each student, but {' and '.join(deadlines)} have different "
                "deadlines: say with --assignment which the dates are for"
            )
        self.scorer.course = apply_roster_options(course, assignment_ids, self._roster_options)
