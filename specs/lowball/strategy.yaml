title: Lowball strategy
files: [strategy, lowball, computer_strategy, first to five]
clues: [computer_strategy, player_strategy, player_answers, computer_answers, current_iteration, def strategy, opponent]
referee: strategy.py

settings:
  goal: 5
  round_limit: 100
  match_games: 100
  prize_places: 5
  ms_per_pick: 2    # on average; `limits.cpu_seconds` is the most for any one pick

limits:
  cpu_seconds: 1

criteria:
  legal:
    title: Every pick is a whole number from 1 up, given in time
    hint: Try your file with `grade play`, which shows any game that it forfeits.
    mistakes:
      illegal: Make every path through your function return a whole number from 1 up. Subtracting can reach 0, dividing gives fractions, and a path with no `return` gives None.
      crash: Both histories are empty in a game's first round, and a game may last many rounds.
      time: Return one pick each time you are called. The arena plays the rounds, so your function needs no loop over them.
      start: Your file must run as far as defining computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration).
  screen:
    title: It beats random.randrange(1, 10) over 100 games
    hint: The lower number usually scores, and this opponent's numbers run from 1 to 9. Which picks are lower than most of those?
  responds:
    title: Its pick depends on the game so far
    hint: Use the opponent's earlier picks, or the score, to choose yours.
