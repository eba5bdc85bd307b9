"""Grades submissions in forked worker processes.

The standard library's pools fail every job when one worker is killed, and leave workers blocked when the main
process is killed. Here each worker has its own pipe, so either end detects the other's exit.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterable
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import cast

import msgspec

from grader.cohort.cache import compute_machine_version
from grader.cohort.grade_submission import grade_submission_to_json
from grader.cohort.plan import Plan
from grader.cohort.submission_result import Job, SubmissionResult, build_failure_result
from grader.cohort.temporary_directory import use_temporary_directory
from grader.intake import SubmissionFiles
from grader.runner import require_protections
from grader.runner.cpu_affinity import pin_to_core
from grader.runner.zygote import hand_over_zygotes

MAX_ATTEMPTS = 3  # for a job whose worker dies


class Pool:
    def __init__(self, plan: Plan, size: int, private_paths: Iterable[Path] = ()) -> None:
        self.plan = plan
        self.size = size
        self.protections = require_protections(*private_paths) if plan.sandbox else ()
        self.machine = compute_machine_version(plan.get_packages(), self.protections)
        self.workers: dict[Connection, BaseProcess] = {}
        self.busy: dict[Connection, tuple[Job, int]] = {}
        self.core_indexes: dict[Connection, int] = {}  # a worker that replaces another takes its core

    def run(self, jobs: Iterable[Job]) -> Generator[tuple[str, SubmissionResult]]:
        """Yield each student id and result on completion. `jobs` is consumed lazily, to bound memory."""
        with use_temporary_directory():
            try:
                for job in jobs:
                    if len(self.busy) < self.size:
                        self._submit_job(self._start_worker(), job)
                    else:
                        worker, completed = self._wait_for_result()
                        self._submit_job(worker, job)  # before the caller spends time on the result
                        yield completed
                while self.busy:
                    yield self._wait_for_result()[1]
            finally:
                self._stop_workers()

    def _start_worker(self) -> Connection:
        parent_connection, child_connection = multiprocessing.Pipe()
        inherited = [parent_connection, *self.workers]
        used_indexes = {self.core_indexes[worker] for worker in self.workers}
        self.core_indexes[parent_connection] = core_index = next(
            core_index for core_index in count(os.getpid()) if core_index not in used_indexes
        )
        gc.freeze()  # garbage collection in a worker would copy the pages that it shares with this process
        process = multiprocessing.get_context("fork").Process(
            target=_serve_jobs,
            args=(child_connection, inherited, self.plan, core_index, self.size),
        )
        with hand_over_zygotes():
            process.start()
        child_connection.close()
        self.workers[parent_connection] = process
        return parent_connection

    def _submit_job(self, worker: Connection, job: Job, attempt: int = 1) -> None:
        self.busy[worker] = job, attempt
        with suppress(OSError):  # `_wait_for_result` detects a dead worker
            worker.send_bytes(msgspec.msgpack.encode(job.submission_files))

    def _wait_for_result(self) -> tuple[Connection, tuple[str, SubmissionResult]]:
        while True:
            worker = cast(Connection, wait(list(self.busy))[0])
            job, attempt = self.busy.pop(worker)
            try:
                return worker, (job.student_id, msgspec.json.decode(worker.recv_bytes(), type=SubmissionResult))
            except EOFError, OSError:
                worker.close()
                self.workers.pop(worker).join()
            if attempt == MAX_ATTEMPTS:
                return self._start_worker(), (
                    job.student_id,
                    build_failure_result(f"its worker was killed {MAX_ATTEMPTS} times"),
                )
            self._submit_job(self._start_worker(), job, attempt + 1)

    def _stop_workers(self) -> None:
        for worker, process in self.workers.items():
            if worker in self.busy:
                process.terminate()
            else:
                with suppress(OSError):
                    worker.send_bytes(b"")
        for worker, process in self.workers.items():
            process.join(5)
            process.kill()
            process.join()
            worker.close()


def _serve_jobs(main: Connection, inherited: list[Connection], plan: Plan, core_index: int, size: int) -> None:
    pin_to_core(core_index, size)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the main process; SIG_IGN would pass to students
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # unwinding closes the open runs
    for connection in inherited:
        connection.close()
    with suppress(EOFError, OSError):  # the main process was killed
        while message := main.recv_bytes():
            main.send_bytes(grade_submission_to_json(msgspec.msgpack.decode(message, type=SubmissionFiles), plan))
