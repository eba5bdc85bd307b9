"""Converts a document's strings to a model's field types, and reports the key path of each invalid value."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from itertools import product
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, cast, get_args, get_origin
lazy from ast import literal_eval
lazy from difflib import get_close_matches

import msgspec

from grader.spec.document import QUOTE_HINT, Document, KeyPath, QuotedString
from grader.spec.model import PythonValue

BOOLEAN_VALUES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NULL_SPELLINGS = ("", "~", "null", "Null", "NULL")
INTEGER_PATTERN = re.compile(r"[-+]?[0-9]{1,100}")
FLOAT_PATTERN = re.compile(r"[-+]?([0-9]{1,100}(\.[0-9]{0,100})?|\.[0-9]{1,100})([eE][-+]?[0-9]{1,2})?")
DATE_FORMATS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


class ConversionError(Exception):
    """The value at `key_path` is invalid for its field type."""

    def __init__(self, key_path: KeyPath, cause: str) -> None:
        super().__init__(cause)
        self.key_path = key_path


def read_yaml[T](path: Path, type: type[T]) -> T:
    """Read `path` as `type`. A scalar stays a string unless its field type requires a conversion."""
    return convert_document_value(document := Document(path), document.data, type)


def convert_document_value[T](document: Document, data: Any, type: type[T], key_path: KeyPath = ()) -> T:
    try:
        return convert_value(data, type, key_path)
    except ConversionError as error:
        raise document.create_error(error.key_path, str(error)) from None


def convert_value[T](data: Any, type: type[T], key_path: KeyPath = ()) -> T:
    return cast(T, _convert_value(data, type, key_path))


def format_suggestion(name: str, valid_names: Iterable[str]) -> str:
    """Return the end of an error message: the closest match for `name`, then all of `valid_names`."""
    valid_names = list(valid_names)
    close_matches = get_close_matches(name[:100].lower(), valid_names, 1, 0.5)
    suggestion = f"Did you mean `{close_matches[0]}`? " if close_matches else ""
    return f"{suggestion}Valid here: {', '.join(valid_names) or 'nothing'}"


def _convert_value(data: Any, target_type: Any, key_path: KeyPath) -> Any:
    origin, args = get_origin(target_type) or target_type, get_args(target_type)
    if target_type is Any or target_type is PythonValue:
        return _convert_untyped(data, str if target_type is Any else parse_python_value)
    if origin is Annotated:
        return _apply_constraints(_convert_value(data, args[0], key_path), target_type, key_path)
    if origin in (Union, UnionType):
        return _convert_union(data, args, key_path)
    if origin in (tuple, list, set, frozenset):
        return origin(_convert_items(data, args if origin is tuple else (args[0], ...), key_path))
    if origin is dict:
        entries = _require_mapping(data, key_path).items()
        return {
            _convert_value(key, args[0], (*key_path, key)): _convert_value(item, args[1], (*key_path, key))
            for key, item in entries
        }
    if _is_struct(target_type):
        return _convert_struct(_require_mapping(data, key_path), target_type, key_path)
    if isinstance(data, list | dict):
        shape = "a list" if isinstance(data, list) else "`key: value`"
        raise ConversionError(
            key_path, f"{_describe_key_path(key_path)} takes a single value, but this reads as {shape}. {QUOTE_HINT}"
        )
    return _convert_scalar(str(data), target_type, key_path)


def _convert_untyped(data: Any, convert_scalar: Callable[[str], Any]) -> Any:
    if isinstance(data, dict):
        return {key: _convert_untyped(item, convert_scalar) for key, item in data.items()}
    if isinstance(data, list):
        return [_convert_untyped(item, convert_scalar) for item in data]
    return convert_scalar(data) if isinstance(data, str) else data


def parse_python_value(text: str) -> Any:
    """Parse unquoted `text` as a number, bool, None or tuple. Return any other text unchanged."""
    if isinstance(text, QuotedString) or re.fullmatch(r"0\d+", text):
        return str(text)
    if FLOAT_PATTERN.fullmatch(text):
        return int(text) if INTEGER_PATTERN.fullmatch(text) else float(text)
    if text.startswith("(") and len(text) < 200:
        with suppress(SyntaxError, ValueError, TypeError):
            return msgspec.json.decode(msgspec.json.encode(literal_eval(text)))
    return {"True": True, "true": True, "False": False, "false": False, "None": None, "null": None}.get(text, text)


def _convert_scalar(text: str, target_type: Any, key_path: KeyPath) -> Any:
    if target_type is str:
        return text
    text = text.strip()
    if target_type is bool:
        if text.lower() not in BOOLEAN_VALUES:
            raise ConversionError(key_path, f"{_describe_key_path(key_path)} takes true or false, not `{text[:40]}`")
        return BOOLEAN_VALUES[text.lower()]
    if target_type in (int, float, Decimal):
        if not (INTEGER_PATTERN if target_type is int else FLOAT_PATTERN).fullmatch(text):
            expected = "a whole number" if target_type is int else "a number, written like 12 or 2.5"
            raise ConversionError(key_path, f"{_describe_key_path(key_path)} takes {expected}, not `{text[:40]}`")
        return target_type(text)
    if target_type in (date, datetime):
        try:
            return _parse_datetime(text, target_type)
        except ValueError:
            example = "2030-06-28" if target_type is date else "2030-06-28 or 2030-06-28 14:30"
            cause = f"{_describe_key_path(key_path)} takes a date written as {example}, not `{text[:40]}`"
            raise ConversionError(key_path, cause) from None
    if get_origin(target_type) is Literal:
        choices = {str(choice).casefold(): choice for choice in get_args(target_type)}
        if text.casefold() not in choices:
            raise ConversionError(
                key_path, f"{_describe_key_path(key_path)} cannot be `{text[:40]}`. {format_suggestion(text, choices)}"
            )
        return choices[text.casefold()]
    return _apply_constraints(text, target_type, key_path)


def _parse_datetime(text: str, target_type: type[date]) -> date:
    """Parse the spellings that are unambiguous: year first, or with the month's name."""
    with suppress(ValueError):
        return target_type.fromisoformat(text)
    words = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|[-/.,]", " ", text).split())
    for date_format, time_format in product(DATE_FORMATS, ("", " %H:%M", " %H:%M:%S")):
        with suppress(ValueError):
            value = datetime.strptime(words, date_format + time_format)
            if target_type is datetime:
                return value
            if not time_format or (value.hour, value.minute) == (23, 59):  # the end of that day
                return value.date()
    raise ValueError(text)


def _apply_constraints(value: Any, target_type: Any, key_path: KeyPath) -> Any:
    try:
        return msgspec.convert(value, target_type)
    except msgspec.ValidationError as error:
        raise ConversionError(key_path, f"{_describe_key_path(key_path)} does not fit: {error}") from None


def _convert_union(data: Any, target_types: tuple[Any, ...], key_path: KeyPath) -> Any:
    if NoneType in target_types and (data is None or (data in NULL_SPELLINGS and str not in target_types)):
        return None
    target_types = tuple(target_type for target_type in target_types if target_type is not NoneType)
    errors = []
    candidates = [each for each in target_types if isinstance(data, _get_container_type(each))]
    for target_type in candidates or target_types:
        try:
            return _convert_value(data, target_type, key_path)
        except ConversionError as error:
            errors.append(error)
    literals = [f"`{choice}`" for each in candidates[1:] if get_origin(each) is Literal for choice in get_args(each)]
    raise ConversionError(key_path, f"{errors[0]}. It also takes {', '.join(literals)}") if literals else errors[0]


def _get_container_type(target_type: Any) -> type:
    origin = get_origin(target_type) or target_type
    if origin is Annotated:
        return _get_container_type(get_args(target_type)[0])
    if origin is dict or _is_struct(target_type):
        return dict
    return list if origin in (tuple, list, set, frozenset) else str


def _is_struct(target_type: Any) -> bool:
    return isinstance(target_type, type) and issubclass(target_type, msgspec.Struct)


def _convert_items(data: Any, target_types: tuple[Any, ...], key_path: KeyPath) -> list[Any]:
    if isinstance(data, dict):
        if target_types[-1] is ... and _is_struct(target_types[0]) and data.keys() & _get_fields(target_types[0]):
            return [_convert_value(data, target_types[0], key_path)]
        raise ConversionError(key_path, f"{_describe_key_path(key_path)} takes a list: start each item with `- `")
    items = data if isinstance(data, list) else [] if data in ("", None) else [data]
    if target_types[-1] is ...:
        target_types = target_types[:1] * len(items)
    if len(items) != len(target_types):
        raise ConversionError(
            key_path, f"{_describe_key_path(key_path)} takes {len(target_types)} items, not {len(items)}"
        )
    return [_convert_value(item, target_types[index], (*key_path, index)) for index, item in enumerate(items)]


def _require_mapping(data: Any, key_path: KeyPath) -> dict[str, Any]:
    if data in ("", None):
        return {}
    if not isinstance(data, dict):
        raise ConversionError(
            key_path, f"{_describe_key_path(key_path)} takes `key: value` entries, with a space after each colon"
        )
    return data


@cache
def _get_fields(target_type: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    loader_fields = getattr(target_type, "loader_fields", ())
    return {each.encode_name: each for each in msgspec.structs.fields(target_type) if each.name not in loader_fields}


def _convert_struct(data: dict[str, Any], target_type: type[msgspec.Struct], key_path: KeyPath) -> Any:
    fields = _get_fields(target_type)
    for key, item in data.items():
        if key not in fields:
            comma_hint = ". Inside { }, text with a comma needs quotes" if item == "" else ""
            raise ConversionError(
                (*key_path, key), f"unknown key `{key[:60]}`. {format_suggestion(key, fields)}{comma_hint}"
            )
    for key, field in fields.items():
        if field.required and key not in data:
            raise ConversionError(key_path, f"{_describe_key_path(key_path)} needs `{key}`")
    values = {fields[key].name: _convert_value(item, fields[key].type, (*key_path, key)) for key, item in data.items()}
    try:
        return target_type(**values)
    except ValueError as error:  # from a model's own __post_init__
        raise ConversionError(key_path, str(error)) from None


def _describe_key_path(key_path: KeyPath) -> str:
    if not key_path:
        return "this file"
    if isinstance(key_path[-1], int):
        return f"item {key_path[-1] + 1} of {_describe_key_path(key_path[:-1])}"
    return f"`{key_path[-1]}`"
