"""Reads a submission's directories, files and archives into memory, within limits, without modifying them."""

import io
import os
import posixpath
import re
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO
lazy from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from grader.errors import InputError
from grader.intake.ignored import ENVIRONMENT_MARKER, MAX_DIRECTORY_DEPTH, is_ignored_path
from grader.intake.names import make_printable
from grader.intake.programs import (
    DOCUMENT_TYPES,
    decode_prefix,
    find_references,
    get_archive_stem,
    get_extension,
    is_program_name,
)
lazy from grader.intake.tar import read_tar

MAX_MEGABYTES = 16
MAX_FILES = 500
_CHECKSUM_BYTES = 65_536
MAX_ARCHIVE_DEPTH = 3
STATE_DIRECTORY = ".playgrade"  # marks an output directory
_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1  # bits of ZipInfo.flag_bits


class SubmissionRefusedError(InputError):
    """One submission cannot be graded. Other submissions are unaffected."""


class Item(Struct, frozen=True):
    """A file, a directory or a zip member, with its name within the submission."""

    name: str
    path: str
    member: int | None = None  # index in the zip at `path`
    upload: int = 0  # Canvas attachment id, which increases with upload time
    is_entry: bool = False  # a program given by itself: only the sibling files that it references are read
    is_superseded: bool = False  # belongs to an attempt other than the latest


def is_tool_directory(directory: str | Path) -> bool:
    """Return whether `directory` is a virtual environment or an output directory."""
    return any(os.path.exists(os.path.join(directory, marker)) for marker in (ENVIRONMENT_MARKER, STATE_DIRECTORY))


def is_output_directory(directory: str | Path) -> bool:
    """Return whether `directory` holds grading reports, and no program beside them."""
    has_state = os.path.exists(os.path.join(directory, STATE_DIRECTORY))
    return has_state and not any(map(is_program_name, os.listdir(directory)))


def get_zip_errors() -> tuple[type[Exception], ...]:
    """Return what reading a damaged zip raises. It is not a constant, so that `zipfile` is imported lazily."""
    return BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError


def open_zip(path: str) -> ZipFile:
    status = os.stat(path)
    return _open_zip(path, status.st_mtime_ns, status.st_size, os.getpid())


@lru_cache(maxsize=16)
def _open_zip(path: str, *_cache_key: int) -> ZipFile:
    """Cached, because parsing a download's central directory once per student would take quadratic time."""
    return ZipFile(path)


def list_members(archive: ZipFile) -> Iterator[tuple[int, str]]:
    """Yield the index and name of each member that is not ignored."""
    names = [_decode_member_name(info) for info in archive.infolist()]
    environments = _find_environments(names)
    return ((index, name) for index, name in enumerate(names) if not is_ignored_path(name, environments))


def read_items(items: Iterable[Item]) -> tuple[dict[str, bytes], dict[str, int]]:
    """Return file contents by name, and the attachment id of each file that has one."""
    reader = _Reader()
    for item in items:
        reader.read_item(item)
    return dict(sorted(reader.files.items())), reader.uploads


def read_superseded_items(items: Iterable[Item]) -> dict[str, bytes]:
    """Return the first version of each file. Unreadable items are skipped: they must not refuse a later attempt."""
    reader = _Reader(keeps_duplicates=False)
    for item in items:
        with suppress(SubmissionRefusedError):
            reader.read_item(item)
    return reader.files


def _decode_member_name(info: ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 names without setting the flag
            name = name.encode("cp437").decode()
    return make_printable(name).replace("\\", "/")


def _find_environments(names: Iterable[str]) -> set[str]:
    return {posixpath.dirname(name) for name in names if posixpath.basename(name) == ENVIRONMENT_MARKER}


def _escapes_root(name: str) -> bool:
    return name.startswith("/") or ".." in name.split("/") or re.match(r"[A-Za-z]:/", name) is not None


class _Reader:
    def __init__(self, *, keeps_duplicates: bool = True) -> None:
        self.keeps_duplicates = keeps_duplicates
        self.files: dict[str, bytes] = {}
        self.uploads: dict[str, int] = {}
        self.environments: set[str] = set()
        self.remaining_bytes = MAX_MEGABYTES << 20
        self.entry_count = 0
        self.upload = 0

    def read_item(self, item: Item) -> None:
        self.upload = item.upload
        try:
            if item.member is not None:
                archive = open_zip(item.path)
                self.read_member(archive, archive.infolist()[item.member], "", item.name, depth=0)
            elif item.is_entry:
                self.read_with_references(Path(item.path).parent, Path(item.path).name)
            elif os.path.isdir(item.path):
                self.read_directory(item.path, item.name, os.path.realpath(item.path))
            else:
                self.read_file(item.path, item.name, os.path.realpath(item.path) if not item.upload else "")
        except OSError as error:
            name = make_printable(os.path.basename(error.filename or item.path))
            raise SubmissionRefusedError(f"{name} cannot be read: {error.strerror or 'it is damaged'}.") from None
        except get_zip_errors():
            raise SubmissionRefusedError(f"{item.name or 'The submission'} is, or holds, a damaged zip.") from None

    def read_directory(self, path: str, prefix: str, root: str) -> None:
        self.count_entry(prefix)
        with os.scandir(path) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        names = [posixpath.join(prefix, make_printable(entry.name).replace("\\", "_")) for entry in entries]
        self.environments |= _find_environments(names)
        for entry, name in zip(entries, names, strict=True):
            is_directory = entry.is_dir(follow_symlinks=False)
            if is_ignored_path(name + "/" * is_directory, self.environments):
                continue
            if entry.is_symlink() and prefix in self.environments:
                continue
            if not is_directory:
                self.read_file(entry.path, name, root)
            elif not is_output_directory(entry.path):
                self.read_directory(entry.path, name, root)

    def read_file(self, path: str, name: str, root: str) -> None:
        if os.path.islink(path) and not (root and Path(os.path.realpath(path)).is_relative_to(root)):
            raise SubmissionRefusedError(f"{name} is a link that points outside the submission.")
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                self.add_file(name, stream, os.path.getsize(path), depth=0)

    def read_with_references(self, directory: Path, entry: str) -> None:
        """Read `entry` and the files that it references. `directory` can hold unrelated files, as ~/Downloads does."""
        root = os.path.realpath(directory)
        queue = [make_printable(entry)]
        self.read_file(os.path.realpath(directory / entry), queue[0], root)
        for name in queue:
            for other in sorted(find_references(name, self.files.get(name, b""))):
                path = os.path.join(root, other)
                if other in queue or _escapes_root(other) or is_ignored_path(other) or os.path.realpath(path) != path:
                    continue
                if os.path.isfile(path):
                    queue.append(other)
                    self.read_file(path, other, root)
                elif other.isidentifier() and os.path.isdir(path):
                    queue.append(other)
                    self.read_directory(path, other, root)

    def read_member(self, archive: ZipFile, info: ZipInfo, prefix: str, name: str, depth: int) -> None:
        if _escapes_root(name) or _escapes_root(_decode_member_name(info)):
            member_name = _decode_member_name(info)[:200]
            raise SubmissionRefusedError(f"The zip holds {member_name}, which would land outside its folder.")
        if name.endswith("/") or is_ignored_path(name) or posixpath.normpath(name) == ".":
            return
        if info.flag_bits & _ENCRYPTED_FLAG:
            raise SubmissionRefusedError(f"{name} is locked with a password.")
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile does not bound the others' output
            raise SubmissionRefusedError(
                f"{name} is packed by an unusual method. Zip it again with the usual one (deflate)."
            )
        with archive.open(info) as stream:
            if not stat.S_ISLNK(info.external_attr >> 16):
                self.add_file(posixpath.normpath(posixpath.join(prefix, name)), stream, info.file_size, depth)
                return
            target = posixpath.join(posixpath.dirname(name), decode_prefix(stream.read(4096)))
        if _escapes_root(posixpath.normpath(target)):
            raise SubmissionRefusedError(f"{name} is a link that points outside the submission.")

    def count_entry(self, name: str) -> None:
        self.entry_count += 1
        if self.entry_count > MAX_FILES:
            raise SubmissionRefusedError(f"The submission has more than {MAX_FILES} files and folders.")
        parts = name.encode().split(b"/")
        if len(parts) > MAX_DIRECTORY_DEPTH or max(map(len, parts)) > 240 or len(name.encode()) > 800:
            raise SubmissionRefusedError(f"The path {name[:60]}... is too long.")

    def add_file(self, name: str, stream: IO[bytes], size: int, depth: int) -> None:
        self.count_entry(name)
        name = re.sub(r"(?<![^/])\.venv/", "venv/", name)  # the runner does not copy hidden directories
        archive_stem = get_archive_stem(name)
        is_convertible = archive_stem or get_extension(name) == ".ipynb"
        is_document = get_extension(name) in DOCUMENT_TYPES and not (is_convertible and size <= self.remaining_bytes)
        self.remaining_bytes -= 0 if is_document else size
        if self.remaining_bytes < 0:
            raise SubmissionRefusedError(f"The submission is larger than {MAX_MEGABYTES} MB when unpacked ({name}).")
        # A document is never opened, so its size and a checksum stand in for it, to show when it is replaced.
        content = b"%d %d" % (size, zlib.crc32(stream.read(_CHECKSUM_BYTES))) if is_document else stream.read(size)
        if archive_stem and not is_document and self.extract_archive(name, archive_stem, content, depth + 1):
            return
        path, copy_number = PurePosixPath(name), 1
        while self.files.get(name, content) != content:
            if not self.keeps_duplicates:
                return
            copy_number += 1
            name = str(path.with_name(f"{path.stem} ({copy_number}){path.suffix}"))
        self.files[name] = content
        if self.upload and not depth:
            self.uploads[name] = self.upload

    def extract_archive(self, name: str, prefix: str, content: bytes, depth: int) -> bool:
        """Return False for a tar that cannot be extracted, which is then kept as a document."""
        if depth > MAX_ARCHIVE_DEPTH:
            raise SubmissionRefusedError(f"{name} lies inside more than {MAX_ARCHIVE_DEPTH} zips.")
        if get_extension(name) == ".zip":
            with ZipFile(io.BytesIO(content)) as archive:
                for index, member_name in list_members(archive):
                    self.read_member(archive, archive.infolist()[index], prefix, member_name, depth)
            return True
        members = read_tar(name, content, self.remaining_bytes)
        if members is None or any(map(_escapes_root, members)):
            return False
        environments = _find_environments(members)
        for member_name, member in members.items():
            if not is_ignored_path(member_name, environments):
                self.add_file(posixpath.join(prefix, member_name), io.BytesIO(member), len(member), depth)
        return True
