"""Reads a tar archive, plain or compressed, with a bound on its decompressed size."""

import bz2
import gzip
import io
import lzma
import posixpath
import tarfile
import zlib
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from grader.intake.names import make_printable

# Keyed by the last two characters of the extension.
_OPENERS: dict[str, Callable[..., Any]] = {"gz": gzip.open, "z2": bz2.open, "xz": lzma.open}


def read_tar(name: str, content: bytes, max_bytes: int) -> dict[str, bytes] | None:
    """Return the regular files by name, or None if the archive is damaged or expands past `max_bytes`."""
    open_stream = _OPENERS.get(name.lower()[-2:], nullcontext)
    try:
        # Decompressed first, because tarfile reads extended headers of any size.
        with open_stream(io.BytesIO(content)) as stream:
            data = stream.read(max_bytes + 1)
        if len(data) > max_bytes:
            return None
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            members = [member for member in archive if member.isfile()]
            if sum(member.size for member in members) > max_bytes:  # sparse files
                return None
            return {
                posixpath.normpath(make_printable(member.name).replace("\\", "/")): file.read()
                for member in members
                if (file := archive.extractfile(member))
            }
    except tarfile.TarError, OSError, EOFError, ValueError, RecursionError, zlib.error, lzma.LZMAError:
        return None
