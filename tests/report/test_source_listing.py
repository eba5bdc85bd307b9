import re

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.report.source_listing import build_listings
from grader.results import Evidence, Remark
from grader.transcript import Ending
from tests.report.samples import make_criterion, make_transcript

SOURCE = """\
def play():
    hand = input("Your hand? ")
    if hand == "You lose":
        # print("You lose")
        print("You win")
    print(f"You lose {2 * 3} points")
play()
"""


def find_marks(transcript, source=SOURCE, seen="", **fields):
    criterion = make_criterion(evidence=Evidence("", seen, transcript), **fields)
    (listing,) = build_listings({"game.py": source}, criterion)
    return {int(line): kind for line, kind in re.findall(r"<li value=(\d+) class=(printed|faulty)>", listing.html)}


def test_without_a_trace_lines_are_matched_by_their_literals():
    assert find_marks(make_transcript("Your hand? ", "a", "You lose 6 points\n")) == {6: "printed"}


def test_the_step_that_printed_the_seen_text_is_used():
    transcript = make_transcript("Your hand? ", "a", "You win\n", "b", "You lose 6 points\n")
    assert find_marks(transcript, seen="You win") == {5: "printed"}


def test_only_the_line_that_printed_the_seen_text_is_marked_among_several():
    transcript = make_transcript("You win\nYou lose 6 points\nYour hand? ")
    assert find_marks(transcript).keys() == {2, 5, 6}
    assert find_marks(transcript, seen="you win").keys() == {5}


def test_a_trace_takes_precedence_and_bare_callers_are_not_marked():
    transcript = make_transcript("You lose 6 points\n")
    step = replace(transcript.steps[0], source_lines=(("game.py", 5), ("game.py", 7), ("game.py", 999), ("x.py", 1)))
    assert find_marks(replace(transcript, steps=(step,))) == {5: "printed"}


def test_crashes_and_remarks_mark_their_lines():
    transcript = make_transcript("", ending=Ending("crashed", "It crashed.", "NameError", "game.py", 3))
    assert find_marks(transcript, remarks=(Remark("game.py", 7, "Too long"),)) == {3: "faulty", 7: "faulty"}


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("<li>&'\"\\\f\0\u2028 a", max_size=20), max_size=5), st.sampled_from(["\n", "\r\n", "\r"]))
def test_any_text_is_escaped_and_keeps_its_line_numbers(lines, newline):
    source = newline.join([*lines, "print('Found it')"])
    assert find_marks(make_transcript("Found it"), source) == {len(lines) + 1: "printed"}
    (listing,) = build_listings({"game.py": source}, make_criterion())
    assert listing.html.count("<") == len(lines) + 1
