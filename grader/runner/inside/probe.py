"""Probe runs: input is a `str` subclass that logs what it is compared with and converted to."""

import builtins
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from . import journal
from .describe import replace_surrogates

MAX_USE_COUNT = 100  # for one line
MAX_VALUE_LENGTH = 100
CONTAINER_TYPES: tuple[Any, ...] = (dict, set, frozenset, list, tuple, type({}.keys()))
# Their results are still the input.
TRANSFORMS = """capitalize casefold lower lstrip partition removeprefix removesuffix replace rpartition rsplit rstrip
    split splitlines strip swapcase title upper"""
PREDICATES = """count endswith find index isalnum isalpha isascii isdecimal isdigit islower isnumeric isspace istitle
    isupper startswith"""


class Line:
    """One line of input, and its uses so far."""

    latest: Line | None = None

    def __init__(self) -> None:
        self.index: int = Line.latest.index + 1 if Line.latest else 0
        self.uses: set[tuple[str, str]] = set()

    def log_use(self, kind: str, value: str) -> None:
        use = kind, replace_surrogates(str.__getitem__(value, slice(MAX_VALUE_LENGTH)))
        if use not in self.uses and len(self.uses) < MAX_USE_COUNT:
            self.uses.add(use)
            if self is Line.latest:
                journal.add("input_uses", use)
            else:
                journal.add("earlier_input_uses", (self.index, use))

    def log_comparisons(self, values: Any) -> None:
        for value in islice(values, MAX_USE_COUNT):
            if isinstance(value, str):
                self.log_use("compare", value)

    def wrap(self, value: Any) -> Any:
        """Return `value`, a string or a sequence of strings, as parts of this line."""
        if not isinstance(value, str):
            return type(value)(map(self.wrap, value))
        text = ProbedText(value)
        text._line = self
        return text


class ProbedText(str):
    __slots__ = ("_line",)
    _line: Line
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        self._line.log_comparisons((other,))
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        self._line.log_comparisons((other,))
        return str.__ne__(self, other)

    def __contains__(self, other: Any) -> bool:
        self._line.log_comparisons((other,))
        return str.__contains__(self, other)

    def __int__(self) -> int:
        self._line.log_use("convert", "int")
        return int(str.__str__(self))

    def __float__(self) -> float:
        self._line.log_use("convert", "float")
        return float(str.__str__(self))

    def __getitem__(self, index: Any) -> Any:
        return self._line.wrap(str.__getitem__(self, index))

    def __iter__(self) -> Iterator[str]:
        return map(self._line.wrap, str.__iter__(self))

    def __str__(self) -> str:
        return self

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return str, (str.__str__(self),)


def install() -> None:
    ProbedText.__name__ = ProbedText.__qualname__ = "str"  # for error messages
    for name in f"{TRANSFORMS} {PREDICATES}".split():
        setattr(ProbedText, name, _make_logged_method(name, name in TRANSFORMS.split()))
    sys.stdin.readline = _make_probed_readline(sys.stdin.readline)  # type: ignore[method-assign]
    vars(builtins).update(
        __probe_contains__=_test_membership,
        __probe_item__=_get_item,
        __probe_method__=_get_lookup_method,
        __probe_eval__=_log_eval,
        __probe_type__=_unwrap,
    )


def _start_line(text: str) -> Any:
    Line.latest = Line()
    return Line.latest.wrap(str.__str__(text))


def _make_probed_readline(real_readline: Callable[[int], str]) -> Callable[..., Any]:
    return lambda size=-1, /: _start_line(real_readline(size))


def _make_logged_method(name: str, is_transform: bool) -> Callable[..., Any]:
    real_method = getattr(str, name)

    def method(self: ProbedText, *args: Any, **keywords: Any) -> Any:
        self._line.log_use("method", name)
        if name in ("startswith", "endswith") and args:
            self._line.log_comparisons(args[0] if type(args[0]) is tuple else args[:1])
        result = real_method(self, *args, **keywords)
        return self._line.wrap(result) if is_transform else result

    return method


# The calls that `instrument.py` puts into the student's code. A lookup in a dict, set or string never calls `__eq__`.


def _log_lookup(key: object, container: Any) -> None:
    if type(key) is not ProbedText:
        return
    if isinstance(container, str):
        words = str.replace(container, ",", " ").split()
        key._line.log_comparisons(words if len(words) > 1 else str.__iter__(container))
    for kind in CONTAINER_TYPES:
        if isinstance(container, kind):
            key._line.log_comparisons(kind.__iter__(container))


def _test_membership(key: object, container: Any) -> bool:
    _log_lookup(key, container)
    return key in container


def _get_item(container: Any, key: object) -> Any:
    if type(key) is ProbedText and isinstance(container, dict):
        _log_lookup(key, container)
    return container[key]


def _get_lookup_method(container: object, name: str) -> Any:
    real_method = getattr(container, name)
    if not isinstance(container, str | dict | list | tuple):
        return real_method

    def method(*args: Any, **keywords: Any) -> Any:
        _log_lookup(args[0], container)
        return real_method(*args, **keywords)

    return method


def _log_eval(source: object) -> object:
    if type(source) is ProbedText:
        source._line.log_use("convert", "eval")
    return source


def _unwrap(value: object) -> object:
    return str.__str__(value) if type(value) is ProbedText else value
