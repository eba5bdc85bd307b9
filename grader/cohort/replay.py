"""Opens a graded program again, with the limits and packages that it was graded with."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.cohort.fingerprints import compute_code_fingerprint
from grader.cohort.output import read_course
from grader.errors import InputError
from grader.intake.discovery import find_submission
from grader.intake.submission import stage_files
from grader.results import AssignmentResult, ProblemResult, StudentResult
from grader.runner import Host, require_protections
from grader.spec import load_specs
from grader.spec.model import Problem


class GradedProgram(NamedTuple):
    host: Host  # runs the student's files as they now are
    spec: Problem
    has_changed: bool  # the code differs from the code that was graded


@contextmanager
def open_graded_program(
    student: StudentResult,
    assignment: AssignmentResult,
    problem: ProblemResult,
    output_directory: Path,
    specs_directory: Path | None,
    sandbox: bool,
) -> Iterator[GradedProgram]:
    """Raise InputError if the spec, the student's files or the sandbox is missing."""
    spec = _load_problem(assignment.id, problem.id, specs_directory or _find_specs(assignment.id, output_directory))
    submission = find_submission(student, problem)
    submission_files = submission.read_files()
    if submission_files.refused:
        raise InputError(f"{student.name}: {submission_files.refused}")
    if problem.files and submission_files.files.keys().isdisjoint(problem.files):
        raise InputError(f"{problem.files[0]} is no longer in {submission.origin}")
    if sandbox:
        require_protections(output_directory, Path(spec.folder))
    has_changed = compute_code_fingerprint(submission_files.files, problem.files) != problem.fingerprint
    with (
        stage_files(submission_files.files) as directory,
        Host(directory, spec.limits, spec.allowed_packages, sandbox) as host,
    ):
        yield GradedProgram(host, spec, has_changed)


def _find_specs(assignment_id: str, output_directory: Path) -> Path | None:
    scheme = read_course(output_directory).schemes.get(assignment_id)
    return Path(scheme.folder) if scheme and scheme.folder and Path(scheme.folder).is_dir() else None


def _load_problem(assignment_id: str, problem_id: str, specs_directory: Path | None) -> Problem:
    try:
        assignment = load_specs(specs_directory, only=assignment_id)[assignment_id]
    except InputError as error:
        raise InputError(f"{error}\nSay with --specs which specs {assignment_id} was graded by.") from None
    for problem in assignment.problems:
        if problem.id == problem_id:
            return problem
    raise InputError(f"{assignment.folder} has no problem {problem_id}: say with --specs where it is")
