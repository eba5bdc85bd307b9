# Sample entry: expects the opponent's last number again, and goes one higher.
def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if not player_answers:
        return 2
    last = player_answers[-1]
    return last + 1 if last < 4 else 1
