"""Parses YAML to strings, lists and mappings, with the line number of each. Scalars get no implicit type."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from grader.errors import InputError

MAX_BYTES = 4_000_000
MAX_VALUES = 400_000  # counted with aliases expanded
MAX_DEPTH = 40
QUOTE_HINT = "If it is meant as text, put it in quotes"

KeyPath = tuple[str | int, ...]  # the keys and indexes that lead to a value
Errors = Iterator[tuple[KeyPath, str]]  # validation errors, each with its cause


class QuotedString(str):
    """A scalar that was written in quotes, or as a block."""


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._line_numbers: dict[KeyPath, int] = {(): 1}
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}  # value, value count, character count, height
        self._unused_anchors: dict[str, int] = {}
        self._value_count = self._character_count = self._max_depth = 0
        self.data: Any = ""
        try:
            with path.open("rb") as file:
                raw = file.read(MAX_BYTES + 1)
            if len(raw) > MAX_BYTES:
                raise InputError(f"{path}: is larger than the limit of {MAX_BYTES // 1_000_000} MB")
            if b"\0" not in raw:  # not UTF-16; text pasted from a handout contains no-break spaces
                raw = raw.replace("\N{NO-BREAK SPACE}".encode(), b" ")
            self._source_lines = raw.decode("utf-8-sig", "replace").splitlines()
            self._read_events(yaml.parse(raw, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
        except OSError as create_error:
            raise InputError(f"{path}: cannot be read: {create_error.strerror}") from None
        except yaml.reader.ReaderError as create_error:
            line = raw.count(b"\n", 0, create_error.position) + 1
            raise self._create_line_error(
                line, f"this is not plain UTF-8 text ({create_error.reason}). Save it as UTF-8"
            ) from None
        except yaml.MarkedYAMLError as create_error:
            raise self._create_syntax_error(create_error) from None

    def create_error(self, key_path: KeyPath, cause: str) -> InputError:
        while key_path not in self._line_numbers:
            key_path = key_path[:-1]
        return self._create_line_error(self._line_numbers[key_path], cause)

    def _create_line_error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {line}: {cause}")

    def _create_syntax_error(self, create_error: yaml.MarkedYAMLError) -> InputError:
        line = create_error.problem_mark.line + 1 if create_error.problem_mark else 1
        context = (
            f" ({create_error.context}, begun on line {create_error.context_mark.line + 1})"
            if create_error.context_mark
            else ""
        )
        if "".join(self._source_lines[line - 1 : line]).lstrip(" ").startswith("\t"):
            return self._create_line_error(line, "this line is indented with a tab. YAML takes only spaces")
        if "".join(self._source_lines[line - 1 : line]).startswith("```"):
            return self._create_line_error(line, "this line is a Markdown fence, not YAML. Remove it")
        advice = "Check the indentation, and put quotes round text that has a colon, a comma or a bracket"
        return self._create_line_error(line, f"{create_error.problem}{context}. {advice}")

    def _read_events(self, events: Iterator[Any]) -> None:
        for event in events:
            if hasattr(event, "anchor"):  # a node event, not a stream or document boundary
                if self.data and getattr(event, "value", None) != "":
                    raise self._create_line_error(
                        event.start_mark.line + 1, "a second YAML document starts here. Remove the `---`"
                    )
                self.data = self.data or self._read_node(event, events, ())
        for name, line in self._unused_anchors.items():
            raise self._create_line_error(line, f"`&{name}` is a YAML anchor that nothing uses. {QUOTE_HINT}")

    def _read_node(self, event: Any, events: Iterator[Any], key_path: KeyPath) -> Any:
        line = event.start_mark.line + 1
        self._line_numbers.setdefault(key_path, line)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._create_line_error(line, f"`*{event.anchor}` refers to no earlier YAML anchor. {QUOTE_HINT}")
            self._unused_anchors.pop(str(event.anchor), None)
            shared, values, characters, height = self._anchors[event.anchor]
            self._check_size_limits(line, values, characters, len(key_path) + height)
            return shared
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._create_line_error(line, f"a value that starts with `!` is a YAML tag. {QUOTE_HINT}")
        values, characters, deepest, self._max_depth = self._value_count, self._character_count, self._max_depth, 0
        self._check_size_limits(line, 1, len(getattr(event, "value", "")), len(key_path))
        if isinstance(event, yaml.ScalarEvent):
            value: Any = self._read_scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [
                self._read_node(item, events, (*key_path, index)) for index, item in enumerate(_iter_children(events))
            ]
        else:
            value = self._read_mapping(events, key_path)
        if event.anchor:
            height = self._max_depth - len(key_path)
            self._anchors[event.anchor] = (
                value,
                self._value_count - values,
                self._character_count - characters,
                height,
            )
            if isinstance(value, str):  # `&more` was probably meant as text, which would be lost
                self._unused_anchors[event.anchor] = line
        self._max_depth = max(deepest, self._max_depth)
        return value

    def _read_scalar(self, event: Any) -> str:
        if event.style or event.tag:
            return QuotedString(event.value)
        line = event.end_mark.line + 1
        if event.value.startswith(("“", "‘")):
            raise self._create_line_error(
                line, 'this has curly quotes, which YAML takes for text. Use straight ones: "'
            )
        # A comment has a space after its #, so `Item #3` was meant whole.
        rest = "".join(self._source_lines[line - 1 : line])[event.end_mark.column :][:3]
        if event.value and re.match(r" #\w", rest) and not re.fullmatch(r"[-\d.]+|true|false", event.value):
            raise self._create_line_error(
                line, f"` #` starts a comment. {QUOTE_HINT}; if it is a comment, put a space after the #"
            )
        return str(event.value)

    def _read_mapping(self, events: Iterator[Any], key_path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in _iter_children(events):
            line = event.start_mark.line + 1
            key = self._read_node(event, events, (*key_path, -1))
            if not isinstance(key, str):
                raise self._create_line_error(line, f"a key must be text, not a list or a mapping. {QUOTE_HINT}")
            if key in mapping:
                raise self._create_line_error(
                    line, f"duplicate key `{key}`, first given on line {self._line_numbers[*key_path, key]}"
                )
            self._line_numbers[*key_path, key] = line
            mapping[str(key)] = self._read_node(next(events), events, (*key_path, key))
        merged = mapping.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self.create_error((*key_path, "<<"), "`<<` takes a mapping to merge in")
            mapping |= {key: value for key, value in other.items() if key not in mapping}
        return mapping

    def _check_size_limits(self, line: int, values: int, characters: int, depth: int) -> None:
        self._max_depth = max(self._max_depth, depth)
        if depth > MAX_DEPTH:
            raise self._create_line_error(line, f"this is nested more than {MAX_DEPTH} deep")
        self._value_count += values
        self._character_count += characters
        if self._value_count > MAX_VALUES or self._character_count > 4 * MAX_BYTES:
            raise self._create_line_error(
                line, f"with its aliases expanded, this file passes the limit of {MAX_VALUES:,} values or 16 MB"
            )


def _iter_children(events: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event
