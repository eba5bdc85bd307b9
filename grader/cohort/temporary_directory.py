"""One temporary directory for a run and its workers, which is deleted however they exit."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "playgrade-cohort-"
_LOCKED_MARKER = "held"  # created once the owner holds the directory's lock
# Blocks until every process that inherited its stdin pipe has exited. It deletes only a directory that has the marker.
_CLEANUP_SCRIPT = 'read -r line; [ -e "$1/$2" ] && { chmod -R u+rwx "$1"; rm -rf "$1"; }'


@contextmanager
def use_temporary_directory() -> Iterator[Path]:
    """Redirect `tempfile`, in this process and its forks, to a new directory."""
    previous_tempdir = tempfile.tempdir
    _remove_abandoned_directories(Path(tempfile.gettempdir()))
    directory = Path(tempfile.mkdtemp(prefix=_PREFIX))
    lock_descriptor = os.open(directory, os.O_RDONLY)
    # In its own session, it outlives a SIGKILL to this process group.
    cleanup_process = subprocess.Popen(
        ["/bin/sh", "-c", _CLEANUP_SCRIPT, "sh", directory, _LOCKED_MARKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        fcntl.flock(lock_descriptor, fcntl.LOCK_EX)
        (directory / _LOCKED_MARKER).touch()
        directory.chmod(0o711)  # a run under another uid must reach its own subdirectory
        tempfile.tempdir = str(directory)
        yield directory
    finally:
        tempfile.tempdir = previous_tempdir
        shutil.rmtree(directory, ignore_errors=True)
        cleanup_process.communicate(b"\n")
        os.close(lock_descriptor)


def _remove_abandoned_directories(parent: Path) -> None:
    """Delete the directories whose cleanup process was killed too, as by a power failure."""
    for directory in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            lock_descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                if os.fstat(lock_descriptor).st_uid == os.getuid() and (directory / _LOCKED_MARKER).exists():
                    fcntl.flock(lock_descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(directory)
            finally:
                os.close(lock_descriptor)
