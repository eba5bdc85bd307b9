# Sample entry: reinforcement learning on the opponent's last pick, exploring less as the match goes on.
import random

value = {}
previous = None


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    global previous
    lead = scores["computer"] - scores["player"]
    if player_answers:
        row, pick, lead_before = previous
        row[pick] += 0.2 * (lead - lead_before - row[pick])
    state = min(player_answers[-1], 5) if player_answers else 0
    row = value.setdefault(state, {1: 0.5, 2: 0.6, 3: 0.5, 4: 0.3})
    exploring = random.random() < 0.2 * (1 - current_iteration / total_iterations)
    pick = random.choice(list(row)) if exploring else max(row, key=row.get)
    previous = row, pick, lead
    return pick
