"""Parsing of prompts, numbers and outcomes, without a running program."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.dialogue import build_vocabulary, declared, find_number_owners, numbers_in, parse_options, prompt_of
from grader.dialogue.questions import find_offered_answers, parse_question
from grader.spec.model import Problem

PROBLEM = Problem(title="Drinks", criteria={}, words={"tea": ("tea",), "milk": ("milk",)})
WORDS = build_vocabulary("", PROBLEM)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Score 3-1, mean -0.20.", ["3", "1", "-0.20"]),
        ("98,99,100", ["98", "99", "100"]),
        ("$1,234.50 ---7", ["1,234.50", "7"]),
        ("You:5Comp:.5", ["5", ".5"]),
    ],
)
def test_numbers_in_parses_signs_and_separators(text, values):
    assert [number.text for number in numbers_in(text)] == values


@pytest.mark.parametrize(
    ("screen", "key"),
    [
        ("1) Tea\n2) Milk\nChoice: ", "2"),
        ("Tea (0), Milk (1)? ", "1"),
        ("Pick 1 (Tea) or 2 (Milk): ", "2"),
        ("Tea=1 Milk=2: ", "2"),
        ("1-Tea 2-Milk", "2"),
        ("[T]ea or [M]ilk?", "M"),
        ("Tea or milk (t/m): ", "m"),
        ("Type 'a' for tea, 'b' for milk: ", "b"),
        ("For milk, press x", "x"),
        ("Enter 1 or 2 for tea or milk", "2"),
        ("Would you like tea or MILK? ", "MILK"),
    ],
)
def test_concept_key_is_found_in_any_layout(screen, key):
    assert next(find_offered_answers(screen, "milk", WORDS)) == key


@pytest.mark.parametrize(
    ("screen", "kind", "quit_key"),
    [
        ("Play again? (y/n) ", "whether", "n"),
        ("Do you want to quit? Y/N ", "whether", "Y"),
        ("Again? 1=yes 0=no ", "whether", "0"),
        ("Press n for new game or e for exit", "menu", "e"),
        ("Press Enter to go on, or type stop: ", "menu", "stop"),
        ("Press Enter to continue", "pause", None),
        ("What is your name? ", "name", None),
        ("How many rounds do you want to play, Mabel? ", "count", None),
        ("Mabel, what is your next number? ", None, None),
    ],
)
def test_parse_question_finds_kind_and_quit_key(screen, kind, quit_key):
    question = parse_question(screen, WORDS)
    assert question.kind == kind
    assert next((option.key for option, intent in question.options if intent is False), None) == quit_key


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("If you win you get a point. You lose!", {"opponent"}),
        ("I lost :(", {"player"}),
        ("Sorry, the winner is the computer.", {"opponent"}),
        ("There is no winner", {"tie"}),
        ("Well done! Wins: 3 Losses: 9", {"player"}),
        ("Tea beats milk", {"player"}),
        ("Milk wins => <== User wins ==>", {"player"}),
        ("TIE\nYOU WIN", {"tie", "player"}),
        ("Who will win?", set()),
    ],
)
def test_strongest_statement_gives_the_outcome(text, outcomes):
    assert declared(text, WORDS, {"tea": "player", "milk": "opponent"}) == outcomes


@pytest.mark.parametrize(
    "text", ["You 4 - 7 Computer", "4 to you and 7 to the bot", "Round 9: Player 1: 4 Player 2: 7", "Won 4, lost 7"]
)
def test_numbers_are_assigned_to_their_owners(text):
    assert [(number.value, side) for number, side in find_number_owners(text, WORDS)] == [
        (4, "player"),
        (7, "opponent"),
    ]


def test_language_without_vocabulary_is_unsupported():
    assert build_vocabulary('input("Please choose tea or milk")', PROBLEM).is_supported
    assert not build_vocabulary('input("Wybierz herbatę lub mleko teraz")', PROBLEM).is_supported


PIECES = st.sampled_from([*"()[]<>'\",;/|:=?!.-\n\t ", "1", "y", "a", "to", "or", "you", "win", "enter", "tea", "é"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join))
def test_arbitrary_text_is_parsed(screen):
    assert all(line in screen for line in prompt_of(screen).splitlines())
    assert len(parse_question(screen, WORDS).options) <= 3 * len(screen)
    assert all(option.meaning for option in parse_options(screen, WORDS))
    assert "opponent" in declared(f"{screen}\nOK.\nThe computer wins!", WORDS)
    number, owner = find_number_owners(f"{screen}\nComputer: 7", WORDS)[-1]
    assert (number.text, owner) == ("7", "opponent")


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["(", "(a,", "1 ", "you win ", "a", "'", " ", "1,", "winner is ", "\n"])
def test_parsing_a_large_screen_is_bounded(piece):
    screen = piece * (200_000 // len(piece))
    assert len(parse_question(screen, WORDS).options) < 1000
    assert declared(screen, WORDS) == ({"player"} if piece == "you win " else set())
