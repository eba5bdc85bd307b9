"""The command line. Each command is a module with `add_arguments(parser)` and `run(args) -> int`."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module
lazy import logging
lazy import select

from grader import __version__
from grader.errors import GraderError, InputError
lazy from grader.cli.verbose import log_to_stderr
lazy from grader.spec.convert import format_suggestion

VERSION_TEXT = f"playgrade {__version__}"
DEFAULT_COMMAND = "grade"
GC_THRESHOLD = 50_000  # net allocations; at the default, imports trigger dozens of collections that free nothing
# Only the selected command's module is imported, which keeps start-up short.
COMMANDS = {
    "check": "check your own work, and see the first thing to fix",
    "portal": "host a page on which students check their work",
    "review": "settle reviews and change verdicts in the browser",
    "replay": "rerun a failure with the same answers and draws",
    "override": "settle a review, or change a verdict",
    "gradebook": "fill in a gradebook exported from your LMS",
    "new": "start a spec from a solution",
    "validate": "run the reference solutions against the specs",
    "explain": "show what a rules model makes of one program",
    "schema": "print the JSON Schema of the spec files",
    "kit": "build the installable kit for students",
    "gradescope": "build a Gradescope autograder",
    "tournament": "screen strategies and play a round robin",
    "play": "play one strategy against an opponent",
    "serve": "start the strategy arena",
    "doctor": "show the protections and toolchains in force",
}


def main(argv: list[str] | None = None) -> int:
    """Run the command in `argv` (default: `sys.argv[1:]`), and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    if argv == ["--version"]:
        print(VERSION_TEXT)
        return 0
    if sys.platform == "win32":
        return _report_error("Windows has no terminal that the grader can drive. Run it inside WSL2.", 2)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a non-ASCII name must not raise on an ASCII terminal
    try:
        status = _run_command(*_split_command(argv))
        sys.stdout.flush()
        return status
    except InputError as error:
        return _report_error(error, 2)
    except GraderError as error:
        return _report_error(error, 3)
    except KeyboardInterrupt:
        return _report_error("interrupted", 130)
    except Exception as error:
        if isinstance(error, BrokenPipeError) and _is_stdout_closed():
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at interpreter exit raises again
            return 141
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return _report_error(f"the disk is full ({error.filename or error.strerror}). Make room, and run again", 3)
        sys.excepthook(*sys.exc_info())
        return _report_error("this is a fault in the grader, not in anyone's work", 3)


def _split_command(argv: list[str]) -> tuple[str, list[str]]:
    """Return the command's name and its arguments. `--verbose` may precede the name."""
    index = int(argv[:1] == ["--verbose"])
    name = argv[index] if index < len(argv) else ""
    if name in COMMANDS:
        return name, argv[:index] + argv[index + 1 :]
    if name.isalpha() and not os.path.lexists(name):
        raise InputError(f"there is no file, folder or command `{name}`. {format_suggestion(name, COMMANDS)}")
    return DEFAULT_COMMAND, argv


def _run_command(name: str, arguments: list[str]) -> int:
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)  # or interpreter shutdown traverses every object several times
    command, parser = import_module(f"grader.cli.{name}"), _create_parser(name)
    command.add_arguments(parser)
    parser.add_argument("--verbose", action="store_true", help="log what the grader does to standard error")
    parser.add_argument("--version", action="version", version=VERSION_TEXT, help="print the version and exit")
    args = parser.parse_args(arguments)
    if not args.verbose:
        return int(command.run(args))
    with log_to_stderr():
        logging.getLogger(__name__).debug("%s on Python %s, command %s", VERSION_TEXT, sys.version.split()[0], name)
        return int(command.run(args))


def _create_parser(name: str) -> argparse.ArgumentParser:
    if name != DEFAULT_COMMAND:
        summary = COMMANDS[name]
        return argparse.ArgumentParser(prog=f"grade {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    return argparse.ArgumentParser(
        prog="grade",
        description="Grade console programs by playing them.",
        epilog="other commands:\n" + "\n".join(f"  {command:12}{summary}" for command, summary in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _report_error(message: object, status: int) -> int:
    """Print `message` to stderr, and return `status`."""
    print(f"grade: {message}", file=sys.stderr)
    return status


def _is_stdout_closed() -> bool:
    """Return whether the reader of stdout has exited, as in `grade ... | head`."""
    poller = select.poll()
    poller.register(1, select.POLLERR)
    return bool(poller.poll(0))
