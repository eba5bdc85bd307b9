"""The parent process of one submission: it forks a child for each run, enforces its limits and cleans up after it."""

import marshal
import os
from _signal import SIGKILL, SIGURG  # type: ignore[import-not-found]
from _socket import socket
from contextlib import suppress
from time import monotonic
from typing import Any

from . import child, interpreter, procfs, scratch, wire
from .poller import Poller
from .program import Program
from .sandbox import Sandbox
from .scratch import Copy

CHECK_INTERVAL_SECONDS = 0.02


class ChildProcess:
    """A run, as its parent sees it. The grader sends commands on `control`, and releases the run by closing that."""

    def __init__(self, pid: int, control: int, terminal: int, copy: Copy, limits: dict[str, Any]) -> None:
        self.pid, self.control, self.terminal, self.copy, self.limits = pid, control, terminal, copy, limits
        self.is_alive = True
        self.is_copy_reusable = False
        self._exceeded_limit = ""
        self._own_cpu_seconds = 0.0  # at the last check
        self._has_descendants = False

    def send_update(self, **fields: Any) -> None:
        try:  # noqa: SIM105 - on the path of each run
            wire.write_json_line(self.control, {"pid": self.pid, "directory": self.copy.path, **fields})
        except OSError:
            pass

    def enforce_limits(self) -> None:
        own_cpu_seconds = wire.get_cpu_seconds(self.pid)  # read first, so that a later fork shows as a change
        if self._exceeded_limit or (own_cpu_seconds == self._own_cpu_seconds and not self._has_descendants):
            return
        pids = procfs.list_process_tree(self.pid)
        self._own_cpu_seconds, self._has_descendants = own_cpu_seconds, len(pids) > 1
        cpu_seconds, thread_count, memory_bytes = procfs.measure_usage(pids)
        if len(pids) > self.limits["processes"] or thread_count > self.limits["threads"]:
            self._exceeded_limit = "processes"
        elif memory_bytes > self.limits["memory"]:
            self._exceeded_limit = "memory"
        elif self.copy.has_grown_by(self.limits["disk"] - procfs.measure_deleted_files(pids)):
            self._exceeded_limit = "disk"
        elif cpu_seconds > self.limits["cpu"]:
            self._exceeded_limit = "time"
        if self._exceeded_limit:
            self.kill()

    def kill(self) -> None:
        try:
            os.kill(self.pid, SIGKILL)  # first: until the child has made its own group, it has no descendants
            os.killpg(self.pid, SIGKILL)
        except OSError:
            pass

    def reap(self, flags: int = 0) -> None:
        pid, status = os.waitpid(self.pid, flags)
        if not pid:
            return
        self.is_alive = False
        try:
            os.killpg(pid, SIGKILL)
            while True:
                os.waitpid(-pid, 0)
        except OSError:
            pass
        self.is_copy_reusable = self.copy.is_unchanged()
        if not self.is_copy_reusable and not self._exceeded_limit and self.copy.has_grown_by(self.limits["disk"]):
            self._exceeded_limit = "disk"
        self.send_update(status=os.waitstatus_to_exitcode(status), exceeded_limit=self._exceeded_limit)

    def execute_command(self, command: bytes) -> None:
        if not self.is_alive:
            return  # the exit update answers every query
        if command == wire.STOP:
            self.kill()
        elif command == wire.SAMPLE_STACK:
            with suppress(OSError):
                os.kill(self.pid, SIGURG)
        elif command == wire.QUERY_STATE:
            self.send_update(state=procfs.get_state(self.pid, self.terminal))
        else:
            self.send_update()


class Parent:
    def __init__(self, control: socket, directory: str, files: dict[str, bytes], sandbox: Sandbox) -> None:
        self._control, self._directory, self._files, self._sandbox = control, directory, files, sandbox
        self._programs: dict[tuple[str, str, bool], Program] = {}
        self._children: dict[int, ChildProcess] = {}  # by control descriptor
        self._free_copies: list[Copy] = []
        self._copy_count = 0
        self._setup: child.Setup | None = None
        self._setup_key: object = None  # the copy and request that `_setup` is for
        self._poller = Poller()

    def serve_requests(self) -> None:
        os.mkdir(self._directory, 0o700)
        try:
            self._sandbox.confine_parent(self._directory)
            self._poller.register(self._control.fileno())
            self._run_event_loop()
        except EOFError, ConnectionError:
            pass
        finally:
            for process in self._children.values():
                if process.is_alive:
                    process.kill()
                    process.reap()
            scratch.remove_tree(self._directory)  # as another user it can only empty it: the zygote removes it

    def _run_event_loop(self) -> None:
        last_check = 0.0
        control = self._control.fileno()
        while True:
            alive = [process for process in self._children.values() if process.is_alive]
            readable, has_exit = self._poller.wait(CHECK_INTERVAL_SECONDS * 1000 if alive else None)
            now = monotonic()
            is_check_due = now - last_check >= CHECK_INTERVAL_SECONDS
            for process in alive:
                if has_exit:
                    process.reap(os.WNOHANG)
                if is_check_due and process.is_alive:
                    process.enforce_limits()
            if is_check_due or not alive:  # most runs end before their first check
                last_check = now
            for fd in readable:
                if fd != control:
                    self._handle_command(self._children[fd])
            if control in readable:  # last, so that a copy that was just released can be reused
                request, fds = wire.receive_frame_body(self._control)
                self._spawn_child(request, *fds)

    def _spawn_child(self, request: bytes, control: int, terminal: int, channel: int) -> None:
        if self._free_copies:
            copy = self._free_copies.pop()
        else:
            self._copy_count += 1
            copy = Copy(f"{self._directory}/{self._copy_count}", self._files)
        if not (self._setup and self._setup.program and self._setup_key == (copy, request)):
            self._setup, self._setup_key = self._make_setup(marshal.loads(request), copy, terminal), (copy, request)
        if not (pid := os.fork()):
            child.main(self._setup, control, terminal, channel)
        os.close(channel)
        self._children[control] = ChildProcess(pid, control, terminal, copy, self._setup.limits)
        self._poller.register(control)

    def _make_setup(self, request: dict[str, Any], copy: Copy, terminal: int) -> child.Setup:
        if self._setup:
            self._setup.confinement.close()
        program, build_directory = None, f"{self._directory}/build"
        if request["is_python"]:
            key = request["entry"], request["adapter"], request["probe"]
            if key not in self._programs:
                self._programs[key] = Program(self._files, *key)
                interpreter.preload_modules(self._programs[key].names)
            program = self._programs[key]
            confinement = self._sandbox.make_confinement(request["limits"], [copy.path], [], None)
        else:  # these may reopen their terminal by name
            os.makedirs(build_directory, 0o700, exist_ok=True)
            writable = [copy.path] + [build_directory] * request["is_compiler"]
            confinement = self._sandbox.make_confinement(request["limits"], writable, [build_directory], terminal)
        interpreter.prepare_parent(copy.path, request["entry"], program)
        return child.Setup(program, request["limits"], confinement, build_directory)

    def _handle_command(self, process: ChildProcess) -> None:
        try:
            command = os.read(process.control, 1)
        except ConnectionError:
            command = b""
        if command:
            process.execute_command(command)
            return
        if process.is_alive:
            process.kill()
            process.reap()
        self._poller.unregister(process.control)
        del self._children[process.control]
        os.close(process.control)
        os.close(process.terminal)
        if process.is_copy_reusable:
            self._free_copies.append(process.copy)
        else:
            scratch.remove_tree(process.copy.path)
