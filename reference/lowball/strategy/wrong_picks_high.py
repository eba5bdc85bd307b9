# fails: screen
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return max(player_answers, default=5) + 2
