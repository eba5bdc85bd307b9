import json

import pytest

from grader.cli import main

DICE = "return random.randint(1, 3)"
ONE_UP = "return player_answers[-1] + 1 if player_answers and player_answers[-1] < 3 else random.randint(1, 2)"


@pytest.fixture
def tournament(tmp_path):
    def run(*arguments):
        assert main(["tournament", "--out", str(tmp_path / "out"), *map(str, arguments)]) == 0
        return json.loads((tmp_path / "out/tournament.json").read_text())

    return run


def get_places(result):
    return {entry["name"]: entry["place"] for entry in result["entries"]}


def count_games(result):
    return {(p["a"], p["b"]): p["wins"] + p["losses"] + p["draws"] for p in result["pairings"]}


def test_screen_then_round_robin(tournament, write_entries, capsys, tmp_path):
    directory = write_entries(
        one="return 1", two="return 2", sly=ONE_UP, high="return 9", zero="return 0", idle="def f(): pass"
    )
    (directory / "idle/strategy.py").rename(directory / "idle/fizzbuzz.py")
    result = tournament(directory)
    assert result["format"] == 1
    assert get_places(result) == {"sly": 1, "two": 2, "one": 3, "high": None, "zero": None}
    assert count_games(result) == dict.fromkeys([("one", "sly"), ("one", "two"), ("sly", "two")], 1000)
    assert all(len(pairing["matches"]) == 10 for pairing in result["pairings"])
    assert [entry["screen"]["passed"] for entry in result["entries"]] == [True, True, True, False, False]
    assert result["notes"] == ["idle is not entered: no file of theirs holds a strategy."]
    for text in (capsys.readouterr().out, (tmp_path / "out/tournament.html").read_text()):
        assert "picked 0, which is not a whole number" in text
        assert "always the same pick" in text
        assert "idle is not entered" in text


def test_a_students_other_work_is_not_taken_for_entries(tournament, write_entries):
    ann = write_entries(ann=DICE) / "ann"
    (ann / "fizzbuzz.py").write_text("def fizzbuzz(number):\n    return number\n")
    assert get_places(tournament(ann)) == {"ann": 1}


def test_the_same_seed_gives_the_same_table_at_any_number_of_jobs(tournament, write_entries):
    directory = write_entries(a=DICE, b=DICE, c=ONE_UP)
    options = (directory, "--games", 200, "--max-games", 400)
    alone = tournament(*options, "--jobs", 1, "--seed", 7)
    other = directory / "c/strategy.py"
    other.write_text(other.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert tournament(*options, "--jobs", 3, "--seed", 7) == alone
    assert tournament(*options, "--jobs", 1, "--seed", 8)["pairings"] != alone["pairings"]

    # The draws of a and b rest on code that they cannot see, so knowing the seed does not give them away.
    other.write_text(other.read_text() + "# another word")
    assert tournament(*options, "--jobs", 1, "--seed", 7)["pairings"][0] != alone["pairings"][0]


def test_a_close_prize_gets_more_games_and_is_shared_if_it_stays_close(tournament, write_entries):
    directory = write_entries(
        a="return random.randint(1, 2)",
        b="return random.randint(1, 2)",
        c="return 1",
        d="return random.choice([4, 1, 1, 1, 3])",
    )
    result = tournament(directory, "--games", 500, "--max-games", 1200)
    assert get_places(result)["a"] == get_places(result)["b"] == 1
    assert count_games(result)["a", "b"] == 1200
    assert count_games(result)["c", "d"] == 500


def test_house_players_are_ranked_only_when_asked_for(tournament, write_entries):
    directory = write_entries(champion=ONE_UP)
    assert get_places(tournament(directory)) == {"champion": 1}
    result = tournament(directory, "--house", "--games", 100, "--max-games", 100)
    assert {entry["name"]: entry["house"] for entry in result["entries"]} == {
        "champion (2)": False,
        "champion": True,
        "equilibrium": True,
        "random": True,
    }
    assert get_places(result)["random"] == 4


def test_once_leaves_out_whoever_repeats(tournament, write_entries, root):
    directory = write_entries(
        repeater="return 2", careful="return min({2, 3, 4, 1} - set(computer_answers) or {len(computer_answers) + 1})"
    )
    reference = root / "reference/lowball/strategy/right_reference.py"
    result = tournament(directory, "--once", "--house", "--house-file", reference, "--games", 100, "--max-games", 100)
    assert set(get_places(result)) == {"careful", "repeater", "random", "climber"}
    assert get_places(result)["repeater"] is None
    assert "right_reference is left out" in result["notes"][0]


def test_the_reference_comes_first_in_the_sample_field(tournament, root):
    reference = root / "reference/lowball/strategy/right_reference.py"
    result = tournament(root / "entries", "--house-file", reference, "--games", 200, "--max-games", 200)
    first, second, *rest = result["entries"]
    assert (first["name"], second["place"], len(rest)) == ("right_reference", 2, 11)
    assert all(entry["place"] for entry in rest)
    assert not any(any(pairing["forfeits"]) for pairing in result["pairings"])


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--max-games", "5"], "less than"), (["--assignment", "games101"], "no `game`"), (["nowhere"], "nowhere")],
)
def test_bad_usage(write_entries, capsys, options, message):
    assert main(["tournament", str(write_entries(a=DICE)), *options]) == 2
    assert message in capsys.readouterr().err


def test_the_engine_plays_a_game_defined_only_by_a_spec(tournament, root, tmp_path):
    (tmp_path / "field").mkdir()
    for name, pick in {"dove": "'share'", "hawk": "'grab' if 'share' in seen else 'share'", "odd": "3"}.items():
        (tmp_path / "field" / f"{name}.py").write_text(f"def choose(seen):\n    return {pick}\n")
    result = tournament(tmp_path / "field", "--specs", root / "docs/arena-example")
    assert get_places(result) == {"hawk": 1, "dove": None, "odd": None}
