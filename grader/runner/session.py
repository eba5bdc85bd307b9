"""Follows a child on its terminal until it next blocks on input or exits."""

import select
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic

from grader.runner import seatbelt
from grader.runner.inside import wire
from grader.runner.messages import REPORT_DECODER, MessageReader, Report
from grader.runner.process import Child
from grader.runner.terminal import Terminal
from grader.transcript import Ending

IDLE_TIMEOUT_SECONDS = 3.0  # neither running nor reading, in one turn; time spent waiting for a core does not count
SLEEP_AS_INPUT_SECONDS = 0.1  # where the system does not say what a process is blocked on, this long counts as a read
NOTIFICATION_TIMEOUT = 0.004  # for a program to report its next read, before its output is polled
MAX_POLL_INTERVAL = 0.016
MIN_SAMPLE_INTERVAL = 0.005  # of CPU time between samples of a busy Python program's stack; it then doubles


class Session:
    def __init__(
        self, child: Child, terminal: Terminal, max_output_bytes: int, is_python: bool, notifies_reads: bool
    ) -> None:
        self.child, self.terminal = child, terminal
        self.event = ""  # what it waits for: "input", or "idle" for a call
        self.exceeded_limit = ""  # a limit that the grader enforces, and not the parent
        self.busy_site = ""  # the call chain in the last sample of this turn
        self.endless_loop: Ending | None = None  # set if it was stopped early, in a loop that can never end
        self.get_turn_cpu_limit: Callable[[], float] = lambda: inf  # it can shrink while the run is open
        self.find_endless_loop: Callable[[str], Ending | None] = lambda site: None
        self._remaining_output_bytes = max_output_bytes
        self._is_python, self._notifies_reads = is_python, notifies_reads
        self._reader = MessageReader(REPORT_DECODER)
        self._output = bytearray()
        self._output_length_at_sample = -1
        self._reports: list[Report] = []
        self._channel = child.channel.fileno()
        self._poll = select.poll()
        self._poll.register(child.control, select.POLLIN)
        self._poll.register(self._channel, select.POLLIN)
        child.channel.setblocking(False)

    def send_keys(self, keys: bytes) -> None:
        self.terminal.send_keys(keys)
        self.wait_until_blocked()

    def send_call(self, source: str) -> None:
        self.child.channel.settimeout(IDLE_TIMEOUT_SECONDS)
        with suppress(OSError):  # it has exited or is stuck, which the wait will find
            self.child.channel.sendall(wire.encode_frame(source))
        self.child.channel.setblocking(False)
        self.wait_until_blocked()

    def close(self) -> None:
        self.terminal.close()
        if not self.child.closed:
            self.child.close()

    def take_output(self) -> tuple[bytearray, list[Report]]:
        """Return the output and the reports since the last call."""
        taken = self._output, self._reports
        self._output, self._reports = bytearray(), []
        return taken

    def wait_until_blocked(self) -> None:
        self.event = self.busy_site = ""
        child = self.child
        # Most turns end at once, and waking for each printed line would only slow them.
        if self._notifies_reads:
            deadline = monotonic() + NOTIFICATION_TIMEOUT
            self._handle_events(NOTIFICATION_TIMEOUT)
            while not (self.event or child.exit_update) and (timeout := deadline - monotonic()) > 0:
                self._handle_events(timeout)
        if not (self.event or child.exit_update):
            self._poll_state()
        self._read_output()
        if self.exceeded_limit and not child.exit_update:
            child.stop()
        if child.exit_update:
            while self._read_reports():
                pass
            # An ended run keeps only `control`, which holds its files for `read_file`.
            self.terminal.close()
            child.channel.close()

    def _poll_state(self) -> None:
        """Keep reading output, and ask the parent for the child's state. The interval never affects the result."""
        child = self.child
        self._poll.register(self.terminal.master, select.POLLIN)
        interval = MAX_POLL_INTERVAL if self._notifies_reads else 0.0
        last_poll, is_query_pending, idle_seconds, asleep_seconds = monotonic(), False, 0.0, 0.0
        initial_cpu_seconds, next_sample = None, 0.0 if self._is_python else inf
        self._output_length_at_sample = -1
        while not (self.event or child.exit_update or self.exceeded_limit):
            if not is_query_pending and monotonic() - last_poll >= interval:
                child.send_command(wire.QUERY_STATE)
                is_query_pending = True
            if not (state := self._handle_events(MAX_POLL_INTERVAL if is_query_pending else interval)):
                continue
            if state == "asleep" and seatbelt.MACOS and seatbelt.is_running(child.identity.pid):
                state = "busy"
            elapsed = min(monotonic() - last_poll, 2 * MAX_POLL_INTERVAL)
            last_poll, is_query_pending = monotonic(), False
            interval = min(interval * 1.3 + 0.0002, MAX_POLL_INTERVAL)
            idle_seconds += elapsed * (state != "busy")
            asleep_seconds = asleep_seconds + elapsed if state == "asleep" else 0
            cpu_seconds = child.get_cpu_seconds()
            initial_cpu_seconds = cpu_seconds if initial_cpu_seconds is None else initial_cpu_seconds
            if state == "reading" or asleep_seconds > SLEEP_AS_INPUT_SECONDS * (10 if self._notifies_reads else 1):
                while self._read_reports():  # a report is sent before the read that it announces
                    pass
                self._notifies_reads &= bool(self.event)  # it reads in some other way, so poll sooner next time
                self.event = self.event or "input"
            elif idle_seconds > IDLE_TIMEOUT_SECONDS:
                self.exceeded_limit = "stuck"
            elif cpu_seconds - initial_cpu_seconds > self.get_turn_cpu_limit():
                self.exceeded_limit = "time"
            elif state == "busy" and cpu_seconds >= next_sample:
                next_sample = cpu_seconds + max(cpu_seconds - initial_cpu_seconds, MIN_SAMPLE_INTERVAL)
                child.send_command(wire.SAMPLE_STACK)
        self._poll.unregister(self.terminal.master)
        while is_query_pending and not child.exit_update:  # or its reply would be taken for the next turn's
            is_query_pending = not child.receive_update()

    def _handle_events(self, timeout_seconds: float) -> str:
        """Read what arrives within `timeout_seconds`, and return the child's state if the parent sent it."""
        state = ""
        for fd, _ in self._poll.poll(timeout_seconds * 1000):
            if fd == self._channel:
                self._read_reports()
            elif fd == self.terminal.master:
                self._read_output()
            else:
                state = self.child.receive_update()
        return state

    def _read_output(self) -> None:
        if self.exceeded_limit != "output":
            output = self.terminal.read(self._remaining_output_bytes + 1)
            self._output += output[: self._remaining_output_bytes]
            self._remaining_output_bytes -= len(output)
            if self._remaining_output_bytes < 0:
                self.exceeded_limit = "output"

    def _read_reports(self) -> bool:
        """Return whether there may be more to read."""
        try:
            data = self.child.channel.recv(1 << 16)
        except BlockingIOError:
            return False
        except ConnectionError:
            data = b""
        if not data:
            with suppress(KeyError):
                self._poll.unregister(self._channel)
            return False
        for report in self._reader.feed(data):
            self._reports.append(report)
            self.event = report.event or self.event
            if report.busy_site and not self.event:
                self._check_sample(report.busy_site)
        if self._reader.overflowed:
            self.exceeded_limit = "output"
        return not self._reader.overflowed

    def _check_sample(self, site: str) -> None:
        """Stop a run that has printed nothing since the last sample, and that can never leave its loop."""
        self._read_output()
        is_silent = len(self._output) == self._output_length_at_sample
        if is_silent and not self.exceeded_limit and (ending := self.find_endless_loop(site)):
            self.exceeded_limit, self.endless_loop = "time", ending
        self.busy_site, self._output_length_at_sample = site, len(self._output)
