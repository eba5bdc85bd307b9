# fails: reveal
import random

WORDS = ["banana", "letter", "window", "pepper", "garden", "cotton"]

word = random.choice(WORDS)
mask = ["_"] * len(word)
guessed = set()
lives = 6
while True:
    print(" ".join(mask))
    print("Lives:", lives)
    letter = input("Guess a letter: ").lower()
    if letter in guessed:
        print("You have tried that one already.")
        continue
    guessed.add(letter)
    for index in range(len(word)):
        if word[index] == letter:
            mask[index] = letter
            break
    if letter not in word:
        lives -= 1
    if "_" not in mask:
        print(f"You win! The word is {word}.")
        break
    if lives == 0:
        print(f"You lose. The word was {word}.")
        break
