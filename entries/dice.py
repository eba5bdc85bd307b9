# Sample entry: loaded dice. It ignores the game, and is flagged for that.
import random


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return random.choices([1, 2, 3, 4, 5], [1, 5, 4, 5, 1])[0]
