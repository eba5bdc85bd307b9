"""Merges a student's new results into their stored ones, so that a regrade never discards earlier work."""

from msgspec.structs import replace

from grader.results import ProblemResult, StudentResult
from grader.scoring.points import Scheme


def merge_student_results(
    stored: StudentResult | None, graded: StudentResult, schemes: dict[str, Scheme]
) -> StudentResult:
    """Return `graded` with every `stored` problem that it does not supersede. The totals are left to the scorer."""
    if not stored:
        return graded
    has_answer = any(p.status == "graded" for assignment in graded.assignments for p in assignment.problems)
    assignments = {assignment.id: assignment for assignment in graded.assignments}
    notes = list(graded.notes)
    for stored_assignment in stored.assignments:
        new_assignment = assignments.get(stored_assignment.id)
        problems = {problem.id: problem for problem in new_assignment.problems} if new_assignment else {}
        for earlier in stored_assignment.problems:
            origin = earlier.origin or stored.origin
            earlier = replace(earlier, origin="" if origin == graded.origin else origin)
            if new := problems.get(earlier.id):
                problems[earlier.id] = _choose_result(earlier, new, has_answer)
                if _is_older_attempt(new, earlier):
                    notes.append(f"The result for {earlier.title} is from a later attempt than this submission.")
            elif not new_assignment or earlier.id in schemes[new_assignment.id].problems:
                problems[earlier.id] = earlier
        merged = replace(new_assignment or stored_assignment, problems=tuple(problems.values()))
        assignments[merged.id] = merged
    used_paths = {path for a in assignments.values() for p in a.problems if p.status == "graded" for path in p.files}
    return replace(
        graded,
        assignments=tuple(assignments[assignment_id] for assignment_id in sorted(assignments)),
        unmatched=tuple(path for path in graded.unmatched if path not in used_paths),
        notes=tuple(notes),
    )


def _choose_result(earlier: ProblemResult, new: ProblemResult, has_answer: bool) -> ProblemResult:
    """Return the result that stands. `has_answer` is whether the new submission answers any problem."""
    if earlier.status == "missing":
        return new
    if _is_older_attempt(new, earlier):
        return earlier
    if new.status == "graded" or new.status == earlier.status or new.submission == earlier.submission:
        if new.fingerprint != earlier.fingerprint:
            return new
        # Resubmitting the same code does not make it late.
        times = [each.submitted_at for each in (earlier, new) if each.submitted_at]
        is_late = False if earlier.is_late is False else new.is_late
        return replace(new, submitted_at=min(times, default=None), is_late=is_late)
    if new.status == "unmatched" and not has_answer:
        advice = tuple(dict.fromkeys((*earlier.advice, f"In the latest submission: {new.criteria[0].reason}")))
        return replace(earlier, files_state="withdrawn", advice=advice)
    return earlier


def _is_older_attempt(new: ProblemResult, earlier: ProblemResult) -> bool:
    if not (new.submitted_at and earlier.submitted_at and new.files and earlier.files):
        return False
    return new.submitted_at < earlier.submitted_at and new.fingerprint != earlier.fingerprint
