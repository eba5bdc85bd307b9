"""The verdict policy and the run budget, with real programs."""

from pathlib import Path
from textwrap import dedent

import pytest

from grader.judging import judge_program
from grader.referee import Program
from grader.runner import Host
from grader.spec import get_bundled_specs_directory, load_problem

pytestmark = pytest.mark.slow

RPS = load_problem(get_bundled_specs_directory() / "games101/rps.yaml")
RPS_SOURCE = (Path(__file__).parents[2] / "reference/games101/rps/right.py").read_text()
TOTAL_MODEL = """\
    def play_game(game):
        total = 0
        for _ in range(5):
            total += game.ask_input("number", (3, 8, 20), criterion="rule")
            game.expect_value("total", total, criterion="rule")
"""
TOTAL_SOURCE = """\
    total = 0
    for index in range(5):
        total += int(input("Number: "))
        print("Total:", total)
"""


@pytest.fixture
def judge_source(tmp_path):
    """Return a function that judges `source` with `edits`. Its `launches` are those of every run, replays included."""

    def judge_source(problem, source, edits=None):
        for old, new in (edits or {}).items():
            assert old in source
            source = source.replace(old, new)
        directory = tmp_path / "student"
        directory.mkdir(exist_ok=True)
        (directory / "main.py").write_text(dedent(source))
        with Host(directory) as host:
            start_run, judge_source.launches = host.start, []
            host.start = lambda launch: judge_source.launches.append(launch) or start_run(launch)
            return {result.id: result for result in judge_program(Program(host, "main.py", problem)).criteria}

    return judge_source


@pytest.fixture
def total_problem(write_problem):
    return write_problem(TOTAL_MODEL, "{rule: {hint: Add each number.}}", "{number: [number], total: [total]}")


def list_unpassed(results):
    return {name: result.verdict for name, result in results.items() if result.verdict != "pass"}


def test_correct_rps_takes_at_most_15_runs(judge_source):
    assert list_unpassed(judge_source(RPS, RPS_SOURCE)) == {}
    assert 0 < len(judge_source.launches) <= 15


def test_crash_hint_names_the_line(judge_source, total_problem):
    result = judge_source(total_problem, TOTAL_SOURCE, {'"Total:", total': '"Total:", total if index < 2 else totl'})
    assert (result["rule"].verdict, result["rule"].mistake) == ("fail", "crash")
    assert "crashes at line 4" in result["rule"].hint
    assert "Add each number." not in result["rule"].hint


def test_evidence_ends_at_the_first_mismatch(judge_source, total_problem):
    result = judge_source(total_problem, TOTAL_SOURCE, {'"Total:", total': '"Total:", total + (index >= 2)'})["rule"]
    numbers = [int(step.sent) for step in result.evidence.transcript.steps[1:]]

    assert (result.verdict, result.hint, len(numbers)) == ("fail", "Add each number.", 3)
    assert f"should be {sum(numbers)}, but it shows `Total: {sum(numbers) + 1}`" in result.reason


def test_fail_is_replayed(judge_source):
    result = judge_source(RPS, RPS_SOURCE, {"computer_points += 1": "pass"})["score"]
    assert result.verdict == "fail"
    assert judge_source.launches[-1] == result.evidence.transcript.launch
    assert judge_source.launches.count(judge_source.launches[-1]) >= 2


def test_inverted_rules_fail_only_the_winner(judge_source):
    results = judge_source(RPS, RPS_SOURCE, {"BEATS[player] == computer": "BEATS[computer] == player"})
    assert list_unpassed(results) == {"winner": "fail"}


def test_program_that_prints_every_label_cannot_pass(judge_source):
    edits = dict.fromkeys(['"It\'s a tie."', '"You win!"', '"The computer wins."'], "OUTCOMES")
    edits["import random"] = r"import random; OUTCOMES = 'You win!\nThe computer wins.\nIt is a tie.'"
    assert judge_source(RPS, RPS_SOURCE, edits)["winner"].verdict != "pass"


@pytest.mark.parametrize(
    "arguments",
    ["*range(101)", r'*range(101), sep="\nTotal: "'],
)
def test_program_that_prints_every_number_cannot_pass(judge_source, total_problem, arguments):
    results = judge_source(total_problem, TOTAL_SOURCE, {'"Total:", total': f'"Total:", {arguments}'})
    assert results["rule"].verdict != "pass"


def test_variant_is_fitted_to_the_whole_program(judge_source):
    assert list_unpassed(judge_source(RPS, RPS_SOURCE, {"+= 1": "+= 10"})) == {}
    assert list_unpassed(judge_source(RPS, RPS_SOURCE, {"player_points += 1": "player_points += 10"})) == {
        "score": "fail"
    }
