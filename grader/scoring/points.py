"""Sums an assignment's points, and applies its late, placement and level rules."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import InputError
from grader.results import AssignmentResult, LatePenalty, ProblemResult
from grader.scoring.facts import StudentFacts
from grader.scoring.late import compute_late_penalty
from grader.scoring.levels import apply_level
from grader.scoring.placement import apply_placement
from grader.spec.model import Assignment, Late, Levels, Placement


class Scheme(Struct, frozen=True):
    """The scoring rules of an assignment. They are stored, so that results can be rescored without the specs."""

    id: str
    title: str
    problems: tuple[str, ...]
    placement: Placement | None
    levels: Levels | None
    deadline: date | None
    errata: tuple[str, ...]
    folder: str = ""  # the assignment's spec directory
    late: Late | None = None
    spec_fingerprints: dict[str, str] = {}  # by problem id


def build_scheme(assignment: Assignment, spec_fingerprints: Mapping[str, str] = {}) -> Scheme:
    deadline_text = assignment.levels.deadline if assignment.levels else ""
    try:
        deadline = date.fromisoformat(deadline_text) if deadline_text else None
    except ValueError:
        raise InputError(
            f"{assignment.folder}/assignment.yaml: the deadline {deadline_text!r} is not a date written as 2030-06-28"
        ) from None
    return Scheme(
        assignment.id,
        assignment.title,
        tuple(problem.id for problem in assignment.problems),
        assignment.placement,
        assignment.levels,
        deadline,
        tuple(f"The handout says: {e.says}\nTrouble: {e.trouble}\nRuling: {e.ruling}" for e in assignment.errata),
        assignment.folder,
        assignment.late,
        dict(spec_fingerprints),
    )


def score_assignment(
    scheme: Scheme, problems: Iterable[ProblemResult], facts: StudentFacts | None = None
) -> AssignmentResult:
    """Score `problems` by `scheme`. Without `facts`, as in a student's own check, no late rule applies."""
    by_id = {problem.id: problem for problem in problems}
    ungraded_ids = [each for each in scheme.problems if each not in by_id]
    ordered = (*(by_id.pop(each) for each in scheme.problems if each in by_id), *by_id.values())
    result = _sum_problems(scheme.id, scheme.title, ordered)
    result = replace(result, errata=scheme.errata, outdated=_describe_outdated_problems(scheme, ordered))
    penalty = compute_late_penalty(scheme.late, facts, result.max) if scheme.late and facts else None
    result = _deduct_penalty(result, penalty)
    if ungraded_ids:
        reason = f"Only part of the assignment was graded: not {', '.join(ungraded_ids)}."
        return replace(result, why=reason, partial=True)
    if scheme.levels:
        facts = facts or StudentFacts()
        result = apply_level(result, scheme.levels, replace(facts, deadline=facts.deadline or scheme.deadline))
    if scheme.placement:
        placed = apply_placement(result, scheme.placement, penalty.points if penalty else 0.0)
        result = replace(
            placed,
            placement="; ".join(filter(None, (placed.placement, result.placement))),
            why=f"{placed.why} {result.why}".strip(),
            provisional=tuple(dict.fromkeys(placed.provisional + result.provisional)),
        )
    return result


def select_problem(assignment: AssignmentResult, problem_id: str) -> AssignmentResult:
    """Return one problem as an assignment of its own, which loses the same fraction of its points for lateness."""
    problem = next(problem for problem in assignment.problems if problem.id == problem_id)
    result = replace(_sum_problems(problem.id, problem.title, (problem,)), outdated=assignment.outdated)
    if not (late := assignment.late):
        return result
    if assignment.pending:  # the fraction is not known yet
        result = replace(result, pending=assignment.pending)
    gross_points = assignment.points + late.points
    return _deduct_penalty(result, replace(late, points=late.points * result.points / (gross_points or 1)))


def _sum_problems(assignment_id: str, title: str, problems: tuple[ProblemResult, ...]) -> AssignmentResult:
    criteria = [criterion for problem in problems for criterion in problem.criteria]
    return AssignmentResult(
        assignment_id,
        title,
        points=_round_points(sum(c.points for c in criteria)),
        pending=_round_points(sum(c.pending for c in criteria)),
        max=_round_points(sum(c.worth for c in criteria)),
        problems=problems,
    )


def _deduct_penalty(result: AssignmentResult, penalty: LatePenalty | None) -> AssignmentResult:
    if not penalty:
        return result
    deducted = _round_points(min(penalty.points, result.points))
    return replace(result, points=_round_points(result.points - deducted), late=replace(penalty, points=deducted))


def _describe_outdated_problems(scheme: Scheme, problems: Sequence[ProblemResult]) -> str:
    """Return why `problems` do not rest on the current spec and files, or "" if they do."""
    problem_ids: dict[str, list[str]] = {}
    for problem in problems:
        is_confirmed = all(c.override and not c.override.stale for c in problem.criteria)
        if problem.id not in scheme.problems or problem.spec not in ("", scheme.spec_fingerprints.get(problem.id)):
            problem_ids.setdefault("the spec of {} has changed since it was graded", []).append(problem.id)
        elif problem.files_state == "changed" and not is_confirmed:
            problem_ids.setdefault("the work on {} has changed since it was graded", []).append(problem.id)
        elif problem.files_state == "withdrawn" and not is_confirmed:
            problem_ids.setdefault("the work on {} is no longer among the submissions", []).append(problem.id)
    return "; ".join(template.format(", ".join(ids)) for template, ids in problem_ids.items())


def _round_points(points: float) -> float:
    return round(float(points), 6)
