# The short form, with a main for playing it by hand.
def strategy(opponent_history):
    if opponent_history and opponent_history[-1] <= 2:
        return opponent_history[-1] + 1
    return 2


if __name__ == "__main__":
    history = []
    while (typed := input("Your number (Enter to stop): ")):
        print("Mine was", strategy(history))
        history.append(int(typed))
