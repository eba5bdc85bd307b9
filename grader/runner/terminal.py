"""A pseudo-terminal, driven by pexpect."""

import os
import termios
from typing import Any

from pexpect import EOF, fdpexpect, spawnbase

from grader.errors import GraderError

END_OF_INPUT = b"\x04"
BUFFER_BYTES = 4096  # the most that one read returns; a larger request only allocates more
MAX_LINE_BYTES = 1000  # a terminal holds 1,024 characters of a line on macOS, and 4,096 on Linux


class Terminal:
    def __init__(self, counts_lines: bool = False) -> None:
        self._counts_lines = counts_lines
        try:
            self.master, self.slave = os.openpty()
        except OSError as error:
            raise GraderError(f"cannot open a terminal: {error.strerror}") from error
        modes = termios.tcgetattr(self.slave)
        modes[0] = modes[1] = 0  # text passes unchanged, both ways
        modes[3] = termios.ICANON  # by lines, with no echo and no signals
        modes[6][termios.VERASE] = modes[6][termios.VKILL] = b"\xff"  # never in UTF-8
        termios.tcsetattr(self.slave, termios.TCSANOW, modes)
        termios.tcsetwinsize(self.slave, (24, 80))
        os.set_blocking(self.master, False)
        self._pty: Any = fdpexpect.fdspawn(self.master)
        self._read = spawnbase.SpawnBase.read_nonblocking  # without fdspawn's poll: the terminal never blocks

    def send_keys(self, keys: bytes) -> None:
        if self._counts_lines:  # in a setting that is otherwise unused, which shim.c reads to advance its clock
            modes = termios.tcgetattr(self.slave)
            modes[6][termios.VQUIT] = (ord(modes[6][termios.VQUIT]) + 1) % 256
            termios.tcsetattr(self.slave, termios.TCSANOW, modes)
        self._pty.send(keys)

    def read(self, max_bytes: int) -> bytes:
        """Return all pending output, up to `max_bytes`. The kernel delivers what is in transit before EAGAIN."""
        output = b""
        try:
            while len(output) < max_bytes:
                output += self._read(self._pty, min(max_bytes - len(output), BUFFER_BYTES))
        except BlockingIOError, EOF:
            pass
        return output

    def close(self) -> None:
        if self.master >= 0:
            os.close(self.master)
            os.close(self.slave)
            self.master = self.slave = -1


def encode_line(line: str) -> list[bytes]:
    """Split `line` into pieces that one read can return. Ctrl-D after text delivers it without ending the input."""
    if len(line) < MAX_LINE_BYTES // 4 and line.isprintable():
        return [line.encode() + b"\n"]
    pieces = []
    for text in line.encode(errors="replace").replace(END_OF_INPUT, b"").split(b"\n"):
        *full, last = [text[start : start + MAX_LINE_BYTES] for start in range(0, len(text) + 1, MAX_LINE_BYTES)]
        pieces += [*(piece + END_OF_INPUT for piece in full), last + b"\n"]
    return pieces
