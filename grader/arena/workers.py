"""Runs screens and pairings in worker processes, each pinned to one core."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Self

from grader.arena.contest import Contest, Entrant, PlayerPool
from grader.arena.entry import Entry
from grader.arena.match import derive_seed, play_pairing
from grader.arena.records import Pairing, Standing
from grader.arena.response_probe import NO_PICKS, probe_response
from grader.arena.screening import is_unplayable, judge_screen, play_screen
from grader.runner.cpu_affinity import CoreAllocator

_player_pool: PlayerPool  # set in each worker process


class Workers:
    """If a worker is killed, pending jobs raise BrokenProcessPool, and later jobs get a new pool."""

    def __init__(self, contest: Contest, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        # Workers exit when this pipe reaches EOF, which happens however this process ends.
        self._shutdown_reader, self._shutdown_writer = context.Pipe(duplex=False)
        self._new_pool = partial(
            ProcessPoolExecutor,
            jobs,
            context,
            _initialize_worker,
            (contest, self._shutdown_reader, CoreAllocator(context)),
        )
        self._pool, self._pool_lock = self._new_pool(), threading.Lock()

    def submit_screen(self, entrant: Entrant, seed: int) -> Future[Standing]:
        return self._submit_job(partial(_run_screen, entrant, seed))

    def submit_pairing(
        self, a: Entrant, b: Entrant, games: int, seed: int, previous: Pairing | None = None
    ) -> Future[Pairing]:
        return self._submit_job(partial(_run_pairing, a, b, games, seed, previous))

    def close(self) -> None:
        self._shutdown_writer.close()
        self._pool.shutdown(cancel_futures=True)
        self._shutdown_reader.close()

    def _submit_job[T](self, job: Callable[[], T]) -> Future[T]:
        with self._pool_lock:
            try:
                return self._pool.submit(job)
            except BrokenProcessPool:
                self._pool = self._new_pool()
                return self._pool.submit(job)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _initialize_worker(contest: Contest, shutdown_reader: Connection, cores: CoreAllocator) -> None:
    global _player_pool
    _player_pool = PlayerPool(contest)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _exit_worker)
    cores.pin_worker()
    gc.freeze()
    threading.Thread(target=_wait_for_shutdown, args=(shutdown_reader, threading.get_ident()), daemon=True).start()


def _wait_for_shutdown(shutdown_reader: Connection, main_thread: int) -> None:
    wait([shutdown_reader])
    signal.pthread_kill(main_thread, signal.SIGTERM)


def _exit_worker(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        _player_pool.close()
    finally:
        os._exit(0)


def _run_screen(entrant: Entrant, seed: int) -> Standing:
    game, seed = _player_pool.contest.game, derive_seed(seed, entrant.name)
    (player,) = _player_pool.get_players([entrant])
    played = play_screen(game, player, seed)
    screen, response = judge_screen(played), NO_PICKS if is_unplayable(played) else probe_response(game, player, seed)
    notes = player.notes if isinstance(player, Entry) else ()
    return Standing(entrant.name, screen, response, house=entrant.house, notes=notes)


def _run_pairing(a: Entrant, b: Entrant, games: int, seed: int, previous: Pairing | None) -> Pairing:
    return play_pairing(
        _player_pool.contest.game, (a.name, b.name), _player_pool.get_players((a, b)), games, seed, previous
    )
