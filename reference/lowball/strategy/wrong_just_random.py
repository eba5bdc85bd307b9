# review: responds
import random


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return random.randint(1, 3)
