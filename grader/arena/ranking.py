"""Ranks players from pairings. Games in one match are correlated, so variance is estimated across matches."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt
from statistics import NormalDist, fmean

from msgspec.structs import replace

from grader.arena.records import Pairing, Rank, Standing

INTERVAL_CONFIDENCE = 0.95
SEPARATION_CONFIDENCE = 0.99  # stricter, because a tie is tested again after each batch of additional games
MIN_MATCHES_FOR_VARIANCE = 5

VarianceEstimate = tuple[float, int]  # a variance, and its degrees of freedom


def rank_players(names: Sequence[str], pairings: Iterable[Pairing]) -> dict[str, Rank]:
    """Return each name's rank, best first. Adjacent players with no significant difference share a place."""
    shares: dict[str, list[float]] = {name: [] for name in names}
    errors: dict[str, dict[str, VarianceEstimate]] = {name: {} for name in names}
    for pairing in pairings:
        if pairing.a in shares and pairing.b in shares:
            shares[pairing.a].append(pairing.share)
            shares[pairing.b].append(1 - pairing.share)
            errors[pairing.a][pairing.b] = errors[pairing.b][pairing.a] = estimate_variance(pairing)
    means = {name: fmean(shares[name] or [0.5]) for name in names}
    order = sorted(names, key=lambda name: (-round(means[name], 12), name))
    places = dict.fromkeys(order[:1], 1)
    for position, (above, below) in enumerate(pairwise(order), start=2):
        is_separated = (
            means[above] - means[below]
            > _compute_margin(_list_gap_variances(errors, above, below), SEPARATION_CONFIDENCE) + 1e-12
        )
        places[below] = position if is_separated else places[above]
    ranks = {}
    for name in order:
        own = errors[name].values()
        margin = _compute_margin(
            [(variance / len(own) ** 2, degrees_of_freedom) for variance, degrees_of_freedom in own],
            INTERVAL_CONFIDENCE,
        )
        ranks[name] = Rank(places[name], means[name], max(0, means[name] - margin), min(1, means[name] + margin))
    return ranks


def build_standings(screened: Iterable[Standing], ranks: dict[str, Rank]) -> tuple[Standing, ...]:
    """Return the ranked entries in order, followed by the unranked ones."""
    rest = {entry.name: entry for entry in screened}
    ranked = [
        replace(rest.pop(name), place=rank.place, share=rank.share, interval=(rank.low, rank.high))
        if len(ranks) > 1
        else replace(rest.pop(name), place=1)
        for name, rank in ranks.items()
    ]
    return (*ranked, *sorted(rest.values(), key=lambda entry: (-entry.screen.share, entry.name)))


def find_prize_ties(ranks: dict[str, Rank], prize_places: int) -> set[str]:
    places = [rank.place for rank in ranks.values()]
    return {name for name, rank in ranks.items() if rank.place <= prize_places and places.count(rank.place) > 1}


def estimate_variance(pairing: Pairing) -> VarianceEstimate:
    """Return the variance of `pairing.share` and its degrees of freedom."""
    matches, share, games = pairing.matches, pairing.share, pairing.games
    spread = sum((match.games * (match.share - share)) ** 2 for match in matches)
    across = spread / games**2 * len(matches) / max(1, len(matches) - 1)
    if len(matches) >= MIN_MATCHES_FOR_VARIANCE:
        return across, len(matches) - 1
    # The sample variance of few matches is unreliable, so that of independent games is its lower bound.
    return max(across, (share * (1 - share) - pairing.draws / games / 4) / games), max(1, games - 1)


def _list_gap_variances(errors: dict[str, dict[str, VarianceEstimate]], a: str, b: str) -> list[VarianceEstimate]:
    """Return the variance components of the difference of `a` and `b`. Their own pairing affects both."""
    parts = [
        (variance / len(errors[name]) ** 2, degrees_of_freedom)
        for name in (a, b)
        for opponent, (variance, degrees_of_freedom) in errors[name].items()
        if opponent not in (a, b)
    ]
    if b in errors[a]:
        variance, degrees_of_freedom = errors[a][b]
        parts.append((variance * (1 / len(errors[a]) + 1 / len(errors[b])) ** 2, degrees_of_freedom))
    return parts


def _compute_margin(parts: Sequence[VarianceEstimate], confidence: float) -> float:
    """Half the width of a t interval, with Satterthwaite's degrees of freedom."""
    total = sum(variance for variance, _ in parts)
    if total < 1e-20:
        return 0
    degrees_of_freedom = total**2 / sum(variance**2 / degrees_of_freedom for variance, degrees_of_freedom in parts)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    t_quantile = sum(term / degrees_of_freedom**power for power, term in enumerate(terms))  # Fisher's series
    return sqrt(total) * t_quantile
