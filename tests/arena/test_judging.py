"""The screen, the probe for a response, and a student's three criteria."""

import pytest

from grader.arena.records import PlayedGame
from grader.arena.response_probe import probe_response
from grader.arena.screening import compute_p_value, judge_screen
from grader.judging import judge_problem
from grader.runner import Host

UNSEEDED = "__import__('_random').Random().random()"  # chance that the runner does not reach


@pytest.mark.parametrize(
    ("wins", "draws", "passed", "narrow"),
    [(50, 0, False, False), (51, 0, True, True), (62, 0, True, True), (63, 0, True, False), (1, 99, True, True)],
)
def test_the_screen_and_its_narrow_passes(wins, draws, passed, narrow):
    outcomes = ["win"] * wins + ["draw"] * draws + ["loss"] * (100 - wins - draws)
    screen = judge_screen([PlayedGame(outcome, []) for outcome in outcomes])
    assert (screen.passed, screen.narrow) == (passed, narrow)


def test_p_value_of_a_narrow_pass():
    assert compute_p_value(51, 49) == pytest.approx(0.460205, abs=1e-6)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("return 2", "constant"),
        ("return random.randint(1, 3)", "blind"),
        ("return __import__('secrets').choice([1, 2])", "blind"),
        ("return current_iteration % 3 + 1", "blind"),
        ("n = 0\ndef strategy(seen):\n    global n\n    n += 1\n    return n % 3 + 1", "blind"),
        (f"return 1 + int(3 * {UNSEEDED})", "blind"),
        (f"return player_answers[-1] if player_answers and {UNSEEDED} < 0.7 else 2", "responds"),
        ("return player_answers[-1] if player_answers and random.random() < 0.05 else 2", "responds"),
        ("return 1 if scores['player'] == 4 else 2", "responds"),
        ("return len(computer_answers) % 3 + 1", "responds"),
        ("return player_answers[-1] if player_answers and current_iteration > 90 else 2", "responds"),
        ("heed = random.random() < 0.5\ndef strategy(seen):\n    return seen[-1] if seen and heed else 2", "responds"),
        ("return player_answers[-1]", "responds"),
        ("equilibrium", "responds"),
        ("raise KeyError", "no picks"),
    ],
)
def test_response(runner, code, kind):
    assert probe_response(runner.game, runner.create_player(code), seed=0).kind == kind


@pytest.fixture
def judge(tmp_path, contest, source):
    def judge(code):
        (tmp_path / "strategy.py").write_text(source(code))
        with Host(tmp_path, contest.problem.limits) as host:
            return judge_problem(host, "strategy.py", contest.problem)

    return judge


@pytest.mark.parametrize(
    ("code", "verdicts"),
    [
        ("return 2 if 1 in player_answers else 1", "pass pass pass"),
        ("return 2", "pass pass review"),
        ("return 9 + len(player_answers)", "pass fail pass"),
        ("return 0 if player_answers[:3] == [1, 1, 1] else 1", "fail pass pass"),
        ("return None", "fail fail review"),
        ("return player_answers[99]", "fail fail fail"),
        ("def strategy(history:\n", "fail fail fail"),
        ("import no_such_library\ndef strategy(history): return 1", "review review review"),
    ],
)
def test_verdicts(judge, code, verdicts):
    assert " ".join(criterion.verdict for criterion in judge(code).criteria) == verdicts


def test_a_fail_shows_the_game(judge):
    legal = judge("return 0 if len(player_answers) == 2 else 2").criteria[0]
    assert legal.reason == "In round 3 of a game, it picked 0, which is not a whole number from 1 up."
    assert len(legal.evidence.seen.splitlines()) == 4


def test_a_fault_that_only_an_extreme_opponent_triggers_is_advice(judge):
    result = judge("return [2, 2, 3, 4, 1, 2, 2, 2, 2, 2, 2][player_answers[-1]] if player_answers else 2")
    assert {criterion.verdict for criterion in result.criteria} == {"pass"}
    assert "IndexError" in result.advice[0]


def test_the_sample_entries_are_graded_correctly(root, contest):
    with Host(root / "entries") as host:
        for path in sorted((root / "entries").glob("*.py")):
            verdicts = [criterion.verdict for criterion in judge_problem(host, path.name, contest.problem).criteria]
            assert verdicts == ["pass", "pass", "review" if path.stem == "dice" else "pass"], path.name
