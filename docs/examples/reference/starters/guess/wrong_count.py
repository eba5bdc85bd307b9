# fails: count
import random

secret = random.randint(1, 100)
guesses = 0
while True:
    guess = int(input("Your guess: "))
    guesses += 1
    if guess == secret:
        break
    print("Higher." if guess < secret else "Lower.")
print(f"Correct, in {guesses - 1} guesses.")
