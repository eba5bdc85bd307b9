"""Games, matches and pairings between two players."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from hashlib import blake2b

from msgspec.structs import replace

from grader.arena.game import Game, Pick
from grader.arena.player_process import Player, PlayerSession
from grader.arena.records import Fault, ForfeitCause, Forfeits, Outcome, Pairing, PlayedGame, Round, Tally

MAX_FORFEIT_CAUSES = 10  # per player and pairing; forfeits with further causes are only counted


def derive_seed(*parts: object) -> int:
    """Hash `parts` to a seed. The hash is one-way, so a seed reveals neither `parts` nor any other seed."""
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest()) >> 1


@contextmanager
def open_sessions(*seeded_players: tuple[Player, int]) -> Iterator[list[PlayerSession]]:
    """Start a new session for each (player, seed) pair, and close all of them on exit."""
    with ExitStack() as stack:
        sessions = [stack.enter_context(closing(player.start_session(seed))) for player, seed in seeded_players]
        for session in sessions:
            session.wait_until_ready()
        yield sessions


def play_match(game: Game, a: Player, b: Player, games: int, seed: int) -> Iterator[PlayedGame]:
    with open_sessions((a, derive_seed(seed, "a")), (b, derive_seed(seed, "b"))) as (session_a, session_b):
        for index in range(games):
            yield play_game(game, session_a, session_b, index, games)


def play_game(game: Game, a: PlayerSession, b: PlayerSession, index: int, games: int) -> PlayedGame:
    rounds: list[Round] = []
    if a.fatal_fault or b.fatal_fault:
        return _build_forfeited_game(rounds, a.fatal_fault, b.fatal_fault)
    objection, points, goal, limit = game.objection, game.points, game.format.goal, game.format.round_limit
    picks_a: list[Pick] = []
    picks_b: list[Pick] = []
    score_a = score_b = 0
    a.begin_game(index, games)
    b.begin_game(index, games)
    while True:
        pick_a, pick_b = a.receive_pick(), b.receive_pick()
        if (
            isinstance(pick_a, Fault)
            or isinstance(pick_b, Fault)
            or objection(pick_a, picks_a)
            or objection(pick_b, picks_b)
        ):
            return _build_forfeited_game(rounds, find_fault(game, pick_a, picks_a), find_fault(game, pick_b, picks_b))
        gain_a, gain_b = points(pick_a, pick_b)
        score_a += gain_a
        score_b += gain_b
        rounds.append(last := (pick_a, pick_b, score_a, score_b))
        if score_a >= goal or score_b >= goal:
            return PlayedGame(_get_outcome(score_a - score_b), rounds)
        if len(rounds) >= limit:
            return PlayedGame("draw", rounds)
        picks_a.append(pick_a)
        picks_b.append(pick_b)
        a.send_round(last)
        b.send_round((pick_b, pick_a, score_b, score_a))


def find_fault(game: Game, answer: Pick | Fault, earlier: Sequence[Pick]) -> Fault | None:
    if isinstance(answer, Fault):
        return answer
    objection = game.objection(answer, earlier)
    return Fault("illegal", f"picked {answer!r}, which {objection}") if objection else None


def _build_forfeited_game(rounds: list[Round], a: Fault | None, b: Fault | None) -> PlayedGame:
    return PlayedGame(_get_outcome(bool(b) - bool(a)), rounds, (a, b))


def _get_outcome(lead: int) -> Outcome:
    return "win" if lead > 0 else "loss" if lead < 0 else "draw"


def count_outcomes(played: Sequence[PlayedGame]) -> Tally:
    outcomes = Counter(game.outcome for game in played)
    return Tally(outcomes["win"], outcomes["loss"], outcomes["draw"])


def count_forfeits(played: Sequence[PlayedGame], side: int, previous: Forfeits | None = None) -> Forfeits | None:
    """Group the forfeits of player `side` in `played` by cause, and add them to `previous`."""
    forfeited = [(fault, game) for game in played if (fault := game.faults[side])]
    if not forfeited:
        return previous
    previous = previous or Forfeits(0, forfeited[0][0])
    causes = {_get_cause_key(cause.fault): cause for cause in previous.causes}
    for fault, game in forfeited:
        if cause := causes.get(key := _get_cause_key(fault)):
            causes[key] = replace(cause, games=cause.games + 1)
        elif len(causes) < MAX_FORFEIT_CAUSES:
            causes[key] = ForfeitCause(1, fault, game.swap_sides() if side else game)
    return Forfeits(previous.games + len(forfeited), previous.first, tuple(causes.values()))


def _get_cause_key(fault: Fault) -> tuple[int, str]:
    """Faults have one cause if they differ only in an exception's message or in a number."""
    return fault.line, re.sub(r"-?\d+", "0", fault.public_detail)


def play_pairing(
    game: Game,
    names: tuple[str, str],
    players: Sequence[Player],
    games: int,
    seed: int,
    previous: Pairing | None = None,
    on_match: Callable[[list[PlayedGame]], object] | None = None,
) -> Pairing:
    """Play matches until the pairing has `games` games, including those of `previous`."""
    a, b = players
    matches = list(previous.matches) if previous else []
    forfeits_by_side = list(previous.forfeits) if previous else [None, None]
    samples = {previous.sample.outcome: previous.sample} if previous else {}
    remaining_games = games - (previous.games if previous else 0)
    timed_out_game = None
    while remaining_games > 0:
        size = min(remaining_games, game.format.match_games)
        if timed_out_game:
            played = [timed_out_game] * size
        else:
            played = list(play_match(game, a, b, size, derive_seed(seed, names, len(matches))))
            if on_match:
                on_match(played)
        # A timeout forfeits the rest of the pairing; otherwise every match would wait for it again.
        if any(fault and fault.kind == "time" for fault in played[-1].faults):
            timed_out_game = PlayedGame(played[-1].outcome, [], played[-1].faults)
        matches.append(count_outcomes(played))
        forfeits_by_side = [count_forfeits(played, side, forfeits_by_side[side]) for side in (0, 1)]
        candidates = (one for one in reversed(played) if one.rounds or one is played[0])
        samples = {one.outcome: one for one in candidates} | samples  # the earliest game of each outcome
        remaining_games -= size
    wins, losses, draws = (sum(getattr(match, count) for match in matches) for count in Tally.__struct_fields__)
    counts = {"win": wins, "loss": losses, "draw": draws}
    sample = samples[max(samples, key=counts.__getitem__)]
    return Pairing(wins, losses, draws, *names, tuple(matches), sample, (forfeits_by_side[0], forfeits_by_side[1]))
