"""The record of games, matches and tournaments. A `Tournament` is `tournament.json`."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.arena.game import Pick

FORMAT = 1

Round = tuple[Pick, Pick, int, int]  # both picks, then both scores after them
Outcome = Literal["win", "loss", "draw"]

OPPOSITE_OUTCOMES: dict[Outcome, Outcome] = {"win": "loss", "loss": "win", "draw": "draw"}
FAULT_SUMMARIES = {
    "start": "could not start",
    "crash": "crashed",
    "time": "ran out of time",
    "illegal": "made an illegal pick",
}


class Fault(Struct, frozen=True, omit_defaults=True):
    """The cause of a forfeit. `detail` may quote code, so other players are shown only `public_detail`."""

    kind: Literal["start", "crash", "time", "illegal"]
    detail: str  # follows "It", as in "picked 0, which is not ..."
    missing_module: str = ""

    @property
    def summary(self) -> str:
        return FAULT_SUMMARIES[self.kind]

    @property
    def public_detail(self) -> str:
        """`detail` without the message of an exception or a compile error."""
        if self.kind in ("illegal", "time"):
            return self.detail
        match = re.match(r"crashed( at line \d+)?: \w+", self.detail)
        return match[0] if match else self.summary

    @property
    def line(self) -> int:
        """The line of an exception or a compile error in the entry's file, or 0."""
        match = re.match(r"(?:crashed at|cannot be compiled:) line (\d{1,9}):", self.detail)
        return int(match[1]) if match else 0


class PlayedGame(Struct, frozen=True, omit_defaults=True):
    """One game. In this and the following records, results are from the first player's side."""

    outcome: Outcome
    rounds: list[Round]
    faults: tuple[Fault | None, Fault | None] = (None, None)

    def swap_sides(self) -> PlayedGame:
        rounds = [(pick_b, pick_a, score_b, score_a) for pick_a, pick_b, score_a, score_b in self.rounds]
        return PlayedGame(OPPOSITE_OUTCOMES[self.outcome], rounds, (self.faults[1], self.faults[0]))


class Tally(Struct, frozen=True):
    wins: int
    losses: int
    draws: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / self.games


class ForfeitCause(Struct, frozen=True):
    """The games that a player forfeited for one cause. `game` is the first of them, from that player's side."""

    games: int
    fault: Fault
    game: PlayedGame


class Forfeits(Struct, frozen=True):
    games: int
    first: Fault
    causes: tuple[ForfeitCause, ...] = ()  # at most match.MAX_FORFEIT_CAUSES; empty in results stored by playgrade 0.1


class Pairing(Tally, frozen=True, omit_defaults=True):
    a: str
    b: str
    matches: tuple[Tally, ...]
    sample: PlayedGame  # one game with the commonest outcome
    forfeits: tuple[Forfeits | None, Forfeits | None] = (None, None)

    def orient_to(self, name: str) -> Pairing:
        """Return this pairing with the player `name` as `a`."""
        if name == self.a:
            return self
        return replace(
            self,
            wins=self.losses,
            losses=self.wins,
            a=self.b,
            b=self.a,
            matches=tuple(Tally(match.losses, match.wins, match.draws) for match in self.matches),
            sample=self.sample.swap_sides(),
            forfeits=self.forfeits[::-1],
        )


class Screen(Tally, frozen=True, omit_defaults=True):
    passed: bool
    narrow: bool  # the margin is not statistically significant
    forfeits: Forfeits | None = None


class Response(Struct, frozen=True):
    """Whether an entry's picks depend on the game so far."""

    kind: Literal["responds", "constant", "blind", "no picks"]
    evidence: str


class Rank(Struct, frozen=True):
    place: int  # the same for players who cannot be separated
    share: float  # the mean over its opponents
    low: float  # the ends of its 95% interval
    high: float


class Standing(Struct, frozen=True):
    name: str
    screen: Screen
    response: Response
    place: int | None = None  # None: it did not pass the screen
    share: float | None = None
    interval: tuple[float, float] | None = None
    house: bool = False
    notes: tuple[str, ...] = ()

    @property
    def is_qualified(self) -> bool:
        return self.screen.passed or self.house


class Tournament(Struct, frozen=True):
    format: int
    title: str
    seed: int
    entries: tuple[Standing, ...]  # best first
    pairings: tuple[Pairing, ...]
    notes: tuple[str, ...] = ()  # who was left out, and why
    protections: tuple[str, ...] = ()
