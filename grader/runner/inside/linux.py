"""The Linux system calls that Python has no function for."""

import ctypes
import os
import struct
import sys
from typing import Any

IS_LINUX = sys.platform == "linux"
PARENT_DEATH_SIGNAL, DUMPABLE, KEEP_CAPABILITIES, NAME, SECCOMP = 1, 4, 8, 15, 22
SUBREAPER, NO_NEW_PRIVILEGES, AMBIENT = 36, 38, 47
DAC_OVERRIDE = 1
CLOSE_RANGE = 436  # the same on every architecture

# A parent's process id makes its user id unique. Containers may map only the first 65,536.
USER_ID_RANGES = ((0x7000_0000, 1 << 22), (61_184, 4096))
MAX_FILE_DESCRIPTORS = min(os.sysconf("SC_OPEN_MAX"), 1 << 20)

libc = ctypes.CDLL(None, use_errno=True)


def check_result(result: int) -> int:
    """Return the `result` of a libc call, or raise its errno."""
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, first: int, second: Any = 0) -> None:
    check_result(libc.prctl(option, first, second, 0, 0))


def close_fds_from(first_fd: int) -> None:
    """Close `first_fd` and all above it. In some builds of Python, `os.closerange` makes a system call for each."""
    if not IS_LINUX or libc.syscall(CLOSE_RANGE, first_fd, MAX_FILE_DESCRIPTORS, 0):
        os.closerange(first_fd, MAX_FILE_DESCRIPTORS)


def drop_root(directory: str, keep_access: bool) -> bool:
    """Change to an unused user id that owns `directory`, and return whether one was available.

    With `keep_access`, file modes are still overridden, so that a Python in root's home can be read. That is safe only
    under Landlock.
    """
    prctl(KEEP_CAPABILITIES, 1)
    for first_id, id_count in USER_ID_RANGES:
        user_id = first_id + os.getpid() % id_count
        try:
            os.setgroups([])
            os.setresgid(user_id, user_id, user_id)
            os.chown(directory, user_id, user_id)
            os.setresuid(user_id, user_id, user_id)
            break
        except OSError:
            continue
    header, capabilities = struct.pack("Ii", 0x20080522, 0), _CAPABILITY_BUFFER()
    check_result(libc.capget(header, capabilities))
    kept = struct.unpack("6I", capabilities)[1] & keep_access << DAC_OVERRIDE
    check_result(libc.capset(header, struct.pack("6I", kept, kept, kept, 0, 0, 0)))
    if kept:
        libc.prctl(AMBIENT, 2, DAC_OVERRIDE, 0, 0)  # for compilers, which are started by exec
    return os.getuid() != 0


_CAPABILITY_BUFFER = ctypes.c_char * 24  # made once: creating a ctypes type is slow
