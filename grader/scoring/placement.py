"""Computes the topic at which a student should start the course."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.results import AssignmentResult, ProblemResult, TopicResult
from grader.scoring.pending import Keys, find_pivotal_criteria, get_passed_keys, index_criteria, sum_assumed_points
from grader.spec.model import Placement

_TOLERANCE = 1e-9  # floating-point sums of values such as 0.1 are inexact


def apply_placement(result: AssignmentResult, rule: Placement, deduction: float) -> AssignmentResult:
    """Set the placement fields of `result`. The late `deduction` lowers the total, but not the topics."""
    criteria = index_criteria(result.problems)
    passed = get_passed_keys(criteria)

    def place_student(passed: Keys, excluded: Sequence[ProblemResult] = ()) -> AssignmentResult:
        topics = _score_topics([problem for problem in result.problems if problem not in excluded], rule, passed)
        points = max(0.0, sum_assumed_points(criteria, passed) - deduction)
        placement, rank, reason = _decide_placement(rule, points, result.max, topics)
        return replace(result, placement=placement, placement_rank=rank, why=reason, topics=topics)

    # A file that might be an answer does not lower the placement until the tutor has decided on it.
    uncertain = [p for p in result.problems if p.status == "unmatched" and all(c.undecided for c in p.criteria)]
    placed = place_student(passed, uncertain)
    weighted = {key: criterion for key, criterion in criteria.items() if criterion.worth}
    provisional = set(find_pivotal_criteria(weighted, lambda passed: place_student(passed).placement))
    if uncertain and place_student(passed).placement != placed.placement:
        provisional |= index_criteria(uncertain).keys()
    return replace(placed, provisional=tuple(key for key in weighted if key in provisional))


def _decide_placement(
    rule: Placement, points: float, max_points: float, topics: Sequence[TopicResult]
) -> tuple[str, int, str]:
    """Return the placement, its rank and the reason."""
    score = f"{points:g} of {max_points:g} points"
    if max_points and 100 * points >= rule.skip_percent * max_points - _TOLERANCE:
        return rule.skip, len(topics) + 1, f"{score} reaches the {rule.skip_percent:g}% needed to skip."
    reason = f"{score} is under the {rule.skip_percent:g}% needed to skip"
    if not topics:
        return "Start at the beginning", 0, f"{reason}."
    number, topic = next(((n, t) for n, t in enumerate(topics, 1) if not t.shown), (len(topics), topics[-1]))
    if topic.shown:
        reason += ". Every topic is shown, so the course starts at the last."
    else:
        earned = f"{topic.points:g} of its {topic.max:g} points were earned"
        reason += f", and this is the first topic not shown: {earned if topic.max else 'no answer to it was found'}."
    return f"Start at topic {number}: {topic.title}", number, reason


def _score_topics(problems: Sequence[ProblemResult], rule: Placement, passed: Keys) -> tuple[TopicResult, ...]:
    # A missing problem counts as submitted if the tutor gives it any points.
    submitted = index_criteria(
        p for p in problems if p.status != "missing" or sum_assumed_points(index_criteria([p]), passed)
    )
    topics = []
    for topic in rule.topics:
        criteria = {key: c for key, c in submitted.items() if key in topic.shown_by or c.id in topic.shown_by}
        points = sum_assumed_points(criteria, passed)
        max_points = sum(c.worth for c in criteria.values())
        shown = 100 * points > rule.shown_above_percent * max_points + _TOLERANCE
        topics.append(TopicResult(topic.title, points, sum(c.pending for c in criteria.values()), max_points, shown))
    return tuple(topics)
