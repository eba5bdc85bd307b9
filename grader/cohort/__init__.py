"""Grades whole submissions: one in this process, or a cohort on every core."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.cohort.plan import Plan
from grader.cohort.submission_result import SubmissionResult, build_student_result
from grader.intake import find_students
from grader.results import StudentResult
from grader.scoring.points import build_scheme, score_assignment
from grader.spec.model import Assignment

# Lazy, as reading results does not need the runner. Aliased, as importing the submodule rebinds its name here.
lazy from grader.cohort.grade_submission import grade_submission as _grade_submission


def grade_path(
    path: Path,
    assignments: Sequence[Assignment],
    *,
    assignment: str | None = None,
    problem: str | None = None,
    seed: int = 0,
    sandbox: bool = True,
) -> StudentResult:
    """Grade one student's directory, file or zip in this process. No late rule applies."""
    plan = Plan(tuple(assignments), assignment, problem, seed, sandbox)
    (submission,) = find_students([path], layout="student")
    submission_files = submission.read_files()
    result = SubmissionResult() if submission_files.refused else _grade_submission(submission_files, plan)
    schemes = {assignment.id: build_scheme(assignment) for assignment in plan.assignments}
    student = build_student_result(submission, submission_files, result, schemes, plan.seed)
    scored = (score_assignment(schemes[each.id], each.problems) for each in student.assignments)
    return replace(student, assignments=tuple(scored))
