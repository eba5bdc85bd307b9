"""The structured values that a model can ask for or expect, beside numbers and words."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

type SeriesEnding = Literal["word", "number", "question", "count", "line", "program", "refusal", "never"]


class Cell(NamedTuple):
    """A position on a board, counted from 0. The engine types it in the notation that the program uses."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"row {self.row + 1}, column {self.column + 1}"


class Grid(NamedTuple):
    """A board with the owner of each marked cell. The program chooses the symbols, borders and orientation."""

    row_count: int
    column_count: int
    marks: dict[Cell, str]


class Mask(NamedTuple):
    """A word with a blank for each letter that is not in `revealed`."""

    word: str
    revealed: frozenset[str]

    def __str__(self) -> str:
        return " ".join(letter if letter in self.revealed or not letter.isalpha() else "_" for letter in self.word)


class Count(NamedTuple):
    """How often something has happened. The program may count up, count down, or show a drawing that changes.

    `starts` are the values from which it may count up: 1 allows "Attempt 3" after two attempts. `is_limit` says
    that the game has just ended at this count, so any limit that the program has shown must equal it.
    """

    value: int
    starts: tuple[int, ...] = (0, 1)
    is_limit: bool = False


class Cards:
    """Playing cards by their ranks, each a concept in `words`. The program chooses suits, notation and layout."""

    def __init__(self, ranks: Iterable[str]) -> None:
        self.ranks = tuple(ranks)

    def __repr__(self) -> str:
        return ", ".join(self.ranks)


class Total(int):
    """A number that stands among others like it, as the points of a hand do among its cards."""


class Series(NamedTuple):
    """The values that were typed: fewer than planned if the program stopped asking, and more if it went on.

    `ending` is "word" (or a blank line) or "number" for a sentinel, "question" for a question whether to go on,
    "count" for a count given first, "line" for all values on one line, and "program" if it stopped asking by itself.
    With "refusal" it ended when told to go on, and with "never" nothing ended the series.
    """

    values: tuple[float, ...]
    ending: SeriesEnding


class Addressee(NamedTuple):
    """The one of two people, "player1" or "player2", to whom the waiting question is put."""

    player: str

    def __str__(self) -> str:
        return self.player
