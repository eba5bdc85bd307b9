"""`grade check`: a student's self-check of a file or a folder."""

import argparse
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.cli.options import NO_SANDBOX_NOTICE, add_options
from grader.cohort import grade_path
from grader.errors import GraderError, InputError
from grader.intake import SubmissionFiles, find_students
from grader.report.self_check import build_self_check, print_check
from grader.report.terminal import print_line, print_paragraph
from grader.runner import require_protections
from grader.spec import load_specs
from grader.spec.model import Assignment

POLL_SECONDS = 0.25
CLEAR_SCREEN = "\x1b[H\x1b[2J"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, nargs="?", default=Path(), metavar="PATH", help="your file or folder (this folder)"
    )
    parser.add_argument("--watch", action="store_true", help="check again whenever you save")
    add_options(parser, "assignment", "problem", "specs", "seed", "no-sandbox")


def run(args: argparse.Namespace) -> int:
    assignments = list(load_specs(args.specs, only=args.assignment).values())
    if args.sandbox:
        try:
            require_protections()
        except InputError, GraderError:
            args.sandbox = False
            print_paragraph(NO_SANDBOX_NOTICE, 0, "dim")
    if not args.watch:
        return _check_submission(args, assignments)
    submission_files = _read_submission(args.path)
    with suppress(KeyboardInterrupt):
        while True:
            if sys.stdout.isatty():
                print(CLEAR_SCREEN, end="")
            try:
                _check_submission(args, assignments)
            except InputError as error:  # the next save may fix it
                print_paragraph(str(error), 0, "red")
            print_line(("Watching for changes. Press Ctrl-C to stop.", "dim"))
            sys.stdout.flush()
            submission_files = _wait_for_change(args.path, submission_files)
    return 0


def _check_submission(args: argparse.Namespace, assignments: Sequence[Assignment]) -> int:
    student = grade_path(
        args.path, assignments, assignment=args.assignment, problem=args.problem, seed=args.seed, sandbox=args.sandbox
    )
    check = build_self_check(student, assignments, is_single_file=args.path.is_file() and args.path.suffix != ".zip")
    if not check.items:
        print_paragraph(" ".join(check.notes), 0, "red")
        print_paragraph(f"The problems are: {', '.join(p.id for a in assignments for p in a.problems)}", 0)
        return 1
    print_check(check)
    verdicts = {item.criterion.verdict for item in check.items}
    return 1 if "fail" in verdicts else 3 if "error" in verdicts else 0


def _read_submission(path: Path) -> SubmissionFiles:
    return find_students([path], layout="student")[0].read_files()


def _wait_for_change(path: Path, last: SubmissionFiles) -> SubmissionFiles:
    """Poll until the graded files differ from `last`. Imported modules count; an editor's swap files do not."""
    while True:
        time.sleep(POLL_SECONDS)
        with suppress(InputError):  # some editors remove the file for a moment as they save
            if (submission_files := _read_submission(path)) != last:
                return submission_files
