"""Writes the pages and exports of a grading run."""

import os
from collections.abc import Collection
from pathlib import Path

from grader.files import write_atomically
from grader.report.gradebook import render_gradebook_csv
from grader.report.hidden import redact_hidden_cases
from grader.report.html import get_environment
from grader.report.index import render_index
from grader.report.junit import render_junit_xml
from grader.report.overview import find_first_fix, get_ungraded_reason, iter_criterion_items
from grader.report.step_summary import append_step_summary
from grader.results import Results, StudentResult


def write_student_page(student: StudentResult, output_directory: Path, seed: int) -> None:
    page = get_environment().get_template("student.html")
    student = redact_hidden_cases(student)
    first_fix = find_first_fix(iter_criterion_items([student]))
    html = page.render(student=student, seed=seed, first_fix=first_fix, ungraded_reason=get_ungraded_reason(student))
    write_atomically(output_directory / f"{student.id}.html", html.encode())


def write_reports(results: Results, output_directory: Path, changed: Collection[str] | None = None) -> None:
    """Write the cohort's files, and the pages of the `changed` students (None: all) and of any who lack one."""
    stale = None if changed is None else set(changed)
    for student in results.students:
        if stale is None or student.id in stale or not (output_directory / f"{student.id}.html").exists():
            write_student_page(student, output_directory, student.seed)
    write_atomically(output_directory / "index.html", render_index(results, output_directory).encode())
    write_atomically(output_directory / "gradebook.csv", render_gradebook_csv(results).encode())
    write_atomically(output_directory / "junit.xml", "".join(render_junit_xml(results)).encode())
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        append_step_summary(results, Path(summary))
