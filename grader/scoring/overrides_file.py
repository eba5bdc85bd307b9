"""Reads and appends to `overrides.yaml`."""

import codecs
import fcntl
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from grader.errors import InputError
from grader.files import write_atomically
from grader.scoring.overrides import Decision
from grader.spec.convert import convert_document_value
from grader.spec.document import MAX_BYTES, Document

_FILE_HEADER = b"""\
# One override a line; for the same criterion, the last wins. After editing, run `grade override`.
# `code` is optional: it stands for the student's code as you saw it, so that a later change is flagged.
"""
_MAX_FILE_BYTES = MAX_BYTES * 9 // 10  # keeps the file under the YAML reader's limit on the value count too
# Matches UTF-8 text that is empty or a block sequence at column 0, to which a line can be appended.
_BLANK_LINES = rb"(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n]++)*+"
_APPENDABLE = re.compile(
    rb"%b(?:---[ \t]*[\r\n]+)?%b(?:-\s[^\r\n]*+\s?(?:(?:[ \t#]|-\s)[^\r\n]*+|[\r\n])*+)?" % (_BLANK_LINES, _BLANK_LINES)
)


def read_decisions(path: Path) -> tuple[Decision, ...]:
    if not path.exists():
        return ()
    document = Document(path)
    decisions = convert_document_value(document, document.data, tuple[Decision, ...])
    for index, decision in enumerate(decisions):
        if not decision.has_one_outcome:
            raise document.create_error((index,), "an override needs either `verdict` or `points`, and not both")
    return decisions


def append_decisions(path: Path, decisions: Sequence[Decision]) -> None:
    """Add `decisions` in one durable write that keeps the tutor's text. The caller holds `lock_overrides(path)`."""
    content = path.read_bytes() if path.exists() else _FILE_HEADER
    if not _APPENDABLE.fullmatch(content.removeprefix(codecs.BOM_UTF8) + b"\n"):
        # Another layout or encoding is converted, and the original is kept beside it.
        decisions = (*read_decisions(path), *decisions)
        write_atomically(path.with_name(f"{path.name}.original"), content, durable=True)
        content = _FILE_HEADER
    content += b"\n" * (not content.endswith(b"\n")) + "".join(map(_format_decision, decisions)).encode()
    if len(content) > _MAX_FILE_BYTES:
        raise InputError(f"{path} would pass the limit of {_MAX_FILE_BYTES / 1e6:g} MB: use another --out for new work")
    write_atomically(path.resolve(), content, durable=True)


@contextmanager
def lock_overrides(path: Path) -> Iterator[None]:
    """Exclude other processes and threads from `path`. The kernel releases the lock of a killed process."""
    path = path.resolve()
    try:
        lock_file = path.with_name(f".{path.name}.lock").open("ab")
    except OSError as error:
        raise InputError(f"cannot write to {path.parent}: {error.strerror}") from None
    with lock_file:
        fcntl.flock(lock_file, fcntl.LOCK_EX)
        yield


def _format_decision(decision: Decision) -> str:
    fields = msgspec.to_builtins(decision).items()
    return f"- {{{', '.join(f'{key}: {_format_value(value)}' for key, value in fields)}}}\n"


def _format_value(value: str | float) -> str:
    if not isinstance(value, str):
        return repr(value)
    # A JSON string is a YAML string, once the characters that YAML rejects or folds are escaped.
    quoted = msgspec.json.encode(value).decode()
    if quoted.isprintable():
        return quoted
    return "".join(character if character.isprintable() else f"\\U{ord(character):08x}" for character in quoted)
