"""A number exactly as printed, right or wrong, for a model that judges it by rules of its own."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import pairwise

from grader.dialogue import Vocabulary, get_prompt_line
from grader.engine.fields.numbers import MIN_AGREEMENT, Field, is_menu_key, list_fields
from grader.engine.records import ABSENT, Context, Observation, Reading, Step
from grader.rules import Series

INTRODUCTION_WORD_COUNT = 3


def read_decimals(observations: Sequence[Observation], context: Context) -> list[Reading]:
    fields = [_list_decimal_fields(observation.step) for observation in observations]
    # Where chance is at work, a number in the waiting prompt is a limit or a player's number, and no result.
    fields = [
        _exclude_prompt(own, item.step) if item.drawn else own for item, own in zip(observations, fields, strict=True)
    ]
    appearances: defaultdict[Hashable, list[tuple[Field, Observation]]] = defaultdict(list)
    for observation, own in zip(observations, fields, strict=True):
        for field in own:
            appearances[field.key].append((field, observation))
    ranks = {key: rank for key, pairs in appearances.items() if (rank := _rank_field(pairs, context))}
    readings = []
    for observation, own in zip(observations, fields, strict=True):
        if ranked := [field for field in reversed(own) if field.key in ranks]:
            best = max(ranked, key=lambda field: ranks[field.key])
            reading = Reading("match" if best.equals(observation.expected) else "mismatch", best.number.value)
            # A series that a wrong answer has cut short must not look like a good fit.
            is_cut = any(getattr(value, "ending", "") == "refusal" for value in observation.step.inputs.values())
            readings.append(reading._replace(status="unclear") if is_cut else reading)
        else:
            readings.append(ABSENT)
    return readings


def list_introduced_fields(step: Step, name: str, words: Vocabulary) -> list[Field]:
    """Return the fields above the prompt that a word for `name` leads up to, other than the start of a range."""
    fields = [field for field in _exclude_prompt(list_fields(step), step) if not words.means(field.after, "range_link")]
    return [field for field in fields if words.has(" ".join(field.before.split()[-INTRODUCTION_WORD_COUNT:]), name)]


def _exclude_prompt(fields: list[Field], step: Step) -> list[Field]:
    prompt = get_prompt_line(step.text) if step.next_roles else None
    return [field for field in fields if field.line != prompt]


def _list_decimal_fields(step: Step) -> list[Field]:
    """Return the fields of `step`, and one more wherever two of them may be one number with a decimal comma."""
    fields = list_fields(step)
    joined = []
    for whole, fraction in pairwise(fields):
        if whole.after == "," == fraction.before and not whole.decimal_count and fraction.number.text.isdigit():
            value, count = Decimal(f"{whole.number.text}.{fraction.number.text}"), len(fraction.number.text)
            number = whole.number._replace(value=value)
            joined.append(whole._replace(key=(whole.key, ","), value=float(value), decimal_count=count, number=number))
    return fields + joined


def _rank_field(pairs: list[tuple[Field, Observation]], context: Context) -> tuple[float, ...] | None:
    """Return how likely a field is to be the observed number, or None if it cannot be."""
    field, observation = pairs[0]
    if len({item.value for item, _ in pairs}) == 1 < len({item.expected for _, item in pairs}):
        return None
    is_labelled = context.words.has(field.label, observation.name) and not is_menu_key(field)
    decimal_counts = {item.decimal_count for item, _ in pairs}
    is_padded = len(decimal_counts) == 1 and 0 not in decimal_counts
    series = [value for _, item in pairs for value in item.step.inputs.values() if isinstance(value, Series)]
    entries = [(item.value, entered.values) for (item, _), entered in zip(pairs, series, strict=False)]
    is_echo = bool(entries) and all(value in typed or value == sum(typed) for value, typed in entries)
    # A situation that is played many times counts once.
    is_right = {(item.value, seen.expected): item.equals(seen.expected) for item, seen in pairs}
    share = sum(is_right.values()) / len(is_right)
    if share >= MIN_AGREEMENT and (is_labelled or not is_echo):
        return 1 + (not is_echo), is_labelled and is_padded, is_padded, is_labelled, share
    is_count = any(all(value == len(typed) + extra for value, typed in entries) for extra in (0, 1))
    # What follows a series is worked out from it, so it needs no label.
    if not (is_labelled or (entries and not is_echo)) or (entries and is_count):
        return None
    return 0, is_labelled, not is_echo, share, is_padded
