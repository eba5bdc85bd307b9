"""Settles which hypothesis about a model's deck is in use."""

from collections import defaultdict
from collections.abc import Callable

from grader.engine.check import Evaluation
from grader.engine.decisions import Decisions, Key
from grader.engine.decks import Deck, ScreenDeck
from grader.engine.records import Check

DECK_PLAY_COUNT = 8  # the first ones, on which a deck is fitted
REFIT_PLAY_COUNTS = (2, 4, DECK_PLAY_COUNT)  # early, because the plays that a wrong hypothesis steers are lost
MIN_SHOWN_SHARE = 0.8
MIN_CONFIRMED_SHARE = 0.5  # a card that is found less often is not shown, and was found by coincidence
MIN_OBSERVED_SHARE = 1 / 3  # of the observations of the commonest name
MIN_TOTAL_SHARE = 0.5  # of the totals, which a program that miscounts still gets right


def fit_deck(decisions: Decisions, improve_decisions: Callable[[list[Key]], Evaluation]) -> Evaluation:
    """Cards that are read from the screen always fit it, so they are used only if no draws explain the screen."""
    indexes, candidates = decisions.indexes, decisions.candidates
    keys = [key for key in candidates if key[0] == "source"]
    # The deck and the order of the deal are each judged under the other, so an earlier choice can be a local optimum.
    earlier, is_steerable = dict(indexes), is_deck_steerable(decisions)
    current = improve_decisions([])
    if is_steerable and all(check.verdict == "pass" for check in current.checks):
        return current
    for key in earlier:
        if key[0] in ("source", "variant"):
            del indexes[key]
    best = improve_decisions(list(candidates))
    if is_steerable and _count_matches(current) >= _count_matches(best):
        indexes.clear()
        indexes.update(earlier)
        best = improve_decisions(list(candidates))
    elif any(indexes.values()):
        best = improve_decisions(list(candidates))
    for key in keys:
        if not _fits_screen(best):
            indexes[key] = len(candidates[key]) - 2
        if isinstance(decisions.choose(key, candidates[key]), ScreenDeck):
            best = improve_decisions([other for other in candidates if other != key])
            if not _is_mostly_shown(best, "label", MIN_SHOWN_SHARE):
                indexes[key] = len(candidates[key]) - 1
                best = improve_decisions([])
    return best


def is_deck_in_doubt(evaluation: Evaluation) -> bool:
    """Whether cards that the model requires are on the screen in some plays and not in others."""
    required = [
        ((item.name, item.criterion), reading.status)
        for item, reading in evaluation.readings
        if item.kind == "cards" and item.is_required
    ]
    return len(set(required)) > len({name for name, _ in required})


def doubt_unconfirmed_deal(evaluation: Evaluation) -> list[Check]:
    """Return the checks, with `review` for each fail that rests on cards which the screen only mostly confirms.

    A program shows a card in every ordinary round or in none. One that is missing from a few is a sign that the engine
    has the cards in the wrong order.
    """
    statuses = defaultdict[tuple[str, str], list[str]](list)
    for item, reading in evaluation.readings:
        if item.kind == "cards" and item.is_required and not (item.attributed_to or item.is_hidden):
            statuses[item.name, item.criterion].append(reading.status)
    if not any(MIN_CONFIRMED_SHARE * len(own) <= own.count("match") < len(own) for own in statuses.values()):
        return evaluation.checks
    return [
        check._replace(verdict="review")
        if check.verdict == "fail" and check.observation.kind in ("cards", "total", "label")
        else check
        for check in evaluation.checks
    ]


def discard_unfit_deck(decisions: Decisions, evaluation: Evaluation) -> None:
    """A deck that the screens of all plays do not confirm is unknown, and supports no verdict."""
    if not _fits_screen(evaluation):
        decisions.indexes |= {key: len(own) - 1 for key, own in decisions.candidates.items() if key[0] == "source"}


def _fits_screen(evaluation: Evaluation) -> bool:
    return _is_mostly_shown(evaluation, "cards", MIN_SHOWN_SHARE) or _is_mostly_shown(
        evaluation, "total", MIN_TOTAL_SHARE
    )


def is_deck_steerable(decisions: Decisions) -> bool:
    return all(isinstance(deck, Deck) for deck in decisions.list_chosen("source").values())


def _count_matches(evaluation: Evaluation) -> float:
    return sum(
        reading.weight for item, reading in evaluation.readings if reading.status == "match" and not item.is_hidden
    )


def _is_mostly_shown(evaluation: Evaluation, kind: str, min_share: float) -> bool:
    """Whether for some name of `kind`, the screen shows at least `min_share` of the values."""
    matches = defaultdict[str, list[bool]](list)
    for observation, reading in evaluation.readings:
        if observation.kind == kind and not observation.is_hidden:
            matches[observation.name].append(reading.status == "match")
    # A name with few observations may be right by coincidence.
    most = max(map(len, matches.values()), default=0)
    return any(sum(own) >= min_share * len(own) for own in matches.values() if len(own) >= MIN_OBSERVED_SHARE * most)
