"""The terminal summary of a grading run: every verdict for one student, or an overview of a cohort."""

import shlex
import textwrap
from collections.abc import Sequence
from pathlib import Path

from grader.report.causes import group_mistakes
from grader.report.hidden import redact_hidden_cases
from grader.report.overview import (
    CohortAssignment,
    format_placement,
    format_score,
    get_ungraded_reason,
    group_by_assignment,
    iter_criterion_items,
)
from grader.report.terminal import format_verdict_mark, get_terminal_width, print_labelled, print_line, print_paragraph
from grader.report.text import format_count, format_one_line
from grader.results import ProblemResult, Results, StudentResult

MAX_LISTED = 15


def print_summary(results: Results, output_directory: Path) -> None:
    """Print a summary of `results.students`, which may be a subset of those in `output_directory`."""
    is_single_student = len(results.students) == 1
    if is_single_student:
        _print_student(redact_hidden_cases(results.students[0]))
    else:
        for cohort_assignment in group_by_assignment(results.students):
            _print_cohort(cohort_assignment)
        _print_submission_issues(results.students)
    _print_names("On the roster, with nothing handed in", results.absent)
    if pending_count := sum(item.criterion.needs_decision for item in iter_criterion_items(results.students)):
        print_line(
            (f"{format_count(pending_count, 'verdict')} for you to settle", "yellow"),
            f": grade review --out {shlex.quote(str(output_directory))}",
        )
    print_line(
        "Report: ", (str(output_directory / f"{results.students[0].id if is_single_student else 'index'}.html"), "bold")
    )


def _print_student(student: StudentResult) -> None:
    if get_ungraded_reason(student):
        print_line((format_one_line(student.name), "bold"), ": not graded")
        print_paragraph(get_ungraded_reason(student))
    for assignment in student.assignments:
        print_line((format_one_line(student.name), "bold"), f" · {assignment.title} · {format_score(assignment)}")
        print_paragraph(format_placement(assignment), style="bold cyan")
        print_paragraph(assignment.why)
        for problem in assignment.problems:
            _print_problem(problem, max(len(p.id) for p in assignment.problems))
        print_line()
    _print_names("Matched no problem", student.unmatched)
    for note in student.notes:
        print_paragraph(note, indent=0)


def _print_problem(problem: ProblemResult, column: int) -> None:
    if problem.status == "missing":
        print_line(f"  {problem.id:{column}}  ", ("not handed in", "red"))
        return
    print_line(
        f"  {problem.id:{column}}  ",
        *(format_verdict_mark(c.verdict) for c in problem.criteria),
        (" " + format_one_line(", ".join(problem.files)), "dim"),
    )
    last = ""
    for c in problem.criteria:
        if c.verdict != "pass":
            reason = "likewise" if c.reason == last else format_one_line(c.reason, 200)
            if c.override and not c.override.stale:
                reason = format_one_line(f"Set by the tutor. {c.override.comment}", 200)
            print_labelled(format_verdict_mark(c.verdict, c.id), reason)
            last = c.reason


def _print_cohort(cohort_assignment: CohortAssignment) -> None:
    student_count = format_count(len(cohort_assignment.entries), "student")
    median = cohort_assignment.get_median_percentage()
    print_line((cohort_assignment.title, "bold"), f" · {student_count} · median {median:.0f}%")
    if len(cohort_assignment.entries) <= MAX_LISTED:
        rows = [
            (format_one_line(student.id, 30), format_score(assignment), format_placement(assignment))
            for student, assignment in cohort_assignment.entries
        ]
        names, scores = (max(len(row[n]) for row in rows) for n in (0, 1))
        for name, points, placement_text in rows:
            _print_row(f"  {name:{names}}  {points:{scores}}  ", placement_text)
    else:
        for placement_text, entries in list(cohort_assignment.group_by_placement().items())[:MAX_LISTED]:
            provisional_count = sum(bool(assignment.provisional) for _, assignment in entries)
            _print_row(
                f"  {len(entries):>5}  ",
                placement_text + f" ({provisional_count} provisional)" * bool(provisional_count),
            )
    if common := [group for group in group_mistakes(cohort_assignment.entries)[:3] if len(group) > 1]:
        print_line("  Commonest mistakes")
        for group in common:
            first = group[0]
            name = f"{first.problem.id}.{first.criterion.id}"
            example = "on a hidden case" if first.criterion.hidden else f"e.g. {first.criterion.reason}"
            print_line(
                f"  {len(group):>5}  ",
                (name, "red"),
                "  " + format_one_line(example, max(20, get_terminal_width() - 12 - len(name))),
            )
    print_line()


def _print_row(start: str, placement_text: str) -> None:
    """Print `start` and `placement_text`, wrapping the latter within its column."""
    for line in textwrap.wrap(placement_text, max(20, get_terminal_width() - 1 - len(start))) or [""]:
        print_line(start if line else start.rstrip(), (line, "cyan"))
        start = " " * len(start)


def _print_submission_issues(students: Sequence[StudentResult]) -> None:
    refused = [student for student in students if student.refused]
    for student in refused[:MAX_LISTED]:
        print_line((f"Not graded: {student.id}", "red"), f": {format_one_line(student.refused)}")
    _print_names("Also not graded", [student.id for student in refused[MAX_LISTED:]])
    _print_names("Nothing to grade", [s.id for s in students if not s.assignments and not s.refused])
    _print_names("With programs that matched no problem", [student.id for student in students if student.unmatched])


def _print_names(title: str, names: Sequence[str]) -> None:
    if names:
        more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
        print_paragraph(
            f"{title}: {', '.join(format_one_line(name, 60) for name in names[:MAX_LISTED])}{more}", 0, "yellow"
        )
