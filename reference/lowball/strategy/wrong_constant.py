# review: responds
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    return 2
