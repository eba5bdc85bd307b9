"""The search over the engine's assumptions about a program."""

from random import Random

import pytest

from grader.engine.decisions import Attempt, Decisions, search_decisions


def run_search(solution, max_attempt_count=60, topic="answer"):
    """Search for `solution`, where each right index reveals the next decision. Return the best and all attempts."""
    attempts = []

    def attempt(decisions):
        chosen = []
        for position, expected in enumerate(solution):
            chosen.append(decisions.choose((topic, position), range(4)))
            if chosen[-1] != expected:
                break
        right_count = sum(map(int.__eq__, chosen, solution, strict=False))
        attempts.append(tuple(chosen))
        return Attempt((chosen == solution, False, right_count), chosen == solution, decisions, chosen)

    return search_decisions(attempt, max_attempt_count), attempts


def test_first_candidate_is_the_default_and_an_index_is_clamped():
    decisions = Decisions({("role", "second"): 9})
    assert [decisions.choose(("role", site), "abc") for site in ("first", "second")] == ["a", "c"]
    assert decisions.list_chosen("role") == {"first": "a", "second": "c"}
    assert decisions.list_chosen("format") == {}


def test_choose_once_keeps_the_first_candidates():
    decisions = Decisions()
    assert [decisions.choose_once(("source", "die"), candidates.copy) for candidates in ([1], [2])] == [1, 1]


def test_search_stops_at_the_first_sufficient_attempt():
    assert run_search([0, 0, 0])[1] == [(0, 0, 0)]


@pytest.mark.parametrize("seed", range(20))
def test_search_finds_a_chain_of_decisions_without_enumerating_them(seed):
    solution = Random(seed).choices(range(4), k=4)
    best, attempts = run_search(solution)
    assert best.result == solution
    assert len(attempts) == len(set(attempts)) <= 40  # of 256 combinations


def test_search_respects_max_attempt_count():
    best, attempts = run_search([3, 3, 3, 3], max_attempt_count=5)
    assert (best.is_sufficient, len(attempts)) == (False, 5)


@pytest.mark.parametrize("topic", ["source", "variant", "field"])
def test_decision_about_reading_costs_no_attempt(topic):
    assert len(run_search([2], topic=topic)[1]) == 1
