"""The interface that a rules model imports. A model is a function `play_game(game: Game) -> None`."""

from grader.rules.game import Game
from grader.rules.values import Addressee, Cards, Cell, Count, Grid, Mask, Series, Total

__all__ = ["Addressee", "Cards", "Cell", "Count", "Game", "Grid", "Mask", "Series", "Total"]
