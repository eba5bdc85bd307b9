"""Finds which numbers, texts and messages in a solution's replies are results, and names them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal

from grader.authoring.drafting.naming import Concept, extract_content_words, name_fields, name_outcomes
from grader.authoring.drafting.samples import PUNCTUATION, Line, Sample, SampleStep
from grader.dialogue import Number, numbers_in, without_numbers
from grader.spec.model import Expect

MAX_NUMBER_COUNT = 6  # in one step; more are a table or a sequence
MAX_DECIMAL_PLACES = 4  # with more, the solution does not round
DEFAULT_DECIMAL_PLACES = 2
MIN_TEXT_LENGTH = 2

Slot = tuple[tuple[str, ...], int]  # the phrases up to a number, and its index in the line


class ResultFields:
    """The result fields of a solution, inferred from all its `samples` together."""

    def __init__(self, samples: Sequence[Sample], source: str) -> None:
        self._steps = [step for sample in samples for step in sample.steps]
        labels = self._find_number_labels(source)
        texts = [*dict.fromkeys(labels.values())]
        concepts = dict(zip(texts, name_fields(texts, "result"), strict=True))
        self._number_concepts = {slot: concepts[label] for slot, label in labels.items()}
        series = [step for step in self._steps if self._is_series(step)]
        self._has_series = bool(series)
        has_many_texts = any(len([*_iter_texts(step)]) > MAX_NUMBER_COUNT for step in self._steps)
        self.needs_lines = has_many_texts or not all(map(_expect_series, series))  # no field describes the output
        self._labels = self._find_label_phrases()
        context = " ".join([*(key for step in self._steps for key, _ in step.answers), *self._labels])
        messages = self._find_outcome_messages()
        self._outcomes = dict(zip(messages, name_outcomes(messages, context), strict=True))
        self.concepts: list[Concept] = [*concepts.values(), *self._outcomes.values()]

    def expect_values(self, step: SampleStep) -> Expect | None:
        """Return the computed numbers and texts of `step`, if it has any."""
        values = {name: round_number(number) for name, number in self._list_numbers(step)}
        if values and self._has_series:
            return _expect_series(step)
        if not any(values.values()) and self.expect_outcome(step):
            values = {}  # a correct program may omit a remainder of zero beside its outcome
        texts = tuple(dict.fromkeys(text for _, _, text in _iter_texts(step)))
        return Expect(numbers=values, contains=texts) if values or texts else None

    def expect_outcome(self, step: SampleStep) -> Expect | None:
        """Return the outcome that `step` declares, if it declares exactly one."""
        outcomes = [self._outcomes[message] for message in self._list_messages(step) if message in self._outcomes]
        return Expect(says=outcomes[0].name) if len(outcomes) == 1 else None

    def _list_numbers(self, step: SampleStep) -> list[tuple[str, Number]]:
        concepts = self._number_concepts
        return [(concepts[slot].name, number) for slot, number, _ in _iter_slots(step) if slot in concepts]

    def _is_series(self, step: SampleStep) -> bool:
        numbers = self._list_numbers(step)
        return len(numbers) > MAX_NUMBER_COUNT or len(dict(numbers)) < len(numbers)

    def _find_number_labels(self, source: str) -> dict[Slot, str]:
        """Return the label of each slot that holds neither an echo of one prompt nor a number of the wording."""
        values: dict[Slot, list[Decimal]] = defaultdict(list)
        echoed_inputs: dict[Slot, set[Hashable]] = {}
        labels: dict[Slot, str] = {}
        for step in self._steps:
            inputs = [(key, n.value) for key, text in step.answers for n in numbers_in(text)]
            for slot, number, label in _iter_slots(step):
                matching = {(key, index) for index, (key, value) in enumerate(inputs) if value == number.value}
                matching_keys: set[Hashable] = {*matching, *(index for _, index in matching)}
                echoed_inputs[slot] = echoed_inputs.get(slot, matching_keys) & matching_keys
                values[slot].append(number.value)
                labels.setdefault(slot, label)
        constants = {number.value for number in numbers_in(source)}
        return {
            slot: label
            for slot, label in labels.items()
            if not echoed_inputs[slot]
            and (len(self._steps) == 1 or len(set(values[slot])) > 1 or values[slot][0] not in constants)
        }

    def _find_label_phrases(self) -> set[str]:
        """Return the phrases that every step prints or that always accompany a result. Any other may be an outcome."""
        labels: dict[Hashable, set[str]] = {}
        for step in self._steps:
            slots = [(slot, line) for line in step.lines for slot, _, _ in _iter_line_slots(line)]
            results = [(slot, line) for slot, line in slots if slot in self._number_concepts]
            for key, line in [*results, *((line.phrases[:index], line) for line, index, _ in _iter_texts(step))]:
                labels[key] = labels.get(key, {*line.phrases}) & {*line.phrases}
        phrases_by_step = [{each for line in step.lines for each in line.phrases} for step in self._steps if step.lines]
        return set[str]().union(*labels.values(), set.intersection(*phrases_by_step or [set()]))

    def _list_messages(self, step: SampleStep) -> list[str]:
        messages = (" ".join(each for each in line.phrases if each not in self._labels) for line in step.lines)
        return [*dict.fromkeys(filter(None, messages))]

    def _find_outcome_messages(self) -> list[str]:
        """Return the messages of which each step prints one. If there are none such, return all that vary."""
        groups = [*dict.fromkeys(tuple(messages) for step in self._steps if (messages := self._list_messages(step)))]
        counts = Counter(message for group in groups for message in group)
        varying = [message for message, count in counts.most_common() if count < len(groups)]
        exclusive: list[str] = []
        for message in varying:
            if not any(message in group and set(exclusive) & set(group) for group in groups):
                exclusive.append(message)
        is_complete = all(set(exclusive) & set(group) or not set(varying) & set(group) for group in groups)
        return [message for message in counts if message in (exclusive if is_complete else varying)]


def _expect_series(step: SampleStep) -> Expect | None:
    """Return the commonest kind of numeric line in `step` as a sequence or table, unless other lines interrupt it."""
    templates = ["".join(without_numbers(line.text).split()) for line in step.lines]
    template, count = Counter(each for each in templates if "#" in each).most_common(1)[0]
    first = templates.index(template)
    if count == 1:
        lists = (numbers_in(gap) for line in step.lines for gap in line.gaps)
        longest: list[Number] = max(lists, key=len)
        return Expect(sequence=tuple(map(round_number, longest)))
    if templates[first : first + count] != [template] * count:
        return None
    rows = [[round_number(number) for number, _ in line.iter_numbers()] for line in step.lines[first : first + count]]
    if len(rows[0]) == 1:
        return Expect(sequence=tuple(row[0] for row in rows))
    return Expect(table=tuple(tuple(map(str, row)) for row in rows))


def round_number(number: Number) -> Decimal:
    """Return the value to expect for `number`, whose decimals set the tolerance."""
    return round(number.value, DEFAULT_DECIMAL_PLACES) if number.decimal_places > MAX_DECIMAL_PLACES else number.value


def _iter_slots(step: SampleStep) -> Iterator[tuple[Slot, Number, str]]:
    return (each for line in step.lines for each in _iter_line_slots(line))


def _iter_line_slots(line: Line) -> Iterator[tuple[Slot, Number, str]]:
    """Yield each number of `line` with its slot and its label."""
    numbers = [*line.iter_numbers()]
    for index, (number, gap_index) in enumerate(numbers):
        before, after = ("", *line.phrases)[gap_index], (*line.phrases, "")[gap_index]
        labels_follow = not extract_content_words(before) or (
            len(numbers) > 1 and numbers[-1][1] < len(line.phrases) and bool(extract_content_words(after))
        )
        label = (after if labels_follow else before) or before
        if not extract_content_words(label):  # "The sum of 3 and 4 is 7"
            label = next((each for each in line.phrases[:gap_index] if extract_content_words(each)), label)
        yield (line.phrases[: max(gap_index, 1)], index), number, label


def _iter_texts(step: SampleStep) -> Iterator[tuple[Line, int, str]]:
    """Yield each computed text with its line and the index of its gap: neither the source's wording nor an echo."""
    answers = sorted((text for _, text in step.answers if text), key=len, reverse=True)
    for line in step.lines:
        for index, gap in enumerate(line.gaps):
            text = rest = gap.strip(PUNCTUATION)
            for answer in answers:
                rest = re.sub(rf"(?<!\w){re.escape(answer)}(?:e?d)?(?!\w)", "", rest)
                rest = "" if rest == answer.strip(PUNCTUATION) else rest
            if len(re.findall(r"[^\W\d_]", without_numbers(rest))) >= MIN_TEXT_LENGTH:
                yield line, index, text
