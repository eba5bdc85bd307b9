"""Matches, tournaments and a web arena for any two-player game that a spec defines."""

from grader.arena.game import Format, Game, HousePlayer, NoStrategy, Pick, Shape, View

__all__ = ["Format", "Game", "HousePlayer", "NoStrategy", "Pick", "Shape", "View"]
