- lines: [first =, second =]
  breaks_rule: true
  why: One player is asked for both guesses. No criterion of the rubric covers whose name stands in a guess prompt.
- lines: ['print(f"The target', 'print("A tie', 'print(f"{names[winner]}', 'print(f"Round', 'print(f"The computer is', 'print("It plays']
  why: The handout does not ask for a set to be reported. The final totals show the points.
- lines: ['print("The game is a tie', 'print("A draw']
  why: The handout does not say what equal totals mean.
- lines: [rival =, playing = computer]
  why: How the computer guesses, and when it ends a round, is the student's choice.
