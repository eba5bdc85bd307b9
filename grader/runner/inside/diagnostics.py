"""Reports what explains a bad ending: a crash, an operation that the sandbox denied, or the stack of a busy run."""

import _signal  # type: ignore[import-not-found]
import errno
import sys
from types import CodeType, FrameType
from typing import Any

from . import journal, sites, wire
from .calls import summarize_error
from .describe import replace_surrogates
from .program import Program

MONITORING_TOOL = 4  # not one of the ids that debuggers and profilers use
DENIAL_ERRNOS = (errno.EACCES, errno.EPERM, errno.ENOSYS, errno.EXDEV, errno.EROFS)
# By module and class: a name lookup with no network, and a locale that is not installed.
DENIAL_TYPES = (("socket", "gaierror"), ("locale", "Error"))


def install() -> None:
    _signal.signal(_signal.SIGURG, _report_stack)
    _signal.siginterrupt(_signal.SIGURG, False)
    # A program that catches every exception would hide a denial, so it is observed when it is raised.
    sys.monitoring.use_tool_id(MONITORING_TOOL, "playgrade")
    sys.monitoring.register_callback(MONITORING_TOOL, sys.monitoring.events.RAISE, _report_denial)
    sys.monitoring.set_events(MONITORING_TOOL, sys.monitoring.events.RAISE)


def describe_crash(error: BaseException, program: Program) -> dict[str, Any]:
    """Return the fields of a `Crash` for `error`, which ended `program`."""
    file, line = "", 0
    traceback = error.__traceback__
    while traceback:
        if name := sites.get_student_file(traceback.tb_frame.f_code.co_filename):
            file, line = name, traceback.tb_lineno or 0
        traceback = traceback.tb_next
    crash = {"cause": type(error).__name__, "detail": summarize_error(error)}
    uncompiled_file = next((name for name, code in program.code.items() if code is error), "")
    if isinstance(error, SyntaxError) and (name := uncompiled_file or sites.get_student_file(error.filename or "")):
        file, line = name, error.lineno or 0
        crash = {"cause": "compile", "detail": replace_surrogates(f"{type(error).__name__}: {error.msg}")}
    elif uncompiled_file:
        file, line, crash["cause"] = uncompiled_file, 0, "compile"
    elif isinstance(error, ModuleNotFoundError):
        crash["module"] = replace_surrogates(error.name or "").replace("_tkinter", "tkinter")
    elif type(error).__module__ == "_tkinter":  # there is no display
        crash["module"] = "tkinter"
    return {**crash, "file": replace_surrogates(file), "line": line}


def _report_stack(signal_number: int, frame: FrameType | None) -> None:
    if frame and frame.f_code is not wire.write_json_line.__code__:  # never within another report
        journal.send(busy_site=sites.get_call_chain().text)


def _report_denial(code: CodeType, offset: int, error: BaseException) -> None:
    """Only an error that reaches the student's code counts: the standard library handles many by itself."""
    if not sites.get_student_file(code.co_filename):
        return
    for candidate in (error, error.__context__):  # urllib, for one, wraps the socket's error
        kind = type(candidate)
        is_denial = isinstance(candidate, OSError) and candidate.errno in DENIAL_ERRNOS
        if candidate and (is_denial or (kind.__module__, kind.__name__) in DENIAL_TYPES):
            journal.send(denial=summarize_error(candidate))
            sys.monitoring.register_callback(MONITORING_TOOL, sys.monitoring.events.RAISE, None)
            return
