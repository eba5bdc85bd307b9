"""Private copies of a submission. A copy that a run left unchanged is reused, so most runs copy nothing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from os import lstat

from .conventions import SUBMISSION_DIRECTORY, TEMP_DIRECTORY

ENTRY_BYTES = 4096  # charged for each file or directory, even an empty one
INITIAL_TIME = 1_700_000_000
_OPEN_DIRECTORY = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


class Copy:
    def __init__(self, path: str, files: dict[str, bytes]) -> None:
        self.path = path
        self._paths = dict.fromkeys((path, f"{path}/{SUBMISSION_DIRECTORY}", f"{path}/{TEMP_DIRECTORY}"))
        for directory in self._paths:
            os.mkdir(directory, 0o700)
        for name, content in files.items():
            write_file(file := f"{path}/{SUBMISSION_DIRECTORY}/{name}", content)
            while file not in self._paths:
                self._paths[file] = None
                file = os.path.dirname(file)
        # A run cannot set times, so any write to a file or directory changes its time, however soon it comes.
        for entry in self._paths:
            os.utime(entry, (INITIAL_TIME, INITIAL_TIME))
        self._statuses = [(entry, self._get_status(entry)) for entry in self._paths]
        self._size = sum(map(len, files.values())) + (len(self._paths) - 1) * ENTRY_BYTES

    def is_unchanged(self) -> bool:
        try:
            for path, status in self._statuses:
                if self._get_status(path) != status:
                    return False
        except OSError:
            return False
        return True

    def has_grown_by(self, byte_count: int) -> bool:
        remaining_bytes = byte_count + self._size
        try:
            return any((remaining_bytes := remaining_bytes - size - ENTRY_BYTES) < 0 for size in self._list_sizes())
        except FileNotFoundError:
            return False
        except OSError:
            return True  # a directory that cannot be measured could hold anything

    @staticmethod
    def _get_status(path: str) -> tuple[int, ...]:
        """Return the status of `path` without its access time."""
        status = lstat(path)
        return *status[:7], status.st_mtime_ns

    def _list_sizes(self) -> Iterator[int]:
        directories = [self.path]
        while directories:
            with os.scandir(directories.pop()) as entries:
                for entry in entries:
                    if is_directory := entry.is_dir(follow_symlinks=False):
                        directories.append(entry.path)
                    yield 0 if is_directory else entry.stat(follow_symlinks=False).st_size


def write_file(path: str, content: bytes, mode: int = 0o644) -> None:
    try:
        fd = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path))
        return write_file(path, content, mode)
    with FileIO(fd, "w") as file:
        while content:
            content = content[file.write(content) :]
    return None


def remove_tree(top: str) -> None:
    """Delete the tree at `top`, whatever its modes and depth: it is walked with one descriptor and no long path."""
    with suppress(OSError):
        current = os.open(top, _OPEN_DIRECTORY)
        try:
            stack = [("", os.fstat(current).st_ino, _delete_files(current))]
            while len(stack) > 1 or stack[0][2]:
                name, _, subdirectories = stack[-1]
                step = subdirectories.pop() if subdirectories else ".."
                current, previous = os.open(step, _OPEN_DIRECTORY, dir_fd=current), current
                os.close(previous)
                if step != "..":
                    stack.append((step, os.fstat(current).st_ino, _delete_files(current)))
                    continue
                stack.pop()
                if os.fstat(current).st_ino != stack[-1][1]:
                    return  # a directory was moved during the walk, so this may no longer be within `top`
                os.rmdir(name, dir_fd=current)
        finally:
            os.close(current)
        os.rmdir(top)


def _delete_files(directory_fd: int) -> list[str]:
    """Delete the files in a directory, and return its subdirectories, made accessible."""
    subdirectories = []
    for entry in list(os.scandir(directory_fd)):
        with suppress(OSError):
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.name, dir_fd=directory_fd)
                continue
            if entry.stat(follow_symlinks=False).st_mode & 0o700 != 0o700:
                os.chmod(entry.name, 0o700, dir_fd=directory_fd)
            subdirectories.append(entry.name)
    return subdirectories
