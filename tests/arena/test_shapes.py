"""Entries play unchanged, in the shapes that people really hand in."""

import pytest

from grader.arena.match import play_match

FIVE = "scores, player_answers, computer_answers, total_iterations, current_iteration"
# Each opens with 1, and then goes one above the opponent's last pick.
ONE_UP = "return player_answers[-1] + 1 if player_answers else 1"
BARE = f"def computer_strategy({FIVE}):\n    {ONE_UP}\n"
SHORT = f"def strategy(player_answers):\n    {ONE_UP}\n"
STOCK = "def {}(" + FIVE + "):\n    return random.randrange(1, 10)\n"

SHAPES = {
    "bare": BARE,
    "no import": BARE.replace("else 1", "else random.choice([1])"),
    "prints": BARE.replace("    return", "    print('thinking' * 5000)\n    return"),
    "own names": "def computer_strategy(s, theirs, mine, n, i):\n    return theirs[-1] + 1 if mine else 1\n",
    "fewer arguments": f"def computer_strategy(scores, player_answers):\n    {ONE_UP}\n",
    "any name": BARE.replace("computer_strategy", "my_bot"),
    "as player": f"def player_strategy({FIVE}):\n    {ONE_UP.replace('player_', 'computer_')}\n",
    "as player, beside the stock opponent": STOCK.format("computer_strategy")
    + f"def player_strategy({FIVE}):\n    {ONE_UP.replace('player_', 'computer_')}\n",
    "two strategies": BARE + f"def other_strategy({FIVE}):\n    return 9\n",
    "alias": BARE.replace("computer_strategy", "clever")
    + "computer_strategy = clever\nwhile 1: clever({}, [], [], 1, 1)",
    "lambda": "strategy = lambda seen: seen[-1] + 1 if seen else 1",
    "method": f"class Bot:\n    def go(self, {FIVE}):\n        {ONE_UP}\ncomputer_strategy = Bot().go\n",
    "guarded main": SHORT + "if __name__ == '__main__':\n    raise SystemError\n",
    "interactive main": SHORT + "while True:\n    try: print(int(input('n? ')))\n    except: pass\n",
    "reads stdin": SHORT + "import sys\nprint(int(sys.stdin.readline()))\n",
    "asks a name first": "name = input('Name? ')\nprint(name)\n" + BARE,
    "endless runner": BARE + "while True:\n    computer_strategy({}, [], [], 100, 0)\nprint(1 / 0)\n",
    "runner that exits": BARE + "import sys\nsys.exit()\n",
    "tables and annotations": "from __future__ import annotations\n"
    + "UP: Nowhere = {}\nfor n in range(99):\n    UP[n] = n + 1\n"
    + BARE.replace("player_answers[-1] + 1", "UP[player_answers[-1]]"),
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass Memo:\n    n: 'int' = 0\n" + BARE,
    "whole floats": BARE.replace("+ 1", "+ 1.0"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shape(runner, shape):
    (played,) = runner.run_match(SHAPES[shape], "return 3")
    assert played.rounds == [(1, 3, 1, 0), (4, 3, 3, 0), (4, 3, 5, 0)]
    assert all(type(round[0]) is int for round in played.rounds)


def test_a_second_file_can_be_imported(runner):
    entry = runner.create_player("from brain import computer_strategy", brain=BARE)
    (played,) = play_match(runner.game, entry, runner.create_player("return 3"), 1, 0)
    assert played.rounds[-1] == (4, 3, 5, 0)


@pytest.mark.parametrize(
    ("name", "me", "other"), [("computer", "computer", "player"), ("player", "player", "computer")]
)
def test_the_five_arguments(runner, name, me, other):
    code = f"""
        def {name}_strategy({FIVE}):
            rounds = len({me}_answers)
            assert scores == {{'{me}': rounds, '{other}': 0}}
            assert {me}_answers == [current_iteration + 1] * rounds and {other}_answers == [9] * rounds
            return current_iteration + total_iterations - 2
    """
    assert [game.rounds[-1] for game in runner.run_match(code, "return 9", 3)] == [(n, 9, 5, 0) for n in (1, 2, 3)]


def test_a_runners_own_games_leave_no_trace(runner):
    code = f"""
        calls = 0
        def computer_strategy({FIVE}):
            "Counts its calls."
            global calls
            calls += 1
            return calls
        for game in range(100):
            computer_strategy({{}}, [], [], 100, game)
    """
    assert [round[0] for round in runner.run_match(code, "return 50")[0].rounds] == [1, 2, 3, 4, 5]


def test_the_strategies_that_do_not_play_are_named(runner):
    assert "computer_strategy plays, not other_strategy" in runner.create_player(SHAPES["two strategies"]).notes[0]
    assert not runner.create_player(BARE + STOCK.format("player_strategy")).notes


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("strategy = 2", "has no strategy"),
        ("def computer_strategy(a, b, c): return 1", "arguments are not the contest's"),
        (BARE + "print 'done'\n", "Python 2"),
        ("x = 1 / 0\n" + BARE, "line 1: ZeroDivisionError"),
        (BARE + "x = " + "(" * 5000, "cannot be compiled"),
        (BARE + "#" * 200_001, "longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_start_says_why(runner, code, cause):
    (played,) = runner.run_match(code)
    assert (played.outcome, played.faults[0].kind) == ("loss", "start")
    assert cause in played.faults[0].detail
