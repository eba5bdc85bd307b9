"""MovingTarget against the computer, which guesses at random and stops when it is ahead."""

import random


def main():
    name = input("What is your name? ")
    human = computer = 0
    for _ in range(random.randrange(9) + 2):
        playing = True
        while playing:
            guess = int(input("Guess a number from 1 to 100: "))
            rival = random.randint(1, 100)
            target = int(random.random() * 100) + 1
            print(f"The computer guesses {rival}. The target is {target}.")
            margin = abs(rival - target) - abs(guess - target)
            if margin < 0:
                computer -= margin
                print(f"The computer is closer, and gets {-margin} points.")
                playing = computer <= human
                print("It plays on." if playing else "It ends the round.")
            else:
                human += margin
                print(f"You get {margin} points.")
                playing = input("[C]ontinue or [E]nd the round? ").upper() == "C"
    print(f"{name}: {human}")
    print(f"Computer: {computer}")
    if human == computer:
        print("A draw.")
    else:
        print("You win!" if human > computer else "The computer wins.")


main()
