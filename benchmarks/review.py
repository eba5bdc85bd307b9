#!/usr/bin/env python3
"""Times the pages and decisions of `grade review`, over HTTP, while it rewrites the reports in the background.

Target: with 2,000 students, a page or a decision takes under 200 ms. A decision includes loading the next page.
The cohort is a few graded reference solutions, copied to each student; one student in five has a review.
"""

import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from html import unescape
from pathlib import Path

import msgspec
from common import build_grade_command, create_parser, make_cohort, measure_wall_time, run_command
from web_client import WebClient, run_server

TARGET_SECONDS = 0.2
GRADED_COUNT = 10
ROUND_COUNT = 12


def write_results(directory: Path, size: int) -> None:
    make_cohort(directory / "cohort", GRADED_COUNT, ("fizzbuzz", "grid", "rps"))
    for path in sorted((directory / "cohort").glob("*/rps.py"))[::5]:
        path.write_text(f"import no_such_library\n{path.read_text()}")
    run_command(build_grade_command(directory / "cohort", "--out", directory / "out", "--assignment", "games101"))
    path = directory / "out" / "results.json"
    results = msgspec.json.decode(path.read_bytes())
    results["students"] = [
        results["students"][n % GRADED_COUNT] | {"id": f"sample{n:05}", "name": f"Sample {n}"} for n in range(size)
    ]
    path.write_bytes(msgspec.json.encode(results))


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--students", type=int, default=2000)
    args = parser.parse_args()
    timings: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as directory:
        write_results(Path(directory), args.students)
        start_time = time.perf_counter()
        with run_server("review", "--out", Path(directory, "out")) as (_, url):
            client = WebClient(url)
            print(f"{args.students} students: the first page after {time.perf_counter() - start_time:.1f} s")

            def time_request(name: str, path: str, **form: str | list[str]) -> None:
                timings[name].append(measure_wall_time(lambda: client.request(path, **form))[0])

            for _ in range(ROUND_COUNT):
                time_request("search", "/students?query=sample+1")
                time_request("student", "/student?id=sample00001")
                time_request("queue", "/")
                time_request("item", unescape(re.findall(r'href="(/item[^"]*)"', client.html)[0]))
                time_request("decision", client.url, action="pass", version=client.read_fields("version"))
                time_request("undo", "/undo", action_id=client.read_fields("action_id"))
            members = client.read_fields("member")
            form = {"version": client.read_fields("version"), "member": members}
            time_request(f"a group of {len(members) + 1}", client.url, action="fail group", **form)
    for name, seconds in timings.items():
        print(f"{name:>16}: median {1000 * statistics.median(seconds):4.0f} ms, slowest {1000 * max(seconds):4.0f} ms")
    return int(any(statistics.median(seconds) > TARGET_SECONDS for seconds in timings.values()))


if __name__ == "__main__":
    sys.exit(main())
