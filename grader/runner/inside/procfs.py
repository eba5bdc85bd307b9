"""What a run's processes are doing, read from Linux's /proc. On other systems only the rlimits apply."""

import os
import select
from contextlib import suppress
from os import stat

from . import seccomp, wire

PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
TICK_SECONDS = 1 / os.sysconf("SC_CLK_TCK")
TTY_DEVICE = os.makedev(5, 0)  # /dev/tty

# Fields of /proc/PID/stat, counted from the one after the name.
STATE, REAPED_USER, REAPED_SYSTEM, THREADS, RESIDENT = 0, 13, 14, 17, 21


def list_children(pid: int) -> list[int]:
    return [int(child) for task in _list_tasks(pid) for child in _read_file(f"{task}/children").split()]


def list_process_tree(pid: int) -> list[int]:
    pids = [pid]
    for member in pids:
        pids += list_children(member)
    return pids


def measure_usage(pids: list[int]) -> tuple[float, int, int]:
    """Return the total CPU seconds, thread count and resident bytes of `pids`."""
    own_seconds = sum(map(wire.get_cpu_seconds, pids))
    members = [fields for pid in pids if (fields := _read_stat_fields(f"/proc/{pid}"))]
    user, system, threads, pages = (
        sum(int(fields[index]) for fields in members) for index in (REAPED_USER, REAPED_SYSTEM, THREADS, RESIDENT)
    )
    return own_seconds + (user + system) * TICK_SECONDS, threads, pages * PAGE_BYTES


def count_all_tasks() -> int:
    return int(_read_file("/proc/loadavg").split()[3].partition(b"/")[2])


def measure_deleted_files(pids: list[int]) -> int:
    """Return the total size of the files that `pids` hold open after they were unlinked."""
    sizes = {}
    for pid in pids:
        with suppress(OSError):
            for fd in os.listdir(f"/proc/{pid}/fd"):
                if not (status := stat(f"/proc/{pid}/fd/{fd}")).st_nlink:
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def get_state(pid: int, terminal: int) -> str:
    """Return `reading` the terminal, `busy`, `idle` (blocked on something else) or `asleep` (on something unknown)."""
    # Sent input must have been consumed, or the read that is about to return it would look like the next one.
    has_unread_input = bool(select.select([terminal], [], [], 0)[0])
    device = os.fstat(terminal).st_rdev
    pids = list_process_tree(pid)
    cpu_seconds = sum(map(wire.get_cpu_seconds, pids))
    tasks = [task for member in pids for task in _list_tasks(member)]
    # An event loop listens for input even while a worker thread is busy, so no task may be running.
    if any(_read_stat_fields(task)[:1] in ([b"R"], [b"D"]) for task in tasks):
        return "busy"
    calls = {task: _read_file(f"{task}/syscall").split() for task in tasks} if seccomp.is_available else {}
    if not has_unread_input and any(
        _is_reading_terminal(task, call, device) for task, call in calls.items() if len(call) > 3
    ):
        # These files are read one by one. They are a consistent snapshot only if nothing ran meanwhile.
        return "reading" if sum(map(wire.get_cpu_seconds, pids)) == cpu_seconds else "busy"
    return "idle" if has_unread_input or any(calls.values()) else "asleep"


def _is_reading_terminal(task: str, call: list[bytes], device: int) -> bool:
    name = seccomp.get_syscall_name(int(call[0]))
    first, second = int(call[1], 16), int(call[2], 16)
    if name in ("read", "readv"):
        fds = [first]
    elif name.startswith("epoll_"):
        registered = [
            line.split() for line in _read_file(f"{task}/fdinfo/{first}").splitlines() if line.startswith(b"tfd:")
        ]
        fds = [int(fields[1]) for fields in registered if int(fields[3], 16) & select.POLLIN]
    elif name in ("select", "pselect6"):
        fds = [0] if first and second and _read_memory(task, second, 1) & 1 else []
    elif name in ("poll", "ppoll"):
        fds = [_read_memory(task, first + 8 * index, 4) for index in range(min(second, 8))]
    else:
        return False
    with suppress(OSError):
        return any(stat(f"{task}/fd/{fd}").st_rdev in (device, TTY_DEVICE) for fd in fds)
    return False


def _read_memory(task: str, address: int, size: int) -> int:
    with suppress(OSError, OverflowError), open(f"{task}/mem", "rb", buffering=0) as memory:
        return int.from_bytes(os.pread(memory.fileno(), size, address), "little")
    return 1 << 30  # no descriptor, and no bit for the terminal


def _list_tasks(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{task}" for task in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def _read_stat_fields(task: str) -> list[bytes]:
    return _read_file(f"{task}/stat").rpartition(b")")[2].split()


def _read_file(path: str) -> bytes:
    try:
        fd = os.open(path, os.O_RDONLY)
        try:
            return os.read(fd, 65536)
        finally:
            os.close(fd)
    except OSError:
        return b""
