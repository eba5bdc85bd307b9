"""The field types, on recorded screens. No program runs."""

from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from grader.dialogue import build_vocabulary
from grader.engine.fields import READERS, get_kind
from grader.engine.fields.numbers import find_range, is_menu_key, list_fields
from grader.engine.records import Context, Observation, Play, Step
from grader.rules import Cell, Count, Grid, Mask
from grader.runner import Turn, Write
from grader.spec import get_bundled_specs_directory, load_problem

WORDS = build_vocabulary("", load_problem(get_bundled_specs_directory() / "classics/guess.yaml")).add_phrases(
    {"balance": ("balance",)}
)
SEEDS = range(40)
CELLS = [Cell(*position) for position in product(range(3), repeat=2)]


def build_step(text, start=0, inputs=None):
    """Return a step in which each line of `text` comes from a write site of its own."""
    writes = tuple(Write(f"main.py:{index}", line) for index, line in enumerate(text.splitlines(keepends=True)))
    return Step(inputs or {}, start, (Turn("type", "", text, writes=writes),), frozenset())


def read_screens(name, screens, expected_values, kind=None, inputs=None):
    """Return the reading of each of `screens`, which follow an empty opening screen in one game."""
    steps = [build_step(text, index, inputs) for index, text in enumerate(["", *screens])]
    play = Play(SimpleNamespace(turns=[step.turns[0] for step in steps], ending=None), steps)
    kind = kind or get_kind(expected_values[0])
    observations = [
        Observation(name, kind, expected, "rule", play, index, 0) for index, expected in enumerate(expected_values, 1)
    ]
    labels = tuple(dict.fromkeys(filter(None, expected_values))) if kind == "label" else ()
    return READERS[kind](observations, Context(WORDS, (), labels))


def read_statuses(*arguments, **keywords):
    return [reading.status for reading in read_screens(*arguments, **keywords)]


# Numbers


@pytest.mark.parametrize("seed", SEEDS)
def test_one_wrong_number_is_found_in_any_format(seed):
    random = Random(seed)
    template = random.choice(["Balance: {}", "Your balance is ${:,.2f}.", "{:.1f} is left", "balance={}", "[{}]"])
    values = random.sample(range(100, 90000), 6)
    wrong_index = random.randrange(len(values))
    screens = [
        f"1. Balance\nReceipt {random.randrange(100)}\n{template.format(value + (index == wrong_index))}\n"
        for index, value in enumerate(values)
    ]

    readings = read_screens("balance", screens, values)

    assert [index for index, reading in enumerate(readings) if reading.status != "match"] == [wrong_index]
    assert readings[wrong_index][:2] == ("mismatch", values[wrong_index] + 1)


@pytest.mark.parametrize(
    ("text", "expected", "is_equal"),
    [("3.33", 10 / 3, True), ("3.3", 10 / 3, True), ("3", 10 / 3, False), ("3.35", 10 / 3, False), ("5.0", 5, True)],
)
def test_number_is_compared_to_its_last_decimal(text, expected, is_equal):
    (field,) = list_fields(build_step(text))
    assert field.equals(expected) == is_equal


def test_number_that_matches_once_by_coincidence_is_absent():
    assert read_statuses("balance", ["Room 30"] * 4, [10, 20, 30, 40]) == ["absent"] * 4


@pytest.mark.parametrize(
    ("line", "is_key"),
    [("1. Balance", True), ("Balance [1]", True), ("Press 1 for the balance", True), ("Balance: 1", False)],
)
def test_menu_key_is_distinguished_from_a_value(line, is_key):
    (field,) = list_fields(build_step(line))
    assert is_menu_key(field) == is_key


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pick from 1 to 100: ", range(1, 101)),
        ("It is between 0 and 10,000. You have 7 tries.", range(10001)),
        ("Guess (5-20): ", range(5, 21)),
        ("Easy: 1 to 10\nHard: 1 to 50\n> ", None),
        ("Level 1, with 10 tries", None),
    ],
)
def test_announced_range(text, expected):
    assert find_range([build_step(text)], WORDS) == expected


# Masks


def format_mask(random, letters):
    blank, separator = random.choice("_-*"), random.choice(["", " "])
    text = separator.join(letter or blank for letter in letters)
    return random.choice(["{}", "Word: {}", " +--+\n |  O\n_|_\n{}"]).format(random.choice([text, text.upper()]))


@pytest.mark.parametrize("seed", SEEDS)
def test_mask_matches_in_any_layout_unless_a_position_is_missing(seed):
    random = Random(seed)
    word = random.choice(["banana", "letter", "pepper", "mississippi"])
    mask = Mask(word, frozenset(random.sample(sorted(set(word)), 2)))
    letters = [letter * (letter in mask.revealed) for letter in word]
    assert read_statuses("mask", [format_mask(random, letters)], [mask]) == ["match"]

    letters[random.choice([index for index, letter in enumerate(letters) if letter])] = ""
    assert read_statuses("mask", [format_mask(random, letters)], [mask]) != ["match"]


@pytest.mark.parametrize("screen", ["_ _ _", "_ _ _ _ _", "Guess a letter: "])
def test_mask_needs_one_blank_for_each_letter(screen):
    assert read_statuses("mask", [screen], [Mask("tree", frozenset())]) != ["match"]


# Grids


def format_grid(random, marks):
    """Return `marks` with random symbols, borders and row order."""
    symbols = dict(zip(("player1", "player2"), random.choice(["XO", "ox", "#@"]), strict=True))
    row_template, rule, empties = random.choice(
        [
            (" {} | {} | {} ", "\n---+---+---\n", " .-"),
            ("| {} | {} | {} |", "\n+---+---+---+\n", " ."),
            ("{} {} {}", "\n", ".-_"),
            ("['{}', '{}', '{}']", "\n", " -"),
            ("[{}][{}][{}]", "\n", " ."),
        ]
    )
    empty = random.choice([*empties, None])
    cells = [symbols[marks[cell]] if cell in marks else empty or index + 1 for index, cell in enumerate(CELLS)]
    rows = [row_template.format(*cells[start : start + 3]) for start in random.choice([(0, 3, 6), (6, 3, 0)])]
    return f"The board is now:\n{rule.join(rows)}\nYour move: "


@pytest.mark.parametrize("seed", SEEDS)
def test_grid_matches_in_any_layout_unless_a_mark_is_missing(seed):
    random = Random(seed)
    cells = random.sample(CELLS, random.randint(3, 9))
    marks = {cell: f"player{index % 2 + 1}" for index, cell in enumerate(cells)}
    grid = Grid(3, 3, dict(marks))
    assert read_statuses("board", [format_grid(random, marks)], [grid]) == ["match"]

    del marks[cells[-1]]
    assert read_statuses("board", [format_grid(random, marks)], [grid]) == ["mismatch"]


@pytest.mark.parametrize("screen", ["1 | 2 | 3\n4 | 5 | 6\n7 | 8 | 9", "X | X | .\n. | . | .\n. | . | .", "Your move"])
def test_grid_needs_a_distinct_symbol_for_each_player(screen):
    grid = Grid(3, 3, {Cell(0, 0): "player1", Cell(0, 1): "player2"})
    assert read_statuses("board", [screen], [grid]) != ["match"]


# Counts


@pytest.mark.parametrize(
    ("screens", "statuses"),
    [
        (["Attempts: 1", "Attempts: 2", "Attempts: 3"], {"match"}),
        (["Attempt 2", "Attempt 3", "Attempt 4"], {"match"}),
        (["6 tries left", "5 tries left", "4 tries left"], {"match"}),
        (["♥♥♥", "♥♥", "♥"], {"match"}),
        (["| O", "| O\n| |", "| O\n|/|"], {"match"}),
        (["Tries left: 6", "Tries left: 5", "Tries left: 3"], {"match", "mismatch"}),
        (["Attempts: 3", "Attempts: 4", "Attempts: 6"], {"match", "mismatch"}),
        (["| O", "| O", "| O\n| |"], {"match", "mismatch"}),
        (["You have 6 tries"] * 3, {"absent"}),
    ],
)
def test_count_rises_falls_or_is_drawn(screens, statuses):
    assert set(read_statuses("attempts", screens, [Count(1), Count(2), Count(3)])) == statuses


# Labels

HINTS = ["higher", "lower"] * 3


@pytest.mark.parametrize(
    "messages", [("Too low.", "Too high."), ("Go higher!", "Go lower!"), ("It is bigger", "It is smaller")]
)
def test_label_orientation_comes_from_its_words(messages):
    assert read_statuses("hint", messages * 3, HINTS, "label") == ["match"] * 6
    assert read_statuses("hint", messages[::-1] * 3, HINTS, "label") == ["mismatch"] * 6


def test_label_with_unknown_words_is_identified_by_elimination():
    assert read_statuses("hint", ["Too low.", "Overshot."] * 3, HINTS, "label") == ["match"] * 6


def test_labels_that_all_have_unknown_words_are_unclear():
    assert read_statuses("hint", ["Undershot.", "Overshot."] * 3, HINTS, "label") == ["unclear"] * 6


@pytest.mark.parametrize("screen", ["Nope.", "Too low.\nToo high."])
def test_message_that_accompanies_every_label_declares_none(screen):
    assert "match" not in read_statuses("hint", [screen] * 6, HINTS, "label")
