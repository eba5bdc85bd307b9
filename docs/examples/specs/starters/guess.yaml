title: Guess the number
files: [guess, guessing game]
referee: guess.py
settings: {lowest: 1, highest: 100}
words:
  up: [higher, too low, too small, bigger, larger, greater, go up]
  down: [lower, too high, too big, too large, smaller, less, go down]
  found: [correct, right, got it, found it, guessed it, well done, congrat*]
criteria:
  range:
    title: The secret is random, from 1 to 100
    hint: randint(1, 100) includes both ends, but randrange(1, 100) stops at 99.
  hints:
    title: A wrong guess is told which way to go
    points: 2
  count:
    title: The guesses are counted
    hint: The last guess, the right one, counts too.
