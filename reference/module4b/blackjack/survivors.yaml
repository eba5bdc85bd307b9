- lines: [while wager < 1]
  becomes: [wager < 0]
  why: The handout sets no least wager, so a wager of nothing breaks no rule.
- lines: ['print(f"You have']
  why: The handout does not ask for the chips to be printed. They still show in the largest wager that is taken.
- lines: ['print("You win', 'print("The dealer wins', 'print("It is a tie']
  why: Without the words, the chips still show who has won.
- lines: ['print("You are out of chips']
  why: The game still ends at zero chips.
- lines: [while total <= 21]
  becomes: [total < 21, total <= 20]
  why: Standing automatically on 21 is allowed.
- lines: [if not 0 < bet]
  becomes: [0 <= bet, 1 < bet]
  why: The handout sets no least wager, and in this game the player never holds a single chip.
- lines: ['print("You cannot bet', 'print("Push']
  why: The wager is still asked for again, and the chips still show a tie.
- lines: [chips += int(1.5]
  becomes: ["2.5"]
  why: That is the other reading of a win, on top of the stake.
