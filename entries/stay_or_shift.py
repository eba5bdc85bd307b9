# Sample entry: two strategies in one file. The one with the contest's name plays.
import random


def careful_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return 1 if scores["computer"] >= scores["player"] else 2


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    """Keep a number that scored, and change one that did not."""
    if not computer_answers:
        return 2
    mine, theirs = computer_answers[-1], player_answers[-1]
    if mine == theirs + 1 or mine < theirs - 1:
        return mine
    return random.choice([number for number in (1, 2, 3, 4) if number != mine])
