"""The web arena's service layer: screens new entries, and plays due pairings in a background thread."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from time import monotonic

import msgspec

from grader.arena.contest import Contest, Entrant
from grader.arena.entry import locate_fault
from grader.arena.match import derive_seed
from grader.arena.records import ForfeitCause, Pairing, Standing
from grader.arena.web.keys import generate_key, hash_key
from grader.arena.web.leaderboard import LeaderboardCache
from grader.arena.web.store import HOUSE_OWNER, ArenaLimits, Store
from grader.arena.workers import Workers
from grader.errors import InputError
from grader.runner.submission import decode_source
from grader.web.errors import Refusal

RETRY_SECONDS = 10  # delay before retrying a pairing that raised an exception

log = logging.getLogger(__name__)


class IllegalEntry(Refusal):
    """An entry that forfeited a game in the screen. `line` is the fault's line in its source, or 0."""

    def __init__(self, cause: ForfeitCause, line: int) -> None:
        self.line, self.game = line, cause.game
        self.reason = f"It {cause.fault.detail}."
        super().__init__(422, f"This code was not saved. {self.reason}")


class Arena:
    def __init__(
        self,
        contest: Contest,
        database: Path,
        *,
        games: int,
        jobs: int = 1,
        house: Sequence[Entrant] = (),
        rank_house: bool = False,
        limits: ArenaLimits = ArenaLimits(),  # noqa: B008 - frozen
    ) -> None:
        self.contest, self.games, self.jobs = contest, games, jobs
        game = contest.game
        self.store = Store(database, f"{game.title} {msgspec.json.encode(game.format).decode()}", limits)
        self._screen_slots = threading.BoundedSemaphore(limits.concurrent_screens)
        self._screen_workers = Workers(contest, 1)  # a separate pool, so that a screen never waits for pairings
        self._pairing_workers = Workers(contest, jobs)
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._play_due_pairings, daemon=True)
        try:
            self._register_house_players(house)
            self.leaderboard_cache = LeaderboardCache(self.store, rank_house)
        except BaseException:
            self.close()
            raise
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join()
        self._screen_workers.close()
        self._pairing_workers.close()
        self.store.close()

    def submit_entry(self, owner: str, name: str, source: bytes) -> int:
        """Screen `source`, save it as a version of the entry `name`, and return the version's number."""
        self.store.check_can_save(owner, name)
        if not self._screen_slots.acquire(blocking=False):
            raise Refusal(429, "The arena is busy checking other entries. Try again in a few seconds.")
        entrant = Entrant(name, {"strategy.py": source}, "strategy.py")
        try:
            standing = self._screen_entrant(entrant)
        finally:
            self._screen_slots.release()
        if forfeits := standing.screen.forfeits:
            line = locate_fault(self.contest.game, decode_source(source), forfeits.first)
            raise IllegalEntry(forfeits.causes[0], line)
        return self.store.save_version(owner, entrant, standing)

    def enqueue_entry(self, entry_id: int) -> None:
        self.store.enqueue_entry(entry_id)
        self._wake.set()

    def reset_key(self, name: str) -> str:
        """Move the entry `name`, and its owner's other entries, to a new key, and return that key."""
        stored = self.store.find_entry(name)
        if not stored or stored.owner == HOUSE_OWNER:
            raise InputError(f"--reset-key: no visitor's entry is called {name!r}")
        key = generate_key()
        self.store.transfer_entries(stored.owner, hash_key(key))
        return key

    def _screen_entrant(self, entrant: Entrant) -> Standing:
        try:
            return self._screen_workers.submit_screen(entrant, self._derive_seed(entrant)).result()
        except BrokenProcessPool:
            raise Refusal(503, "The arena failed while checking this, through no fault of yours. Try again.") from None

    def _derive_seed(self, *entrants: Entrant) -> int:
        """The seed depends on the source, so a new version cannot reuse the draws that an old one observed."""
        return derive_seed(self.store.secret, *(entrant.salt for entrant in entrants))

    def _register_house_players(self, house: Sequence[Entrant]) -> None:
        registered = []
        for stored in self.store.list_owned_entries(HOUSE_OWNER):
            if (entrant := self.store.get_entrant(stored.id)) in house:
                registered.append(entrant)
            else:
                self.store.remove_entry(stored.standing.name)
        for entrant in (entrant for entrant in house if entrant not in registered):
            if self.store.find_entry(entrant.name):
                raise InputError(f"an entry is already called {entrant.name}: rename the house player's file")
            standing = self._screen_entrant(entrant)
            if forfeits := standing.screen.forfeits:
                raise InputError(f"the house player {entrant.name} does not keep the rules: it {forfeits.first.detail}")
            self.store.save_version(HOUSE_OWNER, entrant, standing)

    def _play_due_pairings(self) -> None:
        playing: dict[tuple[int, int], Future[Pairing]] = {}
        retry_times: dict[tuple[int, int], float] = {}
        while not self._closing:
            self._wake.clear()
            retry_times = {pair: until for pair, until in retry_times.items() if until > monotonic()}
            for pair in [pair for pair, future in playing.items() if future.done()]:
                try:
                    self.store.record_pairing(*pair, playing.pop(pair).result())
                except Exception:
                    log.exception("A pairing failed, and will be played again.")
                    retry_times[pair] = monotonic() + RETRY_SECONDS
            for pair in self.store.list_due_pairs(2 * self.jobs + len(retry_times)):
                if pair not in playing and pair not in retry_times and len(playing) < 2 * self.jobs:
                    a, b = map(self.store.get_entrant, pair)
                    if a and b:
                        playing[pair] = self._pairing_workers.submit_pairing(a, b, self.games, self._derive_seed(a, b))
                        playing[pair].add_done_callback(lambda _: self._wake.set())
            self._wake.wait(1)
