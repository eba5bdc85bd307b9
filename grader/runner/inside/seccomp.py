"""System call filters. libseccomp builds them, so they hold on any architecture that it knows."""

import ctypes
import errno
import fcntl
import os
import struct
import termios
from collections.abc import Iterable
from functools import cache

from . import linux

ALLOW, FAIL = 0x7FFF0000, 0x00050000  # add an errno to FAIL; with none, the call does nothing and succeeds
NOT_EQUAL, EQUAL, MASKED = 1, 4, 7

Condition = tuple[int, int, int, int]  # an argument's index, a comparison, and its two operands
Rule = tuple[int, str, Condition | None]

# No sockets, ptrace, links, mounts, keys, shared memory, io_uring or scheduling of others.
ALLOWED = """
    read write readv writev pread64 pwrite64 lseek _llseek close close_range dup dup2 dup3 pipe pipe2 sendfile flock
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 creat ftruncate umask
    mmap munmap mremap mprotect madvise brk membarrier rseq futex set_robust_list set_tid_address arch_prctl
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack restart_syscall
    alarm pause setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    fork vfork execve wait4 waitid exit exit_group kill tgkill sched_yield sched_getaffinity getcpu getrandom
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid getgroups
    getrlimit setrlimit getrusage getpriority uname sysinfo capget msync mincore timerfd_create timerfd_settime
    sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max
"""
# The zygote and the parents need these. A run's own filter denies them again.
DENIED_IN_RUNS = "setsid setpgid setgroups setresuid setresgid capset chown fchownat"
IGNORED_IN_RUNS = "chmod fchmodat utimensat"
IGNORED = "fchmod fsync fdatasync"
# Callers expect some file systems to have no extended attributes.
UNSUPPORTED = "listxattr llistxattr flistxattr getxattr lgetxattr fgetxattr"
NEW_NAMESPACES, SIBLING = 0x7E020000, 0x8000  # flags of clone(2)

try:
    _library = ctypes.CDLL("libseccomp.so.2")
    _library.seccomp_init.restype = ctypes.c_void_p
    _library.seccomp_syscall_resolve_num_arch.restype = ctypes.c_char_p
    is_available = True
except OSError:
    is_available = False


class Filter:
    def __init__(self, default_action: int, rules: Iterable[Rule]) -> None:
        context = ctypes.c_void_p(_library.seccomp_init(default_action))
        for action, name, condition in rules:
            number = _library.seccomp_syscall_resolve_name(name.encode())
            packed = condition and struct.pack("IIQQ", *condition)
            # A call that this architecture lacks has a number below zero.
            if number >= 0 and (
                code := _library.seccomp_rule_add_array(context, action, number, bool(condition), packed)
            ):
                raise OSError(-code, f"cannot filter {name}")
        reader, writer = os.pipe()
        _library.seccomp_export_bpf(context, writer)
        _library.seccomp_release(context)
        os.close(writer)
        code = os.read(reader, 1 << 16)
        os.close(reader)
        self._code = ctypes.create_string_buffer(code)
        self._program = struct.pack("HP", len(code) // 8, ctypes.addressof(self._code))

    def load(self) -> None:
        linux.prctl(linux.SECCOMP, 2, self._program)


def make_allowlist() -> Filter:
    ioctls = (
        "TCGETS TCSETS TCSETSW TCSETSF TCFLSH TCSBRK TIOCGWINSZ TIOCGPGRP TIOCSCTTY FIONREAD FIONBIO FIOCLEX FIONCLEX"
    )
    termios2 = (0x802C542A, 0x402C542B, 0x402C542C, 0x402C542D)  # what newer C libraries get and set modes with
    fcntls = "F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_SETFL F_GETLK F_SETLK F_SETLKW"  # F_SETOWN would signal
    first_arguments = {
        "prlimit64": [0],  # itself
        "prctl": [
            *(linux.PARENT_DEATH_SIGNAL, linux.DUMPABLE, linux.KEEP_CAPABILITIES, linux.NAME),
            *(linux.SECCOMP, linux.SUBREAPER, linux.AMBIENT),
        ],
    }
    second_arguments = {
        "ioctl": [*(getattr(termios, name) for name in ioctls.split()), *termios2],
        "fcntl": [getattr(fcntl, name) for name in fcntls.split()],
    }
    rules = _make_rules(ALLOW, f"{ALLOWED} {DENIED_IN_RUNS} {IGNORED_IN_RUNS}") + _make_rules(FAIL, IGNORED)
    rules += _make_rules(ALLOW, "landlock_create_ruleset landlock_add_rule landlock_restrict_self")
    rules += _make_rules(FAIL | errno.EACCES, "socket") + _make_rules(FAIL | errno.EOPNOTSUPP, UNSUPPORTED)
    for index, table in enumerate((first_arguments, second_arguments)):
        rules += [(ALLOW, name, (index, EQUAL, value, 0)) for name, values in table.items() for value in values]
    rules.append((ALLOW, "clone", (0, MASKED, NEW_NAMESPACES | SIBLING, 0)))
    rules.append((ALLOW, "socketpair", (1, MASKED, 0xF, 1)))  # a stream: a datagram pair could send to any address
    # Before its third version, Landlock lets a file that may only be read be opened with O_TRUNC.
    for name, index in (("open", 1), ("openat", 2)):
        rules.append((ALLOW, name, (index, MASKED, os.O_TRUNC, 0)))
        rules += [(ALLOW, name, (index, MASKED, os.O_ACCMODE, mode)) for mode in (os.O_WRONLY, os.O_RDWR)]
    return Filter(FAIL | errno.ENOSYS, rules)


def make_run_filter() -> Filter:
    """Keep a run's processes in one group, so that they can be monitored and killed, and fix file modes and times."""
    rules = _make_rules(FAIL | errno.EPERM, DENIED_IN_RUNS) + _make_rules(FAIL, IGNORED_IN_RUNS)
    return Filter(ALLOW, [*rules, (FAIL | errno.EINVAL, "prctl", (0, NOT_EQUAL, linux.NAME, 0))])


def make_signal_filter(pid: int) -> Filter:
    return Filter(ALLOW, [(FAIL | errno.EPERM, name, (0, NOT_EQUAL, pid, 0)) for name in ("kill", "tgkill")])


@cache
def get_syscall_name(number: int) -> str:
    return str((_library.seccomp_syscall_resolve_num_arch(0, number) or b"").decode())


def _make_rules(action: int, names: str) -> list[Rule]:
    return [(action, name, None) for name in names.split()]
