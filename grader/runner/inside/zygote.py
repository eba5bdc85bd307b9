"""A clean interpreter that forks a parent for each submission. It never reads a submission or a seed."""

import gc
import os
from _signal import SIGKILL  # type: ignore[import-not-found]
from _socket import socket
from contextlib import suppress
from typing import NoReturn

from . import console, interpreter, procfs, scratch, wire
from .parent import Parent
from .poller import Poller
from .sandbox import Sandbox


def main() -> NoReturn:
    null_device = os.open(os.devnull, os.O_RDONLY)  # also reserves the descriptor of a child's channel
    try:
        settings = wire.read_frame(0)
    except EOFError:
        os._exit(0)
    sandbox = Sandbox(settings)
    control = socket(fileno=os.dup(0))
    directory = settings["directory"]
    os.umask(0o022)
    try:
        os.mkdir(directory, 0o711)  # each parent's directory within it is private, and may be another user's
        os.dup2(0, 1)  # the streams cache whether they are seekable: like a terminal, a socket is not
        standard_error = os.dup(2)
        os.dup2(0, 2)
        console.open_streams()
        for source, target in ((null_device, 0), (null_device, 1), (standard_error, 2)):
            os.dup2(source, target)
        os.close(standard_error)
        interpreter.prepare_zygote(settings["packages"], settings["metadata_paths"])
        sandbox.confine_zygote(directory)
        _serve_requests(control, directory, sandbox)
    except OSError as error:  # a full disk, for example: report it to the host that is waiting for a parent
        with suppress(EOFError, OSError):
            _, (fd,) = wire.receive_frame_body(control)
            wire.write_json_line(fd, {"error": str(error)})
    finally:
        scratch.remove_tree(directory)
    os._exit(0)


def _serve_requests(control: socket, directory: str, sandbox: Sandbox) -> None:
    poller = Poller()
    poller.register(control.fileno())
    parent_pids: set[int] = set()
    is_listening = True
    gc.disable()
    gc.freeze()  # or a child's first collection would copy every page
    while is_listening or parent_pids:
        readable, has_exit = poller.wait(None)
        if has_exit:
            _reap_parents(parent_pids, directory)
        if readable:
            try:
                _, (fd,) = wire.receive_frame_body(control)
            except EOFError, OSError:
                poller.unregister(control.fileno())
                is_listening = False
                continue
            if not (pid := os.fork()):
                control.close()
                poller.close()
                _run_parent(fd, f"{directory}/{os.getpid()}", sandbox)
            parent_pids.add(pid)
            os.close(fd)


def _run_parent(fd: int, directory: str, sandbox: Sandbox) -> NoReturn:
    status = 1
    try:
        Parent(socket(fileno=fd), directory, wire.read_frame(fd), sandbox).serve_requests()
        status = 0
    except EOFError, ConnectionError:
        pass
    except BaseException as error:
        with suppress(OSError):
            wire.write_json_line(fd, {"error": f"{type(error).__name__}: {error}"})
    finally:
        os._exit(status)


def _reap_parents(parent_pids: set[int], directory: str) -> None:
    """Reap the processes that have exited, and clean up after any parent that did not."""
    with suppress(ChildProcessError):
        while (exited := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = exited
            if pid in parent_pids:
                for orphan in set(procfs.list_children(os.getpid()) if status else ()) - parent_pids:
                    with suppress(OSError):
                        if (group := os.getpgid(orphan)) != os.getpgrp():
                            os.killpg(group, SIGKILL)
                scratch.remove_tree(f"{directory}/{pid}")
            parent_pids.discard(pid)
