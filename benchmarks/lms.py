#!/usr/bin/env python3
"""Measures the CPU time of each LMS's import and export, and of reading notebooks, at two cohort sizes.

Import finds the students in a zip, reads their files and matches the roster. Export is `grade gradebook`, in this
process, on synthetic results. Target: a student in the larger cohort costs at most 1.5 times one in the smaller.
"""

import io
import json
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from common import ROOT, create_parser

from grader.cli import main as run_cli
from grader.intake import Submission, find_students
from grader.intake.roster import read_roster
from grader.intake.roster_matching import match_roster
from grader.results import FORMAT, AssignmentResult, CriterionResult, ProblemResult, Results, StudentResult
from grader.spec import load_specs

MAX_COST_RATIO = 1.5
SOURCE = (ROOT / "reference/games101/rps/right.py").read_text()
CELLS = [{"cell_type": "code", "source": source} for source in ("%pip install x", SOURCE, "print(1)")]
NOTEBOOK = json.dumps({"nbformat": 4, "cells": CELLS})


class Format(NamedTuple):
    """The templates of `files` and `row` take a student's `number` and `name`."""

    files: dict[str, str]
    header: str
    row: str


CANVAS_HEADER = "Student,ID,SIS Login ID,Course (7)\nPoints Possible,,,10"
FORMATS = {
    "Canvas": Format({"sample{name}_{number}_{number}_rps.py": SOURCE}, CANVAS_HEADER, '"Sample, {name}",{number},,'),
    "Moodle": Format(
        {"{name} Sample_{number}_assignsubmission_file/rps.py": SOURCE},
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments",
        "Participant {number},{name} Sample,,10,",
    ),
    "Blackboard": Format(
        {
            "Lab_{name}_attempt_2030-06-20-10-00-00.txt": "",
            "Lab_{name}_attempt_2030-06-20-10-00-00_rps.py": SOURCE,
            "Lab_{name}_attempt_2030-06-21-10-00-00_rps.py": SOURCE,
        },
        "Username,Course [Total Pts: 10 Score] |7,Grading Notes,Notes Format,Feedback to Learner,Feedback Format",
        "{name},Needs Grading,,,,",
    ),
    "Brightspace": Format(
        {
            "{number}-8 - {name} Sample - Jun 20, 2030 930 AM/rps.py": SOURCE,
            "{number}-8 - {name} Sample - Jun 21, 2030 930 AM/rps.py": SOURCE,
        },
        "Username,Last Name,First Name,Course Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
        "#{name},Sample,{name},,#",
    ),
    "GitHub Classroom": Format({"lab-1-{name}/rps.py": SOURCE}, CANVAS_HEADER, "Sample,{number},{name},"),
    "notebooks": Format({"{name}/rps.ipynb": NOTEBOOK}, CANVAS_HEADER, "Sample,{number},{name},"),
}


def write_inputs(directory: Path, lms: Format, student_count: int) -> None:
    numbers = range(10_000, 10_000 + student_count)
    students = [{"number": n, "name": str(n).translate(str.maketrans("0123456789", "abcdefghij"))} for n in numbers]
    with ZipFile(directory / "download.zip", "w", ZIP_DEFLATED) as archive:
        for student in students:
            for name, content in lms.files.items():
                archive.writestr(name.format(**student), content)
    (directory / "export.csv").write_text("\n".join([lms.header, *(lms.row.format(**each) for each in students)]))


def write_results(directory: Path, students: list[Submission]) -> None:
    criteria = tuple(CriterionResult(f"c{n}", "pass" if n % 3 else "fail", "A reason.", "Title", 1) for n in range(15))
    assignment = AssignmentResult(
        "course", "Course", 10, 0, 15, (ProblemResult("rps", "graded", (), criteria, "Game"),)
    )
    results = tuple(StudentResult(each.id, each.name, (assignment,), each.origin, each.lms_id) for each in students)
    (directory / "results.json").write_bytes(msgspec.json.encode(Results(FORMAT, 0, results)))


def measure_cpu_time(action: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start_time = time.process_time()
        action()
        times.append(time.process_time() - start_time)
    return min(times)


def measure_format(lms: Format, student_count: int, rounds: int) -> tuple[float, float]:
    """Return the CPU seconds of the import and of the export."""
    assignments = list(load_specs().values())
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        write_inputs(directory, lms, student_count)

        def import_download() -> list[Submission]:
            (directory / "download.zip").touch()  # invalidates the cache of open zips
            students = find_students([directory / "download.zip"], assignments)
            assert all("rps.py" in student.read_files().files for student in students)
            assert len(match_roster(read_roster(directory / "export.csv"), students).rows) == student_count
            return students

        def export_grades() -> None:
            with redirect_stdout(io.StringIO()) as output:
                run_cli(["gradebook", str(directory / "export.csv"), "--out", name])
            assert f"Filled {student_count} grades" in output.getvalue()

        write_results(directory, import_download())
        return measure_cpu_time(import_download, rounds), measure_cpu_time(export_grades, rounds)


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(20, 2000))
    parser.add_argument("--rounds", type=int, default=3, help="the fastest counts")
    args = parser.parse_args()
    small_size, large_size = args.sizes
    print(f"{'CPU ms':26}{small_size:8}{large_size:8}  ratio per student")
    ratios = []
    for name, lms in FORMATS.items():
        small, large = (measure_format(lms, size, args.rounds) for size in args.sizes)
        for step, small_time, large_time in zip(("import", "export"), small, large, strict=True):
            ratios.append(large_time / large_size / (small_time / small_size))
            print(f"{f'{name} {step}':26}{1000 * small_time:8.1f}{1000 * large_time:8.0f}{ratios[-1]:8.2f}", flush=True)
    return int(max(ratios) > MAX_COST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
