# fails: win
import random


def read_guess():
    while True:
        try:
            return int(input("Your guess: "))
        except ValueError:
            print("That is not a whole number.")


def play_game():
    secret = random.randint(1, 100)
    print("I have picked a number from 1 to 100.")
    attempt_count = 0
    while True:
        attempt_count += 1
        print("Attempt", attempt_count)
        guess = read_guess()
        if guess < secret:
            print("Too low.")
        elif guess > secret:
            print("Too high.")
        else:
            return
            print("Correct!")


while True:
    play_game()
    if input("Play again? (y/n) ") != "y":
        break
