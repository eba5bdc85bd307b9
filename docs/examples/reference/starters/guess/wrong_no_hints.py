# fails: hints
import random

secret = random.randint(1, 100)
guesses = 0
while True:
    guess = int(input("Your guess: "))
    guesses += 1
    if guess == secret:
        break
    print("No.")
print(f"Correct, in {guesses} guesses.")
