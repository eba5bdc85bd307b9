#!/usr/bin/env python3
"""Times cohorts of two sizes, first and unchanged, and watches the main process's memory.

Targets: time grows linearly, the main process stays under 150 MB, and a rerun costs under 5% of the first run.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from common import build_grade_command, create_parser, make_cohort, measure_cost, measure_peak_megabytes


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(200, 2000))
    parser.add_argument("--problems", nargs="+", default=("fizzbuzz", "grid"), metavar="ID", help="what each hands in")
    args = parser.parse_args()
    seconds_per_student = []
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as temporary_directory:
            make_cohort(Path(temporary_directory, "cohort"), size, args.problems)
            command = build_grade_command(
                Path(temporary_directory, "cohort"), "--out", Path(temporary_directory, "out")
            )
            grade = partial(measure_peak_megabytes, command, lambda process: process.memory_info().rss)
            (first, first_peak), (rerun, rerun_peak) = measure_cost(grade), measure_cost(grade)
        seconds_per_student.append(first.wall / size)
        peak, rerun_ratio = max(first_peak, rerun_peak), rerun.wall / first.wall
        print(
            f"{size:5} students: {first.wall:6.1f} s ({1000 * first.cpu / size:.0f} ms of CPU each), "
            f"unchanged {rerun.wall:.2f} s ({rerun_ratio:.1%}; {rerun.cpu / first.cpu:.1%} of the CPU), "
            f"main process {peak:.0f} MB",
            flush=True,
        )
    print(
        f"A student in the larger cohort costs "
        f"{seconds_per_student[1] / seconds_per_student[0]:.2f} times one in the smaller."
    )
    return int(seconds_per_student[1] / seconds_per_student[0] > 1.2 or peak > 150 or rerun_ratio > 0.05)


if __name__ == "__main__":
    sys.exit(main())
