"""The reference strategy: predict the opponent's pick, then make the reply that best improves the chance of winning.

Several theories each count what the opponent did in like situations, all through the match. Each is trusted as far
as it has been right lately. Where they all fail, the opponent is hard to read, and so the picks spread out.
"""

import math
import random
from collections import defaultdict

NUMBERS = range(1, 11)  # anything higher is counted as 10
# The chance of winning between perfect players, by own score and opponent's.
CHANCE = [
    [0.500, 0.392, 0.291, 0.170, 0.098],
    [0.608, 0.500, 0.393, 0.248, 0.156],
    [0.709, 0.607, 0.500, 0.336, 0.226],
    [0.830, 0.752, 0.664, 0.500, 0.380],
    [0.902, 0.844, 0.774, 0.620, 0.500],
]
PRIOR = [0.20, 0.25, 0.20, 0.12, 0.07, 0.04, 0.03, 0.03, 0.03, 0.03]
MEMORY = 0.97  # how much of a theory's record outlasts each round
DARING = 150  # how sharply the best reply is preferred

counts = defaultdict(lambda: [0.0] * 10)
record = defaultdict(float)
pending = []


def margin(a, b):
    if a == b:
        return 0
    if abs(a - b) == 1:
        return 2 if a > b else -2
    return 1 if a < b else -1


MARGIN = {a: [margin(a, b) for b in NUMBERS] for a in NUMBERS}


def theories(mine, theirs, score):
    """Each gives a situation, and a number from which the opponent's pick is measured."""
    my_last, their_last = tuple(mine[-1:]), tuple(theirs[-1:])
    favourite = max(NUMBERS, key=mine.count) if mine else 0
    tallier = max(NUMBERS, key=lambda pick: sum(MARGIN[pick]) + sum(MARGIN[pick][seen - 1] for seen in mine))
    return [
        ((), 0),
        (len(mine), 0),
        (score, 0),
        (my_last, 0),
        (their_last, 0),
        ((my_last, their_last), 0),
        (tuple(mine[-2:]), 0),
        (tuple(sorted(mine)), 0),
        (favourite, 0),
        (bool(mine), mine[-1] if mine else 0),
        (bool(mine), theirs[-1] if mine else 0),
        ((), tallier),
    ]


def chance(mine, theirs):
    return 1.0 if mine >= 5 else 0.0 if theirs >= 5 else CHANCE[mine][theirs]


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    theirs = [min(pick, 10) for pick in player_answers]
    score = me, them = scores["computer"], scores["player"]
    for number, (seen, origin, forecast) in enumerate(pending if theirs else ()):
        record[number] = MEMORY * record[number] + math.log(forecast[theirs[-1] - 1])
        seen[(theirs[-1] - origin) % 10] += 1

    pending.clear()
    for number, (situation, origin) in enumerate(theories(computer_answers, theirs, score)):
        seen = counts[number, situation]
        total = sum(seen) + 1
        pending.append((seen, origin, [(seen[(pick - origin) % 10] + PRIOR[pick - 1]) / total for pick in NUMBERS]))

    best = max(record.values(), default=0)
    trust = [math.exp(record[number] - best) for number in range(len(pending))]
    total = sum(trust)
    belief = [
        sum(weight * forecast[index] for weight, (_, _, forecast) in zip(trust, pending)) / total for index in range(10)
    ]
    after = {gain: chance(me + max(gain, 0), them + max(-gain, 0)) for gain in range(-2, 3)}
    worth = [sum(after[gain] * likely for gain, likely in zip(MARGIN[pick], belief)) for pick in NUMBERS]
    top = max(worth)
    return random.choices(NUMBERS, [math.exp(DARING * (value - top)) for value in worth])[0]
