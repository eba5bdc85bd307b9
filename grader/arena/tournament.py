"""Runs the screen, the round robin, and additional games for ties in prize places."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from itertools import combinations
from typing import Any

from grader.arena.contest import MAX_CACHED_ENTRIES, Contest, Entrant
from grader.arena.match import derive_seed
from grader.arena.ranking import build_standings, estimate_variance, find_prize_ties, rank_players
from grader.arena.records import FORMAT, Pairing, Tournament
from grader.arena.workers import Workers
from grader.errors import GraderError

# Wraps the jobs of a named stage, to show progress.
ProgressTracker = Callable[[Sequence[Future[Any]], str], Iterable[Future[Any]]]


def run_tournament(
    contest: Contest,
    entrants: Sequence[Entrant],
    *,
    games: int,
    max_games: int,
    seed: int = 0,
    jobs: int = 1,
    track: ProgressTracker = lambda futures, _: futures,
) -> Tournament:
    game = contest.game
    by_name = {entrant.name: entrant for entrant in sorted(entrants, key=lambda entrant: entrant.name)}
    # `seed` may be public. Hashing it with every entry's source keeps each player's draws unpredictable.
    secret = derive_seed(seed, *(entrant.salt for entrant in by_name.values()))
    try:
        with Workers(contest, jobs) as workers:
            screens = [workers.submit_screen(entrant, secret) for entrant in by_name.values()]
            screened = [future.result() for future in track(screens, "Screening")]
            excluded = [entry for entry in screened if entry.house and entry.screen.forfeits]
            screened = [entry for entry in screened if entry not in excluded]
            qualified_names = [entry.name for entry in screened if entry.is_qualified]

            pairings: dict[tuple[str, str], Pairing] = {}
            due, stage = _order_pairs_by_block(qualified_names), "Round robin"
            while due:
                futures = [
                    workers.submit_pairing(by_name[a], by_name[b], games, secret, pairings.get((a, b))) for a, b in due
                ]
                pairings |= zip(due, (future.result() for future in track(futures, stage)), strict=True)
                close = find_prize_ties(rank_players(qualified_names, pairings.values()), game.format.prize_places)
                due = [
                    pair
                    for pair, previous in pairings.items()
                    if close.intersection(pair) and _needs_more_games(previous)
                ]
                if games >= max_games:
                    break
                games = min(2 * games, max_games)
                stage = f"Close places, to {games:,} games"
    except BrokenProcessPool:
        raise GraderError("a worker process was killed, so the tournament has no result: run it again") from None
    notes = tuple(f"The house player {entry.name} is left out, as it does not keep these rules." for entry in excluded)
    played = tuple(pairing for _, pairing in sorted(pairings.items()))
    return Tournament(
        FORMAT, game.title, seed, build_standings(screened, rank_players(qualified_names, played)), played, notes
    )


def _order_pairs_by_block(names: Sequence[str]) -> list[tuple[str, str]]:
    """Return every pair of `names`, ordered in blocks that fit a worker's entry cache."""
    block = {name: index // (MAX_CACHED_ENTRIES // 2) for index, name in enumerate(names)}
    return sorted(combinations(names, 2), key=lambda pair: (block[pair[0]], block[pair[1]]))


def _needs_more_games(pairing: Pairing) -> bool:
    """Return False if `pairing` has zero variance or a player timed out, since more games would change nothing."""
    timed_out = any(forfeits and forfeits.first.kind == "time" for forfeits in pairing.forfeits)
    return not timed_out and estimate_variance(pairing)[0] > 1e-20
