"""Lays out a student's source files, and marks the lines that a verdict's evidence points to."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.report.evidence import find_evidence_step
from grader.report.text import escape_invisible
from grader.results import CriterionResult, Evidence

Location = tuple[str, int]  # a file and a 1-based line number
Highlighter = Callable[[str, str], Sequence[str]]  # from a file's name and text to the HTML of each line

CONTEXT_LINE_COUNT = 1  # printed before and after each marked line
_OUTPUT_CALL = re.compile(r"\b(?:print\w*|input|write\w*|log|cout|puts|prompt|question|return)\b")
_TEXT_OR_OUTPUT = re.compile(rf"{_OUTPUT_CALL.pattern}|[\"']")
_STRING_LITERAL = re.compile(r""""((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|`([^`]*+)`""")
_PLACEHOLDER = re.compile(r"\$?\{[^{}]*\}|%[-\d.]*[a-z]+|\\.")
_MIN_LITERAL_LENGTH = 3  # shorter text matches by chance
_MAX_SCANNED_LINE_LENGTH = 300  # bounds the cost of scanning a line with unbalanced quotes


class Listing(NamedTuple):
    name: str
    html: Markup  # one element per line
    legend: str  # explains the marks; empty if no line is marked


def escape_lines(_name: str, source: str) -> list[str]:
    return str(escape(source)).split("\n")


def build_listings(
    sources: Mapping[str, str], criterion: CriterionResult, highlight: Highlighter = escape_lines
) -> list[Listing]:
    """Return a listing for each of `sources`. Those with marked lines come first, then the file that was run."""
    printed, printed_legend = _find_printing_lines(sources, criterion.evidence or Evidence())
    faulty = {(remark.file, remark.line) for remark in criterion.remarks}
    transcript = criterion.evidence and criterion.evidence.transcript
    if transcript and (ending := transcript.ending) and ending.kind != "exited" and ending.line:
        faulty.add((ending.file, ending.line))
    listings = []
    for name, source in sources.items():
        marks = {line: "printed" for file, line in printed if file == name}
        legends = [printed_legend] * bool(marks)
        if fault_marks := {line: "faulty" for file, line in faulty if file == name}:
            legends.insert(0, "red lines are where it goes wrong")
        lines = highlight(name, escape_invisible("\n".join(_split_lines(source.rstrip()))))
        listings.append(Listing(name, _render_lines(lines, marks | fault_marks), "; ".join(legends)))
    entry = transcript.launch.entry if transcript else ""
    return sorted(listings, key=lambda listing: (not listing.legend, listing.name != entry))


def _split_lines(source: str) -> list[str]:
    """Split as compilers do; `str.splitlines` also splits at form feeds, which would shift the line numbers."""
    return re.split(r"\r\n?|\n", source)


def _render_lines(lines: Sequence[str], marks: dict[int, str]) -> Markup:
    """Join the lines here, because a template loop takes ten times as long."""
    offsets = range(-CONTEXT_LINE_COUNT, CONTEXT_LINE_COUNT + 1)
    classes = {line + offset: "context" for line in marks for offset in offsets} | marks
    return Markup(
        "".join(
            f"<li value={number} class={classes[number]}>{line}" if number in classes else f"<li>{line}"
            for number, line in enumerate(lines, 1)
        )
    )


def _find_printing_lines(sources: Mapping[str, str], evidence: Evidence) -> tuple[set[Location], str]:
    """Return the lines that printed the evidence, and a legend. Without a trace, they are inferred from literals."""
    if not evidence.transcript or not evidence.transcript.steps:
        return set(), ""
    step = evidence.transcript.steps[find_evidence_step(evidence)]
    lines = {(name, number): line for name in sources for number, line in enumerate(_split_lines(sources[name]), 1)}
    if step.source_lines:
        # The trace also lists each caller, such as `main()`, which only matters if it passes the text down.
        traced = lines.keys() & set(step.source_lines)
        locations = {location for location in traced if _TEXT_OR_OUTPUT.search(lines[location])} or traced
    else:
        called = set(re.findall(r"(\w+)\(", step.sent)) if step.action == "call" else set()
        locations = {
            location
            for location, line in lines.items()
            if _could_print(line, step.text) or line.partition("(")[0].partition("def ")[2] in called
        }
    # A step may print many lines; prefer those that printed the one which was judged.
    seen = evidence.seen.strip().lower()
    seen_lines = "\n".join(line for line in step.text.split("\n") if seen and seen in line.lower())
    narrowed = {location for location in locations if _could_print(lines[location], seen_lines)}
    return narrowed or locations, f"yellow lines {'printed' if step.source_lines else 'match'} the output in question"


def _could_print(line: str, output: str) -> bool:
    if len(line) > _MAX_SCANNED_LINE_LENGTH or not _OUTPUT_CALL.search(line) or line.lstrip().startswith(("#", "//")):
        return False
    fragments = list(_iter_literal_fragments(line))
    return sum(map(len, fragments)) >= _MIN_LITERAL_LENGTH and all(fragment in output for fragment in fragments)


def _iter_literal_fragments(line: str) -> Iterator[str]:
    for literal in _STRING_LITERAL.finditer(line):
        yield from (fragment.strip() for fragment in _PLACEHOLDER.split(literal[0][1:-1]))
