import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from grader.errors import GraderError
from grader.runner import session, zygote
from grader.transcript import Launch

ROOT = Path(__file__).parents[2]
# Leaves an orphaned grandchild asleep. Prints the ids of the parent, the run and the orphan, and its directory.
PROCESS_TREE_SOURCE = """
import os, signal
source, sink = os.pipe()
if not os.fork():
    if not os.fork():
        os.write(sink, b"%d" % os.getpid())
        signal.alarm(60)
        signal.pause()
    os._exit(0)
print(os.getppid(), os.getpid(), int(os.read(source, 20)), *os.getcwd().split("/"))
input()
"""


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def parse_resource_paths(text):
    words = text.split()
    return [Path("/proc", pid) for pid in words[:3]] + [Path("/", *words[3:])]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("while True: pass", "time"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "time"),
        ("import time\nwhile True: time.sleep(1)", "time"),
        ("import os\nif os.fork(): os.wait()\nwhile True: pass", "time"),
        ("while True: print('spam' * 20)", "output"),
        ("import os\nfor _ in range(999): os.write(3, b'x' * 65536)", "output"),
        ("buffers = [bytearray(1 << 20) for _ in range(200)]", "memory"),
        (
            "import mmap\nm = mmap.mmap(-1, 100 << 20)\nfor n in range(0, len(m), 4096): m[n] = 1\nwhile True: pass",
            "memory",
        ),
        ("try: open('big', 'wb').write(bytes(3 << 20))\nexcept: pass", "disk"),
        ("for n in range(8): open(str(n), 'wb').write(bytes(1 << 19))", "disk"),
        ("for n in range(2000): open(str(n), 'w')", "disk"),
        (
            "import os\nfor _ in range(8): os.write(os.open('f', 65), bytes(9**6)); os.remove('f')\nwhile True: pass",
            "disk",
        ),
        (
            "import os, signal\nfor _ in range(30): os.fork() or (signal.alarm(20), signal.pause())\nos.wait()",
            "processes",
        ),
        ("import threading\nfor _ in range(99): threading.Thread(target=threading.Event().wait).start()", "processes"),
    ],
)
@pytest.mark.slow
def test_run_is_stopped_at_a_limit_and_the_next_is_unaffected(make_host, source, cause):
    cpu = 0.1 if cause == "time" else 3
    host = make_host(
        {"heavy.py": source, "fine.py": "print(1)"},
        cpu_seconds=cpu,
        memory_mb=64 if cause == "memory" else 1024,
        disk_mb=1,
        output_kb=16,
    )
    run = host.start(Launch("heavy.py"))
    assert (run.ending.kind, run.ending.cause) == ("stopped", cause)
    assert "so it was stopped" in run.ending.message and len(run.text) <= 16 << 10
    assert host.start(Launch("fine.py")).text == "1\n"


def test_a_deadlock_is_stopped(run_program, monkeypatch):
    monkeypatch.setattr(session, "IDLE_TIMEOUT_SECONDS", 0.1)
    ending = run_program("import threading\nthreading.Event().wait()").ending
    assert (ending.kind, ending.cause) == ("stopped", "stuck")


@pytest.mark.parametrize(
    "source", ["import os\nos.closerange(0, 9)", "import sys\nsys.stdout.close()", "import os\nos._exit(0)"]
)
def test_closing_descriptors_ends_normally(run_program, source):
    assert run_program(source).ending.kind == "exited"


def test_closing_a_host_leaves_nothing(make_host):
    host = make_host(PROCESS_TREE_SOURCE)
    _, *left = parse_resource_paths(host.start(Launch("main.py")).text)
    assert all(path.exists() for path in left)
    host.close()
    assert not any(path.exists() for path in left)


@pytest.mark.slow
def test_deep_directory_tree_is_removed(make_host):
    host = make_host(
        "import os\nprint(*os.getcwd().split('/'))\nfor _ in range(1200): os.mkdir('deep'); os.chdir('deep')"
    )
    directory = Path("/", *host.start(Launch("main.py")).text.split())
    assert directory.exists()
    host.close()
    assert not directory.exists()


def test_killed_parent_is_a_grader_error_and_leaves_nothing(make_host):
    run = make_host(PROCESS_TREE_SOURCE).start(Launch("main.py"))
    left = parse_resource_paths(run.text)
    os.kill(int(left[0].name), signal.SIGKILL)
    assert wait_until(lambda: not any(path.exists() for path in left))
    with pytest.raises(GraderError, match="killed"):
        run.send("")


def test_zygote_exits_when_its_last_parent_and_the_grader_exit_together(make_host, monkeypatch):
    monkeypatch.setattr(zygote, "_zygotes", {})
    host = make_host("import os\nprint(os.getppid())")
    parent = Path("/proc", host.start(Launch("main.py")).text.strip(), "stat")
    (own,) = zygote._zygotes.values()
    own.process.send_signal(signal.SIGSTOP)
    try:
        host.close()
        own.control.close()
        assert wait_until(lambda: ") Z " in parent.read_text())
    finally:
        own.process.send_signal(signal.SIGCONT)
    assert own.process.wait(20) == 0


def test_unwritable_scratch_directory_is_a_grader_error(run_program, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(GraderError, match="absent"):
        run_program("print(1)")


@pytest.mark.slow
def test_killing_the_grader_leaves_nothing(tmp_path):
    (tmp_path / "student").mkdir()
    (tmp_path / "temp").mkdir()
    (tmp_path / "student/main.py").write_text(PROCESS_TREE_SOURCE)
    script = """
import sys
from grader.runner import Host
from grader.transcript import Launch
host = Host(sys.argv[1])
print(host.start(Launch("main.py")).text, flush=True)
input()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path / "student"],
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(tmp_path / "temp")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as grader:
        left = parse_resource_paths(grader.stdout.readline())
        assert len(left) == 4 and all(path.exists() for path in left)
        os.killpg(grader.pid, signal.SIGKILL)
    assert wait_until(lambda: not any(path.exists() for path in [*left, *(tmp_path / "temp").iterdir()]))


def test_cpu_limit_fraction_applies_to_an_open_run(make_host):
    host = make_host("input()\nfor _ in iter(int, 1): pass", cpu_seconds=600)
    run = host.start(Launch("main.py"))
    host.cpu_limit_fraction = 0.0002
    run.send("go")
    assert run.ending.cause == "time"


def test_a_forked_worker_takes_over_the_zygote(make_host, monkeypatch):
    monkeypatch.setattr(zygote, "_zygotes", {})
    zygote.start_default_zygote()
    [zygote_pid] = zygote.list_zygote_pids()
    host, context = make_host("print(42)"), multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    worker = context.Process(
        target=lambda: results.put((host.start(Launch("main.py")).text, zygote.list_zygote_pids()))
    )
    with zygote.hand_over_zygotes():
        worker.start()
    worker.join()
    assert results.get() == ("42\n", [zygote_pid])
    assert zygote.list_zygote_pids() == []
    assert wait_until(lambda: ") Z " in Path(f"/proc/{zygote_pid}/stat").read_text())
