"""A class, a drawing in place of a count, dashes for blanks, and a replay."""

import random

GALLOWS = """
 +---+
 |   {0}
 |  {2}{1}{3}
 |  {4} {5}
_|_"""
PARTS = "O|/\\/\\"


class Hangman:
    def __init__(self):
        self.word = random.choice("KITTEN RABBIT GIRAFFE PARROT BEETLE".split())
        self.letters = set()

    def count_misses(self):
        return len(self.letters - set(self.word))

    def draw_screen(self):
        print(GALLOWS.format(*PARTS[: self.count_misses()].ljust(len(PARTS))))
        print("Word:", "".join(letter if letter in self.letters else "-" for letter in self.word))

    def play_game(self):
        self.draw_screen()
        while self.count_misses() < len(PARTS):
            self.letters.add(input("Letter? ").upper())
            self.draw_screen()
            if self.letters >= set(self.word):
                return "Congratulations, you found the word!"
        return f"Hanged! It was {self.word}."


input("Press Enter to start.")
print(Hangman().play_game())
while input("Play again? (y/n) ") == "y":
    print(Hangman().play_game())
