"""The first screen: one match against a house player, which an entry must win."""

from math import comb

from grader.arena.game import Game
from grader.arena.match import count_forfeits, count_outcomes, derive_seed, play_match
from grader.arena.player_process import House, Player
from grader.arena.records import PlayedGame, Screen

NARROW_P_VALUE = 0.01  # a pass is narrow if its p-value exceeds this


def play_screen(game: Game, player: Player, seed: int) -> list[PlayedGame]:
    opponent = House(game.house[game.screen])
    return list(play_match(game, player, opponent, game.format.match_games, derive_seed(seed, "screen")))


def judge_screen(played: list[PlayedGame]) -> Screen:
    result = count_outcomes(played)
    passed = result.wins > result.losses
    narrow = passed and compute_p_value(result.wins, result.losses) > NARROW_P_VALUE
    return Screen(result.wins, result.losses, result.draws, passed, narrow, count_forfeits(played, 0))


def is_unplayable(played: list[PlayedGame]) -> bool:
    """Return whether the first player failed to start, or timed out on its first pick."""
    fault = played[0].faults[0]
    return fault is not None and fault.kind in ("start", "time") and not played[0].rounds


def compute_p_value(wins: int, losses: int) -> float:
    """Return the one-sided binomial p-value of `wins` among the decided games, for equal players."""
    decided = wins + losses
    return sum(comb(decided, count) for count in range(wins, decided + 1)) / (1 << decided)
