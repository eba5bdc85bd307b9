"""Shared benchmark helpers: sample cohorts, the command under test, and time and memory measurement."""

import argparse
import compileall
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))  # measure this checkout, not an installed copy

from grader.runner.inside import linux  # noqa: E402

CORE_COUNT = os.process_cpu_count() or 1

for package in ("grader", "specs"):  # exclude bytecode compilation from the timings
    compileall.compile_dir(ROOT / package, quiet=1)


class Cost(NamedTuple):
    wall: float
    cpu: float  # user and system, of every process


def create_parser(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)


def write_submissions(cohort: Path, size: int, name: str, programs: Sequence[Path]) -> None:
    """Write `size` submissions to `cohort`, cycling through `programs`. A suffix gives each a distinct cache key."""
    for n in range(size):
        (student := cohort / f"sample{n:05}").mkdir(parents=True, exist_ok=True)
        (student / name).write_bytes(programs[n % len(programs)].read_bytes() + f"\nSAMPLE = {n}\n".encode())


def make_cohort(cohort: Path, size: int, problems: Iterable[str]) -> None:
    """Write `size` students who submit the right and wrong reference solutions of `problems`."""
    for problem in problems:
        if not (solutions := sorted(ROOT.glob(f"reference/*/{problem}/*.py"))):
            sys.exit(f"there are no reference solutions to {problem}")
        write_submissions(cohort, size, f"{problem}.py", solutions)


def build_grade_command(*arguments: object) -> list[str]:
    return [sys.executable, str(ROOT / "grade.py"), *map(str, arguments)]


def run_command(command: Sequence[str]) -> None:
    _check_exit_status(command, subprocess.run(command, stdout=subprocess.DEVNULL).returncode)


def measure_wall_time[T](action: Callable[[], T]) -> tuple[float, T]:
    start_time = time.perf_counter()
    result = action()
    return time.perf_counter() - start_time, result


def measure_cost[T](action: Callable[[], T]) -> tuple[Cost, T]:
    """Return the cost and result of `action`. The CPU time includes every process that it started."""
    if sys.platform == "linux":
        linux.prctl(linux.SUBREAPER, 1)  # so that a process which outlives its parent is counted too
    cpu = _get_cpu_time()
    wall, result = measure_wall_time(action)
    return Cost(wall, _get_cpu_time() - cpu), result


def measure_command(command: Sequence[str], rounds: int = 1) -> Cost:
    return compute_median_cost(measure_cost(lambda: run_command(command))[0] for _ in range(rounds))


def compute_median_cost(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def measure_peak_megabytes(
    command: Sequence[str], get_size: Callable[[psutil.Process], int], interval: float = 0.01
) -> float:
    """Run `command`, sample `get_size` (in bytes) every `interval` seconds, and return the peak."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, get_size(process))
            time.sleep(interval)
    _check_exit_status(command, process.returncode)
    return peak / 1e6


def _check_exit_status(command: Sequence[str], status: int) -> None:
    if status not in (0, 1):  # 1 reports a failed criterion or a score below --fail-under
        sys.exit(f"{' '.join(command)} ended with status {status}")


def _get_cpu_time() -> float:
    with suppress(ChildProcessError):
        while True:
            os.wait()
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)
