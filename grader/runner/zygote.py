"""Starts this process's zygote, and has it fork a parent for a submission."""

import atexit
import os
import select
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError, InputError
from grader.runner import access, seatbelt
from grader.runner.inside import wire

# Not -I, which ignores PYTHONHASHSEED: the order of sets would change from run to run.
FLAGS = ("-s", "-S", "-P")
# Nothing is inherited from the grader's environment.
ENVIRONMENT = {
    "PATH": f"/usr/bin:/bin:{os.path.dirname(sys.executable)}",
    "LANG": "C.UTF-8",
    "TERM": "xterm",
    "TZ": "UTC",
    "USER": "student",
    "PAGER": "cat",  # for help()
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LD_BIND_NOW": "1",  # or each child would look up the C functions that it is the first to call
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHON_CPU_COUNT": "4",  # so that a pool with one worker for each CPU stays within the process limit
}
BOOT_SOURCE = """
import os, sys
fork = vars(os).pop("fork")  # or random would arrange to reseed itself in every child, only to be seeded again
import random
os.fork = fork
sys.path.append(sys.argv[1])
sys.modules["typing"] = typing = type(sys)("typing")  # only annotations use it, and its imports would slow every fork
typing.Any = typing.NoReturn = object
from inside.zygote import main
del sys.path[-1], sys.modules["typing"], os.environ["LD_BIND_NOW"]
main()
"""
LANDLOCK_VERSION_VARIABLE = "PLAYGRADE_LANDLOCK"  # for tests: the highest version to use, or 0 for none


class ZygoteConfig(NamedTuple):
    """Submissions with the same configuration share a zygote."""

    sandbox: bool
    packages: tuple[str, ...]
    toolchains: tuple[str, ...]  # paths to make readable


class Zygote:
    def __init__(self, config: ZygoteConfig, landlock: int) -> None:
        runner_directory = str(Path(__file__).parent)
        directory = os.path.join(os.path.realpath(tempfile.gettempdir()), f"playgrade-{os.urandom(6).hex()}")
        packages, metadata_paths = access.find_packages(config.packages)
        readable, hidden = [*access.list_readable_paths(), *config.toolchains], access.list_hidden_paths()
        package_paths = access.list_package_paths(packages) + metadata_paths
        command = [sys.executable, *FLAGS, "-c", BOOT_SOURCE, runner_directory]
        if seatbelt.MACOS and config.sandbox:
            command[:0] = seatbelt.build_command_prefix(directory, readable, hidden, [*package_paths, runner_directory])
        self.control, remote = socket.socketpair()
        with remote:
            # In its own session it survives a kill of the grader, and can clean up. It exits when `control` closes.
            self.process = subprocess.Popen(
                command,
                stdin=remote.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=ENVIRONMENT,
                start_new_session=True,
            )
        settings = {
            "sandbox": config.sandbox and not seatbelt.MACOS,
            "landlock": landlock,
            "directory": directory,
            "packages": packages,
            "metadata_paths": metadata_paths,
        }
        self.control.sendall(wire.encode_frame({**settings, "readable": readable + package_paths, "hidden": hidden}))

    def is_alive(self) -> bool:
        """It never writes to `control`, so that is readable only once it has exited."""
        poll = select.poll()
        poll.register(self.control, select.POLLIN)
        return not poll.poll(0)


_zygotes: dict[tuple[ZygoteConfig, int, str], Zygote] = {}  # by configuration, Landlock version and temporary directory
_released_processes: list[subprocess.Popen[bytes]] = []  # zygotes that this process started, and no longer uses
_lock = threading.Lock()
_is_handing_over = False


def start_default_zygote() -> None:
    """Start the zygote for plain Python programs ahead of its first use, without waiting for it."""
    with _lock, suppress(OSError):  # the first use reports the error
        _ensure_zygote(ZygoteConfig(True, (), ()))


def fork_parent(config: ZygoteConfig) -> socket.socket:
    """Return a socket to a new parent, which waits to be sent its submission."""
    local, remote = socket.socketpair()
    try:
        with _lock, remote:
            socket.send_fds(_ensure_zygote(config).control, [wire.encode_frame(None)], [remote.fileno()])
            if seatbelt.MACOS:  # its sandboxes do not nest, so each submission needs a zygote of its own
                _release_zygotes()
    except OSError as error:
        local.close()
        raise GraderError(f"cannot start the sandbox: {error}") from error
    return local


@contextmanager
def hand_over_zygotes() -> Iterator[None]:
    """Give this process's zygotes to the one process that is forked within the block, which saves their start-up."""
    global _is_handing_over
    with _lock:
        _is_handing_over = True
        try:
            yield
        finally:
            _is_handing_over = False
            _release_zygotes()


def list_zygote_pids() -> list[int]:
    return [zygote.process.pid for zygote in _zygotes.values() if zygote.is_alive()]


def _ensure_zygote(config: ZygoteConfig) -> Zygote:
    key = config, get_max_landlock_version(), tempfile.gettempdir()
    if key not in _zygotes or not _zygotes[key].is_alive():
        _zygotes[key] = Zygote(*key[:2])
    return _zygotes[key]


def _release_zygotes() -> None:
    """A zygote exits when no process has its `control`, and its parents have exited."""
    for zygote in _zygotes.values():
        zygote.control.close()
        _released_processes.append(zygote.process)
    _zygotes.clear()
    _released_processes[:] = [process for process in _released_processes if process.poll() is None]


def get_max_landlock_version() -> int:
    if not (text := os.environ.get(LANDLOCK_VERSION_VARIABLE) or "99").isdecimal():
        raise InputError(f"{LANDLOCK_VERSION_VARIABLE} must be an integer, not {text!r}")
    return int(text)


@atexit.register
def _stop_zygotes() -> None:
    """Wait until the scratch directories have been removed."""
    _release_zygotes()
    for process in _released_processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(2)


def _reset_after_fork() -> None:
    global _lock, _is_handing_over
    inherited = dict(_zygotes) if _is_handing_over else {}
    _lock, _is_handing_over = threading.Lock(), False
    if not inherited:
        _release_zygotes()
    _zygotes.clear()
    _zygotes.update({(*key[:2], tempfile.gettempdir()): zygote for key, zygote in inherited.items()})


os.register_at_fork(after_in_child=_reset_after_fork)
