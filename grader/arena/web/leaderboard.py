"""The web arena's standings, cached between changes to the store."""

import threading
from time import monotonic, thread_time

from msgspec import Struct

from grader.arena.display import index_pairings
from grader.arena.ranking import build_standings, rank_players
from grader.arena.records import Pairing, Standing
from grader.arena.web.store import Store

HEAT_MAP_SIZE = 20  # entries; each entry's own page has all of its pairings
SLOW_BUILD_SECONDS = 0.1  # CPU time from which rebuilds are throttled, reached at about 100 entries
THROTTLE_FACTOR = 10  # the time between throttled rebuilds, as a multiple of one rebuild's CPU time


class Leaderboard(Struct, frozen=True):
    revision: int
    entries: tuple[Standing, ...]
    top_pairings: dict[tuple[str, str], Pairing]  # among the first HEAT_MAP_SIZE entries


class LeaderboardCache:
    def __init__(self, store: Store, rank_house: bool) -> None:
        self._store, self._rank_house = store, rank_house
        self._lock = threading.Lock()
        self._throttled_until = 0.0
        self._leaderboard = self._build_leaderboard()

    def get_leaderboard(self) -> Leaderboard:
        """Return the current leaderboard or, while rebuilds are throttled, the last one."""
        is_stale = self._leaderboard.revision != self._store.revision
        if is_stale and monotonic() >= self._throttled_until and self._lock.acquire(not self._throttled_until):
            try:
                self._leaderboard = self._build_leaderboard()
            finally:
                self._lock.release()
        return self._leaderboard

    def _build_leaderboard(self) -> Leaderboard:
        start_time, revision = thread_time(), self._store.revision
        entries = [
            stored.standing for stored in self._store.list_entries() if self._rank_house or not stored.standing.house
        ]
        names = {entry.name for entry in entries}
        pairings = [pairing for pairing in self._store.iterate_pairings() if pairing.a in names and pairing.b in names]
        ranked_names = sorted({name for pairing in pairings for name in (pairing.a, pairing.b)})
        standings = build_standings(entries, rank_players(ranked_names, pairings))
        top_pairings = index_pairings(pairings, standings[:HEAT_MAP_SIZE])
        cpu_seconds = thread_time() - start_time
        self._throttled_until = monotonic() + THROTTLE_FACTOR * cpu_seconds if cpu_seconds > SLOW_BUILD_SECONDS else 0
        return Leaderboard(revision, standings, top_pairings)
