"""The interface by which a spec defines a game. Each round has simultaneous picks, which earn points."""

import ast
from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct

from grader.spec.model import Model

Pick = int | str
Count = Annotated[int, Meta(ge=1)]


class Format(Model, frozen=True):
    """The game parameters under `settings` in the problem's YAML."""

    goal: Count  # the points that win a game
    round_limit: Count = 100  # a game that gets this far is drawn
    match_games: Count = 100  # games played from one fresh state; the screen is one match
    prize_places: Count = 5
    ms_per_pick: Annotated[float, Meta(gt=0)] = 2  # milliseconds added to an entry's clock per pick


class View(Struct, gc=False):
    """The current game state from one house player's side."""

    mine: list[Any]
    theirs: list[Any]
    my_score: int = 0
    their_score: int = 0


HousePlayer = Callable[[View, Random], Pick]


class Shape(Struct, frozen=True):
    """The function to call for a pick, and its arguments."""

    function: str  # a top-level name in the file
    arguments: str  # Python, in terms of mine, theirs, my_score, their_score, game and games
    modules: tuple[str, ...] = ()  # imported into its globals, for a file that omits the import
    others: tuple[str, ...] = ()  # further strategies in the file, which do not play


class NoStrategy(Exception):
    """The file defines no strategy function. The message tells its author what to write."""


class Game(Struct, frozen=True, kw_only=True):
    title: str
    rules: str
    template: str  # an entry to start from
    format: Format
    pick_type: type[int] | type[str]
    legal_pick: str  # in words, as in "picked None, which is not ..."
    # Why a player who has made these earlier picks may not make this one, as in "picked 3, which ...", or "".
    objection: Callable[[Any, Sequence[Any]], str]
    points: Callable[[Any, Any], tuple[int, int]]
    shape_of: Callable[[ast.Module, str], Shape]  # from a file, and the function's name if the user gave one
    house: dict[str, HousePlayer]
    screen: str  # the house player that an entry must beat
    probes: tuple[HousePlayer, ...]  # the opponents in the response probe; the first two differ most
