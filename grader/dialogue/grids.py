"""Parses grids from output, ignoring spacing, borders, rulers and captions."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

_MIN_SIZE = 4  # rows or columns: anything smaller is treated as text
_MAX_LINE_LENGTH = 400
_DECORATION = r"\s,'\"\[\]()|\u2502\u2503\u2551\ufe0f"
_CELL = re.compile(rf"[^{_DECORATION}]+")
_CAPTION = re.compile(r"^.*[^\W\d_].*?[:=]")
_EMPTY_BOX = re.compile(r"(?<=[|\[\u2502]) {1,3}(?=[|\]\u2502])")


class Grid(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    background: str  # the most frequent cell

    @property
    def size(self) -> tuple[int, int]:
        """Columns, then rows."""
        return len(self.rows[0]), len(self.rows)

    @property
    def marks(self) -> dict[tuple[int, int], str]:
        """Each cell that is not background, by x and y from the top left."""
        cells = (((x, y), cell) for y, row in enumerate(self.rows) for x, cell in enumerate(row))
        return {position: cell for position, cell in cells if cell != self.background}

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self.rows)


def parse_grids(text: str, height: int | None = None, rule_below: bool = False) -> list[Grid]:
    """Return the grids in `text`, in order. With `height`, adjacent grids are split.

    A separator line may look like a row: `rule_below` means that it follows each grid instead of preceding it.
    """
    grids = []
    for rows, background in _find_blocks(text):
        parts = _split_rows(rows, height, rule_below) if height else [rows]
        grids += [Grid(trimmed, background) for part in parts if (trimmed := _trim_margins(part, background))]
    return grids


Rows = list[tuple[str, ...]]


def _find_blocks(text: str) -> Iterator[tuple[Rows, str]]:
    """Yield evenly spaced rows of one style, with their background. Other lines may lie between them."""
    blocks: list[tuple[list[int], Rows, str]] = []
    latest: dict[Hashable, tuple[list[int], Rows, str]] = {}
    for number, line in enumerate(text.splitlines()):
        if not (row := _parse_row(line)):
            continue
        cells, background, style = row
        block = latest.get(style)
        gap = number - block[0][-1] if block else 0
        if not block or gap > (block[0][1] - block[0][0] if len(block[0]) > 1 else 3):
            block = latest[style] = ([], [], background)
            blocks.append(block)
        elif len(block[0]) > 1 and gap < block[0][1] - block[0][0]:  # the earlier rows were separators
            block = latest[style] = (block[0][-1:], block[1][-1:], background)
            blocks.append(block)
        block[0].append(number)
        block[1].append(cells)
    return ((rows, background) for _, rows, background in blocks if len(rows) >= _MIN_SIZE)


def _parse_row(line: str) -> tuple[tuple[str, ...], str, Hashable] | None:
    """Return the cells, background and style of `line`, or None if it is not a row."""
    if len(line) > _MAX_LINE_LENGTH:
        return None
    line = _EMPTY_BOX.sub("-", _CAPTION.sub("", line))
    cells = _CELL.findall(line)
    is_spaced = len(cells) > _MIN_SIZE
    if not is_spaced:
        ruler = [cells.pop(0)] if len(cells) > 1 and cells[0].rstrip(":.").isdigit() else []
        cells = [*ruler, *max(cells, key=len, default="")]
    if len(cells) < _MIN_SIZE:
        return None
    background, count = Counter(cells).most_common(1)[0]
    if 2 * count < len(cells) or (background.isalpha() and len(background) > 1):
        return None
    return tuple(cells), background, (len(cells), background, is_spaced, "|" in line)


def _split_rows(rows: Rows, height: int, rule_below: bool) -> list[Rows]:
    for above, below in ((0, 0), (0, 1) if rule_below else (1, 0), (1, 1)):
        period = above + height + below
        if len(rows) % period == 0:
            return [rows[top + above : top + above + height] for top in range(0, len(rows), period)]
    if len(rows) % (height + 1) in (1, height):  # rules between the grids, and at both ends or neither
        first = int(len(rows) % (height + 1) == 1)
        return [rows[top : top + height] for top in range(first, len(rows), height + 1)]
    return [rows]


def _trim_margins(rows: Rows, background: str) -> tuple[tuple[str, ...], ...]:
    """Remove the outer columns that contain no `background`: borders and row numbers."""
    columns = list(zip(*rows, strict=True))
    inside = [index for index, column in enumerate(columns) if background in column]
    return tuple(row[inside[0] : inside[-1] + 1] for row in rows) if inside else ()
