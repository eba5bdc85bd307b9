#!/usr/bin/env python3
"""Times each command on small and large inputs, with the cache off.

Time is given in seconds, and in starts of a bare interpreter, which is comparable across machines. Memory is the peak
of all the command's processes together, with shared pages counted once. It is sampled in a run of its own, since
sampling affects the timing; that run comes first, and warms the file and class caches.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import psutil
from common import (
    ROOT,
    Cost,
    build_grade_command,
    compute_median_cost,
    create_parser,
    measure_command,
    measure_peak_megabytes,
    write_submissions,
)

from grader.spec import load_specs

ALICE, BEN, EXAMPLES = ROOT / "submissions/alice", ROOT / "submissions/sample_ben", ROOT / "docs/examples"
SCRATCH_NAME = "scratch"  # a subdirectory for output, which is deleted before each run
MAX_STUDENT_STARTS = {"games101": 35, "module4b": 50}  # in bare interpreter starts
MAX_CLASSICS_STARTS = 25
MAX_JAVA_RATIO = 5
MAX_HANGING_SECONDS = 3.3
COHORT_SIZE = 20  # of a large input
PYTEST = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "grader.authoring.pytest_plugin"]
# It hangs only after the import and the first prompt, so that each judge must detect the timeout.
HANGING_PROGRAM = """
def computer_strategy(scores, theirs, mine, games, game):
    while True: pass
def fizzbuzz(start=1, end=100):
    while True: pass
if __name__ == "__main__":
    input("Your choice? ")
    while True: pass
"""
MAX_REPEATED_CPU_SECONDS = 1.5  # a command with less CPU time is repeated


class Row(NamedTuple):
    name: str
    command: list[str]
    limits: dict[str, float] = {}  # noqa: RUF012 - by unit; never modified
    python_command: list[str] | None = None  # the baseline of the unit "x Python"


def get_reference_path(problem: str, name: str = "right.py") -> Path:
    return next(ROOT.glob(f"reference/*/{problem}/{name}"))


def build_uncached_command(scratch_directory: Path, *arguments: object) -> list[str]:
    return build_grade_command(*arguments, "--no-cache", "--out", scratch_directory)


def build_grading_rows(directory: Path, programs: Path) -> Iterator[Row]:
    build_command = partial(build_uncached_command, directory / SCRATCH_NAME)
    specs = load_specs()
    for (course, limit), student in zip(MAX_STUDENT_STARTS.items(), (ALICE, BEN), strict=True):
        command = build_command(student, "--assignment", course)
        yield Row(f"{course}: one student", command, {"starts": limit, "MB": 150})
    for assignment in specs.values():
        limits: dict[str, float] = {"starts": MAX_CLASSICS_STARTS} if assignment.id == "classics" else {}
        for problem in assignment.problems:
            name, scope = f"{assignment.id}.{problem.id}", ("--problem", problem.id)
            right = min((ROOT / "reference" / assignment.id / problem.id).glob("right*.py"))
            yield Row(f"{name}: one program", build_command(right, *scope), limits)
            if students := [path for path in (programs / problem.id).glob("*") if path.is_dir()]:
                yield Row(f"{name}: {len(students)} programs", build_command(*students, "--student", *scope))
    for excluded in ("classics", ""):
        problems = [problem for each in specs.values() if each.id != excluded for problem in each.problems]
        (student := directory / f"hanging{len(problems)}").mkdir()
        for problem in problems:
            (student / f"{problem.files[0]}.py").write_text(HANGING_PROGRAM)
        name = f"a student who hangs in {len(problems)} problems"
        yield Row(name, build_command(student, "--student"), {"s": MAX_HANGING_SECONDS})
    for problem_id in ("rps", "blackjack") if shutil.which("javac") else ():
        java, python = (
            build_command(get_reference_path(problem_id, name), "--problem", problem_id)
            for name in ("right.java", "right.py")
        )
        yield Row(f"Java: {problem_id}", java, {"x Python": MAX_JAVA_RATIO}, python)


def build_format_rows(directory: Path) -> Iterator[Row]:
    """Yield rows for a spec with a pytest file and for notebooks, each with one student and with a cohort."""
    build_command = partial(build_uncached_command, directory / SCRATCH_NAME)
    for size in (1, COHORT_SIZE):
        baskets, notebooks = directory / f"baskets{size}", directory / f"notebooks{size}"
        write_submissions(baskets, size, "basket.py", sorted(EXAMPLES.glob("reference/week2/basket/*.py")))
        command = build_command(baskets, "--cohort", "--specs", EXAMPLES / "specs", "--problem", "basket")
        yield Row(f"pytest file: a cohort of {size}", command)
        write_submissions(notebooks, size, "rps.ipynb", [get_reference_path("rps")])
        for path in notebooks.glob("*/rps.ipynb"):
            path.write_text(json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": path.read_text()}]}))
        yield Row(f"notebook: a cohort of {size}", build_command(notebooks, "--cohort", "--problem", "rps"))


def build_command_rows(temporary_directory: Path) -> Iterator[Row]:
    output_directory, tip = temporary_directory / "reports", EXAMPLES / "reference/starters/tip/right.py"
    measure_command(graded := build_grade_command(ROOT / "submissions", "--out", output_directory))
    yield Row("the sample students, unchanged", graded)
    yield Row("pytest: one student", [*PYTEST, f"--submission={ALICE}", str(ROOT / "specs/games101")])
    new_options = "--problem", "draft", "--specs", temporary_directory / SCRATCH_NAME / "specs"
    commands: dict[str, tuple[object, ...]] = {
        "check: one file": (tip, "--specs", EXAMPLES / "specs", "--problem", "tip"),
        "check: one student": (ALICE,),
        "replay": ("alice", "grid.edges", "--out", output_directory),
        "override": ("alice", "grid.edges", "pass", "--comment", "Agreed", "--out", output_directory),
        "explain: atm": (get_reference_path("atm"), "--problem", "atm"),
        "explain: blackjack": (get_reference_path("blackjack"), "--problem", "blackjack"),
        "new: from tip": (tip, *new_options),
        "new: from rps": (get_reference_path("rps"), *new_options),
        "validate: the examples": ("--specs", EXAMPLES / "specs"),
        "validate: games101": ("--assignment", "games101"),
        "validate: --mutants of tip": ("--mutants", "--specs", EXAMPLES / "specs", "--problem", "tip"),
        "validate: --mutants of atm": ("--mutants", "--problem", "atm", "--reference", "right.py"),
        "kit": ("--out", temporary_directory / "kit.zip"),
        "gradescope": ("--assignment", "games101", "--out", temporary_directory / "autograder.zip"),
        "play: 100 games": (ROOT / "entries/markov.py",),
        "tournament: the samples, 100 games": (
            ROOT / "entries",
            "--games=100",
            "--max-games=100",
            "--out",
            output_directory,
        ),
        "schema": (),
        "doctor": (),
    }
    for name, arguments in commands.items():
        yield Row(name, build_grade_command(name.partition(":")[0], *arguments))


def measure_process_tree_memory(process: psutil.Process) -> int:
    size = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            memory = member.memory_full_info()
            size += getattr(memory, "pss", memory.uss)
    return size


def report_row(row: Row, scratch_directory: Path, bare_start: float, rounds: int) -> bool:
    """Print the measurements of `row`, and return whether they meet its limits."""

    def measure_run(command: list[str]) -> Cost:
        shutil.rmtree(scratch_directory, ignore_errors=True)
        return measure_command(command)

    def measure_median(command: list[str]) -> Cost:
        first = measure_run(command)
        repeat_count = rounds - 1 if first.cpu < MAX_REPEATED_CPU_SECONDS else 0
        return compute_median_cost([first, *(measure_run(command) for _ in range(repeat_count))])

    shutil.rmtree(scratch_directory, ignore_errors=True)
    megabytes = measure_peak_megabytes(row.command, measure_process_tree_memory, interval=0.03)
    wall, cpu = measure_median(row.command)
    values = {"s": wall, "starts": wall / bare_start, "MB": megabytes}
    if row.python_command:
        values["x Python"] = wall / measure_median(row.python_command).wall
    targets = ", ".join(
        f"{limit} {unit}" + f" ({values[unit]:.1f})" * (unit == "x Python") + " MISSED" * (values[unit] > limit)
        for unit, limit in row.limits.items()
    )
    print(f"{row.name:42}{wall:7.2f}{cpu:7.2f}{values['starts']:7.0f}{megabytes:5.0f}  {targets}".rstrip(), flush=True)
    return all(values[unit] <= limit for unit, limit in row.limits.items())


def main() -> int:
    parser = create_parser(__doc__)
    add = parser.add_argument
    add("only", nargs="*", metavar="WORD", help="only the rows whose name contains one of these")
    add(
        "--programs",
        type=Path,
        default=ROOT / "tests/corpus",
        metavar="DIR",
        help="contains PROBLEM/STUDENT/ directories",
    )
    add("--rounds", type=int, default=3, help="for a short command")
    args = parser.parse_args()
    bare_start = measure_command([sys.executable, "-c", "pass"], rounds=41).wall
    print(f"A bare interpreter starts in {1000 * bare_start:.1f} ms.")
    print(f"{'':42}{'wall s':>7}{'CPU s':>7}{'starts':>7}{'MB':>5}  at most")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        rows = chain(
            build_grading_rows(directory, args.programs), build_format_rows(directory), build_command_rows(directory)
        )
        met = [
            report_row(row, directory / SCRATCH_NAME, bare_start, args.rounds)
            for row in rows
            if any(word in row.name for word in args.only or [""])
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
