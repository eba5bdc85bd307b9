"""Counts: a number that goes up or down by one with the model's count, or a drawing that changes with it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from grader.engine.fields.numbers import list_fields
from grader.engine.records import ABSENT, MATCH, Context, Observation, Reading, Step
from grader.rules import Count

MIN_UNLABELLED_COUNT = 3  # different values that a number without a label must show, all of them right

_DRAWING_STROKE = re.compile(r"[|/\\]")


class _Appearance(NamedTuple):
    observation: Observation
    value: float | str
    line: str


def read_counts(observations: Sequence[Observation], context: Context) -> list[Reading]:
    series, labelled = _list_series(observations, context)
    numbers: dict[Observation, Reading] = {}
    drawings: dict[Observation, Reading] = {}
    limits: defaultdict[Hashable, list[_Appearance]] = defaultdict(list)  # by game
    for key, appearances in series.items():
        value_count = len({appearance.value for appearance in appearances})
        if _is_echo(appearances):
            continue
        if value_count < 2 or not any(appearance.observation.expected.value for appearance in appearances):
            for appearance in appearances if key in labelled and not appearances[0].observation.expected.value else ():
                limits[_get_game(appearance.observation)].append(appearance)
            continue
        is_drawing = isinstance(appearances[0].value, str)
        wrong = _check_drawings(appearances) if is_drawing else _check_numbers(appearances)
        is_consistent = not any(appearance.observation.is_required for appearance in wrong)
        if is_drawing or key in labelled or (is_consistent and value_count >= MIN_UNLABELLED_COUNT):
            found = drawings if is_drawing else numbers
            for appearance in appearances:
                if appearance in wrong or appearance.observation not in found:
                    status: Literal["match", "mismatch"] = "mismatch" if appearance in wrong else "match"
                    found[appearance.observation] = Reading(status, appearance.value, appearance.line)
    found = numbers or drawings
    for observation in observations:
        shown = limits[_get_game(observation)] if observation.expected.is_limit and found else []
        if shown and all(limit.value != observation.expected.value for limit in shown):
            found[observation] = Reading("mismatch", shown[0].value, shown[0].line)
    # A count need not be shown at every step, so it is absent only if it is shown at none.
    return [found.get(observation, MATCH if found else ABSENT) for observation in observations]


def _list_series(
    observations: Sequence[Observation], context: Context
) -> tuple[dict[Hashable, list[_Appearance]], set[Hashable]]:
    """Return the appearances of each number and drawing, and the keys of those that have the count's words."""
    series: defaultdict[Hashable, list[_Appearance]] = defaultdict(list)
    labelled: set[Hashable] = set()
    for observation in observations:
        for field in list_fields(observation.step):
            key = field.key
            if context.words.has(field.label, observation.name) and not context.words.has(field.label, "other_count"):
                key = field.label, field.position  # the same message may be printed in several places
                labelled.add(key)
            series[key].append(_Appearance(observation, field.value, field.line))
        for key, drawing in _list_drawings(observation.step):
            series[key].append(_Appearance(observation, drawing, drawing))
    return series, labelled


def _check_numbers(appearances: list[_Appearance]) -> list[_Appearance]:
    """Return the wrong appearances of a number, in the direction that fits it better."""
    return min(_check_rising(appearances), _check_falling(appearances), key=len)


def _is_echo(appearances: list[_Appearance]) -> bool:
    """Whether the field repeats the input, a neighbour of it, or a drawn value."""
    near_input = all(
        any(
            isinstance(typed, int) and isinstance(value, float) and abs(value - typed) <= 1
            for typed in item.step.inputs.values()
        )
        for item, value, _ in appearances
    )
    return near_input or all(value in dict(item.drawn).values() for item, value, _ in appearances)


def _check_rising(appearances: list[_Appearance]) -> list[_Appearance]:
    """Return the appearances that are wrong if the field counts up, from the best of its allowed starts."""
    starts = {start for appearance in appearances for start in appearance.observation.expected.starts}

    def is_right(appearance: _Appearance, start: int) -> bool:
        count: Count = appearance.observation.expected
        return appearance.value == count.value + (start if start in count.starts else count.starts[0])

    return min(([item for item in appearances if not is_right(item, start)] for start in sorted(starts)), key=len)


def _check_falling(appearances: list[_Appearance]) -> list[_Appearance]:
    """Return the appearances that are wrong if the field counts down. Each game may start from a value of its own."""
    games = {_get_game(appearance.observation) for appearance in appearances}
    starts: dict[Hashable, float] = {}
    wrong = []
    for appearance in appearances:
        observation = appearance.observation
        game = _get_game(observation) if len(games) < len(appearances) else None
        start = float(appearance.value) + observation.expected.value
        if starts.setdefault(game, start) != start or (observation.expected.is_limit and appearance.value):
            wrong.append(appearance)
    return wrong


def _check_drawings(appearances: list[_Appearance]) -> list[_Appearance]:
    """Return the drawings that changed though the count did not, or the reverse."""
    return [
        after
        for before, after in pairwise(appearances)
        if _get_game(before.observation) == _get_game(after.observation)
        and (before.value == after.value) != (before.observation.expected.value == after.observation.expected.value)
    ]


def _get_game(observation: Observation) -> Hashable:
    return observation.play, observation.game_index


def _list_drawings(step: Step) -> Iterator[tuple[Hashable, str]]:
    """Yield the line art of the whole step, and the symbols of each write site, such as a row of hearts."""
    art = [line.rstrip() for line in step.lines if _DRAWING_STROKE.search(line) and not re.search(r"[^\W\d_]{3}", line)]
    if art:
        yield "art", "\n".join(art)
    for write in step.writes:
        if symbols := "".join(character for character in write.text if character > "\u2500"):
            yield (write.site, "symbols"), symbols
