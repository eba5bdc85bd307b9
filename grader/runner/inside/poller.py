"""Waits until a descriptor is readable or a child process exits."""

import _signal  # type: ignore[import-not-found]
import os
import select


class Poller:
    def __init__(self) -> None:
        self._signal_reader, self._signal_writer = os.pipe()
        os.set_blocking(self._signal_writer, False)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        _signal.set_wakeup_fd(self._signal_writer, warn_on_full_buffer=False)
        self._poll = select.poll()
        self.register(self._signal_reader)

    def register(self, fd: int) -> None:
        self._poll.register(fd, select.POLLIN)

    def unregister(self, fd: int) -> None:
        self._poll.unregister(fd)

    def wait(self, timeout_ms: float | None) -> tuple[list[int], bool]:
        """Return the readable descriptors, and whether a child may have exited."""
        readable = [fd for fd, _ in self._poll.poll(timeout_ms)]
        if self._signal_reader not in readable:
            return readable, False
        os.read(self._signal_reader, 256)
        readable.remove(self._signal_reader)
        return readable, True

    def close(self) -> None:
        _signal.set_wakeup_fd(-1)
        _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
        os.close(self._signal_reader)
        os.close(self._signal_writer)
