# fails: legal
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if len(player_answers) == 3:
        return min(player_answers[-1] - 1, 2)
    return 2
