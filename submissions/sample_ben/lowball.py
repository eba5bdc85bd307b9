"""Lowball: play 1, unless the opponent has taken to playing 1 or 2."""


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    recent = player_answers[-2:]
    if len(recent) == 2 and recent[0] == recent[1] and recent[0] <= 2:
        return recent[0] + 1
    return 1
