"""Steps the model over recorded plays, reads the screens, and gives a verdict on each observation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from grader.engine.answers import format_value
from grader.engine.cursor import DrawnValue, ObservationKey, Trace
from grader.engine.decisions import Decisions
from grader.engine.draws import Source
from grader.engine.explore import Explorer
from grader.engine.fields import READERS
from grader.engine.generate import MAX_CASE_OPTIONS, Model
from grader.engine.records import Check, Context, Observation, Play, Reading
from grader.engine.stepper import SteppedGame
from grader.rules import Count, Grid

MAX_PASS_COUNT = 3  # labels are followed in the second pass, and numbers that depend on them in the third
MAX_ABSENT_SHARE = 0.2  # of the outcomes, above which the others are not followed
MIN_HIDDEN_SHARE = 0.9  # of the observations that must show a hidden value, since one may do so by coincidence
MAX_MISS_PROBABILITY = 1e-4  # that a fair draw leaves a value out, for its absence to be a fault
REPEAT_FACTOR = 5  # by which values that are read from the screen must repeat more often than by chance
MIN_CONSTANT_COUNT = 8  # equal values in one run that cannot be chance


class Evaluation(NamedTuple):
    trace: Trace
    readings: list[tuple[Observation, Reading]]
    checks: list[Check]


def evaluate_plays(model: Model, explorer: Explorer, decisions: Decisions, plays: Sequence[Play]) -> Evaluation:
    shown: dict[ObservationKey, Any] = {}
    for _ in range(MAX_PASS_COUNT):
        trace = Trace()
        for play in plays:
            SteppedGame(explorer, decisions, play, trace, shown).run_model(model)
        readings = list(_read_observations(trace.observations, explorer))
        # Where many outcomes go undeclared, what is read as the others may be about something else.
        statuses = [reading.status for item, reading in readings if item.kind == "label"]
        is_silent = statuses.count("absent") > MAX_ABSENT_SHARE * len(statuses)
        followed = {
            (observation.play, observation.step_index, observation.name): reading.value
            for observation, reading in readings
            if reading.status == "mismatch"
            and observation.kind in ("label", "number", "total")
            and not (observation.is_hidden or (observation.kind == "label" and is_silent))
        }
        followed |= {(o.play, o.step_index, o.name): reading.value for o, reading in readings if o.kind == "decimal"}
        if followed.items() <= shown.items():
            break
        shown |= followed
    return Evaluation(trace, readings, [*trace.checks, *_check_readings([r for r in readings if r[0].criterion])])


def _read_observations(observations: list[Observation], explorer: Explorer) -> Iterator[tuple[Observation, Reading]]:
    groups: defaultdict[tuple[str, str, bool], list[Observation]] = defaultdict(list)
    for observation in observations:
        is_apart = observation.is_hidden and observation.expected is not None
        groups[observation.kind, observation.name, is_apart].append(observation)
    # Boards come first, because they say which symbol names which player.
    for (kind, name, _), group in sorted(groups.items(), key=lambda item: item[0][0] != "grid"):
        context = Context(explorer.words, explorer.outline.option_names, tuple(explorer.outline.labels.get(name, ())))
        yield from zip(group, READERS[kind](group, context), strict=True)


def _check_readings(readings: list[tuple[Observation, Reading]]) -> Iterator[Check]:
    hidden: defaultdict[str, dict[object, bool]] = defaultdict(dict)
    for observation, reading in readings:
        if observation.is_hidden:
            # A number counts once, since a frequent one may be on the screen for another reason.
            key = observation.expected if isinstance(observation.expected, int) else observation
            hidden[observation.name][key] = reading.status == "match"
    # After an outcome that it left undeclared or unclear, nobody can say what its running totals should be.
    labels = [(observation, reading) for observation, reading in readings if observation.kind == "label"]
    gaps = [observation for observation, reading in reversed(labels) if reading.status in ("absent", "unclear")]
    has_unclear = any(reading.status == "unclear" for _, reading in labels)
    first_gaps = {gap.play: gap.step_index for gap in gaps} if 2 * len(gaps) < len(labels) or has_unclear else {}
    for observation, reading in readings:
        is_after_gap = observation.step_index >= first_gaps.get(observation.play, inf)
        if observation.kind == "number" and reading.status == "mismatch" and is_after_gap:
            if has_unclear:
                yield Check(observation, "review", "its totals cannot be checked against an outcome that is unclear.")
            continue
        if reading.status == "match" and not observation.is_hidden:
            if observation.expected is not None:  # silence alone earns no pass
                yield Check(observation, "pass")
            continue
        name, expected = observation.name.replace("_", " "), describe_value(observation.expected)
        if observation.is_hidden:
            shares = hidden[observation.name].values()
            is_common = observation.expected is None or sum(shares) >= MIN_HIDDEN_SHARE * len(shares)
            if reading.status == "match" and is_common:
                yield Check(observation, "fail", f"it should not show the {name}, but does.", reading.text, "shown")
            elif len(observation.play.steps) > 1:
                yield Check(observation, "pass")
        elif reading.status == "unclear":
            yield Check(
                observation,
                "review",
                f"the {name} should be {expected}, and `{reading.text or observation.step.text.strip()}` is unclear.",
            )
        elif reading.status == "mismatch":
            if observation.kind in ("grid", "count"):
                reason = f"the {name} that it shows is wrong" + (
                    f": {expected}." if observation.kind == "count" else "."
                )
            else:
                reason = f"the {name} should be {expected}, but it shows `{reading.text.strip()}`."
            yield Check(observation, "fail", reason, reading.text, observation.name)
        elif observation.is_required:
            if observation.kind == "count":
                reason = f"no number or drawing on the screen has kept count of the {name}."
            elif observation.kind == "grid":
                reason = f"it should show the {name}, but does not."
            else:
                reason = f"the {name} should be {expected}, but nothing that it prints says so."
            yield Check(observation, "fail", reason, observation.step.text.strip(), f"no_{observation.name}")


def describe_value(value: Any) -> str:
    if isinstance(value, Count):
        return f"{value.value} used so far"
    if isinstance(value, Grid):
        symbols = dict(zip(dict.fromkeys(value.marks.values()), "XOABC", strict=False))
        owners = [[value.marks.get((r, c), "") for c in range(value.column_count)] for r in range(value.row_count)]  # type: ignore[call-overload]
        return "\n".join(" ".join(symbols.get(owner, ".") for owner in row) for row in owners)
    return (
        "undeclared"
        if value is None
        else format_value(value).replace("_", " ")
        if not isinstance(value, tuple)
        else str(value)
    )


def check_draws(draws: list[DrawnValue], decisions: Decisions) -> Iterator[Check]:
    """Check that each draw is fresh, stays in its domain, and can take every value that it should."""
    by_name: defaultdict[str, list[DrawnValue]] = defaultdict(list)
    for drawn in draws:
        by_name[drawn.observation.name].append(drawn)
    for name, own in by_name.items():
        text, last, values = name.replace("_", " "), own[-1], {drawn.observation.expected for drawn in own}
        source = decisions.list_chosen("source")[name]
        # What a draw can be is a matter of its first criterion, whatever case was being played.
        ordinary = partial(replace, attributed_to="", criterion=own[0].observation.criterion)
        for observation, domain, _, is_reused, _ in own:
            if is_reused:
                yield Check(
                    observation,
                    "fail",
                    f"the {text} is still {observation.expected}: it is not picked again.",
                    mistake="drawn_once",
                )
            elif not isinstance(domain, type) and observation.expected not in domain:
                reason = f"the {text} is {observation.expected}, which is not from {domain[0]} to {domain[-1]}."
                yield Check(ordinary(observation), "fail", reason, mistake="range")
        same_run = [drawn.observation.expected for drawn in own if drawn.observation.play is own[0].observation.play]
        if last.domain is not str and (
            (len(own) > 2 and len(values) == 1) or (len(same_run) >= MIN_CONSTANT_COUNT and len(set(same_run)) == 1)
        ):
            yield Check(
                ordinary(own[len(same_run) - 1].observation),
                "fail",
                f"the {text} is {same_run[0]} every time.",
                mistake="drawn_once",
            )
        elif source is None and isinstance(last.domain, range) and (repeated := _find_repeated_draw(own)):
            reason = f"the {text} is still {repeated.expected}: it is not picked again."
            yield Check(repeated, "fail", reason, mistake="drawn_once")
        elif last.is_complete and not isinstance(last.domain, type):
            is_small = len(last.domain) <= MAX_CASE_OPTIONS
            is_steered = isinstance(source, Source) and bool(source.values)
            missing = [
                value
                for value in (last.domain if is_small else (last.domain[0], last.domain[-1]))
                if value not in values
            ]
            if isinstance(source, Source) and is_steered:
                unreached = _list_unreached_ends(own)
                missing = [value for value in missing if value not in source.values or value in unreached]
            miss_probability = len(last.domain) * (1 - 1 / len(last.domain)) ** len(own)
            if missing and (is_steered or miss_probability < MAX_MISS_PROBABILITY):
                yield Check(
                    ordinary(last.observation), "fail", f"the {text} can never be {missing[0]}.", mistake="range"
                )
        firsts = {
            drawn.observation.criterion: drawn.observation
            for drawn in reversed(own)
            if drawn.observation.play.steps[1:]
        }
        yield from (Check(observation, "pass") for observation in firsts.values())


def _find_repeated_draw(draws: list[DrawnValue]) -> Observation | None:
    """Return the first draw that equals the one before it, if far more do than chance allows."""
    pairs = pairwise(drawn.observation for drawn in draws)
    repeated = [new for old, new in pairs if new.play is old.play and new.expected == old.expected]
    limit = MIN_CONSTANT_COUNT + REPEAT_FACTOR * len(draws) / len(draws[0].domain)
    return repeated[0] if len(repeated) > limit else None


def _list_unreached_ends(draws: list[DrawnValue]) -> list[int]:
    """Return the ends of the domain that were steered for, if the values that were seen rise with the draws."""
    pairs = sorted((drawn.predicted, drawn.observation.expected) for drawn in draws if drawn.predicted is not None)
    is_monotonic = all(low[1] <= high[1] for low, high in pairwise(pairs))
    return [
        predicted for predicted, _ in pairs if is_monotonic and predicted in (draws[0].domain[0], draws[0].domain[-1])
    ]
