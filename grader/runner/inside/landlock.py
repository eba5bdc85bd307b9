"""Landlock: which files a process may access, and which processes it may signal. See landlock(7)."""

import os
import stat
import struct
from collections.abc import Iterable

from .linux import check_result, libc

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every architecture

EXECUTE, WRITE_FILE, READ_FILE, LIST, REMOVE_DIRECTORY, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIRECTORY, MAKE_FILE, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | LIST
DEVICE = READ_FILE | WRITE_FILE | TRUNCATE
# No links, pipes or devices.
MODIFY = READ | DEVICE | REMOVE_DIRECTORY | REMOVE_FILE | MAKE_DIRECTORY | MAKE_FILE | REFER
SIGNAL_SCOPE_VERSION = 6  # the first that can restrict signals

Rule = tuple[str | int, int]  # a path or an open descriptor, and the rights beneath it


def get_abi_version() -> int:
    """Return zero if there is no Landlock."""
    return max(int(libc.syscall(CREATE_RULESET, None, 0, 1)), 0)


def create_ruleset(abi_version: int, rules: Iterable[Rule], is_scoped: bool = False) -> int:
    """Return a ruleset's descriptor. Each path is open only while its rule is added."""
    known_rights = (1 << min(12 + abi_version, 15)) - 1
    scopes = 0b11 if is_scoped and abi_version >= SIGNAL_SCOPE_VERSION else 0
    ruleset = check_result(libc.syscall(CREATE_RULESET, struct.pack("QQQ", known_rights, 0, scopes), 24, 0))
    for target, rights in rules:
        fd = os.open(target, os.O_PATH) if isinstance(target, str) else os.dup(target)
        if not stat.S_ISDIR(os.fstat(fd).st_mode):
            rights &= EXECUTE | DEVICE
        check_result(libc.syscall(ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & known_rights, fd), 0))
        os.close(fd)
    return ruleset


def restrict_self(ruleset: int) -> None:
    """Deny this process and its descendants all that `ruleset` does not grant."""
    check_result(libc.syscall(RESTRICT_SELF, ruleset, 0))
