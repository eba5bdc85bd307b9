"""A submission's verdicts before any name, roster or override is applied. Workers return it and the cache stores it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.cohort.fingerprints import compute_submission_fingerprint
from grader.intake import Submission, SubmissionFiles
from grader.results import AssignmentResult, CriterionResult, ProblemResult, Status, StudentResult, Verdict
from grader.scoring.points import Scheme
from grader.spec.model import Problem


class SubmissionResult(Struct, frozen=True):
    problems: dict[str, tuple[ProblemResult, ...]] = {}  # by assignment id
    unmatched: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    fault: str = ""  # why the grader failed on the whole submission
    spec_error: str = ""  # an error in the spec, which aborts the run
    repeatable: bool = True  # no verdict was caused by this machine


class Job(Struct, frozen=True):
    student_id: str  # identifies the result, and is never sent to a worker
    submission_files: SubmissionFiles


def build_failure_result(cause: str) -> SubmissionResult:
    return SubmissionResult(fault=f"The grader failed, through no fault of this work: {cause}.", repeatable=False)


def build_unjudged_result(
    problem: Problem, status: Status, verdict: Verdict, reason: str, files: Sequence[str] = ()
) -> ProblemResult:
    """Return a result with the same `verdict` on every criterion, for a problem that was not run."""
    criteria = tuple(
        CriterionResult(key, verdict, reason, criterion.title or key, criterion.points, manual=criterion.manual)
        for key, criterion in problem.criteria.items()
    )
    return ProblemResult(problem.id, status, tuple(files), criteria, problem.title)


def build_student_result(
    submission: Submission,
    submission_files: SubmissionFiles,
    submission_result: SubmissionResult,
    schemes: Mapping[str, Scheme],
    seed: int,
) -> StudentResult:
    """Label each problem's result with its student, files and spec. The assignments are left unscored."""
    submission_fingerprint = compute_submission_fingerprint(submission_files.files)
    assignments = []
    for assignment_id, problems in sorted(submission_result.problems.items()):
        scheme = schemes[assignment_id]
        labelled = tuple(
            replace(
                problem,
                spec=scheme.spec_fingerprints.get(problem.id, ""),
                submission=submission_fingerprint,
                submitted_at=submission.submitted_at,
                is_late=submission.is_late,
            )
            for problem in problems
        )
        assignments.append(AssignmentResult(assignment_id, scheme.title, 0, 0, 0, labelled))
    return StudentResult(
        submission.id,
        submission.name,
        tuple(assignments),
        origin=submission.origin,
        lms_id=submission.lms_id,
        unmatched=submission_result.unmatched,
        notes=submission.notes + submission_files.notes + submission_result.notes,
        refused=submission_files.refused or submission_result.fault,
        seed=seed,
    )
