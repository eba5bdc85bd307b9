# fails: result
import random


def play_set(names):
    """Return who chooses next, and the points that they gained."""
    target = random.randint(1, 100)
    first = int(input(f"{names[0]}, your guess: "))
    second = int(input(f"{names[1]}, your guess: "))
    print(f"The target was {target}.")
    margin = abs(second - target) - abs(first - target)
    if margin == 0:
        print("A tie: no points.")
        return 0, 0
    winner = 0 if margin > 0 else 1
    print(f"{names[winner]} gains {abs(margin)} points.")
    return winner, abs(margin)


def main():
    names = [input("Name of player 1: "), input("Name of player 2: ")]
    totals = [0, 0]
    rounds = random.randint(2, 10)
    for number in range(1, rounds + 1):
        print(f"Round {number}")
        while True:
            chooser, points = play_set(names)
            totals[chooser] += points
            if input(f"{names[chooser]}, another set? (y/n) ") != "y":
                break
    print(f"Final score: {names[0]} {totals[0]}, {names[1]} {totals[1]}")
    if totals[0] == totals[1]:
        print("The game is a tie.")
    else:
        print(f"{names[0] if totals[0] < totals[1] else names[1]} wins!")


main()
