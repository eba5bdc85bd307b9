"""One-line descriptions of results, shared by the CI exports."""

from grader.report.text import format_count, format_number, format_one_line
from grader.results import CriterionResult, LatePenalty


def summarize_criterion(criterion: CriterionResult) -> str:
    """Return the current reason for a verdict other than `pass`, with any partial credit."""
    reason = criterion.reason
    if (override := criterion.override) and not override.stale:
        reason = f"Decided by the tutor. {override.comment}"
    points = f"{format_number(criterion.points)}/{format_number(criterion.worth)} points. " if criterion.earned else ""
    return format_one_line(points + reason)


def summarize_late_penalty(late: LatePenalty) -> str:
    days = f"{format_count(late.days, 'day')} late" if late.days else "Late"
    return f"{days}: {format_count(late.points, 'point')} deducted."
