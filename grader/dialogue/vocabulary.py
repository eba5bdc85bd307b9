"""The phrases that a program may use, by concept. All are defined in YAML, so that a tutor can add a language."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

import yaml

from grader.dialogue.phrases import Index, Mention, build_index, find_mentions, fold_text
from grader.spec.loader import load_translations
from grader.spec.model import Problem, Words

_WORD = re.compile(r"[^\W\d_]{2,}")
_COMMENT_OR_STRING = re.compile(
    r"""(?s:(\"\"\"|''')(.*?)\1)|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|`([^`]*)`|(?:\#|//).*"""
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|\\x1b\[[\d;]*m|\\033\[[\d;]*m|\\[nt]|%[-\d.]*[a-z]+|\w*_\w*")
# A list of words to draw from says nothing about the language of the dialogue.
_WORD_LIST = re.compile(r"""(?:(["'])[^"'\n]{1,30}\1\s*,\s*){4,}|(["']{1,3})[\w\s]{40,}\2\s*\)?\.split""")
# Fractions of a program's distinct words:
_FOREIGN_SHARE = 0.15  # known only to a translation: selects that translation
_UNKNOWN_SHARE = 0.6  # unknown: above this, the program is not in English
_MIXED_SHARE = 0.06  # in wholly unknown sentences: the program is partly in another language
_FOREIGN_WORDS = 4  # the minimum count for _MIXED_SHARE
# Fraction of the non-English words that a translation may lack; above it, the language is only a related one.
_UNTRANSLATED_SHARE = 0.35


@lru_cache(maxsize=64)
def find_string_literals(source: str) -> tuple[str, ...]:
    """Return the string literals of `source`, in any supported language. They suggest inputs, never a verdict."""
    found = (match[2] or match[3] or match[4] or match[5] for match in _COMMENT_OR_STRING.finditer(source))
    return tuple(dict.fromkeys(filter(None, found)))


class Vocabulary:
    def __init__(self, tables: Iterable[Words], is_supported: bool = True) -> None:
        self.is_supported = is_supported  # False: no vocabulary covers the language, so a missing phrase proves nothing
        self._phrases: Words = {}
        self._words: Words = {}
        self._indexes: dict[tuple[str, ...], Index] = {}
        self._mention_cache: dict[tuple[str, tuple[str, ...]], tuple[Mention, ...]] = {}
        for table in tables:
            for concept, phrases in table.items():
                self._phrases[concept] = tuple(dict.fromkeys((*self._phrases.get(concept, ()), *phrases)))

    def add_phrases(self, words: Words) -> Vocabulary:
        """Return a copy that also has the phrases in `words`, such as the player's name."""
        return Vocabulary([self._phrases, words], self.is_supported)

    def replace_phrases(self, words: Words) -> Vocabulary:
        """Return a copy in which `words` replaces the phrases of the same concepts."""
        return Vocabulary([self._phrases | words], self.is_supported)

    def words(self, concept: str) -> tuple[str, ...]:
        if concept not in self._words:
            self._words[concept] = tuple(phrase.rstrip("*") or phrase for phrase in self._phrases.get(concept, ()))
        return self._words[concept]

    def find(self, text: str, *concepts: str) -> list[Mention]:
        """Return the mentions in order, with offsets into the folded `text`.

        The longest phrase wins, then the first concept.
        """
        if (found := self._mention_cache.get((text, concepts))) is None:
            found = self._mention_cache[text, concepts] = tuple(find_mentions(text, self._get_index(concepts)))
        return list(found)

    def _get_index(self, concepts: tuple[str, ...]) -> Index:
        if concepts not in self._indexes:
            self._indexes[concepts] = build_index(tuple((name, self._phrases.get(name, (name,))) for name in concepts))
        return self._indexes[concepts]

    def has(self, text: str, *concepts: str) -> bool:
        return bool(self.find(text, *concepts))

    def has_word(self, word: str) -> bool:
        """Return whether the folded `word` occurs in any phrase. An unknown word may be a name."""
        return word in self._known

    @cached_property
    def _known(self) -> set[str]:
        return _collect_words([self._phrases])

    def means(self, text: str, concept: str) -> bool:
        """Return whether all of `text` is one phrase for `concept`."""
        return any(mention.text == fold_text(text).strip() for mention in self.find(text, concept))


@cache
def _load_english() -> Words:
    table = yaml.load(Path(__file__).with_name("en.yaml").read_bytes(), yaml.CBaseLoader)
    return {concept: tuple(phrases) for concept, phrases in table.items()}


def build_vocabulary(source: str, problem: Problem) -> Vocabulary:
    """Return the English vocabulary for `problem`, preceded by the translation that matches the strings in `source`."""
    shown = _WORD_LIST.sub("", _COMMENT_OR_STRING.sub(_remove_docstring, source))
    texts = [_PLACEHOLDER.sub(" ", text) for text in find_string_literals(shown)]
    used = set(_WORD.findall(fold_text(" ".join(texts))))
    own_words = {name: (*phrases, name.replace("_", " ")) for name, phrases in problem.words.items()}
    english = [own_words, _load_english()]
    known = _collect_words(english)
    # Words that English shares, such as "no" and "total", say nothing about the language.
    unknown, is_mixed = used - known, _has_foreign_sentences(texts, used, known)
    min_count = 2 if is_mixed else max(2, _FOREIGN_SHARE * len(used))
    translations = load_translations(problem.folder).values() if len(unknown) >= min_count else ()
    best: Words = max(translations, key=lambda table: len(unknown & _collect_words([table])), default={})
    known |= _collect_words([best])
    if len(unknown & known) < min_count:
        return Vocabulary(english, not is_mixed and (len(used) < 4 or len(unknown) <= _UNKNOWN_SHARE * len(used)))
    covered = len(unknown - known) <= _UNTRANSLATED_SHARE * len(unknown)
    is_supported = covered and not _has_foreign_sentences(texts, used, known)
    return Vocabulary(_merge_translation(best, english, problem), is_supported)


def _remove_docstring(found: re.Match[str]) -> str:
    """Return "" for a docstring, which is never printed and whose identifiers would look like another language."""
    before = found.string[max(found.start() - 200, 0) : found.start()]
    is_statement = not before.rpartition("\n")[2].strip() and not before.rstrip().endswith(tuple("([,=+\\"))
    return "" if found[1] and is_statement else found[0]


def _merge_translation(table: Words, english: list[Words], problem: Problem) -> Iterator[Words]:
    # A key such as `tip.total` is for that problem alone.
    yield {key.partition(".")[2]: phrases for key, phrases in table.items() if key.startswith(f"{problem.id}.")}
    yield {key: phrases for key, phrases in table.items() if "." not in key}
    dropped = table.get("false_friends", ())
    for words in english:
        yield {key: tuple(phrase for phrase in phrases if phrase not in dropped) for key, phrases in words.items()}


def _has_foreign_sentences(texts: list[str], used: set[str], known: set[str]) -> bool:
    """Return whether `texts` has whole sentences of unknown words. Rare English words occur among known ones."""
    foreign: set[str] = set()
    for text in texts:
        words = _WORD.findall(fold_text(text))
        unknown_words = [word for word in words if not any(word[:end] in known for end in (len(word), *range(4, 9)))]
        is_prose = len(words) > 1 and " " in text.strip() and not text.istitle()  # no key, path or proper name
        is_picture = 2 * len("".join(words)) < len(text.replace(" ", ""))
        if (is_prose or not "".join(words).isascii()) and not is_picture and 4 * len(unknown_words) >= 3 * len(words):
            foreign.update(unknown_words)
    return len(foreign) >= max(_FOREIGN_WORDS, _MIXED_SHARE * len(used))


def _collect_words(tables: Iterable[Words]) -> set[str]:
    return {word for table in tables for phrases in table.values() for word in _split_words(phrases)}


@lru_cache(maxsize=2048)
def _split_words(phrases: tuple[str, ...]) -> list[str]:
    return _WORD.findall(fold_text(" ".join(phrases)))
