import io

import pytest

from grader.cli import main


@pytest.fixture
def play(tmp_path, monkeypatch, capsys, source):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.py").write_text(source("return 2"))
    (tmp_path / "zero.py").write_text(source("return 0 if player_answers else 1"))
    (tmp_path / "both.py").write_text("def low_strategy(seen): return 1\ndef high_strategy(seen): return 3\n")

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main(["play", *arguments])
        return status, "".join(capsys.readouterr())

    return run


def test_the_default_is_the_screen(play):
    status, text = play("two.py")
    assert status == 0
    assert "two against random: " in text
    assert "That passes the screen." in text


def test_another_file_move_by_move(play):
    _, text = play("two.py", "--against", "both.py:low_strategy", "--show")
    rounds = [line.split() for line in text.splitlines()[2:5]]
    assert rounds == [["1", "2", "1", "2–0"], ["2", "2", "1", "4–0"], ["3", "2", "1", "6–0"]]
    assert "two against low_strategy: 100–0" in text


def test_a_house_player(play):
    assert "two against champion: 0–7" in play("two.py", "--against", "champion", "--games", "7")[1]


def test_a_forfeit_is_shown_without_the_show_option(play):
    status, text = play("zero.py")
    assert status == 1
    assert "Game 1" in text
    assert "zero forfeited 100 games. It picked 0" in text


def test_a_person_plays_an_entry(play):
    status, text = play("two.py", "--against", "me", typed="x\n0\n3\n3\n2\n3\n1\nquit\n")
    assert status == 0
    assert "Type a whole number from 1 up." in text
    assert "0 is not a whole number" in text
    assert "You picked 3 and two picked 2. You 6, two 0.\nYou win." in text
    assert "You won 1, lost 0 and drew 0." in text


@pytest.mark.parametrize("missing", [["none.py"], ["two.py", "--against", "champoin"]])
def test_an_unknown_player(play, missing):
    status, text = play(*missing)
    assert status == 2
    assert "neither a file nor a house player" in text
