import random

you = 0
computer = 0
again = "y"
while again == "y":
    choice = input("rock, paper or scissors: ")
    other = random.choice(["rock", "paper", "scissors"])
    print("computer picked", other)
    if choice == other:
        print("tie")
    elif choice == "rock" and other == "scissors":
        print("you win")
        you = you + 1
    elif choice == "paper" and other == "rock":
        print("you win")
        you = you + 1
    elif choice == "scissors" and other == "paper":
        print("you win")
        you = you + 1
    else:
        print("you lose")
        computer = computer + 1
    print("you have " + you + " points, computer has " + computer)
    again = input("play again? y/n ")
