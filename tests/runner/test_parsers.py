"""Screen cleaning, and messages from the sandbox: the two sites where a student's bytes meet our code."""

import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.runner.messages import MAX_LINE_BYTES, REPORT_DECODER, Crash, MessageReader, Report
from grader.runner.screen import render_plain_text
from grader.transcript import Launch

property_settings = settings(max_examples=150, derandomize=True, deadline=None, database=None)
PIECES = [
    b"\x1b",
    b"[",
    b"]",
    b"2J",
    b"K",
    b"9999D",
    b"31m",
    b"\r",
    b"\n",
    b"\b",
    b"\x07",
    b"\xff",
    b"\xc2\x9b",
    b"a",
    b";",
]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(["input", "idle"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(Report.__struct_fields__ + Crash.__struct_fields__), inner, max_size=4)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("output", "text"),
    [
        (b"\x1b[1;31mYou win\x1b[0m\r\n", "You win\n"),
        (b"3...\r2...\r1\n", "1...\n"),
        (b"Loading\r\x1b[KDone", "Done"),
        (b"Loading\x1b[2K\rDone", "Done"),
        (b"cat\b\bu", "cut"),
        (b"\x1b]0;title\x07a\x07\x00\x1b[?25l\x1b(Bb", "ab"),
        (b"old\n\x1b[1A\x1b[2Knew", "old\nnew"),
        (b"caf\xe9\tx", "caf\ufffd\tx"),
    ],
)
def test_plain_text(output, text):
    assert render_plain_text(output.decode(errors="replace")) == text


@property_settings
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join))
def test_any_output_becomes_clean_text(output):
    text = render_plain_text(output.decode(errors="replace"))
    assert all(character in "\n\t" or unicodedata.category(character) not in ("Cc", "Cs") for character in text)
    assert render_plain_text(text) == text


@pytest.mark.parametrize(
    "piece", [b"\x1b]", b"\x1b[", b"\x1b[1;", b"ab\r", b"a\b", b"\x1b[999D", b"\x1b[999C", b"\x1bc"]
)
def test_escape_sequences_expand_by_a_bounded_factor(piece):
    output = piece * (100_000 // len(piece))
    assert len(render_plain_text(output.decode(errors="replace"))) <= 2 * len(output)


@property_settings
@given(
    st.lists(values.map(lambda value: json.dumps(value).encode()) | st.binary(max_size=9), max_size=4),
    st.integers(1, 9),
)
def test_malformed_lines_never_hide_the_next_message(malformed_lines, size):
    stream, lines = b"\n".join([*malformed_lines, b'{"input_site": "here"}\n']), MessageReader(REPORT_DECODER)
    messages = [
        message for start in range(0, len(stream), size) for message in lines.feed(stream[start : start + size])
    ]
    assert messages[-1] == Report(input_site="here")


def test_deep_and_endless_messages_are_bounded():
    lines = MessageReader(REPORT_DECODER)
    assert lines.feed(b'{"returned":' + b"[" * 100_000 + b"\n") == []
    assert lines.feed(b"x" * (MAX_LINE_BYTES + 1)) == [] and lines.overflowed


@pytest.mark.parametrize(
    "forged",
    [
        {"crash": {"cause": "x", "detail": "x", "file": "../../etc/passwd", "line": 1}},
        {"crash": {"cause": "x", "detail": "x", "file": "main.py", "line": -(10**30)}},
        {"fault": "the grader's fault", "status": 9, "pid": 1},
    ],
)
def test_a_forged_report_only_describes_the_forger(make_host, forged):
    host = make_host(f"import os\nos.write(3, {json.dumps(forged).encode()!r} + b'\\n')")
    ending = host.start(Launch("main.py")).ending
    assert (ending.code, ending.line, ending.status) == ("", 0, 0)
