# fails: legal, screen, responds
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    pick = 1
    while scores["computer"] < 5:
        pick = player_answers[-1] + 1 if player_answers else 2
    return pick
