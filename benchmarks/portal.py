#!/usr/bin/env python3
"""Times a class that submits to `grade portal` at once, while one student submits an endless loop.

Target: on two cores, each of 30 students gets an answer within 10 s. The endless loop is sent first, where it delays
the others most. The CPU time shows what a loaded machine hides: the target needs less than 10 s of it for each core.
"""

import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
from common import CORE_COUNT, ROOT, create_parser, measure_wall_time
from web_client import WebClient, run_server

TARGET_SECONDS = 10
# Its state keeps changing, so the runner cannot prove it endless and stop it before its CPU limit.
ENDLESS_SOURCE = "count = 0\nwhile count >= 0:\n    count += 1\n"


def submit_source(client: WebClient, source: str, problem: str) -> float:
    seconds, html = measure_wall_time(partial(client.request, "/", source=source, problem=problem))
    if not re.search(r"<h1[^>]*>[^<]* passed\.|could be matched to a problem", html):
        sys.exit(f"the portal gave no result for:\n{source}")
    return seconds


def get_tree_cpu_seconds(process: psutil.Process) -> float:
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(each.cpu_times()[:4])  # includes the children that it has reaped
    return total


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--problems", nargs="+", default=["games101.rps"], metavar="ASSIGNMENT.PROBLEM")
    parser.add_argument("--detect", action="store_true", help="name no problem, so that the portal has to match each")
    args = parser.parse_args()
    slowest = 0.0
    with run_server("portal") as (server, url), ThreadPoolExecutor(args.students) as executor:
        while _is_busy(server):  # wait for the workers to start
            pass
        for problem in args.problems:
            paths = sorted((ROOT / "reference").joinpath(*problem.split(".")).glob("*.py"))
            sources = [ENDLESS_SOURCE, *(paths[n % len(paths)].read_text() for n in range(args.students - 1))]
            clients = [WebClient(url) for _ in sources]
            cpu_before = get_tree_cpu_seconds(server)
            endless, *others = executor.map(
                partial(submit_source, problem="" if args.detect else problem), clients, sources
            )
            cpu_seconds = get_tree_cpu_seconds(server) - cpu_before
            print(
                f"{problem}, {args.students} students: median {statistics.median(others):.1f} s, "
                f"slowest {max(others):.1f} s, the endless loop {endless:.1f} s; "
                f"{cpu_seconds:.1f} s of CPU, or {cpu_seconds / CORE_COUNT:.1f} s for each of {CORE_COUNT} cores"
            )
            slowest = max(slowest, endless, *others)
    return int(slowest > TARGET_SECONDS)


def _is_busy(server: psutil.Process) -> bool:
    cpu_before = get_tree_cpu_seconds(server)
    time.sleep(0.5)
    return get_tree_cpu_seconds(server) > cpu_before


if __name__ == "__main__":
    sys.exit(main())
