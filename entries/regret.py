# Sample entry: regret matching. It plays each number as often as it wishes that it had.
import random

PICKS = [1, 2, 3, 4, 5]
regret = dict.fromkeys(PICKS, 1.0)


def gain(a, b):
    return 0 if a == b else (2 if a > b else -2) if abs(a - b) == 1 else 1 if a < b else -1


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if player_answers:
        got = gain(computer_answers[-1], player_answers[-1])
        for pick in PICKS:
            regret[pick] = max(0.0, regret[pick] + gain(pick, player_answers[-1]) - got)
    return random.choices(PICKS, [regret[pick] + 0.01 for pick in PICKS])[0]
