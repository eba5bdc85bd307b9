title: Odd or even
files: [odd even, odd or even, cho han]
referee: odd_even.py
words:
  stake: [stake, bet, wager, how many, how much]
  call: [call, guess, choice]
  odd: [odd]
  even: [even]
  won: [win, won, right, correct]
  lost: [lose, lost, wrong]
  coins: [coin*, purse, balance, you have]
criteria:
  stake:
    title: A stake above the player's coins is refused
    hint: Ask again until the stake is no more than the coins.
  dice:
    title: Two dice are rolled and shown
    hint: Roll both dice inside the loop, and print them.
    mistakes:
      range: randint(1, 6) includes 6, but randrange(1, 6) stops at 5.
  outcome:
    title: A right call wins
    hint: The total is odd when total % 2 == 1.
  coins:
    title: The stake is won or lost
    hint: Add the stake after a win, subtract it after a loss, and print the coins.
  replay:
    title: The player can go on or quit
    hint: Ask after every round whether to play again.
