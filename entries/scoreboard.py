# Sample entry: it sits as `player`, and reads only the score.
import random


def player_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    mine, theirs = scores["player"], scores["computer"]
    if mine == 4:
        return random.choice([1, 1, 2, 3])
    if theirs - mine >= 2:
        return random.choice([2, 3, 4])
    return random.choices([1, 2, 3, 4], [2, 4, 3, 2])[0]
