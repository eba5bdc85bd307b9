"""The field types. Each reads all the observations of one name together, and gives a reading for each."""

from collections.abc import Callable, Sequence

from grader.engine.fields import cards, counts, decimals, grids, labels, masks, numbers, options, players
from grader.engine.records import Context, Observation, Reading
from grader.rules import Addressee, Cards, Count, Grid, Mask, Total

type Reader = Callable[[Sequence[Observation], Context], list[Reading]]

READERS: dict[str, Reader] = {
    "number": numbers.read_numbers,
    "decimal": decimals.read_decimals,
    "addressee": players.read_addressees,
    "word": options.read_words,
    "label": labels.read_labels,
    "count": counts.read_counts,
    "mask": masks.read_masks,
    "grid": grids.read_grids,
    "cards": cards.read_cards,
    "total": cards.read_totals,
}
_KINDS = {
    Addressee: "addressee",
    str: "word",
    Count: "count",
    Mask: "mask",
    Grid: "grid",
    Cards: "cards",
    Total: "total",
}


def get_kind(value: object) -> str:
    return _KINDS.get(type(value), "number")
