"""Playing cards, and the totals that stand among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.dialogue import Vocabulary, fold_text
from grader.engine.fields.numbers import Field, list_fields
from grader.engine.fields.players import get_side, get_vocabulary
from grader.engine.records import ABSENT, MATCH, Context, Observation, Reading, Step

SUITS = ("spades", "hearts", "diamonds", "clubs")  # concepts in the problem's `words`
MAX_LINE_COUNT, MAX_LINE_LENGTH = 300, 1000  # that are read in one step
MIN_BOUND_VALUE_COUNT, MIN_BOUND_SHARE = 3, 0.3  # different right values, and their share, that bind a field
OTHER_SIDE_WEIGHT = 0.6  # of a value that stands under the other side's name, as it does above a caption

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[\u2600-\u27ff]")


class Token(NamedTuple):
    """A word or number that may be a rank, with the suit next to it if there is one."""

    text: str
    suit: str
    start: int


class _Shown(NamedTuple):
    text: str
    side: str | None
    line: str


@lru_cache(maxsize=4096)
def list_card_tokens(line: str, words: Vocabulary) -> list[Token]:
    """Return the tokens of `line` other than suits. `KD` and `DK` give `k`."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(fold_text(line[:MAX_LINE_LENGTH])):
        text = match[0]
        if suit := _get_suit(text, words):
            # The suit follows its rank, directly or after "of".
            index = len(tokens) - 1 - (len(tokens) > 1 and words.means(tokens[-1].text, "suit_link"))
            if tokens and not tokens[index].suit:
                tokens[index] = tokens[index]._replace(suit=suit)
        elif len(text) == 2 and (suit := _get_suit(text[1], words) or _get_suit(text[0], words)):
            tokens.append(Token(text, "", match.start()))
            if line[match.start() : match.end()] != text or not words.has_word(text):
                tokens.append(Token(text[0] if _get_suit(text[1], words) else text[1], suit, match.start()))
        else:
            tokens.append(Token(text, "", match.start()))
    return tokens


def _get_suit(text: str, words: Vocabulary) -> str:
    return next((mention.concept for mention in words.find(text, *SUITS)), "")


def read_cards(observations: Sequence[Observation], context: Context) -> list[Reading]:
    """Each expected rank needs a token of its own. Lines that open every run hide nothing."""
    side, banner = get_side(observations[0].name.partition("_")[0], context.words), set[str]()
    if observations[0].is_hidden and len(openings := {item.play: item.play.steps[0] for item in observations}) > 2:
        banner = set.intersection(*(set(step.lines) for step in openings.values()))
    readings = []
    for observation in observations:
        shown = [item for item in _list_shown(observation, context.words) if item.line not in banner]
        shown.sort(key=lambda item: item.side != side)
        found = []
        # Numbers go first, because a number may also be a word for another rank.
        for rank in sorted(observation.expected.ranks, key=lambda rank: not rank.isdigit()):
            spellings = _list_spellings(rank, context.words)
            if own := [item for item in shown if item.text in spellings]:
                found.append(min(own, key=lambda item: item.text.isdigit() and not rank.isdigit()))
                shown.remove(found[-1])
        if len(found) < len(observation.expected.ranks):
            readings.append(ABSENT)
        elif not found:
            readings.append(MATCH)
        else:
            weight = sum(1 if item.side == side else OTHER_SIDE_WEIGHT for item in found) / len(found)
            readings.append(Reading("match", observation.expected, found[-1].line, weight))
    return readings


@lru_cache(maxsize=256)
def _list_spellings(rank: str, words: Vocabulary) -> set[str]:
    return set(map(fold_text, words.words(rank)))


def _list_steps(step: Step) -> list[Step]:
    return [*_list_steps(step.kept), step] if step.kept else [step]


def _list_fields(observation: Observation, words: Vocabulary) -> list[tuple[Field, str | None]]:
    """Return the step's numbers with their sides, the last first. One site may print both, so a key has the side."""
    step = observation.step
    if "totals" not in step.cache:
        sides = {(item.line.strip(), item.text): item.side for item in _list_shown(observation, words)}
        fields = [field for part in _list_steps(step) for field in list_fields(part)]
        pairs = [(field, sides.get((field.line, f"{field.value:g}"))) for field in reversed(fields)]
        step.cache["totals"] = [(field._replace(key=(field.key, side)), side) for field, side in pairs]
    cached: list[tuple[Field, str | None]] = step.cache["totals"]
    return cached


def _list_shown(observation: Observation, words: Vocabulary) -> list[_Shown]:
    """Return the step's tokens, each with the side that was last named before it."""
    step = observation.step
    if "cards" not in step.cache:
        step.cache["cards"], side = [], None
        names = get_vocabulary(observation.play, words)
        for line in [line for part in _list_steps(step) for line in part.lines][-MAX_LINE_COUNT:]:
            mentions = names.find(line, "player", "opponent")
            for token in list_card_tokens(line, words):
                side = next((item.concept for item in reversed(mentions) if item.start <= token.start), side)
                step.cache["cards"].append(_Shown(token.text, side, line))
    cached: list[_Shown] = step.cache["cards"]
    return cached


def read_totals(observations: Sequence[Observation], context: Context) -> list[Reading]:
    """Cards and money look like totals, so a field is bound only by following the expected values."""
    side = get_side(observations[0].name.partition("_")[0], context.words)
    counts, right_values = Counter[Hashable](), defaultdict[Hashable, list[float]](list)
    all_fields = [_list_fields(observation, context.words) for observation in observations]
    for observation, pairs in zip(observations, all_fields, strict=True):
        for field, _ in pairs:
            counts[field.key] += 1
            right_values[field.key] += [field.value] * field.equals(observation.expected)
    frequent = {key for key, count in counts.items() if len(right_values[key]) >= MIN_BOUND_SHARE * count}
    bound = {key for key in frequent if len(set(right_values[key])) >= MIN_BOUND_VALUE_COUNT}
    readings = []
    for observation, pairs in zip(observations, all_fields, strict=True):
        own = [field for field, owner in pairs if owner == side]
        right = [field for field, _ in pairs if field.equals(observation.expected)]
        labelled = [field for field in own if _is_labelled(field, context.words)]
        wrong = [field for field, _ in pairs if field.key in bound]
        if right := [field for field in right if field.key in frequent or field in labelled]:
            weight = 1 if any(field in own for field in right) else OTHER_SIDE_WEIGHT
            readings.append(Reading("match", observation.expected, right[0].line, weight))
        elif wrong := wrong or labelled * observation.is_required:
            readings.append(Reading("mismatch", int(wrong[0].value), wrong[0].line))
        else:
            readings.append(ABSENT)
    return readings


def _is_labelled(field: Field, words: Vocabulary) -> bool:
    return words.has(field.label, "total") and not words.has(field.label, "money")
