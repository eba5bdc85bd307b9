"""Numbers. A field is a position in the output of one write site, and is bound to the name whose values it follows."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from grader.dialogue import Number, Vocabulary, find_number_owners, fold_text, numbers_in
from grader.engine.fields.players import get_side, get_vocabulary
from grader.engine.records import ABSENT, CONTINUE, Context, Observation, Reading, Step
from grader.runner import Write

MAX_FIELD_COUNT = 200  # in one step
MIN_AGREEMENT = 0.5  # the share of its appearances in which a field must be right to be bound without a label
MAX_SAME_LABEL_COUNT = 6  # more numbers under one label are a list of every possible answer
LABEL_WORD_COUNT = 4  # on either side of a number

_THOUSANDS_SEPARATOR = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{2,3})*,\d{3}(?![\d,])")
_LAST_TOKEN = re.compile(r"(?:\w+|[^\w\s])(?=\s*$)")
_KEY_AND_LABEL = re.compile(r"\b\d\W{1,3}[^\W\d_]{3}")
_NOT_FINITE = re.compile(r"(?i)[=:]\s*-?(?:inf|infinity|nan)\b")
_CLAUSE_END = re.compile(r"[.!?;,|](?:\s|$)")


class Field(NamedTuple):
    key: Hashable
    value: float
    decimal_count: int
    label: str  # the words next to it
    line: str
    position: int  # among the numbers of `line`
    number: Number  # exactly as printed
    before: str  # the text between it and its neighbours
    after: str

    def equals(self, expected: float) -> bool:
        """Whether it is right to its last decimal, with at least one decimal unless `expected` is whole."""
        return abs(self.value - expected) < (10**-self.decimal_count if self.decimal_count else 1e-9) * 0.999 + 1e-12


def list_fields(step: Step) -> list[Field]:
    """Return the numbers in the output of `step`."""
    if "numbers" not in step.cache:
        step.cache["numbers"] = parse_fields(step.writes)[:MAX_FIELD_COUNT]
    fields: list[Field] = step.cache["numbers"]
    return fields


def parse_fields(writes: Iterable[Write]) -> list[Field]:
    """Return the numbers in `writes`, each with its label. YAML cases read numbers through this too."""
    fields: list[Field] = []
    site_counts, line_start, heading = Counter[str](), "", ""
    for write in writes:
        site_counts[write.site] += 1
        found: list[tuple[Any, ...]] = []
        for part in write.text.splitlines(keepends=True):
            line = _THOUSANDS_SEPARATOR.sub(lambda match: match[0].replace(",", ""), line_start + part)
            numbers, stripped, has_words = numbers_in(line), line.strip(), any(map(str.isalpha, line))
            for index, number in enumerate(numbers):
                if number.end > len(line_start):
                    before = line[numbers[index - 1].end if index else 0 : number.start]
                    after = line[number.end : numbers[index + 1].start if index + 1 < len(numbers) else None]
                    clauses = [clause for clause in _CLAUSE_END.split(before) if any(map(str.isalpha, clause))]
                    words = "".join(clauses[-1:]).split()[-LABEL_WORD_COUNT:]
                    words += _CLAUSE_END.split(after)[0].split()[:LABEL_WORD_COUNT]
                    label = " ".join(words) if has_words else heading
                    token = match[0] if (match := _LAST_TOKEN.search(before[-20:])) else ""
                    found.append(
                        (
                            token,
                            float(number.value),
                            number.decimal_places,
                            label,
                            stripped,
                            index,
                            number,
                            before,
                            after,
                        )
                    )
            line_start = "" if part.endswith("\n") else line
            heading = line if has_words else heading
        # Positions count from the end, since a list that grows usually comes before its total.
        later = Counter(token for token, *_ in found)
        for token, *attributes in found:
            later[token] -= 1
            key = write.site, site_counts[write.site], token, later[token]
            fields.append(Field(key, *attributes))
    return fields


def list_labelled_fields(step: Step, name: str, words: Vocabulary) -> list[Field]:
    """Return the fields that the words for `name` stand next to, the last one first. Menu keys are left out."""
    fields = [field for field in list_fields(step) if not is_menu_key(field)]
    labelled = [field for field in reversed(fields) if words.has(field.label, name)]
    # The reply to a choice of that name needs no label.
    return labelled + [field for field in fields if field not in labelled and name in step.inputs.values()]


def is_menu_key(field: Field) -> bool:
    """Whether the number is a key, as in `1. Balance`, `Balance [1]` or `press 1 for the balance`."""
    if field.decimal_count or not 0 <= field.value < 10:
        return False
    key = int(field.value)
    patterns = (
        rf"^[^\w$]*0?{key}(?: +[A-Z]| *[^\w\s]\W*[^\W\d])",
        rf"[(\[]{key}[)\]]",
        rf"(?i:press|enter|type)\W+{key}\b",
        rf"\b{key}(?:[.)] ?| for )[A-Za-z]",
    )
    return len(_KEY_AND_LABEL.findall(field.line)) > 2 or bool(re.search("|".join(patterns), field.line))


def find_range(steps: Sequence[Step], words: Vocabulary) -> range | None:
    """Return the last range announced in `steps`, unless its screen has several, as a menu of levels does."""
    for step in reversed(steps):
        for turn in reversed(step.turns):
            lines = turn.text.splitlines()
            ranges = set()
            for line in lines if turn is step.turns[-1] else lines[:-1]:
                numbers = numbers_in(_THOUSANDS_SEPARATOR.sub(lambda match: match[0].replace(",", ""), line))
                for low, high in pairwise(numbers):
                    if low.value < high.value and words.means(line[low.end : high.start], "range_link"):
                        ranges.add(range(int(low.value), int(high.value) + 1))
            if ranges:
                return ranges.pop() if len(ranges) == 1 else None
    return None


def read_numbers(observations: Sequence[Observation], context: Context) -> list[Reading]:
    name = observations[0].name
    side = get_side(name.partition("_")[0], context.words)
    concept = name.partition("_")[2] if side else name
    appearances: defaultdict[Hashable, list[tuple[Field, Observation]]] = defaultdict(list)
    for observation in observations:
        if observation.expected is not None:
            for field in _list_candidates(observation):
                appearances[field.key].append((field, observation))
    agreeing, bound = set(), set()
    for key, pairs in appearances.items():
        right_values = [field.value for field, observation in pairs if field.equals(observation.expected)]
        field, observation = pairs[0]
        owner = _get_owner(field, observation, context) if side else None
        if owner not in (None, side) and all(_get_owner(*pair, context) == owner for pair in pairs):
            continue
        is_named = context.words.has(field.label, concept) or name in observation.step.inputs.values()
        is_labelled = is_named and owner == side and not is_menu_key(field)
        is_listed = sum(other.label == field.label for other in list_fields(observation.step)) > MAX_SAME_LABEL_COUNT
        # A program may show the outcome of every option, each beside its name.
        is_for_option = any(
            field.equals(observation.expected) and context.words.has(field.line, option)
            for field, observation in pairs
            for option in map(observation.step.inputs.get, observation.step.unasked)
            if isinstance(option, str)
        )
        if (
            len(right_values) >= MIN_AGREEMENT * len(pairs)
            or (is_labelled and right_values and not is_listed)
            or is_for_option
        ):
            agreeing.add(key)
        is_echo = all(field.value in _list_typed_numbers(observation) for field, observation in pairs)
        varies = len({field.value for field, _ in pairs}) > 1
        # A constant that is never right is part of a message, such as "the minimum balance is 500".
        is_labelled &= varies or bool(right_values) or all(observation.is_required for _, observation in pairs)
        if not is_echo and ((key in agreeing and len(set(right_values)) > 1) or is_labelled or (owner and varies)):
            bound.add(key)
    for observation in observations:
        for field in list_fields(observation.step) if observation.expected is None else ():
            is_new = field.line not in map(str.strip, observation.play.steps[0].lines) and not is_menu_key(field)
            if (
                is_new
                and context.words.has(field.label, concept)
                and (field.value not in _list_typed_numbers(observation) or _is_last_after_label(field))
            ):
                bound.add(field.key)
    readings = [_read_number(observation, agreeing, bound) for observation in observations]
    if side and not context.words.is_supported:  # nothing says whose number is whose
        return [reading._replace(status="unclear") if reading.status == "match" else reading for reading in readings]
    return readings


def _read_number(observation: Observation, agreeing: set[Hashable], bound: set[Hashable]) -> Reading:
    if observation.expected is not None:
        for field in _list_candidates(observation):
            if field.key in agreeing and field.equals(observation.expected):
                return Reading("match", observation.expected, field.line)
    for field in reversed(list_fields(observation.step)):
        is_echo = field.value in _list_typed_numbers(observation) and not _is_last_after_label(field)
        if field.key in bound and not (is_echo and observation.expected is None):
            value = int(field.value) if field.value.is_integer() else field.value
            return Reading("mismatch" if observation.expected is not None else "match", value, field.line)
    if observation.expected is None and (found := _NOT_FINITE.search(observation.step.text)):
        return Reading("match", None, found[0])
    return ABSENT


def _is_last_after_label(field: Field) -> bool:
    return bool(re.search(r"[=:]\s*-?[\d.]+$", field.line)) and field.position == len(numbers_in(field.line)) - 1


def _list_candidates(observation: Observation) -> list[Field]:
    """A running total may also stand after the question whether to go on, just before the next prompt."""
    step, following = observation.step, observation.play.steps[observation.step_index + 1 :][:1]
    if following and CONTINUE in following[0].inputs and following[0].start >= step.end and not observation.is_hidden:
        return list_fields(step) + list_fields(following[0])
    if "quit" in step.inputs.values() and len(list_fields(step)) < 2:  # totals before the question need no repeating
        return list_fields(step) + list_fields(observation.play.steps[observation.step_index - 1])
    return list_fields(step)


def _list_typed_numbers(observation: Observation) -> list[float]:
    return [
        abs(value) * sign
        for value in observation.step.inputs.values()
        if isinstance(value, int | float)
        for sign in (1, -1)
    ]


def _get_owner(field: Field, observation: Observation, context: Context) -> str | None:
    words = get_vocabulary(observation.play, context.words)
    owners = [
        owner
        for number, owner in find_number_owners(fold_text(field.line), words)
        if float(number.value) == field.value
    ]
    same_value_index = sum(float(number.value) == field.value for number in numbers_in(field.line)[: field.position])
    return owners[min(same_value_index, len(owners) - 1)] if owners else None
