title: Lowball
problems: [strategy]
game: game.py
errata:
  - says: The game ends when one player has 5 points.
    trouble: Two equal strategies tie every round, and never get there.
    ruling: A game is drawn at the round limit (`round_limit` in strategy.yaml), and counts half.
