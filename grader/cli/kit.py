"""`grade kit`: build the installable kit for students."""

import argparse
import shlex
from pathlib import Path

from grader.cli.options import add_options
from grader.packaging.archive import resolve_zip_path
from grader.packaging.kit import build_kit
from grader.report.terminal import print_line
from grader.report.text import format_count
from grader.spec import load_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "specs", "assignment")
    parser.add_argument(
        "--out", type=Path, default="dist", metavar="PATH", help="a .zip, or a folder for kit.zip (default: dist/)"
    )


def run(args: argparse.Namespace) -> int:
    assignments = load_specs(args.specs, only=args.assignment)
    path = resolve_zip_path(args.out, "kit.zip")
    hidden_case_count = build_kit(list(assignments.values()), path)
    print_line(
        "Wrote ",
        (str(path), "bold"),
        f" with {', '.join(assignments)}; {format_count(hidden_case_count, 'hidden case')} left out.",
    )
    print_line(f"Students install it with: pip install {shlex.quote(f'./{path.name}')}")
    return 0
