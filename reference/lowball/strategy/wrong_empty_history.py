# fails: legal, screen
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return 2 if player_answers[-1] == 1 else 1
