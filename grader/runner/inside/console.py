"""The standard streams of a run: a read notifies the grader first, and cosmetic commands need no shell."""

import builtins
import io
import os
import select
import sys
from typing import Any

from . import clock, journal, sites
from .conventions import CLEAR_COMMANDS, CLEAR_SCREEN, COSMETIC_COMMANDS


class _NotifyingReader(io.FileIO):
    def readinto(self, buffer: Any) -> int:
        if not select.select((0,), (), (), 0)[0]:
            flush_streams()
            journal.send(event="input", input_site=sites.get_call_chain().text)
        clock.start_input()
        try:
            return super().readinto(buffer) or 0
        finally:
            clock.finish_input()

    read = io.RawIOBase.read  # type: ignore[assignment]
    readall = io.RawIOBase.readall


def install() -> None:
    real_system = os.system

    def system(command: Any) -> int:
        flush_streams()
        return 0 if _run_cosmetic_command(command) else real_system(command)

    os.system = system
    os.getlogin = lambda: os.environ["USER"]
    builtins.input = _read_line
    _read_line.__name__ = _read_line.__qualname__ = "input"


def open_streams() -> None:
    """The zygote opens them once: they buffer nothing until a child uses them."""
    reader = _NotifyingReader(0, closefd=False)
    reader.name = "<stdin>"
    sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(reader, 4096), "utf-8", "replace")  # type: ignore[misc]
    for fd, name in ((1, "stdout"), (2, "stderr")):
        stream = open(fd, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:  # noqa: SIM105 - this runs at every turn
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            pass  # the student closed or replaced it


def clear_screen() -> None:
    flush_streams()
    os.write(1, CLEAR_SCREEN.encode())


def patch_getpass(module: Any) -> None:
    module.getpass = lambda prompt="Password: ", stream=None, **_: _read_line(prompt)


def patch_subprocess(module: Any) -> None:
    def wrap_function(real: Any, make_result: Any) -> Any:
        def run(args: Any, *more: Any, **keywords: Any) -> Any:
            flush_streams()
            return make_result(args) if _run_cosmetic_command(args) else real(args, *more, **keywords)

        return run

    module.call = wrap_function(module.call, lambda _: 0)
    module.run = wrap_function(module.run, lambda args: module.CompletedProcess(args, 0, "", ""))


def _read_line(prompt: object = "", /) -> str:
    sys.stdout.write(str(prompt))
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return line[: len(str.removesuffix(line, "\n"))]  # a slice, so that a probe run logs no method


def _run_cosmetic_command(command: Any) -> bool:
    """Carry out `command` if it affects only the window, and return whether it did."""
    text = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    text = text.lower().removeprefix("cmd /c ")
    parts = [words for part in text.replace("&", ";").replace("|", ";").split(";") if (words := part.split())]
    names = {os.path.basename(words[0]) for words in parts}
    if not names <= COSMETIC_COMMANDS:
        return False
    if names & CLEAR_COMMANDS or "clear" in text.split():
        clear_screen()
    return True
