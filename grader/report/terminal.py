"""Prints styled text on a terminal, and the same text plainly anywhere else."""

import shutil
import sys
import textwrap
from collections.abc import Iterable
from itertools import zip_longest

from grader.report.evidence import (
    MAX_TRANSCRIPT_LINES,
    Span,
    build_bracketed_spans,
    describe_abnormal_ending,
    diff_texts,
    format_run_caption,
    list_supplied_files,
)
from grader.report.text import VERDICT_MARKS, escape_invisible, truncate_middle
from grader.results import Evidence, Verdict
from grader.transcript import Transcript

StyledText = tuple[str, str]  # text, and a rich style

_COLOURS = {"pass": "green", "fail": "red", "review": "yellow", "error": "magenta"}
_ASCII_FALLBACKS = str.maketrans("✓✗·│«»–…", "+x-|<>-~")  # otherwise pass and fail would both print as ?
_STYLES = {"": "", "differs": "bold reverse", "typed": "bold cyan", "action": "dim"}


def print_line(*parts: str | StyledText) -> None:
    """Print `parts` on one line, without interpreting markup or control codes in them."""
    styled = [
        (_make_printable(part), "") if isinstance(part, str) else (_make_printable(part[0]), part[1]) for part in parts
    ]
    if sys.stdout.isatty():
        from rich import get_console
        from rich.text import Text

        get_console().print(Text.assemble(*styled), soft_wrap=True)
    else:
        print("".join(text for text, _ in styled))


def _make_printable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_ASCII_FALLBACKS)
    return escape_invisible(text).encode(encoding, "replace").decode(encoding)


def get_terminal_width() -> int:
    return max(40, min(shutil.get_terminal_size((100, 24)).columns, 110))


def print_paragraph(text: str, indent: int = 2, style: str = "") -> None:
    for line in truncate_middle(text).splitlines():
        print_line(
            (
                textwrap.fill(
                    line, get_terminal_width() - 1, initial_indent=" " * indent, subsequent_indent=" " * indent
                ),
                style,
            )
        )


def print_labelled(label: StyledText, text: str, indent: int = 4) -> None:
    """Print `label` and `text` with a hanging indent."""
    margin = " " * indent
    lines = textwrap.fill(
        f"{label[0]}: {text}", get_terminal_width() - 1, initial_indent=margin, subsequent_indent=margin + "  "
    )
    print_line((lines[: indent + len(label[0])], label[1]), lines[indent + len(label[0]) :])


def format_verdict_mark(verdict: Verdict, label: str = "") -> StyledText:
    return f"{VERDICT_MARKS[verdict]} {label}", _COLOURS[verdict]


def print_evidence(evidence: Evidence, reason: str, max_lines: int = MAX_TRANSCRIPT_LINES) -> None:
    """Print the transcript, then the comparison, so that a long run cannot scroll the comparison away."""
    if evidence.transcript:
        print_line()
        _print_transcript(evidence.transcript, reason, max_lines)
    if evidence.expected or evidence.seen:
        print_line()
        _print_comparison(evidence.expected, evidence.seen)


def _print_comparison(expected: str, seen: str) -> None:
    left, right = (_split_styled_lines(side) for side in diff_texts(expected or "(nothing)", seen or "(nothing)"))
    column = max(len("Expected"), *map(_get_line_length, left)) + 4
    if len(left) == len(right) == 1:
        print_line(("  Expected  ", "bold"), *left[0])
        print_line(("  Seen      ", "bold"), *right[0])
    elif 2 + column + max(map(_get_line_length, right)) <= get_terminal_width():
        print_line(("  " + "Expected".ljust(column) + "Seen", "bold"))
        for one, other in zip_longest(left, right):
            print_line("  ", *(one or ()), " " * (column - _get_line_length(one or [])), *(other or ()))
    else:
        _print_block("Expected", left)
        _print_block("Seen", right)


def _print_transcript(transcript: Transcript, reason: str, max_lines: int) -> None:
    for caption, content in list_supplied_files(transcript):
        _print_block(caption, _split_styled_lines([(content, "")]))
    _print_block(format_run_caption(transcript), _split_styled_lines(build_bracketed_spans(transcript, max_lines)))
    if transcript.ending and (message := describe_abnormal_ending(transcript, reason)):
        print_paragraph(message, style="bold red")
        if transcript.ending.code:
            print_line((f"  {transcript.ending.line:>4} │ ", "dim"), truncate_middle(transcript.ending.code, 300))


def _print_block(title: str, lines: list[list[StyledText]]) -> None:
    print_line((f"  {title}", "bold"))
    for line in lines:
        print_line(("  │ ", "dim"), *line)


def _split_styled_lines(spans: Iterable[Span]) -> list[list[StyledText]]:
    lines: list[list[StyledText]] = [[]]
    for text, kind in spans:
        first, *rest = escape_invisible(text).split("\n")
        lines[-1].append((first, _STYLES[kind]))
        lines += [[(part, _STYLES[kind])] for part in rest]
    return lines if _get_line_length(lines[-1]) or len(lines) == 1 else lines[:-1]


def _get_line_length(line: list[StyledText]) -> int:
    return sum(len(text) for text, _ in line)
