title: MovingTarget
files: [moving target, target, mt]
clues: [target, guess, round]
referee: moving_target.py

words:
  guess: [guess*, aim*, pick*, estimate*, predict*, shot, shoot*, throw*, fire*, chose, says, went with, plays, played]
  target: [target, bullseye, secret, number was, number is, it was, answer, hidden, hiding, mystery]
  go_on: [another set, next set, one more, stay, same round, push on]
  quit: [next round, new round, end round, bank, move on]
  whole_game: [play again, new game, another game, replay, rematch, restart, start over, main menu, another match]
  choice: [round, set]
  computer_guess: [guess*, aim*, pick*, estimate*, predict*, chose, chooses, says, went with, plays, played, me, computer, cpu]
  total: [total, totals, final, score, points]
  award: [points, point, pts, award*, gain*, earn*, score*, get*, take*, win*, receive*, "+"]
  win: [closer, closest, nearer, nearest, awarded, gets, receives, takes]
  common: [sets, distance, moving, closer, missed, grand, ends, between]

criteria:
  names:
    title: It asks for the players' names
    hint: Before the first round, ask each human player for a name with input().
  rounds:
    title: A secret, random number of rounds, from 2 to 10
    hint: Draw the number of rounds once, with random.randint(2, 10), and play exactly that many.
    mistakes:
      range: randrange(2, 10) stops before 10, and range(1, rounds) plays one round too few. Check both ends.
      shown: The players must not know how many rounds there are, so do not print the number before the end.
  scoring:
    title: The closer guess gains the difference of the distances
    hint: Work out each distance with abs(guess - target), and give the closer player the larger minus the smaller.
    mistakes:
      drawn_once: Draw the target inside the loop over sets, so that every set has a new one.
      range: The target runs from 1 to 100, both included. random.randint(1, 100) gives that.
      tie: When both are equally far away, nobody gains anything.
  control:
    title: The set's winner chooses to go on or end the round
    hint: After each set, ask its winner (player 1 after a tie) whether to play another set, and do as they say.
    mistakes:
      chooser: Keep the winner's name in a variable, and use it in the question. After a tie it is player 1.
  result:
    title: The final totals and the winner are right
    hint: Add each round's points to the grand totals exactly once, print both at the end, and compare them.
    mistakes:
      winner: The player with the higher grand total wins. Check the comparison, and which name each branch prints.
