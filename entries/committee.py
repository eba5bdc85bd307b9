# Sample entry: several guessers, each also second- and third-guessed. The one with the best recent record picks.
import random


def beat(number):
    return number + 1 if number < 4 else 1 if number == 4 else 2


def gain(a, b):
    return 0 if a == b else (2 if a > b else -2) if abs(a - b) == 1 else 1 if a < b else -1


class Committee:
    def __init__(self):
        self.advice, self.merit, self.everything = [], [0.0] * 18, []

    def pick(self, scores, theirs, mine, games, game):
        if theirs:
            self.everything.append(theirs[-1])
            self.merit = [0.95 * old + gain(said, theirs[-1]) for old, said in zip(self.merit, self.advice)]
        recent = self.everything[-30:] or [2]
        guesses = [
            recent[-1],
            max(set(recent), key=recent.count),
            theirs[-2] if len(theirs) > 1 else 1,
            mine[-1] if mine else 2,
            max(set(mine), key=mine.count) if mine else 1,
            random.choice(recent),
        ]
        self.advice = []
        for guess in guesses:
            for _ in range(3):
                guess = beat(guess)
                self.advice.append(guess)
        return self.advice[self.merit.index(max(self.merit))]


computer_strategy = Committee().pick
