"""Computes the deduction for late work."""

from grader.results import LatePenalty
from grader.scoring.facts import StudentFacts
from grader.spec.model import Late


def compute_late_penalty(rule: Late, facts: StudentFacts, max_points: float) -> LatePenalty | None:
    """Return the penalty, not yet limited to the points earned, or None for work that is known to be on time."""
    days = max(0, (facts.handed_in - rule.deadline).days) if facts.handed_in else 0 if facts.is_on_time else None
    if decision := facts.late_decision:
        return LatePenalty(days, decision.points or 0.0, overridden=True, comment=decision.comment)
    if days == 0:
        return None
    return LatePenalty(days, max_points * min((days or 0) * rule.percent_per_day, 100) / 100)
