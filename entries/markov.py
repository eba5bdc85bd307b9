# Sample entry: learns, over the whole match, what the opponent plays after each pair of picks.
import random
from collections import Counter, defaultdict

after = defaultdict(Counter)


def gain(a, b):
    if a == b:
        return 0
    if abs(a - b) == 1:
        return 2 if a > b else -2
    return 1 if a < b else -1


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    rounds = [None] + list(zip(computer_answers, player_answers))
    if player_answers:
        after[rounds[-2]][player_answers[-1]] += 1
    seen = after[rounds[-1]]
    if not seen:
        return random.randint(1, 3)
    return max(range(1, 8), key=lambda pick: sum(gain(pick, n) * k for n, k in seen.items()) + random.random())
