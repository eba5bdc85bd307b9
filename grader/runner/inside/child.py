"""One run: it takes its terminal, confines itself, reads its task from the grader and executes it."""

import _signal  # type: ignore[import-not-found]
import os
from fcntl import ioctl
from termios import TIOCSCTTY
from typing import Any, NoReturn

from . import calls, files, interpreter, linux, scratch, wire
from .program import Program
from .sandbox import Confinement


class Setup:
    """What a parent prepares once for any number of runs."""

    def __init__(
        self, program: Program | None, limits: dict[str, Any], confinement: Confinement, build_directory: str
    ) -> None:
        self.program = program  # None for a run that executes a command
        self.limits, self.confinement, self.build_directory = limits, confinement, build_directory


def main(setup: Setup, control: int, terminal: int, channel: int) -> NoReturn:
    """`control` is the parent's socket to the grader for this run. Only a set-up error is written to it."""
    status, program = 1, setup.program
    try:
        try:
            _signal.set_wakeup_fd(-1)
            os.setsid()
            if not (program and program.adapter):
                ioctl(terminal, TIOCSCTTY, 0)
            os.dup2(terminal, 0)
            os.dup2(terminal, 1)
            os.dup2(terminal, 2)
            setup.confinement.apply()
            task = wire.read_frame(os.dup2(channel, wire.CHANNEL))
            files.start_run(task["launch"].get("files", {}))
            if not program:
                control = os.dup2(control, wire.CHANNEL + 1, inheritable=False)
                linux.close_fds_from(control + 1)
                _execute_command(task, setup.build_directory)
        except Exception as error:  # the grader's or the machine's, since none of the student's code has run
            wire.write_json_line(control, {"error": calls.summarize_error(error)})
            raise
        linux.close_fds_from(wire.CHANNEL + 1 + setup.confinement.kept_fd_count)
        status = interpreter.run_program(program, task["launch"])
    finally:
        os._exit(status)


def _execute_command(task: dict[str, Any], build_directory: str) -> NoReturn:
    for name, content in task["build_files"].items():
        scratch.write_file(f"{build_directory}/{name}", content, 0o755)
    if task["reports_on_stderr"]:
        os.dup2(wire.CHANNEL, 2)
    command = [word.replace("{build}", build_directory) for word in task["command"]]
    environment = {name: value.replace("{build}", build_directory) for name, value in task["environment"].items()}
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    os.execve(command[0], [*command, *task["launch"].get("args", ())], {**os.environ, **environment})
