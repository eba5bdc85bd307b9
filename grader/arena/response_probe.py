"""Tests whether an entry's picks depend on the game state.

Three copies get the same seed and play in lockstep. The first and the control meet the same opponent, and the third a
different one. If only the third picks differently, the game state caused it. If the control differs too, the entry has
an unseeded random source, and its pick frequencies against each opponent are compared instead.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec import Struct

from grader.arena.game import Game, HousePlayer, Pick, View
from grader.arena.match import derive_seed, open_sessions
from grader.arena.player_process import Player, PlayerSession
from grader.arena.records import Fault, Response

SEED_COUNT = 8  # an entry may decide randomly at start-up whether to respond
SHORT_TRIAL_GAMES = 12  # games under each seed but the first
MAX_ROUNDS = 12
MIN_CONTROL_PICKS = 60  # picks on which the control must agree before a difference counts
Z_THRESHOLD = 5  # chance gives a difference this large less than once in 100,000 tries
NO_PICKS = Response("no picks", "It never gave a pick.")


class Observation(Struct, frozen=True):
    game: int
    pick: Pick | None  # None for a crash; an illegal pick still shows what the entry depends on
    after: tuple[Pick, ...]  # the opponent's picks in this game


class ProbeRun:
    """One copy of the entry against scripted opponents. A fault does not end the game, so probing continues."""

    def __init__(self, game: Game, session: PlayerSession, seed: int) -> None:
        self.game, self.session, self.rng = game, session, Random(seed)

    def begin_game(self, index: int, opponent: HousePlayer) -> None:
        self.index, self.opponent, self.view = index, opponent, View([], [])  # the opponent's view

    def request_pick(self) -> Observation:
        view = self.view
        if view.mine:
            self.session.send_round((view.theirs[-1], view.mine[-1], view.their_score, view.my_score))
        else:
            self.session.begin_game(self.index, self.game.format.match_games)
        answer, scripted = self.session.receive_pick(), self.opponent(view, self.rng)
        seen = (answer.detail if answer.kind == "illegal" else None) if isinstance(answer, Fault) else answer
        observation = Observation(self.index, seen, tuple(view.mine))
        pick = scripted if isinstance(answer, Fault) or self.game.objection(answer, ()) else answer
        gain, conceded = self.game.points(scripted, pick)
        self.view = View(
            [*view.mine, scripted], [*view.theirs, pick], view.my_score + gain, view.their_score + conceded
        )
        return observation

    @property
    def is_over(self) -> bool:
        return max(self.view.my_score, self.view.their_score) >= self.game.format.goal


def probe_response(game: Game, player: Player, seed: int) -> Response:
    picks: Counter[Pick | None] = Counter()
    for attempt in range(SEED_COUNT):
        games = SHORT_TRIAL_GAMES if attempt else game.format.match_games
        difference = None
        for asked, (one, control, other) in enumerate(
            _run_trial(game, player, derive_seed(seed, "probe", attempt), games)
        ):
            picks.update((one.pick, other.pick))
            if one.pick != control.pick:
                return _probe_by_frequency(game, player, seed)
            if not difference and one.pick != other.pick and None not in (one.pick, other.pick):
                difference = f"With the same luck, it {_describe_observation(one)}, but {_describe_observation(other)}."
            if difference and asked >= MIN_CONTROL_PICKS:
                break
        if difference:
            return Response("responds", difference)
        if picks.total() < 2 * games:  # the session failed, and would fail again
            break
    del picks[None]
    if not picks:
        return NO_PICKS
    if len(picks) == 1:
        return Response("constant", f"It {_describe_pick(next(iter(picks)))} in all {picks.total()} situations tried.")
    return Response("blind", f"With the same luck it made the same picks whatever happened, in {picks.total()} tries.")


def _run_trial(
    game: Game, player: Player, seed: int, games: int, contrast: bool = False
) -> Iterator[list[Observation]]:
    pairing, script = Random(seed), derive_seed(seed, "script")
    with open_sessions(*[(player, derive_seed(seed, "entry"))] * 3) as sessions:
        one, control, other = probe_runs = [ProbeRun(game, session, script) for session in sessions]
        for index in range(games):
            first, second = game.probes[:2] if contrast or not index else pairing.sample(game.probes, 2)
            for probe_run, opponent in zip(probe_runs, (first, first, second), strict=True):
                probe_run.begin_game(index, opponent)
            for number in range(MAX_ROUNDS):
                if number == 2 and index % 4 == 3:  # put them a few rounds apart, for an entry that counts rounds
                    other.begin_game(index, second)
                yield [probe_run.request_pick() for probe_run in probe_runs]
                if any(session.fatal_fault for session in sessions):
                    return
                if one.is_over or control.is_over or other.is_over:
                    break


def _probe_by_frequency(game: Game, player: Player, seed: int) -> Response:
    """A paired test, game by game, of each pick's count against the two least alike opponents."""
    excess: dict[Pick | None, Counter[int]] = {}
    for one, _, other in _run_trial(
        game, player, derive_seed(seed, "frequency"), game.format.match_games, contrast=True
    ):
        excess.setdefault(one.pick, Counter())[one.game] += 1
        excess.setdefault(other.pick, Counter())[other.game] -= 1
    for pick, by_game in excess.items():
        if pick is not None and by_game.total() ** 2 > Z_THRESHOLD**2 * sum(count**2 for count in by_game.values()):
            times = abs(by_game.total())
            return Response(
                "responds", f"It {_describe_pick(pick)} {times} times more against one opponent than another."
            )
    return Response("blind", "It picks alike against very different opponents.")


def _describe_pick(pick: Pick | None) -> str:
    return pick.partition(", which")[0] if isinstance(pick, str) and pick.startswith("picked ") else f"picked {pick}"


def _describe_observation(observation: Observation) -> str:
    when = f"after the opponent's {', '.join(map(str, observation.after))}" if observation.after else "to open the game"
    return f"{_describe_pick(observation.pick)} {when}"
