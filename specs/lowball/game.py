"""Lowball, as the arena plays it."""

from grader.arena import Format, Game, HousePlayer
from grader.errors import InputError

from . import house, rules
from .shapes import SIGNATURE, find_shape

RULES = (
    "Both players pick a whole number from 1 up. The lower gains 1 point, unless it is lower by exactly 1: then the "
    "higher gains 2. Equal picks gain nothing. The first to {goal} wins, and a game is drawn after {limit} rounds."
)
ONCE_RULE = " A player who uses a number twice in a game loses that game."

TEMPLATE = f'''\
import random


def {SIGNATURE}:
    """Return your pick: a whole number from 1 up.

    scores             your points are scores["computer"], the opponent's scores["player"]
    player_answers     the opponent's picks in this game, oldest first
    computer_answers   your own picks in this game
    total_iterations   how many games the match has
    current_iteration  which game this is, from 0

    Global variables last for the whole match.
    """
'''
TEMPLATE_BODY = "    return random.randint(1, 3)  # legal, but not yet a strategy\n"
TEMPLATE_BODY_ONCE = """\
    unused = [number for number in range(1, 200) if number not in computer_answers]
    return random.choice(unused[:3])  # legal, but not yet a strategy
"""


def build(format: Format, variant: str = "") -> Game:
    if variant not in ("", "once"):
        raise InputError(f"Lowball has no variant called {variant}")
    once = variant == "once"
    players: dict[str, HousePlayer] = {"random": house.pick_at_random, "champion": house.pick_as_champion}
    if once:
        players = {"random": house.pick_unused_at_random, "climber": house.pick_ascending}
    elif format.goal == house.EQUILIBRIUM_GOAL:
        players["equilibrium"] = house.pick_equilibrium
    return Game(
        title="Lowball, each number once" if once else "Lowball",
        rules=RULES.format(goal=format.goal, limit=format.round_limit) + (ONCE_RULE if once else ""),
        template=TEMPLATE + (TEMPLATE_BODY_ONCE if once else TEMPLATE_BODY),
        format=format,
        pick_type=int,
        legal_pick=rules.LEGAL_PICK,
        objection=rules.find_objection_once if once else rules.find_objection,
        points=rules.get_points,
        shape_of=find_shape,
        house=players,
        screen="random",
        probes=house.PROBES_ONCE if once else house.PROBES,
    )
