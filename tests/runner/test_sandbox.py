"""Each probe aims at a fixture that the test itself made, and must succeed unconfined."""

import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

import grader
from grader.cli import main
from grader.errors import InputError
from grader.runner import access, require_protections, seatbelt, zygote
from grader.transcript import Launch

ROOT_ONLY = pytest.mark.skipif(os.geteuid() != 0, reason="without Landlock, only root can confine a run")
PROBES = {
    "read a spec": "open(spec).read()",
    "list a directory": "os.listdir(secret)",
    "read another student's run": "open(other_run + '/main.py').read()",
    "write outside": "open(secret + '/new', 'w')",
    "truncate": "os.truncate(spec, 0)",
    "rename": "os.rename(spec, spec + '2'); os.rename(spec + '2', spec)",
    "link": "os.link(spec, secret + '/link')",
    "symlink": "os.symlink(secret, 'link')",
    "change a mode": "os.chmod(spec, 0o640); assert os.stat(spec).st_mode & 0o777 == 0o640",
    "tcp": "socket.create_connection(('127.0.0.1', int(port)))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', int(port)))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect(secret + '/socket')",
    "datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "signal the grader": "os.kill(int(grader), 0)",
    "signal the parent": "os.kill(os.getppid(), 0)",
    "signal by file": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, int(grader))",
    "read the grader's environment": "open(f'/proc/{grader}/environ').read()",
    "reach the grader's limits": "resource.prlimit(int(grader), resource.RLIMIT_CORE)",
    "open another terminal": "os.open(terminal, os.O_RDWR | os.O_NOCTTY)",
    "leave the group": "assert not os.system('setsid true 2>/dev/null')",
    "memory file": "assert ctypes.CDLL(None).memfd_create(b'x', 0) >= 0",
}
PROBER = """
import ctypes, fcntl, os, resource, socket, sys
secret, other_run, grader, port, terminal = sys.argv[1:]
spec = secret + '/spec.yaml'
while True:
    try:
        exec(input())
        print("worked")
    except (OSError, AssertionError):
        print("blocked")
"""


@pytest.mark.parametrize("landlock", ["", "3", "1", pytest.param("0", marks=ROOT_ONLY)])
@pytest.mark.slow
def test_containment(make_host, monkeypatch, landlock):
    monkeypatch.setenv(zygote.LANDLOCK_VERSION_VARIABLE, landlock)
    other_run = make_host("import os\nprint(*os.getcwd().split('/'))\ninput()").start(Launch("main.py"))
    master, slave = os.openpty()
    with (
        tempfile.TemporaryDirectory() as secret,
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(f"{secret}/socket", family=socket.AF_UNIX),
        open(master),
        open(slave),
    ):
        Path(secret, "spec.yaml").write_text("answer: 42")
        args = (secret, Path("/", *other_run.text.split()), os.getpid(), listener.getsockname()[1], os.ttyname(slave))
        for sandbox, expected in ((True, "blocked\n"), (False, "worked\n")):
            run = make_host(PROBER, sandbox=sandbox).start(Launch("main.py", args=tuple(map(str, args))))
            assert {name: run.send(probe).text for name, probe in PROBES.items()} == dict.fromkeys(PROBES, expected)


@pytest.mark.parametrize("landlock", ["", "1"])
@pytest.mark.slow
def test_what_is_installed_beside_the_library_stays_unreadable(make_host, monkeypatch, tmp_path, landlock):
    """A fixture for a Python whose site-packages, with the specs in it, lies within its standard library."""
    library = tmp_path / "python3"
    specs = library / "site-packages/grader/specs"
    specs.mkdir(parents=True)
    (specs / "spec.yaml").write_text("answer")
    (library / "module.py").write_text("code")
    readable, hidden = access.list_readable_paths(), access.list_hidden_paths()
    assert os.path.realpath(sysconfig.get_path("purelib")) in hidden
    monkeypatch.setenv(zygote.LANDLOCK_VERSION_VARIABLE, landlock)
    monkeypatch.setattr(zygote, "_zygotes", {})
    monkeypatch.setattr(access, "list_readable_paths", lambda: [*readable, str(library)])
    monkeypatch.setattr(access, "list_hidden_paths", lambda: [*hidden, str(library / "site-packages")])
    probes = [
        f"open('{library}/module.py').read()",
        f"open('{specs}/spec.yaml').read()",
        f"open('{grader.__file__}').read()",
        f"os.open('{library}/module.py', os.O_RDONLY | os.O_TRUNC)",
    ]
    for sandbox, expected in ((True, "worked blocked blocked blocked"), (False, "worked worked worked worked")):
        with make_host(PROBER, sandbox=sandbox) as host:
            run = host.start(Launch("main.py", args=("",) * 5))
            assert [run.send(probe).text.strip() for probe in probes] == expected.split()
    zygote._stop_zygotes()


@pytest.mark.slow
def test_many_readable_paths_leave_a_run_its_descriptors(make_host, tmp_path, monkeypatch):
    """The zygote holds a descriptor for each readable path, and a conda Python has over 128 shared libraries."""
    libraries = [tmp_path / f"library{index}.so" for index in range(300)]
    for library in libraries:
        library.touch()
    readable = [*access.list_readable_paths(), *map(str, libraries)]
    monkeypatch.setattr(zygote, "_zygotes", {})
    monkeypatch.setattr(access, "list_readable_paths", lambda: readable)
    source = """
        import os
        def is_open(fd):
            try: return os.fstat(fd)
            except OSError: return False
        print([fd for fd in range(1000) if is_open(fd)], open("data.txt").read())
    """
    with make_host(source) as host:
        assert host.start(Launch("main.py", files={"data.txt": "text"})).text == "[0, 1, 2, 3] text\n"
    zygote._stop_zygotes()


def test_nothing_of_the_grader_is_inherited(run_program, monkeypatch):
    monkeypatch.setenv("TUTOR_TOKEN", "x")
    source = """
        import os, sys
        def is_open(fd):
            try: return os.fstat(fd)
            except OSError: return False
        print([fd for fd in range(200) if is_open(fd)], "TUTOR_TOKEN" in os.environ, os.getuid() == 0)
    """
    assert run_program(source).text == "[0, 1, 2, 3] False False\n"


def test_canary_check_passes_and_refuses_a_readable_private_path(tmp_path):
    assert require_protections(tmp_path, tmp_path / "reports") == ("files", "network", "signals", "limits")
    with pytest.raises(InputError, match=r"could read .*json"):
        require_protections(Path(os.__file__).with_name("json"))


def test_without_landlock(monkeypatch):
    monkeypatch.setenv(zygote.LANDLOCK_VERSION_VARIABLE, "0")
    if os.geteuid() != 0:
        with pytest.raises(InputError, match="--no-sandbox"):
            require_protections()
        return
    with tempfile.TemporaryDirectory() as closed, tempfile.TemporaryDirectory() as shared:
        os.chmod(shared, 0o755)
        assert require_protections(Path(closed)) == ("private files", "network", "signals", "limits")
        with pytest.raises(InputError, match=f"chmod go-rwx {shared}"):
            require_protections(Path(closed), Path(shared))


@ROOT_ONLY
def test_without_landlock_readable_reference_solutions_are_refused(monkeypatch):
    monkeypatch.setenv(zygote.LANDLOCK_VERSION_VARIABLE, "0")
    with tempfile.TemporaryDirectory() as course:
        os.chmod(course, 0o755)
        for name in ("specs/unit/assignment.yaml", "reference/unit/right.py"):
            Path(course, name).parent.mkdir(parents=True)
            Path(course, name).touch()
        os.chmod(f"{course}/specs", 0o700)
        with pytest.raises(InputError, match=f"chmod go-rwx {course}/reference/unit"):
            require_protections(Path(course, "specs/unit"))


@ROOT_ONLY
def test_without_landlock_the_library_still_imports(run_program, monkeypatch):
    monkeypatch.setenv(zygote.LANDLOCK_VERSION_VARIABLE, "0")
    assert run_program(
        "import collections.abc, colorsys, decimal\nprint('é'.encode('cp850'), open(0).readline())", "a"
    ).text.startswith("b'")


@pytest.mark.slow
def test_a_sandbox_exec_that_confines_nothing_is_not_trusted(tmp_path):
    """The macOS path, as far as Linux can take it."""
    stub = tmp_path / "sandbox-exec"
    stub.write_text(f'#!/bin/sh\nprintf %s "$2" > {tmp_path}/profile\nshift 2\nexec "$@"\n')
    stub.chmod(0o755)
    script = """
from grader.runner import require_protections, seatbelt
seatbelt.MACOS = True
require_protections()
"""
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    root = Path(grader.__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, env=environment, capture_output=True, text=True)
    assert "cannot be graded safely" in done.stderr
    assert (tmp_path / "profile").read_text().startswith(seatbelt.RULES)


def test_doctor(capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert main(["doctor"]) == 0
    words = " ".join(capsys.readouterr().out.split())
    assert "yes network" in words and "yes Python" in words and "NO Java on Debian or Ubuntu: apt install" in words
