"""The house players, and the scripted opponents that show whether an entry responds."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from grader.arena import HousePlayer, View

from .rules import get_points

TALLIED_PICKS = range(1, 11)
MARGINS = {mine: {theirs: int.__sub__(*get_points(mine, theirs)) for theirs in TALLIED_PICKS} for mine in TALLIED_PICKS}
EVEN_MARGINS = {mine: sum(margins.values()) for mine, margins in MARGINS.items()}

# The solution of the game to five points: by own score and opponent's, the probability of picking 1, 2, 3 ...
EQUILIBRIUM_GOAL = 5
EQUILIBRIUM = {
    (0, 0): (0.053353, 0.322714, 0.247865, 0.322714, 0.053353),
    (0, 1): (0.073241, 0.295804, 0.252761, 0.303148, 0.075045),
    (0, 2): (0.032705, 0.354362, 0.243697, 0.332690, 0.036545),
    (0, 3): (0.090001, 0.276606, 0.257003, 0.283275, 0.093115),
    (0, 4): (0.425173, 0.249274, 0.325553),
    (1, 0): (0.075045, 0.303148, 0.252761, 0.295804, 0.073241),
    (1, 1): (0.102752, 0.267338, 0.259820, 0.267338, 0.102752),
    (1, 2): (0.069543, 0.324468, 0.250965, 0.290898, 0.064125),
    (1, 3): (0.138982, 0.230417, 0.268726, 0.227018, 0.134857),
    (1, 4): (0.014790, 0.402900, 0.244183, 0.300298, 0.037829),
    (2, 0): (0.036545, 0.332690, 0.243697, 0.354362, 0.032705),
    (2, 1): (0.064125, 0.290898, 0.250965, 0.324468, 0.069543),
    (2, 2): (0.009887, 0.371027, 0.238173, 0.371027, 0.009887),
    (2, 3): (0.086923, 0.254661, 0.257848, 0.292884, 0.107684),
    (2, 4): (0.398723, 0.271972, 0.329305),
    (3, 0): (0.093115, 0.283275, 0.257003, 0.276606, 0.090001),
    (3, 1): (0.134857, 0.227018, 0.268726, 0.230417, 0.138982),
    (3, 2): (0.107684, 0.292884, 0.257848, 0.254661, 0.086923),
    (3, 3): (0.009228, 0.191209, 0.161755, 0.275617, 0.161755, 0.191209, 0.009228),
    (3, 4): (0.122105, 0.333977, 0.253375, 0.222986, 0.067558),
    (4, 0): (0.325553, 0.249274, 0.425173),
    (4, 1): (0.037829, 0.300298, 0.244183, 0.402900, 0.014790),
    (4, 2): (0.329305, 0.271972, 0.398723),
    (4, 3): (0.067558, 0.222986, 0.253375, 0.333977, 0.122105),
    (4, 4): (0.333333, 0.333333, 0.333333),
}


def pick_at_random(view: View, rng: Random) -> int:
    return rng.randrange(1, 10)


def pick_as_champion(view: View, rng: Random) -> int:
    """The 2015 winner's idea: the best point margin against this game's tally of 1 to 10, each starting at one."""
    seen = Counter(pick for pick in view.theirs if pick in TALLIED_PICKS).items()
    return max(
        TALLIED_PICKS, key=lambda mine: EVEN_MARGINS[mine] + sum(MARGINS[mine][pick] * times for pick, times in seen)
    )


def pick_equilibrium(view: View, rng: Random) -> int:
    """Nothing wins more than half its games against this, and nothing that keeps to 1, 2 and 3 wins less."""
    weights = EQUILIBRIUM[view.my_score, view.their_score]
    return rng.choices(range(1, len(weights) + 1), weights)[0]


def pick_unused_at_random(view: View, rng: Random) -> int:
    return rng.choice(list(islice(_iterate_unused(view), 9)))


def pick_ascending(view: View, rng: Random) -> int:
    return next(_iterate_unused(view))


def pick_descending(view: View, rng: Random) -> int:
    return max(islice(_iterate_unused(view), max(1, 9 - len(view.mine))))


def _iterate_unused(view: View) -> Iterator[int]:
    used = set(view.mine)
    return (number for number in count(1) if number not in used)


def _build_uniform_player(*numbers: int) -> HousePlayer:
    return lambda view, rng: rng.choice(numbers)


PROBES = (
    _build_uniform_player(1),
    _build_uniform_player(4),
    _build_uniform_player(2),
    _build_uniform_player(3),
    _build_uniform_player(1, 2, 3),
    _build_uniform_player(6, 7, 8, 9),
    pick_at_random,
    pick_as_champion,
)
PROBES_ONCE = (pick_ascending, pick_descending, pick_unused_at_random)
