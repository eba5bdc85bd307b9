"""Finds the unsettled criteria that could change a placement or a level."""

from collections.abc import Callable, Iterable
from functools import cache

from grader.results import CriterionResult, ProblemResult

Keys = frozenset[str]  # each is `problem.criterion`
_MAX_SEARCHED_KEYS = 12  # the search is exponential, so above this count every unsettled key is reported


def index_criteria(problems: Iterable[ProblemResult]) -> dict[str, CriterionResult]:
    return {f"{problem.id}.{criterion.id}": criterion for problem in problems for criterion in problem.criteria}


def get_passed_keys(criteria: dict[str, CriterionResult]) -> Keys:
    return frozenset(key for key, criterion in criteria.items() if criterion.verdict == "pass")


def sum_assumed_points(criteria: dict[str, CriterionResult], passed: Keys) -> float:
    """Return the points if the criteria in `passed` pass, and the others keep only their partial credit."""
    return sum(c.worth if key in passed else c.earned or 0.0 for key, c in criteria.items())


def find_pivotal_criteria(criteria: dict[str, CriterionResult], get_outcome: Callable[[Keys], str]) -> tuple[str, ...]:
    """Return the unsettled keys that change the outcome for some way of settling the others.

    `get_outcome` must be monotonic in the set of passed keys, which lets the search prune.
    """
    unsettled = tuple(key for key, criterion in criteria.items() if criterion.needs_decision)
    settled_passes = get_passed_keys(criteria).difference(unsettled)
    get_cached_outcome = cache(get_outcome)

    def is_pivotal(key: str, passed: Keys, others: tuple[str, ...]) -> bool:
        if get_cached_outcome(passed) == get_cached_outcome(passed.union(others, [key])):
            return False
        if len(unsettled) > _MAX_SEARCHED_KEYS or get_cached_outcome(passed) != get_cached_outcome(passed | {key}):
            return True
        return is_pivotal(key, passed | {others[0]}, others[1:]) or is_pivotal(key, passed, others[1:])

    return tuple(key for key in unsettled if is_pivotal(key, settled_passes, tuple(k for k in unsettled if k != key)))
