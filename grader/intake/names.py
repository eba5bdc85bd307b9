"""Compares names of files, directories and people, ignoring case, separators and accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from grader.spec.model import Problem

_NUMBER_WORDS = "q|qn|question|task|part|prob|problem|ex|exercise|program"
_NUMBERED = re.compile(rf"\b(?:{_NUMBER_WORDS}) 0*([1-9]\d?)\b")
_LEADING_NUMBER = re.compile(r"0*([1-9]\d?)\b")
_MIN_SUBSTRING_LENGTH = 6  # shorter names occur inside other words by chance


def make_printable(name: str) -> str:
    """Return `name` in NFC, with surrogates and control characters replaced by `?`."""
    text = name.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", text))


@lru_cache(maxsize=1024)
def split_words(name: str) -> tuple[str, ...]:
    """Return the case-folded words and numbers of `name`: my, game, v, 2 for `MyGame_v2`."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented).casefold()
    return tuple("".join(run) for character_class, run in groupby(text, _classify_character) if character_class)


@lru_cache(maxsize=1024)
def _classify_character(character: str) -> str:
    """Vowel signs, as in Devanagari and Thai, are marks that belong to a word; `\\w` does not match them."""
    return {"L": "letter", "M": "letter", "N": "digit"}.get(unicodedata.category(character)[0], "")


def normalize_name(name: str) -> str:
    return "".join(split_words(name))


def parse_question_number(name: str) -> int | None:
    """Return the 2 of `q2`, `Question 2` or `2_game`."""
    spaced = " ".join(split_words(name))
    match = _NUMBERED.search(spaced) or _LEADING_NUMBER.match(spaced)
    return int(match[1]) if match else None


def strip_question_number(name: str) -> str:
    """Return the normalized `name` without any question number, such as `question 2`."""
    return _NUMBERED.sub("", " ".join(split_words(name))).replace(" ", "")


def list_problem_names(problem: Problem) -> list[str]:
    """Return the id, the title and the file names of `problem`, without extensions."""
    return [problem.id, problem.title, *(re.sub(r"\.[a-zA-Z]{1,4}$", "", name) for name in problem.files)]


def measure_name_match(name: str, known: Iterable[str]) -> int:
    """Return the length of the longest `known` name within `name`, or 0. Question numbers such as `q2` are skipped."""
    words = split_words(name)[:20]
    sequences = {"".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)}
    keys = (normalize_name(each) for each in known if strip_question_number(each).strip("0123456789"))
    matches = (key for key in keys if key in sequences or (len(key) >= _MIN_SUBSTRING_LENGTH and key in "".join(words)))
    return max(map(len, matches), default=0)
