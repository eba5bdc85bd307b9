# Sample entry: a bare function that leaves `import random` to its runner.
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if player_answers and player_answers[-1] <= 4:
        return player_answers[-1]
    return random.randint(1, 2)
