"""The constants in a program's source, in any programming language. They suggest what to try, never a verdict."""

import re
from collections.abc import Iterator
from functools import lru_cache

from grader.dialogue.vocabulary import Vocabulary, find_string_literals

_STRING = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_STRING_LIST = re.compile(rf"{_STRING}(?:\s*,\s*{_STRING})+")
_CONSTANT = re.compile(r"""(["'])([\w@.!#$-]{1,24})\1|(?<![\w.])(\d{3,18})(?![\w.])""")
_COMPARED_NUMBER = re.compile(r"""[=<>]\s*["']?(-\d{1,9}|[1-9]\d{1,8})\b""")
_MAX_COMPARED_COUNT = 12
_LABEL_LENGTH = 40  # characters before a constant in which its name may stand
_MIN_LIST_LENGTH = 2


@lru_cache(maxsize=32)
def find_string_lists(source: str) -> list[tuple[str, ...]]:
    """Return each list of strings: literals with commas between them, or the words of one long literal."""

    def generate_lists() -> Iterator[list[str]]:
        for found in _STRING_LIST.finditer(source):
            yield [literal[1:-1] for literal in re.findall(_STRING, found[0])]
        yield from (text.replace(",", " ").split() for text in find_string_literals(source))
        if "(" not in source:  # a data file
            yield from (source.splitlines(), source.replace(",", " ").split())

    return [tuple(items) for items in generate_lists() if len(items) >= _MIN_LIST_LENGTH]


def list_constants(source: str, words: Vocabulary, concept: str) -> list[str]:
    """Return the one-word strings and the long numbers, led by those that stand just after a word for `concept`."""
    ranks: dict[str, tuple[bool, ...]] = {}
    for found in _CONSTANT.finditer(source):
        text, label = found[2] or found[3], source[max(found.start() - _LABEL_LENGTH, 0) : found.start()]
        rank = (
            not words.has(label.rpartition("\n")[2], concept),
            not label.rstrip().endswith(("==", "!=")),
            not text.isdigit(),
        )
        if not words.has(text, concept, "yes", "no", "quit") and not text.startswith("__"):
            ranks[text] = min(rank, ranks.get(text, rank))
    return sorted(ranks, key=ranks.__getitem__)


def list_compared_numbers(source: str) -> list[int]:
    """Return the negative or longer whole numbers that `source` assigns or compares with."""
    return list(dict.fromkeys(map(int, _COMPARED_NUMBER.findall(source))))[:_MAX_COMPARED_COUNT]
