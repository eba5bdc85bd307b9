title: Share or grab
clues: [choose]
referee: game.py
settings: {goal: 10}
criteria:
  screen: {title: It beats the fair player}
