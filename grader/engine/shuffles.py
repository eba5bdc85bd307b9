"""The usual hand-written shuffles: from their picks to the resulting order, and from an order to its picks."""

from collections.abc import Iterator, Sequence
from itertools import batched, chain
from typing import NamedTuple, Protocol


class Algorithm(Protocol):
    """An order lists the original indexes as they lie after the shuffle."""

    @property
    def sizes(self) -> Sequence[int]:
        """The number of values that each draw picks among."""

    def apply_picks(self, picks: Sequence[int]) -> list[int]: ...

    def find_picks(self, order: Sequence[int]) -> list[int]: ...


class Swaps(NamedTuple):
    """Each of `positions` is swapped with one that is picked from the corresponding range."""

    size: int
    positions: Sequence[int]
    ranges: Sequence[range]

    @property
    def sizes(self) -> Sequence[int]:
        return [len(others) for others in self.ranges]

    def apply_picks(self, picks: Sequence[int]) -> list[int]:
        pool = list(range(self.size))
        for position, others, pick in zip(self.positions, self.ranges, picks, strict=True):
            pool[position], pool[others[pick]] = pool[others[pick]], pool[position]
        return pool

    def find_picks(self, order: Sequence[int]) -> list[int]:
        # Where the range grows, a later swap disturbs earlier positions, so the swaps are undone from the last.
        direction = -1 if len(self.ranges[0]) < len(self.ranges[1]) else 1
        pool, target = [sorted(order), list(order)][::direction]
        picks = []
        for position, others in list(zip(self.positions, self.ranges, strict=True))[::direction]:
            other = pool.index(target[position])
            pool[position], pool[other] = pool[other], pool[position]
            picks.append(other - others.start)
        return picks[::direction]


class PairSwaps(NamedTuple):
    """Both positions of each swap are picked."""

    size: int
    sizes: Sequence[int]

    def apply_picks(self, picks: Sequence[int]) -> list[int]:
        pool = list(range(self.size))
        for first, second in batched(picks, 2, strict=True):
            pool[first], pool[second] = pool[second], pool[first]
        return pool

    def find_picks(self, order: Sequence[int]) -> list[int]:
        """Only the outer quarters get their items. The remaining swaps exchange the two middle positions."""
        ends = [position for depth in range(self.size // 4) for position in (depth, self.size - 1 - depth)]
        others = Swaps(self.size, ends, [range(self.size)] * len(ends)).find_picks(order)
        padding = [self.size // 2, self.size // 2 - 1] * len(self.sizes)
        return [*chain(*zip(ends, others, strict=True), padding)][: len(self.sizes)]


class Removals(NamedTuple):
    """The items move one by one to a new list."""

    sizes: Sequence[int]

    def apply_picks(self, picks: Sequence[int]) -> list[int]:
        pool = list(range(len(self.sizes)))
        return [pool.pop(pick) for pick in picks]

    def find_picks(self, order: Sequence[int]) -> list[int]:
        return [sum(later < item for later in order[position:]) for position, item in enumerate(order)]


class SortKeys(NamedTuple):
    """The items are sorted by a random key each."""

    sizes: Sequence[int]

    def apply_picks(self, picks: Sequence[int]) -> list[int]:
        return sorted(range(len(picks)), key=picks.__getitem__)

    def find_picks(self, order: Sequence[int]) -> list[int]:
        return [order.index(item) * (size // len(order)) for item, size in enumerate(self.sizes)]


def list_algorithms(size: int, draw_count: int, key_size: int) -> Iterator[Algorithm]:
    """Yield each way to shuffle `size` items with `draw_count` draws. A sort key has `key_size` values."""
    # A pass may omit its last position, and there may be several passes.
    length = size - (draw_count % (size - 1) == 0)
    ascending = [index % length for index in range(draw_count)]
    descending = [size - 1 - position for position in ascending]
    yield Swaps(size, descending, [range(position + 1) for position in descending])
    yield Swaps(size, ascending, [range(position, size) for position in ascending])
    yield from (Swaps(size, positions, [range(size)] * draw_count) for positions in (ascending, descending))
    if draw_count % 2 == 0:
        yield PairSwaps(size, [size] * draw_count)
    if draw_count == size:
        yield Swaps(size, ascending, [range(position + 1) for position in ascending])
        yield Removals(range(size, 0, -1))
        yield SortKeys([max(key_size, size)] * size)
