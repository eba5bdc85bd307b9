"""`grade gradebook`: fills a gradebook exported from Canvas, Moodle, Blackboard or Brightspace."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from grader.cli.options import add_options
from grader.cohort.store import ResultStore
from grader.errors import InputError
from grader.files import write_atomically
from grader.intake.lms.canvas import LMS as CANVAS
from grader.packaging.archive import write_zip
from grader.report.lms import canvas
from grader.report.lms.fill_gradebook import FillResult, fill_grades
from grader.report.lms.formats import read_gradebook
from grader.report.lms.table import ColumnQuery, Gradebook
from grader.report.overview import CohortAssignment, StudentAssignment, get_ungraded_reason, group_by_assignment
from grader.report.terminal import print_line
from grader.report.text import format_count, format_number, format_one_line
from grader.scoring.points import select_problem

_MAX_LISTED_NAMES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("export", type=Path, metavar="CSV", help="the gradebook or grading worksheet exported from your LMS")
    add("--column", metavar="TITLE", help="the column to fill, if it is not called as the assignment is")
    add("--overwrite", action="store_true", help="replace grades that are there already")
    add_options(parser, "assignment", "problem", "out")


def run(args: argparse.Namespace) -> int:
    store = ResultStore(args.out)
    students = store.read_results().students
    assignment = _select_assignment(group_by_assignment(students), args)
    gradebook = read_gradebook(args.export, ColumnQuery(args.column, (assignment.title, args.problem or assignment.id)))
    roster_rows = store.get_roster_rows(assignment.id)
    result = fill_grades(gradebook, assignment.entries, roster_rows, overwrite=args.overwrite)
    graded_ids = {entry.student.id for entry in assignment.entries}
    ungraded = {s.id: get_ungraded_reason(s) for s in students if s.id not in graded_ids}
    for student_id, reason in (ungraded | result.skipped).items():
        if reason:  # a student graded only on other assignments is among the unmatched rows
            print_line((f"Left out {student_id}", "yellow"), f": {format_one_line(reason)}")
    if not result.filled:
        raise InputError(f"{args.export}: no grade could be filled in, so nothing was written")
    path = args.out / f"{args.export.stem}-filled.csv"
    write_atomically(path, gradebook.encode_csv())
    _print_summary(gradebook, result)
    print_line(f"Import this file into {gradebook.lms}: ", (str(path), "bold"))
    if gradebook.lms == CANVAS:
        _write_canvas_feedback(args.out / f"{args.export.stem}-feedback.zip", result.filled)
    return 0


def _select_assignment(graded: list[CohortAssignment], args: argparse.Namespace) -> CohortAssignment:
    candidates = [assignment for assignment in graded if args.assignment in (None, assignment.id)]
    if args.problem:
        candidates = [each for assignment in candidates if (each := _select_problem(assignment, args.problem))]
    if len(candidates) != 1:
        requested = args.problem or args.assignment
        cause = "choose one with --assignment" if candidates else f"nobody was graded on {requested or 'anything'}"
        raise InputError(f"{args.out} has results for {', '.join(a.id for a in graded) or 'no assignment'}: {cause}")
    return candidates[0]


def _select_problem(assignment: CohortAssignment, problem_id: str) -> CohortAssignment | None:
    entries = [
        StudentAssignment(student, select_problem(result, problem_id))
        for student, result in assignment.entries
        if any(problem.id == problem_id for problem in result.problems)
    ]
    return CohortAssignment(assignment.id, entries[0].assignment.title, entries) if entries else None


def _print_summary(gradebook: Gradebook, result: FillResult) -> None:
    if names := [row.name or row.lms_id or row.logins[0] for row in result.unmatched_rows]:
        print_line(f"No grade for {format_count(len(names), 'row')} that no result matches: {_format_names(names)}.")
    if result.kept_comments:
        print_line(f"Kept your own comment, in place of the grader's, for {_format_names(result.kept_comments)}.")
    spec_maximum = result.filled[0].assignment.max
    maximums = {row.maximum for row in gradebook.students} - {0, spec_maximum}
    scaling = (
        f", scaled from {format_number(spec_maximum)} to {format_number(max(maximums))} points" if maximums else ""
    )
    grades = format_count(len(result.filled), "grade") + " with feedback" * (gradebook.feedback_column is not None)
    heading = gradebook.rows[0][gradebook.grade_column]
    print_line(f"Filled {grades} into the column {heading}{scaling}. The other rows are as they were.")


def _write_canvas_feedback(path: Path, entries: Sequence[StudentAssignment]) -> None:
    files, missing = canvas.build_feedback_files(entries)
    if missing:
        print_line(f"No feedback file for {_format_names(missing)}: their upload is not in the download as it is now.")
    if files:
        write_zip(path, files)
        print_line("Give this file to Re-Upload Submissions to attach feedback: ", (str(path), "bold"))


def _format_names(names: Sequence[str]) -> str:
    excess = len(names) - _MAX_LISTED_NAMES
    return "; ".join(map(format_one_line, names[:_MAX_LISTED_NAMES])) + f" and {excess} more" * (excess > 0)
