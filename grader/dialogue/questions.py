"""Classifies a prompt, and determines which of its options continue, quit, or mean a concept."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from grader.dialogue.numbers import without_numbers
from grader.dialogue.phrases import fold_text
from grader.dialogue.prompts import Option, get_prompt_line, parse_options, prompt_of
from grader.dialogue.vocabulary import Vocabulary

Kind = Literal["name", "pause", "count", "whether", "menu"]

_MAX_PROMPT_LENGTH = 2000
_LINES_ABOVE = 4  # searched for options if the prompt has none


class Question(NamedTuple):
    kind: Kind | None  # None: not a generic prompt
    options: tuple[
        tuple[Option, bool | None], ...
    ]  # each with its intent: True continues, False quits, None is neither
    yes_continues: bool  # false for "Quit? (y/n)", true for "Again? (y/n)"


@lru_cache(maxsize=512)
def parse_question(screen: str, words: Vocabulary) -> Question:
    prompt = prompt_of(screen)
    question = _parse_prompt(prompt, words)
    if question.kind in ("name", "pause", "count") or any(len(option.key) == 1 for option, _ in question.options):
        return question
    lines = screen.strip().splitlines()[-len(prompt.splitlines()) - _LINES_ABOVE :]
    wider = _parse_prompt("\n".join(lines), words)
    has_both_intents = {True, False} <= {intent for option, intent in wider.options if len(option.key) == 1}
    return wider if has_both_intents and len(question.options) < 2 else question


def find_offered_answers(screen: str, concept: str, words: Vocabulary) -> Iterator[str]:
    """Yield the answers that `screen` offers for `concept`, most likely first."""
    options = parse_options(screen, words)
    mentions = [mention.text for mention in words.find(screen, concept)]
    keys = [
        option.key
        for option in options
        if words.has(without_numbers(option.meaning), concept) or words.means(option.meaning, concept)
    ]
    keys += [option.key for option in options if words.means(option.key, concept)]
    yield from (key for key in keys if not words.means(key, concept))
    # "(t/c)" abbreviates the adjacent words, or else the concept's first phrase.
    bare = [option.key for option in options if option.key == option.meaning and len(option.key) == 1]
    spelled_out = mentions or (words.words(concept)[:1] if len(bare) > 1 else ())
    yield from (key for key in bare if any(word.startswith(fold_text(key)) for word in spelled_out))
    yield from keys
    yield from (word for word in mentions if word[0].isalpha())


@lru_cache(maxsize=512)
def _parse_prompt(prompt: str, words: Vocabulary) -> Question:
    prompt = prompt[-_MAX_PROMPT_LENGTH:]
    yes_continues = _does_yes_continue(prompt, words)
    options = tuple(
        (option, _get_option_intent(option, yes_continues, words)) for option in parse_options(prompt, words)
    )
    # Two unknown words after "Again?", as in "(aye/nay)", are a yes and a no.
    pair = re.search(r"\b(\w+)/(\w+)\W*$", prompt)
    if pair and words.has(prompt[: pair.start()], "go_on", "quit") and "/" not in prompt[: pair.start()]:
        sides = {pair[1]: yes_continues, pair[2]: not yes_continues}
        if all(intent is None for option, intent in options if option.key in sides):
            options = tuple((option, sides.get(option.key, intent)) for option, intent in options)
    return Question(_classify_prompt(prompt, options, words), options, yes_continues)


def _classify_prompt(prompt: str, options: tuple[tuple[Option, bool | None], ...], words: Vocabulary) -> Kind | None:
    sentence = re.split(r"(?<=[a-z][.!])\s+(?=\w)", get_prompt_line(prompt))[-1]
    intents = {option.key: intent for option, intent in options if option.key and intent is not None}
    keys = {fold_text(option.key) for option, _ in options}
    is_axis = {"x", "y"} <= keys and "n" not in keys
    if not is_axis and any(words.means(o.key, "yes") or words.means(o.meaning, "yes") for o, _ in options):
        return "whether"
    if words.has(sentence, "asks_name"):
        return "name"
    if any(not option.key for option, _ in options):
        return "menu" if False in intents.values() else "pause"
    if words.has(sentence, "asks_count") and not any(len(key) == 1 for key in intents):
        return "count"
    if words.has(sentence, "asks_which"):
        return "menu" if intents else None
    if words.has(sentence, "asks_whether"):
        return "whether"
    keyed = len(set(intents.values())) > 1 or any(len(key) == 1 for key in intents)
    if words.has(sentence, "go_on", "quit") and not keyed and ("?" in sentence or not intents):
        return "whether"
    return "menu" if intents else None


def _does_yes_continue(prompt: str, words: Vocabulary) -> bool:
    for sentence in reversed(re.split(r"[.!?\n]", prompt)):
        # "y to go on, n to quit" says what the keys do, not what the question is.
        for option in parse_options(sentence, words):
            if words.has(option.meaning.partition(" ")[0], "key_link"):
                sentence = sentence.replace(option.meaning, "")
        if (intent := _get_text_intent(sentence, words)) is not None:
            return intent
    return True


def _get_option_intent(option: Option, yes_continues: bool, words: Vocabulary) -> bool | None:
    if (intent := _get_text_intent(option.meaning, words)) is not None:
        return intent
    label = "" if words.has(option.meaning, "asks_whether", "asks_which") else option.meaning
    for mention in words.find(f"{label}\n{option.key}", "yes", "no"):
        return (mention.concept == "yes") == yes_continues
    return _get_text_intent(option.key, words)


def _get_text_intent(text: str, words: Vocabulary) -> bool | None:
    concepts = [mention.concept for mention in words.find(text, "quit", "go_on", "start", "negation")]
    # "Stop playing" quits, and so does "ready to quit".
    deciding = [concept for concept in concepts if concept in ("quit", "go_on")]
    if not deciding and "start" not in concepts:
        return None
    return (deciding[:1] != ["quit"]) != (concepts[0] == "negation")
