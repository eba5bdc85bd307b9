# fails: repeat
import random

WORDS = ["banana", "letter", "window", "pepper", "garden", "cotton"]

word = random.choice(WORDS)
mask = ["_"] * len(word)
lives = 6
while True:
    print(" ".join(mask))
    print("Lives:", lives)
    letter = input("Guess a letter: ").lower()
    for index in range(len(word)):
        if word[index] == letter:
            mask[index] = letter
    if letter not in word:
        lives -= 1
    if "_" not in mask:
        print(f"You win! The word is {word}.")
        break
    if lives == 0:
        print(f"You lose. The word was {word}.")
        break
