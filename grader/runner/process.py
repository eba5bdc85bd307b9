"""The grader's handles on a submission's parent process and on each of its children."""

import socket
from _socket import socketpair  # the wrapper class of `socket` costs more than the system calls
from array import array
from contextlib import suppress
from typing import Any

from grader.errors import GraderError
from grader.runner import zygote
from grader.runner.inside import wire
from grader.runner.messages import UPDATE_DECODER, ChildUpdate, MessageReader

FATAL_ERROR_TIMEOUT_SECONDS = 5


class Parent:
    def __init__(self, files: dict[str, bytes], config: zygote.ZygoteConfig) -> None:
        self._control = zygote.fork_parent(config)
        with suppress(ConnectionError):  # the first child reports the cause
            self._control.sendall(wire.encode_frame(files))

    def spawn_child(self, request: dict[str, Any], task: dict[str, Any], terminal: int) -> Child:
        """Send `request` to the parent. `task`, which has the seed, goes straight to the child."""
        (control, remote_control), (channel, remote_channel) = socketpair(), socketpair()
        frame = wire.encode_frame(request)
        fds = array("i", (remote_control.fileno(), terminal, remote_channel.fileno()))
        with suppress(ConnectionError):  # `control` is then closed, and `receive_update` reports the cause
            try:
                sent_bytes = self._control.sendmsg([frame], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, fds)])
            finally:
                remote_control.close()
                remote_channel.close()
            if sent_bytes < len(frame):
                self._control.sendall(frame[sent_bytes:])
            channel.sendall(wire.encode_frame(task))
        return Child(self, control, channel)

    def read_fatal_error(self) -> str:
        with suppress(OSError):
            self._control.settimeout(FATAL_ERROR_TIMEOUT_SECONDS)
            return "".join(update.error for update in MessageReader(UPDATE_DECODER).feed(self._control.recv(4096)))
        return ""

    def close(self) -> None:
        """Return once its processes and directories are gone."""
        with self._control, suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)
            self._control.recv(4096)


class Child:
    """`control` is a socket to its parent, and `channel` a socket to the child itself."""

    def __init__(self, parent: Parent, control: socket.SocketType, channel: socket.SocketType) -> None:
        self._parent, self.control, self.channel = parent, control, channel
        self._reader = MessageReader(UPDATE_DECODER)
        self._last_update: ChildUpdate | None = None
        self.exit_update: ChildUpdate | None = None

    @property
    def closed(self) -> bool:
        return self.control.fileno() < 0

    @property
    def identity(self) -> ChildUpdate:
        """An update with its `pid` and `directory`."""
        if not self._last_update:
            self.send_command(wire.QUERY_IDENTITY)
        while not self._last_update:
            self.receive_update()
        return self._last_update

    def receive_update(self) -> str:
        """Wait for the parent's next update, and return the child's state if the update has one."""
        try:
            data = self.control.recv(4096)
        except ConnectionError:
            data = b""
        if not data:
            raise GraderError(f"the sandbox failed: {self._parent.read_fatal_error() or 'its process was killed'}")
        state = ""
        for update in self._reader.feed(data):
            if update.error:
                raise GraderError(f"the sandbox failed: {update.error}")
            self._last_update = update
            if update.status is not None:
                self.exit_update = update
            state = update.state or state
        return state

    def send_command(self, command: bytes) -> None:
        with suppress(ConnectionError):  # the next `receive_update` reports the cause
            self.control.send(command)

    def stop(self) -> None:
        self.send_command(wire.STOP)
        while not self.exit_update:
            self.receive_update()

    def get_cpu_seconds(self) -> float:
        """Return its CPU time so far, or zero once it has been reaped."""
        return 0.0 if self.exit_update or self.closed else wire.get_cpu_seconds(self.identity.pid)

    def close(self) -> None:
        with suppress(OSError):
            self.control.shutdown(socket.SHUT_RDWR)  # closing is not enough if a fork of this process holds a copy
        self.control.close()
        self.channel.close()
