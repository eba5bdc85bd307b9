from hypothesis import given, settings
from hypothesis import strategies as st

from grader.report.evidence import build_transcript_spans, describe_abnormal_ending, diff_texts, list_supplied_files
from grader.report.text import escape_invisible, format_number, truncate_middle
from grader.transcript import Ending
from tests.report.samples import make_transcript

quick_settings = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def format_spans(spans):
    return "".join(f"[{text}]" if mark == "differs" else text for text, mark in spans)


def test_maps_are_compared_cell_by_cell():
    expected, seen = diff_texts("...\n.@.\n...", "...\n...\n.@.")
    assert format_spans(expected) == "...\n.[@].\n.[.]."
    assert format_spans(seen) == "...\n.[.].\n.[@]."


def test_a_missing_line_does_not_mark_those_after_it():
    expected, seen = diff_texts("1\n2\nthree\n4\n5", "1\n2\n4\n5")
    assert format_spans(expected) in ("1\n2\n[three\n]4\n5", "1\n2[\nthree]\n4\n5")
    assert format_spans(seen) == "1\n2\n4\n5"


def test_a_number_is_marked_whole():
    assert format_spans(diff_texts("The mean is 7.00", "The mean is 7.0")[1]) == "The mean is [7.0]"


def test_a_description_is_not_marked_against_a_screen():
    assert "[" not in format_spans(diff_texts("the higher total wins", "Ann: 84, Bo: 58. Well done, Bo!")[1])


@quick_settings
@given(st.text("ab .\n1", max_size=40), st.text("ab .\n1", max_size=40))
def test_marking_loses_no_text(expected, seen):
    assert ["".join(text for text, _ in side) for side in diff_texts(expected, seen)] == [expected, seen]


def test_long_output_is_truncated_but_every_answer_is_kept():
    answers = [f"move {n}" for n in range(400)]
    run = make_transcript("line\n" * 1_000_000, *(part for answer in answers for part in (answer, "Next? ")))
    spans = build_transcript_spans(run)
    assert [text for text, mark in spans if mark == "typed"] == answers
    assert sum(len(text) for text, _ in spans) < 40_000
    assert "characters left out" in spans[0][0]


def test_an_ordinary_long_run_is_shown_whole():
    maps = (". " * 10 + "\n") * 10 * 41
    assert build_transcript_spans(make_transcript(maps)) == [(maps, "")]


@quick_settings
@given(st.text("a\n\r", max_size=300), st.integers(2, 100), st.integers(2, 20))
def test_clipped_text_is_bounded(text, characters, lines):
    assert len(truncate_middle(text, characters, lines)) <= characters + 40


def test_invisible_characters_are_shown_and_emoji_are_left_alone():
    assert escape_invisible("7\0 \x1b[2J \udcff \u202e") == "7␀ ␛[2J <U+DCFF> <U+202E>"
    assert escape_invisible("♠ ♥️ 👩‍💻 é\r\n\t") == "♠ ♥️ 👩‍💻 é\n\t"


def test_the_tutors_test_files_are_not_listed_as_supplied():
    files = {"test_game.py": "assert 1"}
    assert list_supplied_files(make_transcript("", files=files))[0][1] == "assert 1"
    assert list_supplied_files(make_transcript("", files=files, tests=("test_game.py::test_one",))) == []


def test_points_are_written_plainly():
    assert [format_number(n) for n in (0, 60.0, 2.5, 0.1 + 0.2, 1e6)] == ["0", "60", "2.5", "0.3", "1000000"]


def test_a_crash_is_described_once():
    run = make_transcript("", ending=Ending("crashed", "It crashed.", "NameError", "game.py", 7))
    assert describe_abnormal_ending(run, "No total is shown.") == "It crashed."
    assert describe_abnormal_ending(run, "No total is shown. It crashed.") == "This is line 7 of game.py:"
    assert describe_abnormal_ending(make_transcript("", ending=Ending("exited", "It ended.")), "") == ""


def test_labelled_lines_are_marked_only_where_they_disagree():
    assert format_spans(diff_texts("1\ntwo\n3", "1 -> 1\n2 -> 2\n3 -> 3")[1]) == "1 -> 1\n[2 -> 2\n]3 -> 3"
