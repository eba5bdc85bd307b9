# fails: legal
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if scores["computer"] > scores["player"]:
        return 1
    elif scores["player"] < 4:
        return 2
