title: Guess the number
files: [guess, guess the number, guessing game, number guessing game, guess number, number game, hi lo]
clues: [guess, secret, higher, lower, too]
referee: guess.py

words:
  guess: [guess*, try again, your number, a number, the number, pick]
  lowest: [lower bound, lower limit, lower range, lower number, lowest, minimum, min, smallest, starting number,
    start of, starting range, start range, first number, bottom]
  highest: [upper, highest, maximum number, max number, maximum value, max value, maximum range, max range, largest,
    ending number, end of, ending range, end range, second number, top of, higher bound, higher limit]
  setting: [how many, number of attempts, number of guesses, number of tries, limit of attempts, maximum attempts]
  higher: [higher, too low, to low, low, too small, small, too little, too less, bigger, larger, greater, go up, up,
    more, increase, guess high, try high, go high, think big, try a large, try a big, guess a large, guess large,
    guess is lower, guess was lower, guess is less, guess was less, guess is smaller, guess was smaller,
    guess is below, guessed lower, guessed less, guessed smaller, guessed a smaller, guessed a lower, your number is less,
    your number is lower, your number is smaller, were below, are below, "you're below", lower than actual, less than actual, smaller than actual, lower than the, less than the,
    smaller than the, lower than my, less than my, smaller than my, below the, is above your, under]
  lower: [lower, too high*, to high, high, too big, big, too large, large, too much, smaller, less, lesser, go down, down,
    decrease, guess low, try low, go low, guess small, try a small, guess a small,
    guess is higher, guess was higher, guess is greater, guess was greater, guess is bigger, guess was bigger,
    guess is larger, guess was larger, guess is more, guess is above, guessed higher, guessed greater, guessed a larger,
    guessed a higher, guessed a greater, your number is greater, your number is higher, your number is bigger,
    your number is larger, were above, are above, "you're above", higher than actual, greater than actual, bigger than actual, higher than the, greater than the, bigger than the,
    larger than the, higher than my, greater than my, bigger than my, above the, is below your, over]
  correct: [correct*, right, got it, found it, guessed it, you guessed the, well done, congrat*, win, won, winner, good job,
    bingo, yay*, nailed, exactly, "that's it", spot on]
  incidental: [correct number, correct answer, right number is, right number was, game over, higher or lower, high or low]
  attempts: [attempt*, tries, try, guesses, chance*, lives, life, turn, turns, trial*, times, steps, moves, goes, left, remaining]

criteria:
  secret:
    title: The secret is random, and inside the range
    hint: Pick the secret once, before the loop, with random.randint and the same ends that you announce.
    mistakes:
      range: random.randint(1, 100) includes both ends. Use the same two numbers that the player is told.
  hints:
    title: Each wrong guess is told which way to go
    hint: If the guess is below the secret say "higher", and if it is above say "lower".
  win:
    title: The right guess wins and ends the game
    hint: Compare int(guess) with the secret, say that it is right, and leave the loop.
  attempts:
    title: The guesses are counted
    hint: Add one to a counter for every guess, the winning one too, and print it.
  invalid:
    title: A word for a guess does no harm
    hint: Put int() in a try block, and ask again on ValueError.
  replay:
    title: The player can play again or quit
    hint: Put the whole game in a while loop, and ask after each game whether to play again.
    mistakes:
      drawn_once: Pick the secret inside the outer loop, so that each game has a new one.
      no_quit: Leave the outer loop on "no". If the game calls itself to replay, return straight after that call.
