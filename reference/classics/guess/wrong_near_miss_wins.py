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
        guess = read_guess()
        attempt_count += 1
        if guess < secret:
            print("Too low.")
        elif guess > secret + 1:
            print("Too high.")
        else:
            print(f"Correct! Attempts: {attempt_count}")
            return


while True:
    play_game()
    if input("Play again? (y/n) ") != "y":
        break
