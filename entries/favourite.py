# Sample entry: one argument, and an interactive main.
from collections import Counter


def strategy(opponent_history):
    if len(opponent_history) < 2:
        return 1 + len(opponent_history)
    favourite = Counter(opponent_history).most_common(1)[0][0]
    return favourite + 1 if favourite <= 3 else 2


history = []
while True:
    try:
        number = int(input("Your number: "))
    except:
        print("A whole number, please.")
        continue
    print("I chose", strategy(history))
    history.append(number)
