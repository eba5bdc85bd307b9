"""A confined child that runs the grader's adapter around a student's code, and uses a socket instead of a terminal."""

import select
from collections.abc import Callable
from typing import Self

from grader.runner.messages import ChildUpdate
from grader.runner.process import Child
from grader.transcript import Ending

EXIT_TIMEOUT_MS = 1000  # from the closing of its channel


class Service:
    def __init__(self, child: Child, make_ending: Callable[[ChildUpdate], Ending]) -> None:
        self._child, self._make_ending = child, make_ending
        self._cpu_seconds = 0.0
        self.channel = child.channel.fileno()
        self.pid = child.identity.pid

    def get_cpu_seconds(self) -> float:
        """Return its CPU time so far; after its exit, the last value that was read."""
        self._cpu_seconds = max(self._cpu_seconds, self._child.get_cpu_seconds())
        return self._cpu_seconds

    def poll_ending(self) -> Ending | None:
        """Return why it ended, or None while it is alive. Once its channel has closed, wait for the reason."""
        child = self._child
        if not child.exit_update and not child.closed:
            poll = select.poll()
            poll.register(child.control, select.POLLIN)
            poll.register(child.channel, select.POLLHUP)
            if poll.poll(0):
                poll.unregister(child.channel)
                if poll.poll(EXIT_TIMEOUT_MS):
                    child.receive_update()
        return self._make_ending(child.exit_update) if child.exit_update else None

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
