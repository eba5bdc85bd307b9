"""The engine and the house players, against figures worked out exactly."""

from math import sqrt
from random import Random

import pytest

from grader.arena import View
from specs.lowball import house
from specs.lowball.rules import get_points

SIMPLE = {"return 1": 0.953690, "return 2": 0.962318, "return random.randint(1, 3)": 0.925561}


def assert_near(pairing, exact):
    assert pairing.forfeits == (None, None)
    assert abs(pairing.share - exact) < 3.5 * sqrt(exact * (1 - exact) / pairing.games)


@pytest.mark.parametrize(
    ("a", "b", "gains"), [(1, 3, (1, 0)), (9, 4, (0, 1)), (1, 2, (0, 2)), (8, 7, (2, 0)), (4, 4, (0, 0))]
)
def test_points(a, b, gains):
    assert get_points(a, b) == gains


@pytest.mark.parametrize(("code", "exact"), [*SIMPLE.items(), ("equilibrium", 0.866640), ("random", 0.5)])
def test_rate_against_the_random_opponent(runner, code, exact):
    assert_near(runner.run_pairing(code, "random", 4000), exact)


@pytest.mark.parametrize("code", SIMPLE)
def test_rate_against_the_equilibrium(runner, code):
    assert_near(runner.run_pairing(code, "equilibrium", 3000), 0.5)


def test_player_order_does_not_affect_the_win_rate(runner):
    assert_near(runner.run_pairing("return random.randrange(1, 10)", "return 2", 2000), 1 - 0.962318)


def test_no_reply_beats_the_equilibrium():
    best = {}

    def get_value(mine, theirs):
        return 1 if mine >= 5 else 0 if theirs >= 5 else best[mine, theirs]

    def evaluate_pick(pick, mine, theirs):
        mix = {other: weight for other, weight in enumerate(house.EQUILIBRIUM[theirs, mine], 1) if other != pick}
        after = {
            other: get_value(mine + get_points(pick, other)[0], theirs + get_points(pick, other)[1]) for other in mix
        }
        return sum(mix[other] * after[other] for other in mix) / sum(mix.values())  # a tie is played again

    for state in sorted(house.EQUILIBRIUM, reverse=True):
        best[state] = max(evaluate_pick(pick, *state) for pick in range(1, 12))
    assert best[0, 0] == pytest.approx(0.5, abs=1e-5)


def test_the_champion_plays_as_the_2015_winner_did(runner):
    assert house.pick_as_champion(View([], []), Random()) == 2
    assert house.pick_as_champion(View([1, 1], [2, 2]), Random()) == 3
    assert house.pick_as_champion(View([2], [1000]), Random()) == 2
    assert_near(runner.run_pairing("champion", "random", 2000), 0.938)


def test_equal_players_draw_at_the_round_limit(runner):
    (played,) = runner.run_match("return 2", "return 2")
    assert (played.outcome, len(played.rounds)) == ("draw", 100)
    assert runner.run_pairing("return 2", "return 2", 2).share == 0.5


@pytest.mark.parametrize("opponent", ["random", "champion"])
def test_the_reference_takes_nine_games_in_ten(runner, root, opponent):
    reference = (root / "reference/lowball/strategy/right_reference.py").read_text()
    assert runner.run_pairing(reference, opponent, 1000).share >= 0.9


def test_a_repeat_loses_only_that_game_in_the_variant(once_runner):
    played = once_runner.run_match("return 3 if current_iteration == 0 else len(computer_answers) + 1", games=20)
    assert played[0].outcome == "loss"
    assert played[0].faults[0].detail == "picked 3, which was already used in this game"
    assert not any(game.faults[0] for game in played[1:])


def test_the_variants_house_players_obey_it(once_runner):
    assert set(once_runner.game.house) == {"random", "climber"}
    for game in once_runner.run_match("random", "climber", games=200):
        assert game.faults == (None, None)
        picks = [round[0] for round in game.rounds]
        for index, pick in enumerate(picks):
            assert pick in [number for number in range(1, 200) if number not in picks[:index]][:9]
