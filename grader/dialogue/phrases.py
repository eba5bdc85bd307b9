"""Token-based phrase matching."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# Scripts from here up are written without spaces, so each of their characters is a token.
_TOKEN = re.compile(r"[^\W\d_\u2e80-\U0010ffff]+|\d+|[^ \t_#]")
_MARKED_REST = re.compile(r"(?i)(?<![\w'])([^\W\d_])[(\[]((?!\1)[^\W\d_]+)[)\]]")
_MARKED_INITIAL = re.compile(r"(?<![^\W\d_])[(\[<{]([^\W\d_])[)\]>}](?=[^\W\d_])")
_ACCENT = re.compile("[\u0300-\u036f\ufe0f]")
_KEY_LENGTH = 3


class Mention(NamedTuple):
    concept: str
    start: int
    end: int
    text: str


class _Phrase(NamedTuple):
    concept: str
    tokens: tuple[str, ...]
    is_prefix: bool  # the last token may have any suffix


# Phrases by the prefix of their first token, longest first.
Index = dict[str, list[_Phrase]]


def mark_initials(text: str) -> str:
    """Rewrite `Q(uit)` in `text` as the equivalent `(Q)uit`."""
    return _MARKED_REST.sub(r"(\1)\2", text)


@lru_cache(maxsize=4096)
def fold_text(text: str) -> str:
    """Normalize `text` for matching: lower case, no accents, and `(h)it` as `hit`."""
    text = _MARKED_INITIAL.sub(r"\1", mark_initials(text)).lower()
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text)).replace("’", "'")


@lru_cache(maxsize=1024)
def build_index(concepts: tuple[tuple[str, tuple[str, ...]], ...]) -> Index:
    index: Index = {}
    phrases = (phrase for concept, texts in concepts for phrase in _parse_phrases(concept, texts))
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase.tokens), phrase.is_prefix)):
        index.setdefault(phrase.tokens[0][:_KEY_LENGTH], []).append(phrase)
    return index


def find_mentions(text: str, index: Index) -> Iterator[Mention]:
    """Yield the phrases of `index` in `text`, ignoring spacing: "player 1" matches "Player1" and "Player #1"."""
    folded = fold_text(text)
    tokens, spans = _tokenize_text(folded)
    next_position = 0
    for position, token in enumerate(tokens):
        for phrase in index.get(token[:_KEY_LENGTH], ()) if position >= next_position else ():
            if _matches_at(phrase, tokens, position):
                next_position = position + len(phrase.tokens)
                start, end = spans[position][0], spans[next_position - 1][1]
                yield Mention(phrase.concept, start, end, folded[start:end])
                break


@lru_cache(maxsize=1024)
def _parse_phrases(concept: str, texts: tuple[str, ...]) -> list[_Phrase]:
    stems = [(text.rstrip("*") or text, text) for text in texts]  # a lone * is the symbol itself
    found = [(_TOKEN.findall(fold_text(stem)), stem != text) for stem, text in stems]
    return [_Phrase(concept, tuple(tokens), is_prefix) for tokens, is_prefix in found if tokens]


@lru_cache(maxsize=1024)
def _tokenize_text(folded: str) -> tuple[tuple[str, ...], list[tuple[int, int]]]:
    found = list(_TOKEN.finditer(folded))
    return tuple(token[0] for token in found), [token.span() for token in found]


def _matches_at(phrase: _Phrase, tokens: tuple[str, ...], position: int) -> bool:
    window = tokens[position : position + len(phrase.tokens)]
    if not phrase.is_prefix:
        return window == phrase.tokens
    return (
        len(window) == len(phrase.tokens)
        and window[:-1] == phrase.tokens[:-1]
        and window[-1].startswith(phrase.tokens[-1])
    )
