import multiprocessing
import os

import pytest

from grader.runner.cpu_affinity import CoreAllocator

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux can choose a core")


def get_worker_affinities(count):
    context = multiprocessing.get_context("fork")
    cores, answers = CoreAllocator(context, count), context.SimpleQueue()
    for _ in range(count):
        worker = context.Process(target=lambda: (cores.pin_worker(), answers.put(sorted(os.sched_getaffinity(0)))))
        worker.start()
        worker.join()
    return sorted(answers.get() for _ in range(count))


def test_one_worker_for_each_core_is_pinned():
    usable = sorted(os.sched_getaffinity(0))
    assert get_worker_affinities(len(usable)) == [[core] for core in usable]


def test_single_worker_is_not_pinned():
    assert get_worker_affinities(1) == [sorted(os.sched_getaffinity(0))]
