"""The grid game's rules, and the coordinate errors that students make."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

SIZE = 10
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

Square = tuple[int, int]


class Level(NamedTuple):
    starts: tuple[Square, ...]
    moves: tuple[tuple[int, str], ...]  # player id and direction

    @classmethod
    def parse(cls, text: str) -> Level:
        lines = [line.rpartition(",") for line in text.split()]
        starts = tuple((int(x), int(y)) for x, _, y in lines if y not in STEPS)
        return cls(starts, tuple((int(player or 0), direction) for player, _, direction in lines if direction in STEPS))

    def format_file(self, numbered: bool) -> str:
        moves = (f"{player},{direction}" if numbered else direction for player, direction in self.moves)
        return "".join(f"{line}\n" for line in (*(f"{x},{y}" for x, y in self.starts), *moves))

    def simulate_moves(self) -> tuple[list[Square], list[str]]:
        """Return each player's final square, and each move's blocker: "edge", "player" or ""."""
        squares, blockers = list(self.starts), []
        for player, direction in self.moves:
            x, y = squares[player][0] + STEPS[direction][0], squares[player][1] + STEPS[direction][1]
            blockers.append("edge" if not (0 <= x < SIZE and 0 <= y < SIZE) else "player" if (x, y) in squares else "")
            if not blockers[-1]:
                squares[player] = x, y
        return squares, blockers

    @property
    def ends(self) -> list[Square]:
        return self.simulate_moves()[0]

    def remove_blocked(self, blocker: str) -> Level:
        """Return this level without the moves that `blocker` blocks. The final squares are the same."""
        moves = zip(self.moves, self.simulate_moves()[1], strict=True)
        return self._replace(moves=tuple(move for move, cause in moves if cause != blocker))

    def separate_players(self) -> Level:
        """Return a level with at most one move per player, far from the edges and from other players."""
        starts = tuple((2 + 3 * (player % 3), 2 + 3 * (player // 3)) for player in range(len(self.starts)))
        return Level(starts, tuple(dict(self.moves).items()))

    def isolate_player(self, player: int) -> Level:
        return Level((self.starts[player],), tuple((0, direction) for who, direction in self.moves if who == player))


def format_map(squares: list[Square]) -> str:
    return "\n".join("".join("@" if (x, y) in squares else "-" for x in range(SIZE)) for y in range(SIZE))


class Symmetry(NamedTuple):
    """A rotation or reflection."""

    swap: bool = False
    x_sign: int = 1
    y_sign: int = 1

    def map_direction(self, direction: str) -> str:
        x, y = STEPS[direction][:: -1 if self.swap else 1]
        return next(name for name, step in STEPS.items() if step == (x * self.x_sign, y * self.y_sign))

    def map_square(self, square: Square, origin: int) -> Square:
        x, y = (number - origin for number in square[:: -1 if self.swap else 1])
        return x if self.x_sign > 0 else SIZE - 1 - x, y if self.y_sign > 0 else SIZE - 1 - y


class Transform(NamedTuple):
    """A coordinate error, such as x and y swapped. Compensating for it limits the error to one criterion."""

    header: Symmetry = Symmetry()
    moves: Symmetry = Symmetry()
    origin: int = 0  # the index of the first row and column

    def apply_to(self, level: Level) -> Level:
        starts = tuple(self.header.map_square(start, self.origin) for start in level.starts)
        return Level(starts, tuple((player, self.moves.map_direction(direction)) for player, direction in level.moves))

    def invert_for(self, level: Level) -> Level:
        """Return the level that a program with this error interprets as `level`."""
        squares = {self.header.map_square((x, y), self.origin): (x, y) for x, y in product(range(SIZE + 1), repeat=2)}
        directions = {self.moves.map_direction(direction): direction for direction in STEPS}
        return Level(
            tuple(squares[start] for start in level.starts),
            tuple((player, directions[move]) for player, move in level.moves),
        )


def generate_transforms() -> Iterator[Transform]:
    symmetries = [Symmetry(*fields) for fields in product((False, True), (1, -1), (1, -1))]
    return (Transform(header, moves, origin) for origin, header, moves in product((0, 1), symmetries, symmetries))
