"""Determines how a grid program takes its move file, and which printed map is the result."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.dialogue.grids import Grid, parse_grids
from grader.referee.search import Choices, get_screen
from grader.referee.supply import Supplier
from grader.runner import Run

from .rules import SIZE, Level, Square, Transform

# For a program that requires two players: a square that no single-player case visits.
DUMMY_START = (0, SIZE - 3)


# The levels with which an adapter is calibrated.
SINGLE_PLAYER_PROBES = [Level.parse("2,6 right right up"), Level.parse("7,3 down left left down down left")]
MULTIPLAYER_PROBES = [
    Level.parse("2,6 7,3 0,right 1,down 0,up 1,down 1,left"),
    Level.parse("5,2 3,7 1,right 1,right 0,left 1,up"),
]
# For a program that opens a second file.
EXTRA_FILES = ["4,4\nup\n", "4,4\n6,6\n1,up\n"]


class Observation(NamedTuple):
    level: Level
    run: Run
    map: Grid | None
    players: dict[Square, str]  # the glyph on each occupied square

    @property
    def is_correct(self) -> bool:
        return {*self.players} == {*self.level.ends}

    @property
    def has_moved(self) -> bool:
        """Whether any player is away from every start square, even with x and y swapped."""
        return any({square, square[::-1]}.isdisjoint(self.level.starts) for square in self.players)


class Adapter(NamedTuple):
    supplier: Supplier
    choices: Choices
    numbered: bool  # each move has a player id
    has_dummy: bool = False
    trailing_map_count: int = 0  # maps printed after the result, for another file or a demonstration
    rule_below: bool = False
    transform: Transform = Transform()

    def run_level(self, level: Level) -> Run:
        level = self.transform.invert_for(level)
        level = level._replace(starts=(*level.starts, *[DUMMY_START] * self.has_dummy))
        return self.supplier.get_finished_run(self.choices, level.format_file(self.numbered))

    def parse_run(self, level: Level, run: Run) -> Observation:
        maps = parse_maps(run, self.rule_below)
        if len(maps) <= self.trailing_map_count:
            return Observation(level, run, None, {})
        last = maps[-1 - self.trailing_map_count]
        # Other marks may be trails or obstacles.
        players = {square: mark for square, mark in last.marks.items() if "@" in mark or mark[-1].isdigit()}
        ignored = (DUMMY_START, DUMMY_START[::-1]) if self.has_dummy else ()
        players = {square: mark for square, mark in (players or last.marks).items() if square not in ignored}
        return Observation(level, run, last, players)

    def observe_level(self, level: Level) -> Observation:
        return self.parse_run(level, self.run_level(level))


def parse_maps(run: Run, rule_below: bool = False) -> list[Grid]:
    grids = parse_grids(get_screen(run), SIZE, rule_below)
    marked = [grid for grid in grids if grid.marks]
    full_width = [grid for grid in marked if grid.size[0] == SIZE]
    styles = {(grid.size[0], grid.background) for grid in full_width or marked or grids}
    return [grid for grid in grids if (grid.size[0], grid.background) in styles]


def has_extra_row(run: Run) -> bool:
    return any(grid.marks and grid.size == (SIZE, SIZE + 1) for grid in parse_grids(get_screen(run))[-1:])


def find_adapter(supplier: Supplier, probes: Sequence[Level]) -> tuple[Adapter | None, Run]:
    """Return the adapter whose maps best match `probes`, if any map depends on the file, and the furthest run."""
    is_multiplayer = len(probes[0].starts) > 1
    formats = [(True, False)] if is_multiplayer else [(False, False), (True, False), (True, True)]
    candidates: list[tuple[tuple[int, int, int], Adapter]] = []
    runs = []
    for numbered, has_dummy in formats:
        for choices in supplier.generate_attempts():
            adapter = Adapter(supplier, choices, numbered, has_dummy)
            runs.append(first := adapter.run_level(probes[0]))
            if not parse_maps(first):
                continue
            pair = first, adapter.run_level(probes[1])
            first_maps, second_maps = (parse_maps(run)[::-1] for run in pair)
            if first_maps == second_maps:
                continue
            map_pairs = enumerate(zip(first_maps, second_maps, strict=False))
            trailing_count = next((index for index, (one, other) in map_pairs if one != other or not one.marks), 0)
            for rule_below in (False, True):
                adapter = adapter._replace(trailing_map_count=trailing_count, rule_below=rule_below)
                observations = [adapter.parse_run(level, run) for level, run in zip(probes, pair, strict=True)]
                correct_count = sum(observation.is_correct for observation in observations)
                if correct_count == len(probes):
                    return adapter, first
                moved_count = sum(observation.has_moved for observation in observations)
                candidates.append(((correct_count, moved_count, not has_crashed(first)), adapter))
    furthest = max(
        runs, key=lambda run: (bool(parse_maps(run)), any(turn.opened for turn in run.turns), len(run.turns))
    )
    return max(candidates, key=lambda scored: scored[0])[1] if candidates else None, furthest


def has_crashed(run: Run) -> bool:
    return bool(run.ending and run.ending.kind != "exited")
