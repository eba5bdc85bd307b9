"""Grades uploads in persistent worker processes, with a bounded queue and a timeout."""

import multiprocessing
import queue
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from grader.cohort import grade_path
from grader.cohort.temporary_directory import use_temporary_directory
from grader.intake.programs import get_archive_stem
from grader.intake.submission import stage_files
from grader.report.self_check import SelfCheck, build_self_check
from grader.runner import require_protections
from grader.runner.cpu_affinity import pin_to_core
from grader.spec.model import Assignment
from grader.web.errors import Refusal


class Upload(NamedTuple):
    files: dict[str, bytes]  # by validated relative path
    assignment_id: str | None = None
    problem_id: str | None = None


class _Worker:
    """A process that exits when its pipe closes. Its temporary files are deleted even if it is killed."""

    def __init__(self, assignments: Sequence[Assignment], seed: int, index: int, worker_count: int) -> None:
        self._arguments = assignments, seed, index, worker_count
        self._start()

    def grade_upload(self, upload: Upload, timeout_seconds: float) -> SelfCheck:
        if not self._process.is_alive():
            self._restart()
        try:
            self._connection.send(upload)
            if self._connection.poll(timeout_seconds):
                check: SelfCheck = self._connection.recv()
                return check
            refusal = Refusal(
                422, f"The check was stopped after {timeout_seconds:g} seconds. Try one problem at a time."
            )
        except EOFError, OSError:
            refusal = Refusal(500, "The grader failed, through no fault of yours. Try again, or tell your tutor.")
        self._restart()
        raise refusal

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._connection.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a threaded server is unsafe
        self._connection, child_connection = context.Pipe()
        self._process = context.Process(target=_serve_uploads, args=(child_connection, *self._arguments), daemon=True)
        self._process.start()
        child_connection.close()

    def _restart(self) -> None:
        self.stop()
        self._start()


class WorkerPool:
    """At most `max_pending` uploads are queued or running. Each may wait, and then run, for `timeout_seconds`."""

    def __init__(
        self,
        assignments: Sequence[Assignment],
        *,
        worker_count: int,
        seed: int = 0,
        max_pending: int = 64,
        timeout_seconds: float = 60,
    ) -> None:
        self.assignments, self.max_pending, self.timeout_seconds = assignments, max_pending, timeout_seconds
        self._pending_slots = threading.BoundedSemaphore(max_pending)
        self._workers = [_Worker(assignments, seed, index, worker_count) for index in range(worker_count)]
        self._idle_workers: queue.Queue[_Worker] = queue.Queue()
        for worker in self._workers:
            self._idle_workers.put(worker)

    def grade_upload(self, upload: Upload) -> SelfCheck:
        """Block until `upload` is graded. Raise Refusal if the queue is full, or on a timeout or failure."""
        busy = Refusal(503, "The portal is busy with other people's checks. Try again in a minute.")
        if not self._pending_slots.acquire(blocking=False):
            raise busy
        try:
            worker = self._idle_workers.get(timeout=self.timeout_seconds)
            try:
                return worker.grade_upload(upload, self.timeout_seconds)
            finally:
                self._idle_workers.put(worker)
        except queue.Empty:
            raise busy from None
        finally:
            self._pending_slots.release()

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _serve_uploads(
    connection: Connection, assignments: Sequence[Assignment], seed: int, index: int, worker_count: int
) -> None:
    """Any exception ends the worker with a traceback on the tutor's terminal, and the pool starts another."""
    signal.signal(signal.SIGINT, lambda *_: None)  # the server handles Ctrl-C; students' runs would inherit SIG_IGN
    pin_to_core(index, worker_count)
    with use_temporary_directory(), suppress(EOFError, ConnectionError):
        require_protections()  # also starts the sandbox before the first upload
        while True:
            connection.send(_grade_upload(connection.recv(), assignments, seed))


def _grade_upload(upload: Upload, assignments: Sequence[Assignment], seed: int) -> SelfCheck:
    first_name, *other_names = upload.files
    is_single_file = not other_names and not get_archive_stem(first_name)
    with stage_files(upload.files) as directory:
        path = directory / first_name if is_single_file else directory
        student = grade_path(path, assignments, assignment=upload.assignment_id, problem=upload.problem_id, seed=seed)
    return build_self_check(student, assignments, is_single_file)
