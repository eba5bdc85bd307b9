"""Interruptions, crashes and a failing disk lose nothing. benchmarks/stress.py does the same at full size."""

import errno
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from grader.cli import main
from grader.cohort import pool
from tests.cohort.workspace import ADD, COMMAND, DOUBLE, DOUBLE_SMALL, PERFECT, Workspace, wait_until

SLOW = "sum(range(2_000_000))\n"


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    """A cohort, graded once with one job and no interruption."""
    school = Workspace(tmp_path_factory.mktemp("quiet"))
    school.add_students(**{f"s{n}": {"double.py": SLOW + (DOUBLE, DOUBLE_SMALL)[n % 2]} for n in range(10)})
    school.grade("--jobs", 1)
    return school


@pytest.fixture
def start(baseline, tmp_path, temporary_directory):
    started = []

    def start(*paths):
        command = [*COMMAND, *baseline.build_arguments(*paths, "--jobs", 2, "--out", tmp_path)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        # A test run in the background inherits an ignored Ctrl-C.
        restore_sigint = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        started.append(subprocess.Popen(command, **pipes, start_new_session=True, preexec_fn=restore_sigint))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate(timeout=60)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("interruption", ["Ctrl-C", "terminate", "kill the grader", "kill the group"])
def test_interrupted_run_resumes(baseline, start, tmp_path, temporary_directory, interruption):
    run = start()
    wait_until(lambda: any(tmp_path.glob("*.html")))
    descendants = psutil.Process(run.pid).children(recursive=True)
    kill = os.kill if interruption in ("terminate", "kill the grader") else os.killpg
    kill(run.pid, {"Ctrl-C": signal.SIGINT, "terminate": signal.SIGTERM}.get(interruption, signal.SIGKILL))
    _, errors = run.communicate(timeout=60)
    wait_until(lambda: not any(map(is_alive, descendants)))
    assert "Traceback" not in errors
    if interruption == "Ctrl-C":
        assert (run.returncode, "run the same command" in errors) == (130, True)
    wait_until(lambda: not any(temporary_directory.iterdir()))
    assert all(page.read_text().rstrip().endswith("</html>") for page in tmp_path.glob("*.html"))
    assert "of 10 unchanged" in start().communicate()[0]
    assert baseline.read_students(tmp_path) == baseline.read_students()
    assert not [*temporary_directory.iterdir(), *tmp_path.rglob("*.part")]


def test_a_killed_worker_is_replaced(baseline, start, tmp_path, temporary_directory):
    run = start()
    wait_until(lambda: any(tmp_path.glob("*.html")))
    grader = psutil.Process(run.pid)
    descendants = grader.children(recursive=True)
    next(child for child in grader.children() if child.cmdline() == grader.cmdline()).kill()
    assert (run.communicate()[1], run.returncode) == ("", 0)
    assert baseline.read_students(tmp_path) == baseline.read_students()
    wait_until(lambda: not any(map(is_alive, descendants)))
    assert not any(temporary_directory.iterdir())


def test_repeated_worker_death_is_a_grader_failure_and_keeps_earlier_results(workspace, monkeypatch):
    workspace.add_students(ann=PERFECT, bob={"add.py": ADD})
    workspace.grade()
    real = pool.grade_submission_to_json
    monkeypatch.setattr(
        pool, "grade_submission_to_json", lambda w, p: os._exit(1) if "double.py" in w.files else real(w, p)
    )
    assert workspace.grade("--no-cache") == 3
    assert "no fault of this work" in workspace.read_students()["ann"]["refused"]
    assert (workspace.read_assignment("ann")["points"], workspace.read_students()["bob"]["refused"]) == (4, "")
    monkeypatch.undo()
    assert (workspace.grade(), workspace.read_students()["ann"]["refused"]) == (0, "")


def test_concurrent_runs_on_one_output_directory_are_merged(baseline, start, tmp_path):
    folders = sorted(baseline.cohort.iterdir())
    first = start(*folders[:8])
    wait_until(lambda: any(tmp_path.glob("*.html")))
    first.send_signal(signal.SIGSTOP)
    second = start(*folders[8:])
    assert "Another run is writing" in second.stderr.readline()
    first.send_signal(signal.SIGCONT)
    assert (first.wait(), second.wait()) == (0, 0)
    assert baseline.read_students(tmp_path) == baseline.read_students()


@pytest.mark.parametrize("writes", range(8))
def test_a_disk_that_fills_at_any_point(workspace, capsys, monkeypatch, writes):
    workspace.add_students(ann={"double.py": DOUBLE_SMALL})
    workspace.grade()
    workspace.add_students(ann={"double.py": DOUBLE})
    room, real = iter(range(writes)), Path.write_bytes

    def write_bytes(path, content):
        if path.is_relative_to(workspace.out) and next(room, None) is None:
            real(path, content[: len(content) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(path, content)

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", write_bytes)
        assert workspace.grade() == 2
    assert "No space left on device" in capsys.readouterr().err
    assert workspace.read_assignment("ann")["points"] in (1, 2)
    assert (workspace.grade(), workspace.read_assignment("ann")["points"]) == (0, 2)
    assert "topic 2" in (workspace.out / "ann.html").read_text()


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("this user cannot mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_real_disk_that_is_full(workspace, small_disk, capsys):
    workspace.out = small_disk / "out"
    workspace.add_students(ann={"double.py": DOUBLE_SMALL})
    workspace.grade()
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(1 << 20))
    workspace.add_students(ann={"double.py": DOUBLE})
    assert (workspace.grade(), workspace.read_assignment("ann")["points"]) == (2, 1)
    assert "No space left on device" in capsys.readouterr().err
    (small_disk / "filler").unlink()
    assert (workspace.grade(), workspace.read_assignment("ann")["points"]) == (0, 2)


def test_a_full_temporary_disk(workspace, capsys, monkeypatch):
    def mkdtemp(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    workspace.add_students(ann=PERFECT)
    workspace.grade()
    monkeypatch.setattr("tempfile.mkdtemp", mkdtemp)
    assert workspace.grade("--no-cache") == 3
    assert capsys.readouterr().err.startswith("grade: the disk is full")
    assert workspace.read_assignment("ann")["points"] == 4


def test_output_directory_cannot_be_created(workspace, capsys):
    workspace.add_students(ann=PERFECT)
    workspace.out.write_text("a file")
    assert main(workspace.build_arguments()) == 2
    assert f"cannot write to {workspace.out}" in capsys.readouterr().err


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_read_only_output_directory(workspace, capsys):
    workspace.add_students(ann=PERFECT)
    workspace.grade()
    workspace.out.chmod(0o555)
    assert workspace.grade("--no-cache") == 2
    assert f"cannot write to {workspace.out}: Permission denied" in capsys.readouterr().err
    assert workspace.read_assignment("ann")["points"] == 4
