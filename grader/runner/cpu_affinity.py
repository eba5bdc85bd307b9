"""Pins a worker and its runs to one core. They alternate, and a wake-up on another core costs more than a turn."""

import os
from multiprocessing.context import BaseContext

from grader.runner.zygote import list_zygote_pids


def pin_to_core(worker_index: int, worker_count: int | None = None) -> None:
    """Consecutive `worker_index` values get different cores. With fewer workers than cores, none is pinned."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if cores and (worker_count is None or worker_count >= len(cores)):
        for pid in (0, *list_zygote_pids()):
            os.sched_setaffinity(pid, {cores[worker_index % len(cores)]})


class CoreAllocator:
    """Assigns cores to the workers of an executor, whose initializer calls `pin_worker`."""

    def __init__(self, context: BaseContext, worker_count: int | None = None) -> None:
        self._next_index, self._worker_count = context.Value("q", os.getpid()), worker_count

    def pin_worker(self) -> None:
        with self._next_index.get_lock():
            self._next_index.value += 1
            pin_to_core(self._next_index.value, self._worker_count)
