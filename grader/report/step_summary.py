"""Renders the Markdown that GitHub Actions shows on a run's page."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.report.export_text import summarize_criterion, summarize_late_penalty
from grader.report.hidden import redact_hidden_cases
from grader.report.overview import (
    format_placement,
    format_score,
    get_ungraded_reason,
    group_by_assignment,
    iter_criterion_items,
)
from grader.report.text import VERDICT_MARKS, format_one_line
from grader.results import AssignmentResult, Results, StudentResult, get_not_final_reason

MAX_SUMMARY_BYTES = 1024 * 1024  # per step; GitHub shows nothing of a longer summary
_TRUNCATION_NOTICE = "\n\nThe rest is left out to fit GitHub's limit. See `index.html` in the reports.\n"


def append_step_summary(results: Results, path: Path) -> None:
    with path.open("ab") as file:
        remaining_bytes = MAX_SUMMARY_BYTES - file.tell() - len(_TRUNCATION_NOTICE)
        for line in _iter_lines(results):
            encoded = f"{line}\n".encode()
            if len(encoded) > remaining_bytes:
                file.write(_TRUNCATION_NOTICE.encode() if remaining_bytes >= 0 else b"")
                break
            remaining_bytes -= file.write(encoded)


def _iter_lines(results: Results) -> Iterator[str]:
    students = [redact_hidden_cases(student) for student in results.students]
    for cohort_assignment in group_by_assignment(students):
        yield f"\n## {_escape_markdown(cohort_assignment.title)}\n\n| Student | Score | Placement |\n|---|---|---|"
        for student, assignment in cohort_assignment.entries:
            yield _format_row(student.name, _describe_score(student, assignment), format_placement(assignment))
    rows = [(s.name, "not graded", get_ungraded_reason(s)) for s in students if get_ungraded_reason(s)] + [
        (item.student.name, f"{VERDICT_MARKS[item.criterion.verdict]} {item.name}", summarize_criterion(item.criterion))
        for item in iter_criterion_items(students)
        if item.criterion.verdict != "pass"
    ]
    if rows:
        yield "\n## Not passed\n\n| Student | Criterion | Why |\n|---|---|---|"
        yield from (_format_row(*cells) for cells in rows)


def _describe_score(student: StudentResult, assignment: AssignmentResult) -> str:
    parts = [format_score(assignment)]
    if assignment.late and assignment.late.points:
        parts.append(summarize_late_penalty(assignment.late))
    if reason := get_not_final_reason(student, assignment):
        parts.append(f"Not final: {reason}.")
    return " · ".join(parts)


def _format_row(*cells: str) -> str:
    return f"| {' | '.join(map(_escape_markdown, cells))} |"


def _escape_markdown(text: str) -> str:
    """Escape all ASCII punctuation, which also disables HTML and links."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", format_one_line(text))
