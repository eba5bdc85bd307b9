import random
import time

HANDS = {"r": "rock", "p": "paper", "s": "scissors"}


def main():
    print("*** ROCK PAPER SCISSORS ***")
    name = input("What's your name? ")
    my_points = 0
    cpu_points = 0
    playing = True
    while playing:
        letter = input("(r)ock, (p)aper or (s)cissors? ").lower()
        if letter not in HANDS:
            print("Please type r, p or s.")
            continue
        mine = HANDS[letter]
        cpu = random.choice(["rock", "paper", "scissors"])
        time.sleep(1)
        print("The computer chose " + cpu + "!")
        if mine == cpu:
            print("It's a draw.")
        elif (mine, cpu) in [("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")]:
            print(name + " wins!")
            my_points += 1
        else:
            print("The computer wins!")
            cpu_points += 1
        print(f"{name}: {my_points} | Computer: {cpu_points}")
        playing = input("Another round? (yes/no) ").lower() == "yes"
    print("Thanks for playing!")


if __name__ == "main":
    main()
