"""Detects which protections are active on this machine, by running a program that tests each."""

import os
import shlex
import tempfile
from functools import cache
from pathlib import Path

from grader.errors import GraderError, InputError
from grader.runner.host import Host
from grader.runner.zygote import get_max_landlock_version
from grader.transcript import Launch

PROTECTION_DESCRIPTIONS = {
    "files": "a run reads only its own copy and the system's libraries, and writes only to that copy",
    "private files": "a run is another user, shut out of folders that are closed to others",
    "network": "a run cannot use a socket",
    "signals": "a run cannot signal the grader",
    "limits": "time, memory, output, disk and processes are capped",
}
CANARY_SOURCE = """
import _socket, os, resource, sys
grader, shared, private, *samples = sys.argv[1:]

def is_denied(operation, *args):
    try:
        operation(*args)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return False

def is_closed(directory):
    return is_denied(os.open, directory + "/canary.py", os.O_RDONLY) and is_denied(os.mkdir, directory + "/new")

active = {
    "files": is_closed(shared),
    "private files": is_closed(private),
    "network": is_denied(lambda: _socket.socket().bind(("127.0.0.1", 0))),
    "signals": is_denied(os.kill, int(grader), 0),
    "limits": resource.getrlimit(resource.RLIMIT_CPU)[0] > 0,
}
active.update((str(index), is_denied(os.open, path, os.O_RDONLY)) for index, path in enumerate(samples))
print(*[name for name in active if active[name]], sep="\\n")
"""


def require_protections(*private: Path) -> tuple[str, ...]:
    """Return the active protections. Raise InputError if they are too few, or if a run can read a `private` path."""
    # An assignment's reference solutions are as private as its spec.
    assignments = [path.resolve() for path in private if (path / "assignment.yaml").exists()]
    references = filter(Path.exists, (path.parent.parent / "reference" / path.name for path in assignments))
    active, exposed = _run_canary((*private, *references), get_max_landlock_version())
    unsafe = "other people's programs cannot be graded safely here"
    override_hint = "To run them unconfined, give --no-sandbox."
    if "network" not in active or not {"files", "private files"} & set(active):
        unprotected = "your files" if "network" in active else "the network"
        raise InputError(
            f"{unsafe}: they could reach {unprotected}. On Linux the sandbox needs libseccomp, and either Landlock "
            f"(kernel 5.13 or later) or root; `grade doctor` shows what is missing. {override_hint}"
        )
    if exposed:
        paths = shlex.join(map(str, exposed))
        remedy = (
            "Move it out of the system's folders" if "files" in active else f"Close it to others: chmod go-rwx {paths}"
        )
        raise InputError(f"{unsafe}: they could read {paths}. {remedy}\n{override_hint}")
    return active


def detect_protections() -> tuple[str, ...]:
    """Return the active protections, however few."""
    return _run_canary((), get_max_landlock_version())[0]


@cache
def _run_canary(private: tuple[Path, ...], landlock: int) -> tuple[tuple[str, ...], tuple[Path, ...]]:
    with tempfile.TemporaryDirectory(prefix="playgrade-") as directory:
        shared, closed = Path(directory, "shared"), Path(directory, "closed")
        for path, mode in ((shared, 0o777), (closed, 0o700)):
            path.mkdir()
            (path / "canary.py").write_text(CANARY_SOURCE)
            (path / "canary.py").chmod(0o644)
            path.chmod(mode)
        os.chmod(directory, 0o711)
        args = (os.getpid(), shared, closed, *map(_find_sample_file, private))
        with Host({"canary.py": CANARY_SOURCE.encode()}) as host:
            run = host.start(Launch("canary.py", args=tuple(map(str, args))))
    if not run.ending or run.ending.kind != "exited":
        raise GraderError(f"the sandbox's own check did not finish: {run.ending.message if run.ending else run.text}")
    lines = run.text.splitlines()
    active = tuple(
        name for name in PROTECTION_DESCRIPTIONS if name in lines and not (name == "private files" and "files" in lines)
    )
    # Under Landlock, an empty directory is as safe as the rest of the disk.
    at_risk = [
        (index, path)
        for index, path in enumerate(private)
        if "files" not in active or _find_sample_file(path).is_file()
    ]
    return active, tuple(path for index, path in at_risk if str(index) not in lines)


def _find_sample_file(path: Path) -> Path:
    """Return one file at or under `path`; for an empty directory, a name in it that does not exist."""
    path = path.resolve()
    files = (Path(directory, name) for directory, _, names in os.walk(path) for name in names)
    return path if path.is_file() else next((file for file in files if not file.is_symlink()), path / "absent")
