"""Reads a submission into memory, once. Runs get copies, and the student's own directory is never modified."""

import io
import os
import posixpath
import re
import tokenize
from collections.abc import Collection, Iterable
from pathlib import Path

from grader.errors import InputError
from grader.runner.languages import detect_language

MAX_FILE_COUNT, MAX_TOTAL_BYTES = 500, 16 << 20
HIDDEN_PATH = re.compile(r"(^|/)\.\w")
IGNORED_DIRECTORIES = frozenset({"__pycache__", "__MACOSX", "node_modules", "site-packages"})


def read_files(directory: Path) -> tuple[dict[str, bytes], list[str]]:
    """Return the regular files by relative name, and the names of the files and directories that were left out.

    Links and tools' directories are left out. If the files exceed the limits, programs come first.
    """
    found, omitted = [], []
    prefixes = [""]
    for prefix in prefixes:
        try:
            entries = list(os.scandir(directory / prefix))
        except OSError as error:
            if not prefix:
                raise InputError(f"{directory}: {error.strerror}") from error
            entries = []
        if prefix and (not entries or any(entry.name == "pyvenv.cfg" for entry in entries)):
            omitted.append(prefix.removesuffix("/"))
            continue
        for entry in entries:
            name = prefix + entry.name
            if entry.is_file(follow_symlinks=False):
                found.append((not detect_language(name), prefix.count("/"), entry.stat().st_size, name))
            elif entry.is_dir(follow_symlinks=False) and entry.name not in IGNORED_DIRECTORIES and entry.name[0] != ".":
                prefixes.append(f"{name}/")
            else:
                omitted.append(name)
        if len(found) + len(prefixes) > 20 * MAX_FILE_COUNT:
            break
    files: dict[str, bytes] = {}
    remaining_bytes = MAX_TOTAL_BYTES
    for _, _, size, name in sorted(found):
        if len(files) < MAX_FILE_COUNT and size <= remaining_bytes and os.access(directory / name, os.R_OK):
            files[name] = (directory / name).read_bytes()
            remaining_bytes -= size
        else:
            omitted.append(name)
    return files, omitted


def list_quoted_names(source: str) -> list[str]:
    """Return the string literals in `source` that could be file names."""
    return re.findall(r"""["']([^"'\n]{1,200})(?=["'])""", source)


def find_omitted_file(names: Iterable[str], entry: str, omitted_files: Collection[str]) -> str:
    """Return the first of `names`, as `entry` opens them, that is one of `omitted_files` or is within one."""
    for name in names:
        parts = posixpath.normpath(posixpath.join(posixpath.dirname(entry), name.replace("\\", "/"))).split("/")
        if any("/".join(parts[: index + 1]) in omitted_files for index in range(len(parts))):
            return name
    return ""


def decode_source(content: bytes) -> str:
    """Return source text in its declared encoding, with no BOM and with universal newlines."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        return io.TextIOWrapper(io.BytesIO(content), encoding, "replace").read()
    except SyntaxError, LookupError, UnicodeError:  # the run reports the error
        return io.TextIOWrapper(io.BytesIO(content), "utf-8", "replace").read()
