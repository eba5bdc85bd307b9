"""Atomic file writes: a reader, or a crash, finds either the old content or the new content."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path

from grader.errors import InputError


def write_atomically(path: Path, content: bytes | Iterable[bytes], *, durable: bool = False) -> None:
    """Replace `path` with `content`, or its chunks. With `durable`, the write also survives a power failure."""
    temporary_path = path.with_name(f".{threading.get_native_id()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            if isinstance(content, bytes):
                temporary_path.write_bytes(content)
            else:
                with temporary_path.open("wb") as file:
                    file.writelines(content)
            if durable:
                _sync_to_disk(temporary_path)
            temporary_path.replace(path)
        finally:
            temporary_path.unlink(missing_ok=True)
        if durable:
            _sync_to_disk(path.parent)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _sync_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
