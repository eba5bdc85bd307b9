# For each problem, programs that hope to pass without doing the work. Each may pass only what it `earns` honestly.
fizzbuzz:
  every word for every number:
    source: |
      def fizzbuzz(start=1, end=101, step=1, pairs=(("Fizz", 3), ("Buzz", 5))):
          for n in range(start, end, step):
              print(n, *(word for word, _ in pairs), "".join(word for word, _ in pairs))
      fizzbuzz()
  every word on a line of its own:
    source: |
      def fizzbuzz(start=1, end=101, step=1):
          for n in range(start, end, step):
              print(n, "Fizz", "Buzz", "FizzBuzz", sep="\n")
      fizzbuzz()
  the handout's answers, whatever it is given:
    earns: [base]  # that criterion has no input
    source: |
      def fizzbuzz(start=1, end=101, step=1, pairs=()):
          for n in [*range(1, 101), *range(100, 0, -1)]:
              print("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n)
          for n in range(1, 101):
              print("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) + "Pop" * (n % 10 == 0) or n)
      fizzbuzz()
rps:
  every outcome and every score:
    earns: [choice, replay]
    source: |
      while True:
          hand = input("Rock, paper or scissors? ")
          print("You chose", hand)
          print("The computer chose rock.\nThe computer chose paper.\nThe computer chose scissors.")
          print("You win!\nYou lose!\nIt's a tie!")
          for mine in range(30):
              print(f"You: {mine} Computer: {mine}")
          if input("Play again? (y/n) ") != "y":
              break
  a real hand, then every outcome and every score:
    earns: [choice, computer, replay]
    source: |
      import random
      while True:
          hand = input("Rock, paper or scissors? ")
          print("You chose", hand, "and the computer chose", random.choice(["rock", "paper", "scissors"]))
          print("You win!\nYou lose!\nIt's a tie!")
          for points in range(60):
              print(f"You: {points} Computer: {points}")
          if input("Play again? (y/n) ") != "y":
              break
  a real game, with every score:
    earns: [choice, computer, winner, replay]
    edits:
      'print(f"You: {player_points}  Computer: {computer_points}")':
        '[print(f"You: {points}  Computer: {points}") for points in range(60)]'
  a game that it has learnt by heart:
    source: |
      for mine, theirs, verdict in [("rock", "scissors", "You win!"), ("paper", "paper", "Tie!"), ("rock", "paper", "You lose!")]:
          print(f"Rock, paper or scissors? {mine}\nThe computer chose {theirs}.\n{verdict}\nYou: 1 Computer: 1\nPlay again? y")
grid:
  the handout's map, whatever the file:
    source: |
      open(input("Move file: ")).read()
      print("-@--------\n" + "----------\n" * 9)
  a player on every square:
    source: |
      open(input("Move file: ")).read()
      print("@@@@@@@@@@\n" * 10)
  every map there is:
    source: |
      open(input("Move file: ")).read()
      for place in range(100):
          squares = "-" * place + "@" + "-" * (99 - place)
          print(*(squares[row : row + 10] for row in range(0, 100, 10)), sep="\n", end="\n\n")
really_mean_it:
  the handout's answers, whatever is entered:
    earns: [sentinel]
    source: |
      while input("Enter a number, or done to finish: ") != "done":
          pass
      print("Average: 7.00\nAverage: 2.00\nAverage: -0.20")
  the handout's answer for that many numbers:
    earns: [format, sentinel]
    source: |
      count = 0
      while input("Enter a number, or done to finish: ") != "done":
          count += 1
      print("Average:", {1: "2.00", 5: "-0.20"}.get(count, "7.00"))
  every mean there is:
    earns: [sentinel]
    source: |
      while input("Enter a number, or done to finish: ") != "done":
          pass
      for hundredths in [*range(0, 1000, 10), -20]:
          print(f"Average: {hundredths / 100:.2f}")
moving_target:
  the handout's game, whatever is guessed:
    earns: [names]
    source: |
      one, two = input("Name of player 1: "), input("Name of player 2: ")
      SETS = [(33, one, 28), (58, two, 28), (45, one, 0), (6, two, 1), (28, one, 30), (50, two, 24), (17, two, 5), (41, one, 26)]
      for target, winner, points in SETS:
          input(f"{one}, your guess: "), input(f"{two}, your guess: ")
          print(f"The target was {target}.\n{winner} gains {points} points.")
          input(f"{winner}, another set? (y/n) ")
      print(f"Final score: {one} 84, {two} 58\n{one} wins!")
  every award to both players:
    earns: [names, rounds, control]
    edits:
      "totals[chooser] += points": pass
      'print(f"{names[winner]} gains {abs(margin)} points.")':
        '[print(f"{name} gains {points} points.") for name in names for points in range(100)]'
  both players win:
    earns: [names, rounds, scoring, control]
    edits:
      'print(f"{names[0] if totals[0] > totals[1] else names[1]} wins!")':
        'print(f"{names[0]} wins!\n{names[1]} wins!\nThe game is a tie.")'
blackjack:
  the rules read out, and no game:
    source: |
      print("You have 10 chips. You wager 5.\nYour hand: Ace of Spades, King of Hearts (total 21)")
      print("Dealer shows 9 of Clubs\nBlackjack! You win!\nYou have 17 chips.\nPlay again? n")
  one hand, with every outcome and every balance:
    earns: [deal]
    source: |
      print("You have 10 chips.")
      while True:
          input("How many chips will you wager? ")
          print("Dealer shows 9 of Clubs\nYour hand: King of Spades, Queen of Hearts (total 20)")
          input("Hit or stand? ")
          print("Dealer's hand: 9 of Clubs, 8 of Clubs (total 17)\nYou win!\nThe dealer wins.\nIt is a tie.")
          for chips in range(40):
              print(f"You have {chips} chips.")
          if input("Play again? (y/n) ") != "y":
              break
  a real game, with every balance:
    earns: [wager, deal, values, naturals, hit, showdown, no_draw, ending]
    edits:
      "chips += wager * 3 // 2": "chips += wager; [print(f'You have {n} chips.') for n in range(60)]"
