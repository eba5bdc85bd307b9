"""Derives concept names and their `words` from a solution's prompts and messages."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import yaml
from msgspec import Struct, convert

from grader.dialogue import fold_text
from grader.spec.model import Words

NEGATED_PHRASE_PATTERN = re.compile(r"(?:\b(?:not|no|never|cannot)|n't)\b.*")
MAX_WORD_COUNT = 3  # taken from one text


class Thesaurus(Struct, frozen=True):
    synonyms: list[tuple[str, ...]]
    numbers: Words
    texts: Words
    stop_words: str


class Concept(Struct, frozen=True):
    name: str
    words: tuple[str, ...] = ()


@cache
def load_thesaurus() -> Thesaurus:
    return convert(yaml.load(Path(__file__).with_name("thesaurus.yaml").read_bytes(), yaml.CBaseLoader), Thesaurus)


def get_synonyms(phrase: str) -> tuple[str, ...]:
    """Return the last thesaurus group that contains `phrase`, or `phrase` alone."""
    return next((group for group in reversed(load_thesaurus().synonyms) if phrase in group), (phrase,))


def extract_content_words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"'\w+", "", fold_text(text)))
    return list(dict.fromkeys(word for word in words if word not in load_thesaurus().stop_words.split()))


def name_fields(texts: Sequence[str], default_name: str) -> list[Concept]:
    """Return a distinct concept for each of `texts`, which are prompts or the labels of numbers."""
    words = _find_distinctive_words([extract_content_words(re.sub(r"\(.*?\)", "", text)) for text in texts])
    return _make_unique([_create_concept(each or [default_name]) for each in words])


def name_options(labels: Sequence[str]) -> list[Concept]:
    """Return a distinct concept for each of `labels`, which are the words or symbols of a prompt's options."""
    word_lists = [extract_content_words(label) for label in labels]
    counts = Counter(word for words in word_lists for word in words)
    # Without a word of its own, as in "miles to km" beside "km to miles", the whole label is the phrase.
    phrases = [[word for word in words if counts[word] == 1] for words in word_lists]
    return _make_unique(
        [_create_concept(each or [fold_text(label).strip()]) for label, each in zip(labels, phrases, strict=True)]
    )


def name_outcomes(messages: Sequence[str], context: str) -> list[Concept]:
    """Return a distinct concept for each of `messages`. A word of `context` is used only if a message has no other."""
    common_words = extract_content_words(context)
    negated = [NEGATED_PHRASE_PATTERN.search(fold_text(message)) for message in messages]
    affirmed = [extract_content_words(message) for message, match in zip(messages, negated, strict=True) if not match]
    counts, concepts = Counter(word for words in affirmed for word in words), []
    for message, match in zip(messages, negated, strict=True):
        if match:
            concepts.append(_create_negated_concept(re.split(r"[.,;:!]", match[0])[0].partition(" ")[2]))
            continue
        words = [word for word in extract_content_words(message) if counts[word] == 1]
        # In "is a leap year" against "is not a leap year", the word after the negation is the outcome.
        denied = [word for each in filter(None, negated) for word in extract_content_words(each[0])[1:2]]
        words = [word for word in words if word in denied] or [w for w in words if w not in common_words] or words
        # Without a word of its own, as in "strong" beside "very strong", the whole phrase is the outcome.
        phrase = " ".join(word for word in extract_content_words(message) if counts[word] < len(affirmed))
        phrase = phrase or fold_text(message).strip(" .!:")
        concepts.append(_create_concept(words) if words else Concept(_make_identifier(phrase), (phrase,)))
    return _make_unique(concepts)


def collect_words(concepts: Iterable[Concept]) -> Words:
    """Return the `words` table of `concepts`. A concept's own name is implicit."""
    table: Words = {}
    for concept in concepts:
        phrases = (*table.get(concept.name, ()), *concept.words)
        table[concept.name] = tuple(dict.fromkeys(each for each in phrases if each != concept.name.replace("_", " ")))
    return table


def _create_negated_concept(predicate: str) -> Concept:
    words = extract_content_words(predicate)
    synonyms = get_synonyms(" ".join(["not", *words[:1]]))
    if words[:1] == ["enough"] and len(words) > 1:  # what is lacking distinguishes such messages
        synonyms = tuple(f"{phrase} {words[1]}" for phrase in synonyms)
    return Concept(_make_identifier(synonyms[0]), (*synonyms, f"not {predicate}".strip()))


def _create_concept(words: Sequence[str]) -> Concept:
    groups = sorted(map(get_synonyms, words), key=lambda group: len(group) == 1)[:MAX_WORD_COUNT]
    return Concept(_make_identifier(groups[0][0]), tuple(phrase for group in groups for phrase in group))


def _make_identifier(phrase: str) -> str:
    return "_".join(re.findall(r"\w+", phrase)[:4]) or "option"


def _make_unique(concepts: Sequence[Concept]) -> list[Concept]:
    """Number repeated names, and drop a phrase from all but the concept that it names, or else the first."""
    owners = {phrase: index for index, concept in reversed(list(enumerate(concepts))) for phrase in concept.words}
    owners |= {concept.name: index for index, concept in reversed(list(enumerate(concepts)))}
    name_counts: Counter[str] = Counter()
    unique = []
    for index, concept in enumerate(concepts):
        name_counts[concept.name] += 1
        suffix = f"_{name_counts[concept.name]}" * (name_counts[concept.name] > 1)
        unique.append(Concept(concept.name + suffix, tuple(each for each in concept.words if owners[each] == index)))
    return unique


def _find_distinctive_words(word_lists: Sequence[list[str]]) -> list[list[str]]:
    """Return the words of each list that no other list has."""
    counts = Counter(word for words in word_lists for word in words)
    distinctive_words = [[word for word in words if counts[word] == 1] for words in word_lists]
    # A shared word belongs to its first list if that has no other, or if it is the subject: "bill", then "of the bill".
    for index, words in enumerate(word_lists):
        unclaimed = [word for word in words if not any(word in other for other in distinctive_words)]
        subjects = [word for word in unclaimed if len(get_synonyms(word)) > 1 and word == words[-1]]
        distinctive_words[index] = [*subjects, *distinctive_words[index]] or unclaimed
    return distinctive_words
