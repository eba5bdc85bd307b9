"""Rock, paper, scissors against the computer."""

import random

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def ask_for_hand():
    while True:
        hand = input("Rock, paper or scissors? ").strip().lower()
        if hand in BEATS:
            return hand
        print("That is not one of the three.")


def main():
    player_points = 0
    computer_points = 0
    while True:
        player = ask_for_hand()
        computer = random.choice(list(BEATS))
        print(f"The computer plays {computer}.")
        if player == computer:
            print("It's a tie.")
        elif BEATS[player] == computer:
            print("You win!")
            player_points += 1
        else:
            print("The computer wins.")
            computer_points += 1
        print(f"You: {player_points}  Computer: {computer_points}")
        if input("Play again? (y/n) ").strip().lower() != "y":
            break


if __name__ == "__main__":
    main()
