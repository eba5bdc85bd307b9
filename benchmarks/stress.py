#!/usr/bin/env python3
"""Grades a cohort with 10% faulty programs, on saturated cores, through each kind of interruption.

Every other student's result must equal that of an unloaded run with one job, no process or temporary
directory may remain, and pages must stay small. The portal and the review app then serve concurrent clients on the same
saturated cores, and are killed.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from common import CORE_COUNT, ROOT, build_grade_command, create_parser, make_cohort
from stress_web import MAX_PAGE_BYTES, find_remaining_processes, stress_portal, stress_review

# Each terminates or is stopped by a resource limit, and writes only in its own directory.
FAULTY_PROGRAMS = (
    "while True: pass",
    "while True:\n    try: input()\n    except BaseException: pass",
    "for _ in range(10**6): print('flood ' * 20)",
    "buffers = [bytearray(10**7) for _ in range(60)]",
    "import os\nfor _ in range(40):\n    if not os.fork(): sum(range(10**7)); os._exit(0)",
    "for n in range(3000): open(f'file{n}', 'w').write('x' * 5000)",
    "import threading\nfor _ in range(100): threading.Thread(target=lambda: sum(range(10**6))).start()",
    "import os\nos.close(1)\ninput('Closed?')",
    "import os\nos.write(1, bytes(range(256)) * 20)\ninput()",
    "print('\\x1b[2J\\x1b]0;title\\x07\\x1b[999;999H\\x1b[31m<b>' * 200)\ninput()",
)


def kill_worker(run: psutil.Popen) -> None:
    next(child for child in run.children() if child.cmdline() == run.cmdline()).kill()


INTERRUPTIONS: dict[str, Callable[[psutil.Popen], object]] = {
    "Ctrl-C": lambda run: os.killpg(run.pid, signal.SIGINT),
    "kill -9 of the grader": lambda run: run.kill(),
    "kill -9 of a worker": kill_worker,
}


@contextmanager
def saturate_cores() -> Iterator[None]:
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(10**5))"
    load_processes = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(CORE_COUNT)]
    try:
        yield
    finally:
        for load_process in load_processes:
            load_process.kill()
            load_process.wait()


class StressTest:
    def __init__(self, root: Path, size: int, problems: list[str]) -> None:
        self.root, self.size = root, size
        make_cohort(root / "cohort", size, problems)
        self.faulty_students = sorted((root / "cohort").iterdir())[5::10]
        for n, student in enumerate(self.faulty_students):
            for program in student.iterdir():
                program.write_text(FAULTY_PROGRAMS[n % len(FAULTY_PROGRAMS)] + "\n")
        (root / "tmp").mkdir()
        for directory in (root, root / "tmp"):
            directory.chmod(0o711)
        self.observed_processes: set[psutil.Process] = set()

    def start_run(self, output_name: str, *options: object) -> psutil.Popen:
        command = build_grade_command(self.root / "cohort", "--out", self.root / output_name, *options)
        environment = os.environ | {"TMPDIR": str(self.root / "tmp")}
        return psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, start_new_session=True)

    def monitor_run(self, run: psutil.Popen, should_stop: Callable[[], bool] = lambda: False) -> None:
        while run.poll() is None and not should_stop():
            with suppress(psutil.Error):
                self.observed_processes = {process for process in self.observed_processes if process.is_running()} | {
                    *run.children(recursive=True)
                }
            time.sleep(0.1)

    def list_pages(self, output_name: str) -> list[Path]:
        return list((self.root / output_name).glob("sample*.html"))

    def read_control_results(self, output_name: str) -> dict[str, object]:
        students = json.loads((self.root / output_name / "results.json").read_bytes())["students"]
        faulty_students = {directory.name for directory in self.faulty_students}
        return {student["id"]: student for student in students if student["id"] not in faulty_students}

    def run_interrupted(self, output_name: str) -> int:
        """Interrupt successive runs, each resuming the last, then finish with two concurrent runs."""
        for number, (name, send_interruption) in enumerate(INTERRUPTIONS.items(), 1):
            run, goal = self.start_run(output_name), number * self.size // 5
            self.monitor_run(run, lambda goal=goal: len(self.list_pages(output_name)) >= goal)
            send_interruption(run)
            if send_interruption is not kill_worker:
                self.monitor_run(run)
            print(f"  {name} at {len(self.list_pages(output_name))} students")
        second = self.start_run(output_name)
        self.monitor_run(run)
        self.monitor_run(second)
        return int(run.wait() or second.wait())

    def find_failures(self, output_name: str) -> list[str]:
        quiet, actual = self.read_control_results("quiet"), self.read_control_results(output_name)
        return [
            *(f"{student} differs from the quiet run" for student in quiet if actual.get(student) != quiet[student]),
            *find_remaining_processes(list(self.observed_processes)),
            *(f"{path.name} remains" for path in (self.root / "tmp").iterdir()),
            *(
                f"{page.name} is too large"
                for page in self.list_pages(output_name)
                if page.stat().st_size > MAX_PAGE_BYTES
            ),
        ]


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument(
        "--problems", nargs="+", default=("fizzbuzz", "rps"), metavar="ID", help="the problems submitted"
    )
    args = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or a run started in the background would ignore it
    with tempfile.TemporaryDirectory() as temporary_directory:
        stress_test = StressTest(Path(temporary_directory), args.students, args.problems)
        start = time.perf_counter()
        stress_test.monitor_run(quiet := stress_test.start_run("quiet", "--jobs", 1))
        print(f"Quiet, with one job: {time.perf_counter() - start:.0f} s")
        start = time.perf_counter()
        with saturate_cores():
            status = stress_test.run_interrupted("busy") or quiet.wait()
        largest = max(page.stat().st_size for page in stress_test.list_pages("busy"))
        print(f"Busy and interrupted: {time.perf_counter() - start:.0f} s; the largest page is {largest // 1000} kB")
        failures = stress_test.find_failures("busy") + [f"a run ended with status {status}"] * bool(status)
        start = time.perf_counter()
        solutions = [path.read_text() for path in sorted(ROOT.glob("reference/games101/rps/*.py"))]
        with saturate_cores():
            failures += stress_portal("games101.rps", solutions, FAULTY_PROGRAMS)
            failures += stress_review(stress_test.root / "cohort", stress_test.root / "busy")
        print(f"The portal and the review app: {time.perf_counter() - start:.0f} s")
    print("\n".join(failures) or "Nothing was lost, changed or left behind.")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
