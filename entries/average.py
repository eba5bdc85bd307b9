# Sample entry: aims just above a low average, and well under a high one.
import statistics


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if not player_answers:
        return 3
    usual = round(statistics.fmean(player_answers[-4:]))
    return usual + 1 if usual <= 2 else max(1, min(2, usual - 2))
