from itertools import combinations
from random import Random

import pytest

from grader.arena.ranking import find_prize_ties, rank_players
from grader.arena.records import Pairing, PlayedGame, Tally


def make_pairing(a, b, wins, draws=0):
    matches = tuple(Tally(won, 100 - won - draws, draws) for won in wins)
    losses = sum(match.losses for match in matches)
    return Pairing(sum(wins), losses, draws * len(wins), a, b, matches, PlayedGame("draw", []))


def get_places(ranks):
    return {name: rank.place for name, rank in ranks.items()}


def test_a_share_is_the_mean_over_opponents_however_many_games_each_took():
    ranks = rank_players(
        "abc",
        [
            make_pairing("a", "b", [90] * 20),
            make_pairing("a", "c", [40] * 5, draws=20),
            make_pairing("b", "c", [0] * 5),
        ],
    )
    assert {name: rank.share for name, rank in ranks.items()} == pytest.approx({"a": 0.7, "b": 0.05, "c": 0.75})
    assert list(get_places(ranks).items()) == [("c", 1), ("a", 2), ("b", 3)]


def test_variance_is_estimated_across_matches():
    steady, streaky = (
        rank_players("ab", [make_pairing("a", "b", wins)]) for wins in ([59, 61] * 5, [100] * 6 + [0] * 4)
    )
    assert get_places(steady) == {"a": 1, "b": 2}
    assert get_places(streaky) == {"a": 1, "b": 1}
    assert streaky["a"].high - 0.6 == pytest.approx(2.262 * 0.16330, rel=1e-3)  # t for 9 degrees of freedom


@pytest.mark.parametrize(("wins", "second"), [([55], 1), ([55, 55], 1), ([72, 80], 2)])
def test_variance_of_few_matches_has_a_lower_bound(wins, second):
    assert get_places(rank_players("ab", [make_pairing("a", "b", wins)])) == {"a": 1, "b": second}


def test_a_shared_place_skips_the_next():
    ranks = rank_players(
        "abc",
        [make_pairing("a", "b", [48, 53] * 5), make_pairing("a", "c", [90] * 10), make_pairing("b", "c", [90] * 10)],
    )
    assert get_places(ranks) == {"a": 1, "b": 1, "c": 3}
    assert find_prize_ties(ranks, 5) == {"a", "b"}


def test_intervals_have_nominal_coverage_and_rarely_separate_equal_players():
    rng, covered, separated = Random(1), 0, 0
    for _ in range(300):
        pairs = combinations("abc", 2)
        ranks = rank_players(
            "abc", [make_pairing(a, b, [round(rng.gauss(50, 9)) for _ in range(10)]) for a, b in pairs]
        )
        covered += ranks["a"].low <= 0.5 <= ranks["a"].high
        separated += max(get_places(ranks).values()) > 1
    assert 273 <= covered <= 296
    assert separated <= 9
