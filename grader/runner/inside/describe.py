"""The student's values as text or plain data."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from types import MemberDescriptorType
from typing import Any

MAX_ITEM_COUNT = 20_000


def describe_value(value: Any, depth: int = 3) -> str:
    """Return text for an item of a draw's domain. No student code runs, so an object shows its attributes."""
    kind = type(value)
    if kind is str:
        return str(value[:200])
    if value is None or kind in (int, float, bool):
        return repr(value) if kind is not int or value.bit_length() < 256 else "..."
    if not depth:
        return kind.__name__
    if issubclass(kind, dict):
        return "{" + _describe_pairs(dict.items(value), ": ", depth) + "}"
    for container, brackets in ((tuple, "()"), (list, "[]")):
        if issubclass(kind, container):
            items = islice(container.__iter__(value), 16)
            return brackets[0] + ", ".join(describe_value(item, depth - 1) for item in items) + brackets[1]
    attributes = _get_attributes(value)
    if "_name_" in attributes:  # a member of an Enum
        attributes = {"name": attributes["_name_"], "value": attributes.get("_value_")}
    return f"{kind.__name__}({_describe_pairs(attributes.items(), '=', depth)})"


def _describe_pairs(pairs: Any, separator: str, depth: int) -> str:
    return ", ".join(
        describe_value(key, 1) + separator + describe_value(item, depth - 1) for key, item in islice(pairs, 16)
    )


def _get_attributes(value: object) -> dict[str, Any]:
    attributes = {}
    slots = [
        name
        for base in type(value).__mro__
        for name, member in vars(base).items()
        if type(member) is MemberDescriptorType
    ]
    for name in ("__dict__", *slots):
        try:
            attributes[name] = object.__getattribute__(value, name)
        except AttributeError:
            continue
    return dict(attributes.pop("__dict__", {})) | {
        name: item for name, item in attributes.items() if not name.startswith("__")
    }


def to_json_value(value: Any) -> Any:
    """Return `value` as JSON data. Iterators are exhausted, and an endless one raises OverflowError."""
    remaining_count = MAX_ITEM_COUNT

    def convert_value(value: Any) -> Any:
        nonlocal remaining_count
        if (remaining_count := remaining_count - 1) < 0:
            raise OverflowError(f"the result has more than {MAX_ITEM_COUNT:,} items")
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            value = value.tolist()
        elif type(value).__module__ in ("decimal", "fractions") and hasattr(value, "__float__"):
            value = int(value) if math.isfinite(value) and value == int(value) else float(value)
        if isinstance(value, str):
            return replace_surrogates(value)
        if isinstance(value, float) and not math.isfinite(value):
            return repr(value)
        if value is None or isinstance(value, int | float):
            return value
        if isinstance(value, Mapping):
            return {replace_surrogates(str(key)): convert_value(item) for key, item in value.items()}
        if isinstance(value, set | frozenset):
            return sorted(map(convert_value, value), key=repr)
        if isinstance(value, Iterable):
            return [convert_value(item) for item in value]
        has_default_repr = not any({"__repr__", "__str__"} & vars(base).keys() for base in type(value).__mro__[:-1])
        return replace_surrogates(describe_value(value) if has_default_repr or callable(value) else str(value))

    return convert_value(value)


def replace_surrogates(text: str) -> str:
    return text.encode(errors="replace").decode()
