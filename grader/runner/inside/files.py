"""Logs which data files a program looks for, and redirects each path to the run's copy."""

import builtins
import io
import os
import stat
import sys
from _weakrefset import WeakSet
from contextlib import suppress
from functools import wraps
from typing import Any

from . import journal, scratch, sites
from .conventions import TEMP_DIRECTORY, resolve_path
from .describe import replace_surrogates

MAX_LOGGED_NAME_COUNT = 200
SYSTEM_PREFIXES = ("/dev/", "/proc/", "/sys/", "/etc/", "/usr/", f"{sys.base_prefix}/lib", f"{sys.base_prefix}/share")

working_directory = ""  # at the start of a run; logged names are relative to it

_real_stat = os.stat
_writable_files: WeakSet[Any] = WeakSet()
_copy = _entry = ""
_is_running = False
_logged_name_count = 0


def set_directories(directory: str, copy: str, entry: str) -> None:
    global working_directory, _copy, _entry
    working_directory, _copy, _entry = directory, copy, entry


def start_run(files: dict[str, str]) -> None:
    """Write the grader's `files` over the student's, and start to redirect paths."""
    global _is_running
    for name, text in files.items():
        # The program chose the name, which may be one that no file can have.
        with suppress(IsADirectoryError, NotADirectoryError, FileExistsError, ValueError):
            scratch.write_file(resolve_path(name, _copy, _entry), text.encode(errors="replace"))
    _is_running = True


def flush_open_files() -> None:
    """At exit, Python saves the files that a program did not close."""
    for file in list(_writable_files) if _writable_files else ():
        with suppress(Exception):
            file.flush()


def install() -> None:
    real_open, real_access = builtins.open, os.access

    @wraps(real_open)
    def open(file: Any, mode: str = "r", *args: Any, **keywords: Any) -> Any:
        opened = real_open(_redirect_path(file, "r" in str(mode)), mode, *args, **keywords)
        if _is_running and opened.writable():
            _writable_files.add(opened)
        return opened

    @wraps(_real_stat)
    def get_status(path: Any, **keywords: Any) -> Any:
        return _real_stat(_redirect_path(path, True), **keywords)

    @wraps(real_access)
    def access(path: Any, mode: int, **keywords: Any) -> bool:
        return real_access(_redirect_path(path, True), mode, **keywords)

    builtins.open = io.open = open
    os.stat, os.access = get_status, access


def _redirect_path(file: Any, is_reading: bool) -> Any:
    global _logged_name_count
    if not _is_running or not isinstance(file, str | os.PathLike) or not isinstance(path := os.fspath(file), str):
        return file
    if (
        not 0 < len(path) < 250 + len(working_directory)
        or "\0" in path
        or path.endswith((".py", ".pyc"))
        or path.startswith(f"{_copy}/{TEMP_DIRECTORY}/tmp")
    ):
        return file
    if path in ("/dev/stdin", "/dev/stdout", "/dev/stderr"):
        return "/dev/tty"
    name = _get_stable_name(path)
    target, mode = _find_ignoring_case(resolve_path(name, _copy, _entry))
    if not mode and path.startswith(SYSTEM_PREFIXES) and not path.startswith(sites.root):
        return file
    is_new = _logged_name_count < MAX_LOGGED_NAME_COUNT and name not in journal.pending.get("opened", ())
    if is_reading and is_new and not stat.S_ISDIR(mode):
        _logged_name_count += 1
        journal.add("opened", replace_surrogates(name))
    if (
        not is_reading
        and not target.startswith(sites.root)
        and not _find_ignoring_case(os.path.dirname(path) or ".")[1]
    ):
        return target  # in a directory that only the student's computer has
    return target if mode and target != os.path.abspath(path) else file


def _get_stable_name(path: str) -> str:
    """Return the grader's name for `path`, which does not depend on where the copy is."""
    if path[1:2] == ":" or path.startswith("\\\\"):
        return path
    absolute_path = os.path.abspath(path.replace("\\", "/"))
    if absolute_path.startswith(_copy) or not os.path.isabs(path):
        return os.path.relpath(absolute_path, working_directory)
    return path


def _find_ignoring_case(path: str) -> tuple[str, int]:
    """Return the file that `path` names on Windows and macOS, and its mode; or `path` and zero if there is none."""
    with suppress(OSError):
        return path, _real_stat(path).st_mode
    if path.startswith(f"{sites.root}/"):
        directory, name = os.path.split(path)
        with suppress(OSError):
            directory, _ = _find_ignoring_case(directory)
            for candidate in sorted(os.listdir(directory)):
                if candidate.casefold() == name.casefold():
                    return f"{directory}/{candidate}", _real_stat(f"{directory}/{candidate}").st_mode
    return path, 0
