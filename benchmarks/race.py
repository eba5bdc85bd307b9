#!/usr/bin/env python3
"""Races the grader against a bare harness, and check50 if it is given, on the same ten cases for each student.

The grader has its sandbox and reports on and its cache off. The bare harness starts an interpreter for each case and
pipes the input in, with no terminal, sandbox or report. Every entrant may use all cores, and must get every verdict
right. Targets: at least 5 times as fast as the bare harness, and 25 times as fast as check50.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import yaml
from common import (
    CORE_COUNT,
    Cost,
    build_grade_command,
    compute_median_cost,
    create_parser,
    measure_cost,
    run_command,
    write_submissions,
)

HERE = Path(__file__).resolve().parent
PROGRAMS = sorted((HERE / "programs").glob("*.py"))
CORRECT_PROGRAM_COUNT = 16  # the rest each have a common mistake
CASES = yaml.safe_load((HERE / "specs/race/average.yaml").read_text())["criteria"]["mean"]["cases"]
TARGETS = {"bare harness": 5, "check50": 25}


def run_playgrade(cohort: Path) -> list[bool]:
    output_directory = Path(tempfile.mkdtemp(dir=cohort.parent))
    run_command(build_grade_command(cohort, "--specs", HERE / "specs", "--out", output_directory, "--no-cache"))
    students = json.loads((output_directory / "results.json").read_bytes())["students"]
    return [student["assignments"][0]["problems"][0]["criteria"][0]["verdict"] == "pass" for student in students]


def run_bare_harness(student: Path) -> bool:
    failure_count = 0
    for case in CASES:
        stdin_text = "\n".join(map(str, case["input"])) + "\n"
        process = subprocess.run(
            [sys.executable, "average.py"], cwd=student, input=stdin_text, text=True, capture_output=True
        )
        failure_count += case["expect"]["contains"] not in process.stdout
    return not failure_count


def run_check50(path: Path, student: Path) -> bool:
    """Its fastest documented form: no waiting for prompts, all cases at once, and JSON. --dev keeps it offline."""
    settings = {"CHECK50_WORKERS": str(len(CASES)), "PATH": f"{path.parent}{os.pathsep}{os.environ['PATH']}"}
    command = [path, "--dev", HERE / "check50", "--output", "json"]
    process = subprocess.run(command, cwd=student, env=os.environ | settings, capture_output=True)
    return all(check["passed"] for check in json.loads(process.stdout)["results"])


def run_parallel(judge: Callable[[Path], bool], cohort: Path) -> list[bool]:
    with ThreadPoolExecutor(CORE_COUNT) as pool:
        return list(pool.map(judge, sorted(cohort.iterdir())))


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--check50", type=Path, metavar="PATH", help="the check50 command, in a venv of its own")
    args = parser.parse_args()
    harnesses = {"playgrade": run_playgrade, "bare harness": partial(run_parallel, run_bare_harness)}
    if args.check50:
        harnesses["check50"] = partial(run_parallel, partial(run_check50, args.check50.absolute()))
    expected_verdicts = [n % len(PROGRAMS) < CORRECT_PROGRAM_COUNT for n in range(args.students)]
    costs: dict[str, list[Cost]] = {name: [] for name in harnesses}
    with tempfile.TemporaryDirectory() as temporary_directory:
        write_submissions(cohort := Path(temporary_directory, "cohort"), args.students, "average.py", PROGRAMS)
        for name in list(harnesses) * args.rounds:
            cost, verdicts = measure_cost(partial(harnesses[name], cohort))
            if verdicts != expected_verdicts:
                sys.exit(f"{name} gave wrong verdicts")
            costs[name].append(cost)

    print(f"{args.students} students, {CORE_COUNT} cores, median of {args.rounds}")
    print(f"{'':14}{'wall s':>8}{'CPU s':>8}{'ms a case':>11}{'x ours':>8}{'by CPU':>8}{'target':>8}")
    playgrade_cost, missed = compute_median_cost(costs["playgrade"]), False
    for name in harnesses:
        wall, cpu = compute_median_cost(costs[name])
        milliseconds_per_case, target = 1000 * wall / args.students / len(CASES), TARGETS.get(name, 1)
        missed |= wall / playgrade_cost.wall < target
        print(
            f"{name:14}{wall:8.2f}{cpu:8.2f}{milliseconds_per_case:11.2f}"
            f"{wall / playgrade_cost.wall:8.1f}{cpu / playgrade_cost.cpu:8.1f}{target:8}"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
