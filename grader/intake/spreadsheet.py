"""Reads CSV files with any common delimiter and encoding, and locates the header row."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct
lazy from charset_normalizer import from_bytes

from grader.errors import InputError

MAX_MEGABYTES = 50
_DELIMITERS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Excel's "CSV UTF-8", "Unicode text" and plain "CSV"
_MAX_HEADER_ROW = 30
_MAX_HEADING_LENGTH = 400
_MAX_HEADER_OFFSET = 200_000  # characters


class Sheet(Struct, frozen=True):
    rows: list[list[str]]  # every row, unmodified
    header: int  # index of the header in `rows`
    delimiter: str


def read_sheet(path: Path, is_header: Callable[[Sequence[str]], bool], expected_header: str) -> Sheet:
    """`is_header` receives the stripped cells of each leading row. `expected_header` is used in the error message."""
    text = re.sub(r"\Asep=.\r?\n", "", _read_text(path))
    csv.field_size_limit(MAX_MEGABYTES << 20)  # Moodle puts a student's online text, images included, in one cell
    candidates = []
    for delimiter in _DELIMITERS:
        stream = io.StringIO(text[:_MAX_HEADER_OFFSET], newline="")
        rows = list(islice(csv.reader(stream, delimiter=delimiter, skipinitialspace=True), _MAX_HEADER_ROW))
        headers = [n for n, row in enumerate(rows) if is_header([cell[:_MAX_HEADING_LENGTH].strip() for cell in row])]
        candidates += [(-len(list(filter(None, rows[n]))), n, delimiter) for n in headers]
    if not candidates:
        raise InputError(f"{path}: none of the first {_MAX_HEADER_ROW} rows is a header with {expected_header}")
    _, header, delimiter = min(candidates, key=lambda candidate: candidate[:2])
    try:
        return Sheet(_parse_rows(text, delimiter), header, delimiter)
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            content = stream.read((MAX_MEGABYTES << 20) + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_MEGABYTES << 20:
        raise InputError(f"{path} is larger than {MAX_MEGABYTES} MB")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook: save it as CSV UTF-8")
    decodings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not decodings:
        raise InputError(f"{path} is in an unknown encoding: save it as CSV UTF-8")
    # The library's own ranking can prefer cp1252 to valid UTF-8, when names are in several scripts.
    return str(min(decodings, key=lambda decoding: _ENCODINGS.index(decoding.encoding)))


def _parse_rows(text: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise csv.Error(f"row {len(rows) + 1} has a quotation mark out of place ({error})") from None
    return rows
