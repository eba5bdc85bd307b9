title: Cake
problems: [choose]
game: game.py
