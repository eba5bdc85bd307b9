"""Boards, in any symbols, borders and orientation."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from grader.dialogue import fold_text
from grader.engine.records import ABSENT, Context, Observation, Play, Reading, Step
from grader.rules import Grid

type Rows = tuple[tuple[str, ...], ...]

MAX_ROW_SPACING = 6  # lines from one row of a board to the next
MAX_CELL_LENGTH = 5

_WALL = re.compile(r"[|│┃║¦!]+")
_BRACKETED = re.compile(r"'([^']{0,5})'|\"([^\"]{0,5})\"|\b(None)\b|\[([^\[\]',]{1,3})\]")


def read_grids(observations: Sequence[Observation], context: Context) -> list[Reading]:
    return [_read_grid(observation.step, observation.expected) for observation in observations]


def find_symbols(play: Play, player: str) -> set[str]:
    """Return the symbol of `player`, from the last board of `play` that has matched."""
    symbols = [step.cache["symbols"][player] for step in play.steps if player in step.cache.get("symbols", ())]
    return {fold_text(symbol) for symbol in symbols[-1:] if not symbol.isdigit()}


def _read_grid(step: Step, grid: Grid) -> Reading:
    boards = _list_boards(step, grid.row_count, grid.column_count)
    for rows, orientation in product(boards, _list_orientations(grid)):
        if (symbols := _match_board(rows, orientation)) is not None:
            if len(grid.marks) % 2:  # with equal counts a mirror image may exchange the players
                step.cache["symbols"] = symbols
            return Reading("match", grid, _format_rows(rows))
    if not boards:
        return ABSENT
    fullest = _format_rows(max(reversed(boards), key=lambda rows: sum(cell.isalpha() for row in rows for cell in row)))
    return Reading("mismatch", fullest, fullest)


def _format_rows(rows: Rows) -> str:
    return "\n".join(" ".join(cell or "." for cell in row) for row in rows)


def _list_orientations(grid: Grid) -> Iterator[dict[tuple[int, int], str]]:
    last_row, last_column = grid.row_count - 1, grid.column_count - 1
    for transposes, flips_rows, flips_columns in product((False, True), repeat=3):
        if not transposes or last_row == last_column:
            cells = (
                (last_row - r if flips_rows else r, last_column - c if flips_columns else c) for r, c in grid.marks
            )
            yield {
                (c, r) if transposes else (r, c): owner
                for (r, c), owner in zip(cells, grid.marks.values(), strict=True)
            }


def _match_board(rows: Rows, marks: dict[tuple[int, int], str]) -> dict[str, str] | None:
    """Return each owner's symbol, if each has one of their own that stands in no other cell."""
    symbols: dict[str, str] = {}
    for (row, column), owner in marks.items():
        if not rows[row][column] or symbols.setdefault(owner, rows[row][column]) != rows[row][column]:
            return None
    cells = [cell for row in rows for cell in row]
    is_exact = len(set(symbols.values())) == len(symbols) and sum(cell in symbols.values() for cell in cells) == len(
        marks
    )
    empties = {cell for cell in cells if cell not in symbols.values() and not cell.isdigit()}
    is_guide = len(set(cells)) == len(cells) and all(symbol.isdigit() for symbol in symbols.values())
    return symbols if is_exact and len(empties) <= 2 and not (marks and is_guide) else None


def _list_boards(step: Step, row_count: int, column_count: int) -> list[Rows]:
    """Return every set of evenly spaced lines that could be the board. Spacer lines make several."""
    if "boards" not in step.cache:
        lines = [
            line for text in step.lines for line in _split_nested_list(text, row_count * column_count, column_count)
        ]
        rows = [_list_rows(line, column_count) for line in lines]
        step.cache["boards"] = list(
            dict.fromkeys(
                board
                for top, spacing in product(range(len(rows)), range(1, MAX_ROW_SPACING + 1))
                if rows[top] and len(chosen := rows[top::spacing][:row_count]) == row_count and all(chosen)
                for board in zip(*chosen, strict=False)
                if not any(
                    _has_marks(row)
                    for index in range(top, top + spacing * (row_count - 1))
                    if (index - top) % spacing
                    for row in rows[index][:1]
                )
            )
        )
    cached: list[Rows] = step.cache["boards"]
    return cached


def _has_marks(row: tuple[str, ...]) -> bool:
    return any(map(str.isalpha, row))


def _split_nested_list(line: str, cell_count: int, column_count: int) -> list[str]:
    """Return a line for each row of a board that is printed as one list."""
    cells = [match[0] for match in _BRACKETED.finditer(line)]
    if len(cells) != cell_count:
        return [line]
    return [" ".join(cells[start : start + column_count]) for start in range(0, cell_count, column_count)]


def _list_rows(line: str, column_count: int) -> list[tuple[str, ...]]:
    """Return the line's cells, read from the left and from the right: a label or a guide may stand beside them."""
    tokens = [cell.replace("_", " ").split() or [""] for cell in _split_cells(line, column_count)]
    if len(tokens) < column_count:
        return []
    left = (tokens[0][-1], *(token[0] for token in tokens[1:column_count]))
    right = (*(token[-1] for token in tokens[-column_count:-1]), tokens[-1][0])
    return [left, right] if any(max(map(len, row)) <= MAX_CELL_LENGTH for row in (left, right)) else []


def _split_cells(line: str, column_count: int) -> list[str]:
    if len(bracketed := _BRACKETED.findall(line)) >= column_count:
        return ["".join(groups) for groups in bracketed]
    parts = _WALL.split(line)
    if len(parts) > column_count + 1:  # walls on the outside too, or a second board beside this one
        is_framed = len(parts) != 2 * column_count - 1 or (not parts[-1].strip() and len(parts[0].strip()) <= 1)
        return parts[1:-1] if is_framed else parts
    if len(parts) == 3 and len(parts[0]) < column_count and re.fullmatch(f"(?: .){{{column_count}}} ", parts[1]):
        return list(parts[1][1::2])  # walls on the outside only, and perhaps spaces for empty cells
    is_only_frame = len(parts) == 3 and len(parts[1].split()) == column_count
    if len(parts) >= column_count and not is_only_frame:
        return parts
    cells = re.findall(r"[^\s,\[\]]+", parts[1] if is_only_frame else line)
    if len(cells) == 1 and len(cells[0]) == column_count:
        return list(cells[0])
    return cells if len(cells) <= 2 * column_count + 1 else []
