"""A mistake in a model is reported with its file, line and cause, before any program runs."""

import pytest

from grader.engine import load_model
from grader.errors import InputError


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("game.ask_input('bet', [1], criterion='rul')", "criterion='rul' is not one of the problem's criteria: rule"),
        ("game.expect_value('total', 1, criterion='other')", "criterion='other' is not one of"),
        ("game.expect_number('total', 1, criterion='rule')", "no attribute 'expect_number'"),
        ("game.expect_value('total', 1)", "required keyword-only argument: 'criterion'"),
        ("print(total)", "NameError: name 'total' is not defined"),
        ("1 / (game.draw_value('die', range(1, 7), criterion='rule') - 6)", "ZeroDivisionError"),
        ("game.ask_input('bet' [1)", "SyntaxError"),
    ],
)
def test_mistake_names_its_file_line_and_cause(write_problem, statement, cause):
    problem = write_problem(f"def play_game(game):\n    {statement}\n")
    with pytest.raises(InputError) as raised:
        load_model(problem)
    assert "task.py, line 2" in str(raised.value)
    assert cause in str(raised.value)


def test_rejected_input_must_also_be_asked_for(write_problem):
    problem = write_problem("def play_game(game):\n    game.expect_rejection({'bet': 0}, criterion='rule')\n")
    with pytest.raises(InputError, match=r"task\.py.*'bet', which is never asked for"):
        load_model(problem)


def test_file_needs_an_entry_point(write_problem):
    with pytest.raises(InputError, match=r"task\.py: .*`play_game\(game\)`"):
        load_model(write_problem("def play(game): pass"))


def test_low_level_referee_is_no_model(write_problem):
    assert load_model(write_problem("def judge(program): return []")) is None
