"""A player's session in one match: a house player in this process, or an entry in a sandboxed process."""

import marshal
import os
import re
import select
import socket
from contextlib import suppress
from io import FileIO
from random import Random
from time import monotonic
from typing import Protocol

from grader.arena import sandbox_adapter
from grader.arena.game import Game, HousePlayer, Pick, View
from grader.arena.records import Fault, Round
from grader.runner import Service

POLL_SECONDS = 0.05  # interval between checks of an entry's clock
IDLE_TIMEOUT_FACTOR = 10  # a blocked entry may wait this multiple of its CPU allowance
MAX_CACHED_PICKS = 1000
MARSHAL_VERSION = 2  # later versions allocate a reference table for every message
SHORT_MESSAGE_BYTES = 64  # bytes: Python allocates all that a read asks for


class PlayerSession:
    """`begin_game` and `send_round` request a pick and `receive_pick` waits for it, so players run concurrently."""

    fatal_fault: Fault | None = None  # set once the player forfeits the rest of the match

    def wait_until_ready(self) -> None: ...

    def begin_game(self, game: int, games: int) -> None: ...

    def send_round(self, last: Round) -> None: ...

    def receive_pick(self) -> Pick | Fault:
        assert self.fatal_fault
        return self.fatal_fault

    def close(self) -> None: ...


class Player(Protocol):
    def start_session(self, seed: int) -> PlayerSession: ...


class FailedSession(PlayerSession):
    def __init__(self, fault: Fault) -> None:
        self.fatal_fault = fault


class House:
    def __init__(self, strategy: HousePlayer) -> None:
        self.strategy = strategy

    def start_session(self, seed: int) -> PlayerSession:
        return HouseSession(self.strategy, Random(seed))


class HouseSession(PlayerSession):
    def __init__(self, strategy: HousePlayer, rng: Random) -> None:
        self.strategy, self.rng = strategy, rng

    def begin_game(self, game: int, games: int) -> None:
        self.view = View([], [])

    def send_round(self, last: Round) -> None:
        view = self.view
        mine, theirs, view.my_score, view.their_score = last
        view.mine.append(mine)
        view.theirs.append(theirs)

    def receive_pick(self) -> Pick:
        return self.strategy(self.view, self.rng)


class Clock:
    """A CPU-time budget with an increment per pick. System load does not consume it."""

    def __init__(self, capacity: float, refill: float) -> None:
        self.capacity, self.refill = capacity, refill
        self._cpu_left = self._wait_left = capacity
        self._cpu_seen = 0.0

    def charge_time(self, picks: int, cpu_total: float, waited: float) -> bool:
        earned = picks * self.refill
        self._cpu_left = min(self.capacity, self._cpu_left + earned - (cpu_total - self._cpu_seen))
        # Cap `waited`, so that the entry is not charged for time in which this process was suspended.
        self._wait_left = min(
            self.capacity, self._wait_left + earned - min(waited, 4 * POLL_SECONDS) / IDLE_TIMEOUT_FACTOR
        )
        self._cpu_seen = cpu_total
        return self._cpu_left < 0 or self._wait_left < 0

    def __str__(self) -> str:
        return f"{self.capacity:g} s for one pick, and {self.refill * 1000:g} ms a pick on average"


class EntrySession(PlayerSession):
    """The session of a sandboxed entry. Every message from it is untrusted."""

    def __init__(self, service: Service, payload: bytes, clock: Clock, game: Game) -> None:
        self._service, self._clock, self._game = service, clock, game
        self._decoded_picks: dict[bytes, Pick] = {}
        self._picks, self._waited = 0, 0.0
        # Pipes have half the round-trip time of the service's socket, which is used only to pass them.
        (child_request_fd, self._request_fd), (response_fd, child_response_fd) = os.pipe(), os.pipe()
        os.set_blocking(self._request_fd, False)  # an entry that stops reading must not block this process
        os.set_blocking(response_fd, False)
        self._responses = FileIO(response_fd)  # read() returns None while no data is available
        self._poll = select.poll()
        self._poll.register(response_fd, select.POLLIN)
        with socket.socket(fileno=os.dup(service.channel)) as channel, suppress(ConnectionError):
            socket.send_fds(channel, [len(payload).to_bytes(4)], [child_request_fd, child_response_fd])
            channel.sendall(payload)
        os.close(child_request_fd)
        os.close(child_response_fd)

    def wait_until_ready(self) -> None:
        data = self._receive_message()
        if data != sandbox_adapter.READY and not self.fatal_fault:
            fault = self._decode_message(data) if data.startswith(sandbox_adapter.CRASH) else self._record_disconnect()
            assert isinstance(fault, Fault)
            self.fatal_fault = Fault("start", fault.detail, fault.missing_module)

    def begin_game(self, game: int, games: int) -> None:
        self.send_round((None, game, games))

    def send_round(self, last: tuple[Pick | None, ...]) -> None:
        try:
            os.write(self._request_fd, marshal.dumps(last, MARSHAL_VERSION))
        except OSError:
            self._record_disconnect()

    def receive_pick(self) -> Pick | Fault:
        self._picks += 1
        # The response is usually ready when both processes share a core.
        data = self._responses.read(SHORT_MESSAGE_BYTES) or self._receive_message()
        if len(data) == SHORT_MESSAGE_BYTES:
            data += self._responses.read(sandbox_adapter.MAX_MESSAGE_BYTES - SHORT_MESSAGE_BYTES) or b""
        return self.fatal_fault or self._decoded_picks.get(data) or self._decode_message(data)

    def close(self) -> None:
        self._service.close()
        os.close(self._request_fd)
        self._responses.close()

    def _receive_message(self) -> bytes:
        data = None
        while data is None and not self.fatal_fault:
            start_time = monotonic()
            if self._poll.poll(POLL_SECONDS * 1000):
                data = self._responses.read(sandbox_adapter.MAX_MESSAGE_BYTES)
            self._waited += monotonic() - start_time
            if self._waited >= POLL_SECONDS:
                if self._clock.charge_time(self._picks, self._service.get_cpu_seconds(), self._waited):
                    self.fatal_fault = Fault("time", f"ran out of time (it has {self._clock})")
                self._picks, self._waited = 0, 0.0
        return data or b""

    def _decode_message(self, data: bytes) -> Pick | Fault:
        kind, text = data[:1], data[1:].decode(errors="replace")
        pick: Pick
        if kind == sandbox_adapter.CRASH:
            module, _, error = text.partition("\n")
            return Fault("crash", f"crashed{_make_printable(error)}", _make_printable(module))
        if kind == sandbox_adapter.NUMBER and re.fullmatch(rf"-?[0-9]{{1,{sandbox_adapter.MAX_DIGITS}}}", text):
            pick = int(text)
        elif kind == sandbox_adapter.WORD:
            pick = text[: sandbox_adapter.MAX_TEXT_CHARACTERS]
        elif kind == sandbox_adapter.OTHER:
            return Fault("illegal", f"picked {_make_printable(text)}, which is not {self._game.legal_pick}")
        else:
            return self._record_disconnect()
        if not isinstance(pick, self._game.pick_type):
            return Fault("illegal", f"picked {pick!r}, which is not {self._game.legal_pick}")
        if len(self._decoded_picks) < MAX_CACHED_PICKS:
            self._decoded_picks[data] = pick
        return pick

    def _record_disconnect(self) -> Fault:
        if not self.fatal_fault:
            ending = self._service.poll_ending()
            stopped = f"was stopped at the {ending.cause} limit" if ending and ending.kind == "stopped" else ""
            self.fatal_fault = Fault("crash", stopped or "ended its own process, or broke its line to the arena")
        return self.fatal_fault


def _make_printable(text: str) -> str:
    return "".join(
        letter if letter.isprintable() else " " for letter in text[: 2 * sandbox_adapter.MAX_TEXT_CHARACTERS]
    )
