"""Levels that set the range, a limited number of tries, and each hint inside the next prompt."""

from random import randrange

LEVELS = {"1": 20, "2": 50, "3": 500}

name = input("What is your name? ")
answer = "yes"
while answer == "yes":
    print("1. Easy\n2. Medium\n3. Hard")
    top = LEVELS.get(input("Choose a level: "), 50)
    number = randrange(top) + 1
    print(f"{name}, my number is between 1 and {top}.")
    left, hint = 9, ""
    while left:
        text = input(f"{hint}You have {left} tries left. Guess: ")
        if not text.isdigit():
            hint = "Digits only, please. "
        elif int(text) == number:
            print("You got it!")
            break
        else:
            left -= 1
            hint = "Go higher! " if int(text) < number else "Go lower! "
    else:
        print(f"{hint}But you are out of tries. It was {number}.")
    answer = input("Another game? (yes/no) ").lower()
