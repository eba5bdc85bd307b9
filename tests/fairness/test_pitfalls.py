"""Correct programs of kinds that other graders are reported to fail, graded end to end."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from functools import partial
from pathlib import Path

import pytest

from grader.cohort.output import read_results
from tests.fairness.grading import (
    PROBLEMS,
    ROOT,
    build_expected_verdicts,
    get_verdicts,
    grade_program,
    list_mismatches,
    read_reference,
)

DRAW = "random.choice(list(BEATS))"
GUARD = 'if __name__ == "__main__":\n    main()'


def assert_verdicts(problem, edits, fails=()):
    result = grade_program(problem, read_reference(problem, edits=edits))
    assert list_mismatches(result, build_expected_verdicts(problem, *fails)) == []
    return result


@pytest.mark.parametrize(
    "draw",
    [
        "list(BEATS)[int(random.random() * 3)]",
        "list(BEATS); random.shuffle(computer); computer = computer[0]",
        "secrets.choice(list(BEATS))",
    ],
)
def test_any_random_function_is_accepted(draw):
    assert_verdicts("rps", {"import random": "import random, secrets", DRAW: draw})


def test_arithmetic_after_a_draw_is_accepted():
    assert_verdicts("moving_target", {"random.randint(1, 100)": "random.randrange(100) + 1"})


def test_drawing_random_cards_equals_shuffling():
    assert_verdicts(
        "blackjack", {"    random.shuffle(deck)\n": "", "deck.pop()": "deck.pop(random.randrange(len(deck)))"}
    )


def test_a_range_that_is_one_short_costs_only_its_own_criterion():
    assert_verdicts("moving_target", {"random.randint(2, 10)": "random.randrange(2, 10)"}, fails=["rounds"])


def test_a_draw_is_never_steered_to_a_value_that_it_could_not_give():
    checked = "import random\ndef draw(a, b): n = random.randint(a, b); assert a <= n <= b; return n"
    assert_verdicts("moving_target", {"random.randint(": "draw(", "import random": checked})


@pytest.mark.parametrize("ending", ["main()", GUARD.replace("__main__", "main")])
def test_main_runs_once_with_no_guard_or_a_misspelt_one(ending):
    once = "games = []\ndef main():\n    games.append(1)\n    assert len(games) == 1"
    result = assert_verdicts("rps", {GUARD: ending, "def main():": once})
    assert any("__main__" in advice for advice in result.advice) == (ending != "main()")


def test_a_question_needs_no_prompt_text():
    rules = 'print("Each round, type rock, paper or scissors. Type quit to stop.")\ndef main():'
    edits = {
        '"Rock, paper or scissors? "': "",
        "        if hand in BEATS:": '        if hand == "quit":\n            exit()\n        if hand in BEATS:',
        'input("Play again? (y/n) ").strip().lower() != "y"': "False",
        "def main():": rules,
    }
    assert_verdicts("rps", edits)


def test_crashing_on_input_that_the_handout_never_mentions_costs_nothing():
    assert_verdicts(
        "rps",
        {
            'input("Rock, paper or scissors? ").strip().lower()': "list(BEATS)[int(input(MENU)) - 1]",
            "def main():": 'MENU = "1) Rock 2) Paper 3) Scissors: "\ndef main():',
        },
    )


def test_a_catch_all_that_swallows_the_end_of_input_is_stopped_and_judged():
    source = """
        numbers = []
        while True:
            try:
                numbers.append(float(input("Enter a number, or press Ctrl-D to finish: ")))
                print(f"Average: {sum(numbers) / len(numbers):.2f}")
            except:
                print("That is not a number.")
    """
    assert (
        list_mismatches(grade_program("really_mean_it", source), build_expected_verdicts("really_mean_it", "sentinel"))
        == []
    )


def test_a_slow_start_is_no_timeout():
    assert_verdicts("rps", {"import random": "import random, time\ntime.sleep(4)"})


def test_a_students_own_move_file_with_crlf_changes_nothing():
    source = read_reference("grid", edits={'input("Move file: ")': '"moves.txt"'})
    result = grade_program("grid", {"grid.py": source.encode(), "moves.txt": b"0,0\r\nright\r\n"})
    assert list_mismatches(result, build_expected_verdicts("grid")) == []


def test_a_fail_on_a_long_move_file_shows_all_of_it():
    truncating_edits = {"file.read().split()": "file.read().split()[:15]"}
    moves = assert_verdicts("grid", truncating_edits, fails=["moves"]).criteria[0]
    longest = max((case.given for case in PROBLEMS["grid"].criteria["moves"].cases), key=len)
    assert longest.split() in [text.split() for text in moves.evidence.transcript.launch.files.values()]


def test_unprivileged_user_gets_the_sandbox_and_its_protections_are_recorded():
    nobody = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as output_directory:
        os.chmod(output_directory, 0o777)
        env = {"PATH": os.defpath, "PYTHONPATH": sysconfig.get_path("purelib")}
        run = partial(subprocess.run, cwd=output_directory, env=env, capture_output=True, text=True, **nobody)
        # Root's Python may be in a home directory that other users cannot read.
        pythons = [sys.executable, f"/usr/bin/python{sysconfig.get_python_version()}"]
        usable = [path for path in pythons if not run(["test", "-x", path, "-a", "-r", ROOT / "grade.py"]).returncode]
        if not usable:
            pytest.skip("an ordinary user cannot run this checkout")
        process = run([usable[0], ROOT / "grade.py", ROOT / "reference/games101/grid/right.py", "--problem", "grid"])
        assert process.returncode == 0, process.stderr
        results = read_results(Path(output_directory, "reports"))
    assert {"files", "network", "signals"} <= set(results.protections)
    assert get_verdicts(results.students[0].assignments[0].problems[0]) == build_expected_verdicts("grid")
