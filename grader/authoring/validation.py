"""Grades a reference solution, and compares the verdicts with those that it declares."""

from msgspec import Struct

from grader.authoring.references import STANDARDS, Reference
from grader.cohort import grade_path
from grader.errors import InputError
from grader.results import NOT_INSTALLED, CriterionResult, Verdict


class VerdictMismatch(Struct, frozen=True):
    declared: Verdict
    result: CriterionResult

    def __str__(self) -> str:
        return f"{self.result.id} should be {self.declared}, but is {self.result.verdict}"


class ValidationResult(Struct, frozen=True):
    mismatches: tuple[VerdictMismatch, ...] = ()
    verdicts: dict[str, Verdict] = {}
    files: tuple[str, ...] = ()  # the entry files that were graded
    skipped: str = ""  # the reason, if a toolchain is missing


def validate_reference(reference: Reference, seed: int = 0, sandbox: bool = True) -> ValidationResult:
    declared = reference.read_declared_verdicts()
    assignment, problem = reference.assignment, reference.problem
    student = grade_path(reference.path, [assignment], problem=problem.id, seed=seed, sandbox=sandbox)
    if student.refused:
        raise InputError(f"{reference.path}: {student.refused}")
    (result,) = (result for graded in student.assignments for result in graded.problems)
    if result.criteria[0].mistake == NOT_INSTALLED:
        return ValidationResult(skipped=result.criteria[0].reason)
    judged = [each for each in result.criteria if each.id != STANDARDS or STANDARDS in declared]
    mismatches = (
        VerdictMismatch(declared.get(criterion.id, "pass"), criterion) for criterion in judged if not criterion.manual
    )
    return ValidationResult(
        tuple(mismatch for mismatch in mismatches if mismatch.declared != mismatch.result.verdict),
        {criterion.id: criterion.verdict for criterion in judged},
        result.files,
    )
