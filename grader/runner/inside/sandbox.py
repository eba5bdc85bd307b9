"""Confinement in three layers: the zygote's, each parent's and each run's.

Whatever this machine offers is applied. The grader's canary check, not this module, decides whether that is enough.
"""

import os
import resource
import sys
from _signal import SIGKILL  # type: ignore[import-not-found]
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from . import landlock, linux, procfs, seccomp
from .linux import IS_LINUX

DEVICES = ("/dev/null", "/dev/zero", "/dev/urandom", "/dev/random", "/dev/tty")
MAX_OPEN_FILES = 128
# An ordinary user's limit counts all their tasks, so it needs headroom. The parent's own check is far stricter.
MAX_TASKS, SHARED_TASK_HEADROOM = 256, 1024


class Sandbox:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._is_enabled = IS_LINUX and settings["sandbox"]
        self._readable: list[str] = [path for path in settings["readable"] if os.path.exists(path)]
        self._hidden: list[str] = settings["hidden"]
        self._run_rules: list[landlock.Rule] = []
        self._has_own_user = False
        self.landlock_version = min(landlock.get_abi_version(), settings["landlock"]) if self._is_enabled else 0
        self.run_filter: seccomp.Filter | None = None
        self.kept_fd_count = 0  # descriptors after the channel that a Python run keeps open
        if self._is_enabled and not self.landlock_version and os.geteuid() == 0:
            _import_through_descriptor()
            self.kept_fd_count = 1

    def confine_zygote(self, directory: str) -> None:
        """Apply the costly parts once: the system call allowlist, and the fine-grained file rules."""
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if IS_LINUX:
            linux.prctl(linux.SUBREAPER, 1)
        if not self._is_enabled:
            return
        linux.prctl(linux.NO_NEW_PRIVILEGES, 1)
        if self.landlock_version:
            devices: list[landlock.Rule] = [(path, landlock.DEVICE) for path in DEVICES if os.path.exists(path)]
            shared = [(directory, landlock.MODIFY), ("/proc", landlock.READ), ("/dev/pts", landlock.DEVICE)]
            rules = [*devices, *shared, (os.path.dirname(directory), landlock.REMOVE_DIRECTORY)]
            rules += [rule for path in self._readable for rule in self._exclude_hidden_paths(path)]
            landlock.restrict_self(ruleset := landlock.create_ruleset(self.landlock_version, rules))
            os.close(ruleset)
            # Layers intersect, so a run's own need only take away `shared`. Fewer rules are quicker to apply.
            ancestors = {_find_widest_ancestor(path, [path for path, _ in shared]) for path in self._readable}
            self._run_rules = devices + [(path, landlock.READ) for path in ancestors]
        if seccomp.is_available:
            with suppress(OSError):  # a kernel without seccomp
                seccomp.make_allowlist().load()
                self.run_filter = seccomp.make_run_filter()

    def confine_parent(self, directory: str) -> None:
        if IS_LINUX:
            linux.prctl(linux.SUBREAPER, 1)
        if self._is_enabled and os.geteuid() == 0:
            self._has_own_user = linux.drop_root(directory, keep_access=bool(self.landlock_version and self.run_filter))

    def make_confinement(
        self, limits: dict[str, Any], writable: list[str], readable: list[str], terminal: int | None
    ) -> Confinement:
        cpu_seconds = int(limits["cpu"]) + 1  # where there is a /proc, the parent's check comes first
        rlimits = {
            resource.RLIMIT_CPU: (cpu_seconds, cpu_seconds + 1),
            resource.RLIMIT_DATA: (limits["data"],) * 2,
            resource.RLIMIT_FSIZE: (limits["disk"],) * 2,
            resource.RLIMIT_NOFILE: (MAX_OPEN_FILES,) * 2,
        }
        if IS_LINUX:
            task_count = MAX_TASKS if self._has_own_user else procfs.count_all_tasks() + SHARED_TASK_HEADROOM
            rlimits[resource.RLIMIT_NPROC] = (task_count,) * 2
        if not self.landlock_version:
            return Confinement(self, rlimits, -1)
        rules = self._run_rules + [(path, landlock.MODIFY) for path in writable]
        rules += [(path, landlock.READ) for path in readable]
        rules += [] if terminal is None else [(terminal, landlock.DEVICE)]
        return Confinement(self, rlimits, landlock.create_ruleset(self.landlock_version, rules, is_scoped=True))

    def _exclude_hidden_paths(self, path: str) -> Iterator[landlock.Rule]:
        """Landlock can only grant, so a directory that contains a hidden path is granted entry by entry."""
        if path in self._hidden:
            return
        if not any(_is_within(hidden, path) for hidden in self._hidden):
            yield path, landlock.READ
            return
        yield path, landlock.LIST
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from self._exclude_hidden_paths(entry.path)


class Confinement:
    """A run's own layer: prepared by the parent, and applied by the child."""

    def __init__(self, sandbox: Sandbox, rlimits: dict[int, tuple[int, int]], ruleset: int) -> None:
        self._rlimits, self._ruleset, self._filter = rlimits, ruleset, sandbox.run_filter
        self._filters_signals = sandbox.landlock_version < landlock.SIGNAL_SCOPE_VERSION
        self.kept_fd_count = sandbox.kept_fd_count

    def apply(self) -> None:
        if IS_LINUX:
            linux.prctl(linux.PARENT_DEATH_SIGNAL, SIGKILL)
            linux.prctl(linux.SUBREAPER, 1)  # so that its orphans stay in its process tree
            linux.prctl(linux.DUMPABLE, 1)  # so that the parent can see which system call it is blocked in
        if self._ruleset >= 0:
            landlock.restrict_self(self._ruleset)
        if self._filter:
            if self._filters_signals:
                seccomp.make_signal_filter(os.getpid()).load()
            self._filter.load()
        for kind, values in self._rlimits.items():
            try:  # noqa: SIM105 - on the path of each run
                resource.setrlimit(kind, values)
            except ValueError, OSError:
                pass  # a lower limit is already in force, or the system has no such limit

    def close(self) -> None:
        if self._ruleset >= 0:
            os.close(self._ruleset)


def _import_through_descriptor() -> None:
    """Python may be in root's home, which another user cannot enter, so import through an open descriptor."""
    library = os.path.dirname(os.__file__)
    fd = os.open(library, os.O_RDONLY)
    if os.path.isdir(alias := f"/proc/self/fd/{fd}"):
        for paths in (sys.path, *(vars(module).get("__path__", []) for module in sys.modules.values())):
            paths[:] = [alias + path[len(library) :] if _is_within(f"{path}/", library) else path for path in paths]


def _find_widest_ancestor(path: str, excluded: list[str]) -> str:
    """Return the outermost directory, `path` or above it, that contains none of the `excluded` paths."""
    while (parent := os.path.dirname(path)) != "/" and not any(_is_within(f"{other}/", parent) for other in excluded):
        path = parent
    return path


def _is_within(path: str, directory: str) -> bool:
    return path.startswith(f"{directory}/")
