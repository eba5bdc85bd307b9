# Sample entry: a whole runner with the function filled in. It plays 100 games when it is imported.
import random


def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    """They will try to beat my last number, so beat the number that does that."""
    if not computer_answers:
        return random.choice([1, 2, 3])
    their_reply = computer_answers[-1] + 1
    pick = their_reply + 1 if their_reply < 4 else random.choice([1, 2])
    print("thinking of", pick)
    return pick


total_iterations = 100
won = {"player": 0, "computer": 0}
for current_iteration in range(total_iterations):
    scores = {"player": 0, "computer": 0}
    player_answers, computer_answers = [], []
    while max(scores.values()) < 5:
        c = computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration)
        p = random.randrange(1, 10)
        player_answers.append(p)
        computer_answers.append(c)
        if abs(c - p) == 1:
            scores["computer" if c > p else "player"] += 2
        elif c != p:
            scores["computer" if c < p else "player"] += 1
    won[max(scores, key=scores.get)] += 1
print("computer's share:", won["computer"] / (won["computer"] + won["player"]))
