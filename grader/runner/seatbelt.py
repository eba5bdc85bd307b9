"""Confinement on macOS, by sandbox-exec. Never run on a Mac: it is trusted only if the canary check passes."""

import shutil
import subprocess
import sys
lazy import json

MACOS = sys.platform == "darwin"
SYSTEM_PATHS = ("/System", "/Library/Apple", "/Library/Developer", "/Library/Java", "/private/var/db/dyld", "/dev/fd")
RULES = """(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/") (literal "/dev/urandom") (literal "/dev/random"))
(allow file-read* file-write-data file-ioctl (literal "/dev/null") (literal "/dev/tty"))
(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))
"""


def build_command_prefix(directory: str, readable: list[str], hidden: list[str], needed: list[str]) -> list[str]:
    """Return the words to put before a command. Later rules win, so `needed` paths show through the `hidden` ones."""
    if not (program := shutil.which("sandbox-exec")):
        return []
    rules = (
        ("allow file-read* file-map-executable", [*SYSTEM_PATHS, sys.base_prefix, *readable]),
        ("deny file-read-data", hidden),
        ("allow file-read* file-map-executable", needed),
        ("allow file-read* file-write* file-map-executable", [directory]),
    )
    lines = [f"({rule} (subpath {json.dumps(path, ensure_ascii=False)}))" for rule, paths in rules for path in paths]
    return [program, "-p", RULES + "\n".join(lines)]


def is_running(pid: int) -> bool:
    """There is no /proc, and the parent is too confined to run ps, so the grader runs it."""
    result = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True, check=False)
    return result.stdout.strip()[:1] in (b"R", b"U")
