"""`grade gradescope`: build a Gradescope autograder."""

import argparse
from pathlib import Path

from grader.cli.options import add_options
from grader.cohort.plan import Plan
from grader.errors import InputError
from grader.packaging.archive import resolve_zip_path
from grader.packaging.gradescope import build_autograder
from grader.report.terminal import print_line
from grader.report.text import format_number
from grader.spec import load_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "specs", "assignment", "problem", "seed", "no-sandbox")
    parser.add_argument("--apt", action="append", default=[], metavar="PACKAGE", help="also install, e.g. default-jdk")
    parser.add_argument("--pip", action="append", default=[], metavar="PACKAGE", help="also install, e.g. numpy")
    parser.add_argument(
        "--out",
        type=Path,
        default="dist",
        metavar="PATH",
        help="a .zip, or a folder for autograder.zip (default: dist/)",
    )


def run(args: argparse.Namespace) -> int:
    assignments = load_specs(args.specs, only=args.assignment)
    problem_keys = dict(Plan(tuple(assignments.values()), problem=args.problem).get_problem_keys())
    selected = [assignments[name] for name in problem_keys]
    if len(selected) > 1:
        raise InputError(f"an autograder grades one assignment: give --assignment {' or '.join(problem_keys)}")
    problems = [problem for problem in selected[0].problems if args.problem in (None, problem.id)]
    options = [f"--seed={args.seed}"]
    options += [f"--problem={args.problem}"] if args.problem else []
    options += [] if args.sandbox else ["--no-sandbox"]
    path = resolve_zip_path(args.out, "autograder.zip")
    build_autograder(selected[0], path, options, args.apt, args.pip)
    criteria = [criterion for problem in problems for criterion in problem.criteria.values()]
    points = sum(criterion.points for criterion in criteria if not criterion.manual)
    print_line(
        "Wrote ",
        (str(path), "bold"),
        f". Upload it under Configure Autograder, and set the points to {format_number(points)}.",
    )
    if manual_points := sum(criterion.points for criterion in criteria if criterion.manual):
        print_line(f"Enable manual grading there, with {format_number(manual_points)} points for the manual criteria.")
    allowed_packages = sorted({package for problem in problems for package in problem.packages})
    if allowed_packages and not args.pip:
        names = ", ".join(allowed_packages)
        print_line((f"The specs allow {names}: add --pip PACKAGE for each, or the image will lack it.", "yellow"))
    return 0
