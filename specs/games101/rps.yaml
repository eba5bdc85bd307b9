title: Rock, paper, scissors
files: [rps, rock paper scissors, rock paper scissor, stone paper scissors, roshambo, janken, q2, question 2]
clues: [rock, paper, scissor]
referee: rps.py

words:
  rock: [rock, stone, rocks, 🪨, ✊, 👊, 🗿, 🤜, 🤛]
  paper: [paper, papers, 📄, 📃, 📜, 📰, 🧻, 📝, ✉, ✋, 🖐, 🤚]
  scissors: [scissors, scissor, scisor*, sissor*, sciss*, siccor*, sciccor*, ✂, ✌]
  common: [shoot, lizard, spock]

criteria:
  choice:
    title: The player chooses a hand
    points: 4
    hint: Ask for the hand with input(), and accept each of the three just as your prompt spells it.
    mistakes:
      refused: Look at the test that decides whether an answer is valid. Does it let all three hands through?
  computer:
    title: The computer's hand is random, and shown
    points: 4
    hint: Pick the computer's hand with random.choice, inside the loop, and print it in every round.
    mistakes:
      hidden: Print the computer's hand in every round, whoever wins.
      missing_hand: >-
        Check the range of your random number: randrange(1, 3) stops before 3, while randint(1, 3) includes it.
      drawn_once: Move the line that picks the computer's hand inside the loop, so that each round picks again.
  winner:
    title: The right winner is declared
    points: 4
    hint: Rock beats scissors, scissors beat paper and paper beats rock. The same hand twice is a tie.
    mistakes:
      silent: There are nine pairings. Make sure that each one reaches a print().
      two_verdicts: Use if, elif and else, so that only one verdict can be printed in a round.
      tie: Test for a tie first, and compare the two hands in the same form (both lower case, or both numbers).
  score:
    title: Both scores are printed after each round
    points: 4
    hint: Set both totals to 0 before the loop, add to the winner's inside it, and print both after every round.
    mistakes:
      swapped: Each total is printed beside the other side's name. Check which one you add to, and which you print.
  replay:
    title: The player can go on or quit
    points: 4
    hint: Put the round in a while loop, and ask after every round whether to play again.
    mistakes:
      no_quit: >-
        Ask after every round, and leave the loop on "no". Beware of `answer == "y" or "Y"`, which is always true.
      no_more: When the player wants another round, the loop has to go back to asking for a hand.
