"""Converts `results.json` from format 1 to the current format."""

from collections.abc import Collection

from msgspec.structs import replace

from grader.intake.matching import ProblemKey
from grader.results import FORMAT, AssignmentResult, CriterionResult, Results, StudentResult

_UNRECORDED_SPEC = "unrecorded"  # equals no fingerprint, so the result is outdated


def migrate_results(results: Results) -> Results:
    """In format 1, the tutor's verdict is stored only on the criterion, and counts even when stale."""
    students = (replace(s, assignments=tuple(map(_migrate_assignment, s.assignments))) for s in results.students)
    return replace(results, format=FORMAT, students=tuple(students))


def expire_migrated_results(student: StudentResult, regraded: Collection[ProblemKey]) -> StudentResult:
    """Format 1 does not record the spec, so its results expire once the same problem is graded for anyone else."""
    if all(problem.spec for assignment in student.assignments for problem in assignment.problems):
        return student
    assignments = []
    for each in student.assignments:
        problems = (
            replace(p, spec=p.spec or _UNRECORDED_SPEC) if (each.id, p.id) in regraded else p for p in each.problems
        )
        assignments.append(replace(each, problems=tuple(problems)))
    return replace(student, assignments=tuple(assignments))


def _migrate_assignment(assignment: AssignmentResult) -> AssignmentResult:
    problems = tuple(replace(p, criteria=tuple(map(_migrate_criterion, p.criteria))) for p in assignment.problems)
    criteria = [criterion for problem in problems for criterion in problem.criteria]
    points, pending = round(sum(c.points for c in criteria), 6), round(sum(c.pending for c in criteria), 6)
    return replace(assignment, problems=problems, points=points, pending=pending)


def _migrate_criterion(criterion: CriterionResult) -> CriterionResult:
    if not (override := criterion.override):
        return criterion
    override = replace(override, verdict="pass" if criterion.verdict == "pass" else "fail")
    return replace(criterion, verdict=override.was if override.stale else criterion.verdict, override=override)
