"""Explains why a run ended, in words for a beginner."""

import re
import signal
from collections.abc import Callable

from grader.intake.notebook import locate_line, rewrite_line_reference
from grader.runner.languages import PYTHON, detect_language
from grader.runner.messages import ChildUpdate, Crash
from grader.spec.model import Limits
from grader.transcript import Ending

LIMIT_MESSAGES = {
    "time": "The program was still running after {0.cpu_seconds:g} s of work, so it was stopped. "
    "Look for a loop that never ends.",
    "stuck": "The program stopped doing anything, without ending or asking for input.",
    "output": "The program printed more than {0.output_kb} kB, so it was stopped. Look for a loop that never ends.",
    "memory": "The program needed more than {0.memory_mb} MB of memory, so it was stopped. "
    "Look for something that grows for ever.",
    "disk": "The program wrote more than {0.disk_mb} MB to files, so it was stopped.",
    "processes": "The program started too many other programs or threads, so it was stopped.",
}
LIMIT_SIGNALS = {signal.SIGXCPU: "time", signal.SIGXFSZ: "disk"}
SIGNAL_ADVICE = {
    signal.SIGSEGV: "It used memory that is not its own: look for a bad index or pointer, or endless recursion.",
    signal.SIGFPE: "It divided a whole number by zero.",
    signal.SIGABRT: "It gave up after an error that nothing handled.",
}
OUT_OF_PROCESSES = re.compile(r"BlockingIOError: \[Errno (11|35)\]|can't start new thread|create native thread")
SYSTEM_ERROR = re.compile(
    r"(?m)^.*(No space left|Permission denied|cannot execute|initialization of VM|temporarily unav).*"
)
ENVIRONMENT_LIMITS = {
    "stuck": "It stopped doing anything for longer than the sandbox waits, which may be only a long pause.",
    "processes": "It starts more threads or programs than the sandbox allows.",
}
COMPILER_STOPPED = "the compiler could not finish within its limits"
# As Java, Node and Python subprocesses print them. A Python run reports its own as they are raised.
PRINTED_DENIAL = re.compile(
    r"\(Permission denied\)|\[Errno 13\]|\b(AccessDenied|Socket|UnknownHost)Exception\b"
    r"|\b(EACCES|EPERM|ENOSYS|EAI_AGAIN)\b"
)
ENVIRONMENT_ERROR = re.compile(
    rf"({PRINTED_DENIAL.pattern}|Permission denied|Function not implemented|Cannot run program|fetch failed"
    rf"|the file is larger than|{COMPILER_STOPPED}).*"
)
PYTHON_2 = re.compile(r"""^\s*(print\s+["'\w]|except\s+\w+\s*,\s*\w+\s*:)|:\s*print\s+["']""")
PYTHON_2_NAMES = re.compile(r"name '(raw_input|xrange|unicode|basestring|unichr)' is not defined")
BINARY_SIGNATURES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a Word document or another packed file",
    (b"{\\rtf",): "a rich text (RTF) document, as Word and TextEdit save",
    (b"%PDF",): "a PDF document",
    (b"\xff\xfe", b"\xfe\xff"): "saved as UTF-16, which some editors call Unicode",
}


def make_limit_ending(limit: str, limits: Limits) -> Ending:
    return Ending("stopped", LIMIT_MESSAGES[limit].format(limits), limit)


def detect_binary_source(name: str, content: bytes) -> Ending | None:
    """Return the ending for `content` that is not plain text, whatever its `name` suggests."""
    for signatures, description in BINARY_SIGNATURES.items():
        if content.startswith(signatures):
            message = f"{name} is {description}. Save the program as plain UTF-8 text from a code editor."
            return Ending("crashed", message, "compile", name, status=1)
    return None


def parse_abort_message(last_text: str, update: ChildUpdate) -> Crash | None:
    """Return the crash that C++ or Node described in `last_text` as it aborted."""
    if update.status != -signal.SIGABRT and update.status != -signal.SIGTRAP:
        return None
    if "out of memory" in last_text[-8000:]:
        return Crash("MemoryError", "")
    thrown = re.search(r"after throwing an instance of '(.*)'\s*(?:what\(\): *(.*))?", last_text[-2000:])
    return thrown and Crash(thrown[1], f"{thrown[1]}: {thrown[2] or 'nothing caught it'}")


def make_endless_loop_ending(file: str, source: str, line: int) -> Ending:
    file, line, code = locate_line(file, source, line)
    message = f"The loop at line {line} of {file} never ends, so it was stopped. Nothing in it changes its condition."
    return Ending("stopped", message, "time", file[:200], line, code[:200])


def describe_denial(error: str) -> str:
    return f"The sandbox refused something that it does, which may work on the student's computer: {error[:200]}"


def find_environment_issue(ending: Ending, last_text: str) -> str:
    """Return a sentence if the sandbox, rather than the program, may have caused `ending`."""
    if ending.cause in ENVIRONMENT_LIMITS:
        return ENVIRONMENT_LIMITS[ending.cause]
    if ending.kind == "crashed" and (error := ENVIRONMENT_ERROR.search(ending.message)):
        return describe_denial(error[0])
    error = PRINTED_DENIAL.search(last_text[-2000:])
    return describe_denial(error[0]) if error else ""


def make_ending(update: ChildUpdate, crash: Crash | None, limits: Limits, source: Callable[[str], str]) -> Ending:
    status = update.status or 0
    if limit := update.exceeded_limit or LIMIT_SIGNALS.get(-status):  # type: ignore[call-overload]
        return make_limit_ending(limit, limits)
    if crash:
        return make_crash_ending(crash, status, limits, source)
    if status >= 0:
        return Ending("exited", "The program ended.", status=status)
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    advice = SIGNAL_ADVICE.get(-status, "")  # type: ignore[call-overload]
    return Ending("crashed", f"The program crashed ({name}). {advice}".strip(), name, status=status)


def make_crash_ending(crash: Crash, status: int, limits: Limits, source: Callable[[str], str]) -> Ending:
    if crash.cause in ("MemoryError", "OutOfMemoryError", "std::bad_alloc"):
        return make_limit_ending("memory", limits)
    if OUT_OF_PROCESSES.search(crash.detail):
        return make_limit_ending("processes", limits)
    text = source(crash.file)
    file, line, code = locate_line(crash.file, text, crash.line)
    detail = rewrite_line_reference(crash.detail[:600], text)
    file, code, module = file[:200], code[:200], crash.module.partition(".")[0][:100]
    location = f" at line {line} of {file}" if code else ""
    is_compile_error = crash.cause == "compile"
    if module:
        message = f"The program needs the module {module}, which is not available here."
    elif detect_language(crash.file) is PYTHON and (
        PYTHON_2_NAMES.search(detail) or (is_compile_error and PYTHON_2.search(code))
    ):
        message = f"This is Python 2 code, and it is run with Python 3{location}: {detail}"
    elif is_compile_error and re.search("codec can't decode|Non-UTF-8", detail):
        message = f"{file} is not saved as UTF-8, and does not declare its encoding. Save it as UTF-8."
    elif is_compile_error:
        message = f"The program cannot start, because of a mistake{location}: {detail}"
    else:
        message = f"The program crashed{location}: {detail}"
    return Ending("crashed", message, crash.cause[:100], file, line if code else 0, code, module, status)
