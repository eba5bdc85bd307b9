"""`random`: makes the program's draws give fixed values, whichever function it draws them with."""

from collections.abc import Callable, Sequence

from grader.cases.records import CaseRun, Mismatch
from grader.runner import Draw, Language
from grader.spec.model import Case, RandomValues
from grader.transcript import Pick, Steer

MAX_ATTEMPT_COUNT = 6
UNSET_REASON = "It draws random values in a way that the spec cannot set."


def run_with_random_values(case: Case, language: Language, launch: Callable[..., CaseRun]) -> CaseRun:
    """Call `launch` until its draws give the values of `case.random`. Each attempt corrects the last one's picks."""
    if not language.steerable:
        case_run = launch()
        case_run.mismatch = Mismatch(f"Random values cannot be set for a program in {language.name}.", verdict="review")
        return case_run
    picks: list[Pick | None] = [_get_fraction(values, value) for values in case.random for value in values.draws]
    for _ in range(MAX_ATTEMPT_COUNT):
        case_run = launch(steering=(Steer(tuple(picks)),), describe_draws=True)
        draws = case_run.run.draws
        picks, unused_count, mismatch = _assign_picks(case.random, draws)
        if all(pick in (None, draw.pick) for pick, draw in zip(picks, draws, strict=False)):
            break
        case_run.run.close()
    else:
        mismatch = Mismatch(UNSET_REASON, verdict="review")
    if not draws:
        mismatch = Mismatch("It should choose at random, but it never does.")
    elif all(pick is None for pick in picks[: len(draws)]):
        size, expected = draws[0].size or "all real", len(case.random[0].choices)
        detail = f" It chooses among {size} values, and the spec among {expected}." * (size != expected)
        mismatch = mismatch or Mismatch(UNSET_REASON + detail, verdict="review")
    elif unused_count and not mismatch and any(pick is None for pick in picks):
        case_run.doubt = UNSET_REASON
    case_run.mismatch = mismatch or case_run.mismatch
    return case_run


def _assign_picks(
    groups: Sequence[RandomValues], draws: Sequence[Draw]
) -> tuple[list[Pick | None], int, Mismatch | None]:
    """Return a pick for each of `draws` and for later ones, the number of unused values, and any value out of range."""
    queues = [list(values.draws) for values in groups]
    picks: list[Pick | None] = []
    mismatch = None
    for draw in draws:
        candidates = [index for index, queue in enumerate(queues) if queue and _is_drawn_from(draw, groups[index])]
        if not candidates:
            picks.append(None)
            continue
        index = min(candidates, key=lambda index: len(groups[index].choices) != draw.size)
        picks.append(_get_pick(draw, groups[index], value := queues[index].pop(0)))
        if picks[-1] is None and not mismatch:
            size = len(groups[index].choices)
            mismatch = Mismatch(f"It chooses among {draw.size} values in place of {size}, so it can never get {value}.")
    later = [_get_fraction(values, value) for values, queue in zip(groups, queues, strict=True) for value in queue]
    return [*picks, *later], len(later), mismatch


def _is_drawn_from(draw: Draw, values: RandomValues) -> bool:
    choices = values.choices
    if isinstance(draw.pick, tuple):  # a shuffle or sample
        return False
    if isinstance(choices, range):  # off by one at either end is still this draw
        return (
            not draw.size
            or _is_permutation(draw, choices)
            or (draw.low is not None and abs(draw.size - len(choices)) <= 1)
        )
    return 2 * sum(_find_option(draw, choice) is not None for choice in choices) > len(choices)


def _is_permutation(draw: Draw, choices: range) -> bool:
    return len(draw.options) == len(choices) and set(draw.options) == set(map(str, choices))


def _get_pick(draw: Draw, values: RandomValues, value: str) -> Pick | None:
    if not isinstance(choices := values.choices, range) or _is_permutation(draw, choices):
        return _find_option(draw, value)
    if not draw.size:
        return _get_fraction(values, value)
    # A range of the right size may be shifted afterwards, as in `randrange(6) + 1`.
    index = int(value) - (choices.start if draw.size == len(choices) or draw.low is None else draw.low)
    return index if 0 <= index < draw.size else None


def _find_option(draw: Draw, value: str) -> int | None:
    """Return the index of the option that is `value` or its abbreviation, ignoring case."""
    options, value = [option.casefold() for option in draw.options], value.casefold()
    abbreviations = [option for option in options if option.isalpha() and value.startswith(option)]
    return next((options.index(each) for each in (value, *abbreviations[:1]) if each in options), None)


def _get_fraction(values: RandomValues, value: str) -> float:
    """Return the real number in [0, 1) that scales to `value`."""
    return ((values.find_index(value) or 0) + 0.5) / len(values.choices)
