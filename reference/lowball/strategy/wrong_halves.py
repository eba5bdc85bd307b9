# fails: legal, screen
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return (sum(player_answers) + 3) / (2 * len(player_answers) + 2)
