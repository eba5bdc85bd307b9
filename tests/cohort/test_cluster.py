"""`--cluster` against a real scheduler and two workers, all on loopback."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from grader.cohort import cluster
from tests.cohort.workspace import COMMAND, DOUBLE, DOUBLE_SMALL, ROOT, SHOUT, wait_until

distributed = pytest.importorskip("distributed")


@pytest.fixture
def dask(tmp_path, temporary_directory):
    """The scheduler's address, and the workers' processes."""
    started = []

    def start_process(*arguments):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"PYTHONPATH": str(ROOT), "DASK_TEMPORARY_DIRECTORY": str(tmp_path / "dask")}
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        started.append(subprocess.Popen(command, env=environment, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start_process("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        scheduler_file = tmp_path / "scheduler.json"
        wait_until(lambda: scheduler_file.exists() and scheduler_file.read_text().rstrip().endswith("}"))
        address = json.loads(scheduler_file.read_text())["address"]
        for _ in range(2):
            start_process("worker", address, "--nthreads", "1", "--no-nanny")
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_results_equal_the_local_ones_though_a_worker_is_killed(
    workspace, dask, temporary_directory, monkeypatch, capsys
):
    address, workers = dask
    programs = ["import random\nprint(random.random(), sum(range(2_000_000)))\n" + p for p in (DOUBLE, DOUBLE_SMALL)]
    workspace.add_students(**{f"s{n}": {"double.py": programs[n % 2], "shout.py": SHOUT} for n in range(16)})
    workspace.grade("--seed", 5)
    remote = workspace.root / "remote"
    with subprocess.Popen(
        [*COMMAND, *workspace.build_arguments("--seed", 5, "--cluster", address, "--out", remote)]
    ) as run:
        wait_until(lambda: any(remote.glob("*.html")) or run.poll() is not None)
        shutil.move(workspace.specs, workspace.root / "moved")  # the workers must not need a shared disk
        workers[0].kill()
        assert not (remote / "results.json").exists()
    assert run.returncode == 0
    wait_until(lambda: len(list(temporary_directory.glob("playgrade-cohort-*"))) <= 1)
    assert json.loads((remote / "results.json").read_text()) == json.loads((workspace.out / "results.json").read_text())

    workspace.specs = workspace.root / "moved"
    monkeypatch.setattr(cluster, "compute_code_version", lambda: "another")
    assert workspace.grade("--cluster", address) == 2
    assert "another version of playgrade" in capsys.readouterr().err
    workers[1].kill()
    wait_until(lambda: not any(temporary_directory.glob("playgrade-*")))
