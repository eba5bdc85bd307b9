"""Parses a sequence of numbers and words from output in any layout."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

_LETTER = r"[^\W\d_]"
_LABEL_MARK = re.compile(r"""['"]?\s*(?:[:=.)]|[-=]+>|→|\s-\s)\s*['"]?""")
_MAX_FOLLOWING_COUNT = 8


class Item(NamedTuple):
    text: str  # a number, or concatenated words in lower case
    label: str  # the number at the start of its line
    start: int
    end: int
    before: str  # the text since the previous item or the start of the line
    after: str  # the text up to the next item or the next non-blank line


class SequenceMatch(NamedTuple):
    """An occurrence of a prefix of the expected sequence."""

    items: list[Item]  # the matching prefix
    before: str  # the preceding item, if it has the same layout and so is not a title
    after: list[str]  # the next few items with the same layout
    other_count: int  # items with the same layout elsewhere in the output


def find_sequence_matches(text: str, words: Iterable[str], expected: Sequence[str]) -> list[SequenceMatch]:
    """Return the longest matches of a prefix of `expected` in `text`, over all layouts."""
    expected = [item.lower() for item in expected]
    found = [
        (items, first, *_match_items(items, first, expected))
        for items in _parse_layouts(text, tuple(words))
        for first, item in enumerate(items)
        if expected[0].startswith(item.text) or expected[0] == item.label
    ]
    max_length = max((len(matched) for _, _, matched, _ in found), default=0)
    best = [
        (items, first, matched, end) for items, first, matched, end in found if matched and len(matched) == max_length
    ]
    return [_build_match(*candidate) for candidate in best[:20]]


def parse_tokens(text: str, words: Iterable[str]) -> list[Item]:
    """Return each integer in `text`, and each concatenation of `words`."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = rf"(?:(?<![\w-])-)?\d+|(?<!{_LETTER})(?:{choices})+(?!{_LETTER})"
    spans = [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    items = []
    for (start, end), before, after in zip(spans, gaps, gaps[1:], strict=False):
        value = re.sub(r"^0+(?=\d)", "", text[start:end].lower())
        after = after[: after.rfind("\n") + 1] or after
        items.append(Item(value, "", start, end, _collapse_spaces(before.rpartition("\n")[2]), _collapse_spaces(after)))
    return items


@lru_cache(maxsize=2)
def _parse_layouts(text: str, words: tuple[str, ...]) -> list[list[Item]]:
    """Return the items under each layout: one per line, one per token, and one per token without labels like `15:`."""
    tokens = parse_tokens(text, words)
    lines: list[list[Item]] = [[]]
    for token in tokens:
        lines[-1].append(token)
        if "\n" in token.after:
            lines.append([])
    by_line = [_merge_tokens(line) for line in lines if line]
    if all(len(line) <= 2 for line in lines):
        return [by_line]
    return [
        by_line,
        tokens,
        [token for token in tokens if not (_is_number(token) and _LABEL_MARK.fullmatch(token.after))],
    ]


def _merge_tokens(line: list[Item]) -> Item:
    words = "".join(token.text for token in line if not _is_number(token))
    first, last = line[0], line[-1]
    return Item(words or last.text, "" if words else first.text, first.start, last.end, first.before, last.after)


def _match_items(items: list[Item], index: int, expected: Sequence[str]) -> tuple[list[Item], int]:
    """Return the items from `index` on that match `expected`, and the index after them."""
    matched: list[Item] = []
    for expected_item in expected:
        if index == len(items):
            break
        item, used = items[index], 1
        # The words of one item may have a space between them.
        while (
            item.after == " "
            and not _is_number(item)
            and item.text != expected_item
            and expected_item.startswith(item.text)
        ):
            if index + used == len(items):
                break
            more = items[index + used]
            item, used = item._replace(text=item.text + more.text, end=more.end, after=more.after), used + 1
        if expected_item not in (item.text, item.label):
            break
        matched.append(item)
        index += used
    return matched, index


def _build_match(items: list[Item], first: int, matched: list[Item], end: int) -> SequenceMatch:
    befores, afters = {item.before for item in matched}, {item.after for item in matched[:-1] or matched}
    wordings = {_extract_letters(item.before + item.after) for item in matched}

    def has_same_layout(item: Item) -> bool:
        return item.before in befores and _extract_letters(item.before + item.after) in wordings

    after = []
    for previous, item in zip(items[end - 1 :], items[end : end + _MAX_FOLLOWING_COUNT], strict=False):
        if previous.after not in afters or not has_same_layout(item):
            break
        after.append(item.text)
    has_predecessor = (
        first and items[first - 1].after in afters and _extract_letters(items[first - 1].before) in {"", *wordings}
    )
    other_count = sum(map(has_same_layout, items[:first] + items[end:]))
    return SequenceMatch(matched, items[first - 1].text if has_predecessor else "", after, other_count)


def _is_number(token: Item) -> bool:
    return token.text[-1].isdigit()


def _collapse_spaces(gap: str) -> str:
    return re.sub(r"[ \t]+", " ", gap) if len(gap) > 1 else gap


def _extract_letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))
