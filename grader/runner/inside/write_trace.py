"""Records the call chain of each write to the standard streams."""

import builtins
import sys
from collections.abc import Callable
from typing import Any

from . import journal, sites
from .describe import replace_surrogates

MAX_WRITE_COUNT = 50_000  # in one run; later output gets template sites

_write_count = 0
_print_token: object = None  # identifies the print() call in progress
_last_token: object = None  # that of the last write


def install() -> None:
    real_print = builtins.print

    def print(*args: Any, **keywords: Any) -> None:
        global _print_token
        outer_token, _print_token = _print_token, object()
        try:
            real_print(*args, **keywords)
        finally:
            _print_token = outer_token

    builtins.print = print
    for stream in (sys.stdout, sys.stderr):
        stream.write = _make_traced_write(stream.write)  # type: ignore[method-assign]


def _make_traced_write(real_write: Callable[[str], int]) -> Callable[[str], int]:
    def write(text: str, /) -> int:
        global _write_count, _last_token
        length = real_write(text)
        if not length or _write_count >= MAX_WRITE_COUNT:
            return length
        _write_count += 1
        text = replace_surrogates(text)
        writes = journal.pending.get("writes")
        if writes and _print_token and _print_token is _last_token:
            writes[-1][1] += text
            return length
        _last_token, site = _print_token, sites.get_call_chain().text
        if writes and writes[-1][0] == site and writes[-1][1][-1] != "\n":
            writes[-1][1] += text
        else:
            journal.add("writes", [site, text])
        return length

    return write
