"""Converts evidence to spans of text, which the HTML templates and the terminal each render."""

import re
from difflib import SequenceMatcher
from itertools import groupby, islice, takewhile
from typing import Literal

from msgspec.structs import replace

from grader.report.text import format_one_line, truncate_middle
from grader.results import Evidence
from grader.transcript import Transcript

SpanKind = Literal["", "differs", "typed", "action"]
Span = tuple[str, SpanKind]

MAX_TRANSCRIPT_CHARACTERS = 24_000
MAX_TRANSCRIPT_LINES = 1200
EXCERPT_LINE_COUNT = 12  # of the step that shows the fault
EXCERPT_CHARACTERS = 1000
EXCERPT_CONTEXT_LINE_COUNT = 3  # of the step before it
_TOKEN = re.compile(r"-?\d+(?:\.\d+)?|\w+|.", re.DOTALL)
_MAX_TOKENS = 800  # SequenceMatcher takes quadratic time


def diff_texts(expected: str, seen: str) -> tuple[list[Span], list[Span]]:
    """Return spans for `expected` and `seen`. Differences are marked only if the texts are similar."""
    expected, seen = truncate_middle(expected), truncate_middle(seen)
    if "\n" in expected and _get_line_lengths(expected) == _get_line_lengths(seen):
        # Compare grids cell by cell: sequence alignment would shift rows and hide a moved cell.
        return _diff_by_position(expected, seen), _diff_by_position(seen, expected)
    left, right = _TOKEN.findall(expected), _TOKEN.findall(seen)
    if max(len(left), len(right)) <= _MAX_TOKENS:
        matcher = SequenceMatcher(None, left, right, autojunk=False)
        if matcher.ratio() > 0.6:
            edits = [(_get_span_kind(tag != "equal"), a, b, c, d) for tag, a, b, c, d in matcher.get_opcodes()]
            return (
                [("".join(left[a:b]), mark) for mark, a, b, _, _ in edits if a < b],
                [("".join(right[c:d]), mark) for mark, _, _, c, d in edits if c < d],
            )
    expected_lines, seen_lines = expected.splitlines(keepends=True), seen.splitlines(keepends=True)
    if len(expected_lines) == len(seen_lines) > 1:  # a line that only adds a label, as in `3: three`, matches
        line_matches = [
            set(one.split()) <= set(other.split()) for one, other in zip(expected_lines, seen_lines, strict=True)
        ]
        if any(line_matches):
            marks = [_get_span_kind(not agrees) for agrees in line_matches]
            return list(zip(expected_lines, marks, strict=True)), list(zip(seen_lines, marks, strict=True))
    return [(expected, "")] if expected else [], [(seen, "")] if seen else []


def _get_line_lengths(text: str) -> list[int]:
    return [len(line) for line in text.split("\n")]


def _get_span_kind(differs: bool) -> SpanKind:
    return "differs" if differs else ""


def _diff_by_position(text: str, other: str) -> list[Span]:
    runs = groupby(zip(text, other, strict=True), key=lambda pair: pair[0] != pair[1])
    return [("".join(own for own, _ in run), _get_span_kind(differs)) for differs, run in runs]


def build_transcript_spans(transcript: Transcript, max_lines: int = MAX_TRANSCRIPT_LINES) -> list[Span]:
    """Return the run as it appeared on screen. Long output is truncated in the middle; input never is."""
    characters = _compute_size_cap([len(step.text) for step in transcript.steps], MAX_TRANSCRIPT_CHARACTERS)
    lines = _compute_size_cap([step.text.count("\n") for step in transcript.steps], max_lines)
    spans: list[Span] = []
    for step in transcript.steps:
        match step.action:
            case "type":
                spans += [(step.sent, "typed") if step.sent else ("[Enter]", "action"), ("\n", "")]
            case "end_input":
                spans += [("[no more input]", "action"), ("\n", "")]
            case "call":
                if spans and not spans[-1][0].endswith("\n"):
                    spans.append(("\n", ""))
                spans += [(">>> ", "action"), (step.sent, "typed"), ("\n", "")]
        if step.text:
            spans.append((truncate_middle(step.text, max(characters, 200), max(lines, 12)), ""))
    return spans


def find_evidence_step(evidence: Evidence) -> int:
    """Return the index of the last step that printed `evidence.seen`, or else of the last that printed anything."""
    steps = evidence.transcript.steps if evidence.transcript else ()
    printing = [index for index, step in enumerate(steps) if step.text.strip() or step.action == "call"]
    matching = [index for index in printing if evidence.seen.strip().lower() in steps[index].text.lower()]
    return (matching or printing or [0])[-1]


def build_excerpt_spans(evidence: Evidence) -> list[Span]:
    """Return the part of the run that shows the fault, or [] if the whole run is about as short."""
    transcript = evidence.transcript
    texts = [step.text for step in transcript.steps] if transcript else []
    line_count = sum(text.count("\n") + 1 for text in texts)
    if not transcript or (line_count <= EXCERPT_LINE_COUNT and sum(map(len, texts)) <= EXCERPT_CHARACTERS):
        return []
    index = find_evidence_step(evidence)
    step = transcript.steps[index]
    seen = evidence.seen.strip()
    lines = step.text.split("\n")
    seen_end = step.text.rfind(seen) + len(seen) if seen in step.text else len(step.text)
    end = step.text.count("\n", 0, seen_end) + 1 + EXCERPT_CONTEXT_LINE_COUNT
    start = max(0, min(end, len(lines)) - EXCERPT_LINE_COUNT - EXCERPT_CONTEXT_LINE_COUNT)
    text = "\n".join(["…"] * (start > 0) + lines[start:end] + ["…"] * (end < len(lines)))
    silent_steps = takewhile(lambda later: not later.text.strip(), transcript.steps[index + 1 :])
    steps = [
        replace(step, text=truncate_middle(text, EXCERPT_CHARACTERS)),
        *islice(silent_steps, EXCERPT_CONTEXT_LINE_COUNT),
    ]
    spans: list[Span] = []
    if index:
        context = "\n".join(transcript.steps[index - 1].text.split("\n")[-EXCERPT_CONTEXT_LINE_COUNT:])
        steps.insert(0, replace(step, action="start", text=context[-EXCERPT_CHARACTERS:]))
    if answers := [earlier.sent or "[Enter]" for earlier in transcript.steps[1:index]]:
        spans.append((f"[after typing: {format_one_line(', '.join(answers))}]\n", "action"))
    return spans + build_transcript_spans(replace(transcript, steps=tuple(steps)))


def _compute_size_cap(sizes: list[int], budget: int) -> int:
    """Return the largest cap on each of `sizes` that keeps their sum within `budget`."""
    for index, size in enumerate(sorted(sizes)):
        share = budget // (len(sizes) - index)
        if size > share:
            return share
        budget -= size
    return max(sizes, default=0)


def describe_abnormal_ending(transcript: Transcript, reason: str) -> str:
    """Describe a crash or timeout without repeating `reason`. Callers show the source line after it."""
    ending = transcript.ending
    if ending is None or ending.kind == "exited":
        return ""
    location = f"line {ending.line} of {ending.file}"
    if ending.message in reason:
        return f"This is {location}:" if ending.line else ""
    if ending.cause == "EOFError" and transcript.steps[-1].action == "end_input":
        return f"It asked for another answer when there were none left{f', at {location}' if ending.line else ''}."
    return truncate_middle(ending.message, 800, 20)


def build_bracketed_spans(transcript: Transcript, max_lines: int = MAX_TRANSCRIPT_LINES) -> list[Span]:
    """Return the transcript spans with input in «brackets», for output that may have no colour."""
    spans = [
        (f"«{text}»" if mark == "typed" else text, mark) for text, mark in build_transcript_spans(transcript, max_lines)
    ]
    return spans or [("[nothing was printed]", "action")]


def format_run_caption(transcript: Transcript) -> str:
    launch = transcript.launch
    legend = "; the grader typed «this»" if any(step.sent for step in transcript.steps) else ""
    return f"The run of {' '.join((launch.entry, *launch.args))} (seed {launch.seed}{legend})"


def list_supplied_files(transcript: Transcript) -> list[tuple[str, str]]:
    """Return (caption, content) for each distinct file that the grader supplied to the run."""
    if transcript.launch.tests:  # the tutor's test files and reference implementations, which students must not see
        return []
    names: dict[str, list[str]] = {}
    for name, content in transcript.launch.files.items():
        names.setdefault(content, []).append(name)
    return [
        (f"The file {' or '.join(each) if len(each) <= 2 else 'that it opened'}, supplied by the grader", content)
        for content, each in names.items()
    ]
