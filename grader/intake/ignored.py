"""Recognises the files that editors, version control, operating systems and virtual environments create."""

import re
import sys
from collections.abc import Collection, Sequence

from grader.intake.programs import is_program_name

ENVIRONMENT_MARKER = "pyvenv.cfg"
ENVIRONMENT_NAMES = {"venv", ".venv"}
MAX_DIRECTORY_DEPTH = 20
_IGNORED_NAMES = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_ENVIRONMENT_DIRECTORIES = {"bin", "scripts", "lib", "lib64", "include", "share", "etc"}
_INSTALLED_SCRIPT = re.compile(r"activate.*|.*-script|rst.*|pywin32_.*")


def is_ignored_path(path: str, environments: Collection[str] = ()) -> bool:
    """Return whether `path`, which ends with `/` if it is a directory, is not the student's work.

    `environments` lists the directories that contain ENVIRONMENT_MARKER. IDEs lead students to save programs inside
    a virtual environment, so only the environment's own files are ignored.
    """
    parts = path.split("/")
    for part in parts:
        is_hidden = part.startswith((".", "~$", "playgrade-kit")) and part not in (".", "..", *ENVIRONMENT_NAMES)
        if is_hidden or part.lower() in _IGNORED_NAMES:
            return True
    return any(
        _is_environment_file(parts[depth:])
        for depth in range(min(len(parts), MAX_DIRECTORY_DEPTH))
        if "/".join(parts[:depth]) in environments or (depth and parts[depth - 1].lower() in ENVIRONMENT_NAMES)
    )


def _is_environment_file(parts: Sequence[str]) -> bool:
    """`parts` is a path relative to the environment's root."""
    match parts:
        case [name]:
            return name in (ENVIRONMENT_MARKER, "CACHEDIR.TAG", "lib64")
        case [directory, name] if directory.lower() in _ENVIRONMENT_DIRECTORIES and name:
            stem = name.rpartition(".")[0]
            is_installed = stem in sys.stdlib_module_names or _INSTALLED_SCRIPT.fullmatch(stem) is not None
            return is_installed or not is_program_name(name)
        case _:
            return len(parts) > 2 and parts[0].lower() in _ENVIRONMENT_DIRECTORIES
