"""The ways in which a program's draws take items out of a pool one after another, and how to steer each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from grader.engine.draws import is_shrunken, is_shuffle
from grader.engine.shuffles import Algorithm, list_algorithms
from grader.runner import Draw
from grader.transcript import Pick, Steer

MIN_POOL_SIZE, MAX_POOL_SIZE = 9, 1000
MIN_SHRINKING_SIZE = 33  # a smaller pool is drawn from with replacement
MIN_SHUFFLE_DRAW_COUNT = 25  # at one site, for a hand-written shuffle
MAX_ITEM_COUNT = 24  # that are read from a shuffled pool
PILE_DEPTH = 2  # items of each pile that come first, where piles are drawn in advance
FRACTION_SIZE = 1 << 30  # the number of values that a real number is taken to have


class Dealt(NamedTuple):
    pool_index: int  # in the pool, before any item was taken or moved
    text: str  # the item's own description, if the draw has one


class Dealing(Protocol):
    """A hypothesis about a pool of `size` items. `sample` is its draw in the run with seed 0."""

    @property
    def sample(self) -> Draw: ...

    @property
    def size(self) -> int: ...

    def list_dealt(self, draws: Sequence[Draw]) -> list[Dealt]: ...

    def build_steering(self, indexes: Sequence[int]) -> list[Steer]:
        """Return the rules under which the items at `indexes` come out in order."""


class Shuffled(NamedTuple):
    """The library shuffles the pool, and items are taken from its `end`: 0 or -1."""

    sample: Draw
    size: int
    end: int
    earlier_count: int  # of the shuffles at the same site

    def list_dealt(self, draws: Sequence[Draw]) -> list[Dealt]:
        own = [draw for draw in draws if (draw.site, draw.size) == (self.sample.site, self.size)]
        return [
            Dealt(pick, get_text(draw, pick))
            for draw in own[self.earlier_count : self.earlier_count + 1]
            for pick in _list_picks(draw)[:: self.end or 1][:MAX_ITEM_COUNT]
        ]

    def build_steering(self, indexes: Sequence[int]) -> list[Steer]:
        length = len(_list_picks(self.sample))
        order = (*dict.fromkeys(indexes), *[None] * length)[:length][:: self.end or 1]
        return [Steer((*[None] * self.earlier_count, order), self.sample.site, self.size)]


class Reshuffled(NamedTuple):
    """The pool is shuffled before each item is taken from its `end`, or only looked at there."""

    sample: Draw
    size: int
    end: int
    earlier_count: int  # of the shuffles after which no item is taken

    def list_dealt(self, draws: Sequence[Draw]) -> list[Dealt]:
        own = [draw for draw in draws if is_shuffle(draw) and draw.size][self.earlier_count :]
        return [Dealt(pick := _list_picks(draw)[self.end], get_text(draw, pick)) for draw in own]

    def build_steering(self, indexes: Sequence[int]) -> list[Steer]:
        rules = []
        for is_removed in (False, True):
            pool, orders = list(range(self.size)), list[Pick]()
            for index in dict.fromkeys(indexes):
                rest = [other for other in pool if other != index]
                moved = [*rest, index] if self.end else [index, *rest]
                orders.append(tuple(map(pool.index, moved)))
                pool = rest if is_removed else moved
            if is_removed:
                rules += [Steer((order,), size=self.size - count) for count, order in enumerate(orders)]
            else:
                rules.append(Steer((*[None] * self.earlier_count, *orders), size=self.size))
        return rules


class HandShuffled(NamedTuple):
    """The draws in `block` shuffle the pool by `algorithm`, and items are taken from its `end`."""

    sample: Draw
    size: int
    end: int
    algorithm: Algorithm
    block: tuple[Draw, ...]

    def list_dealt(self, draws: Sequence[Draw]) -> list[Dealt]:
        sites = {draw.site for draw in self.block}
        own = [draw for draw in draws if draw.site in sites]
        if len(own) < len(self.block):
            return []
        picks = [_scale_pick(draw, size) for draw, size in zip(own, self.algorithm.sizes, strict=False)]
        return [Dealt(index, "") for index in self.algorithm.apply_picks(picks)[:: self.end or 1][:MAX_ITEM_COUNT]]

    def build_steering(self, indexes: Sequence[int]) -> list[Steer]:
        order = [*dict.fromkeys([*indexes, *range(self.size)])][:: self.end or 1]
        picks: defaultdict[str, list[Pick]] = defaultdict(list)
        for draw, size, pick in zip(self.block, self.algorithm.sizes, self.algorithm.find_picks(order), strict=True):
            picks[draw.site].append(_unscale_pick(draw, pick, size))
        return [Steer(tuple(own), site) for site, own in picks.items()]


class Picked(NamedTuple):
    """Each item is picked by a draw of its own, or a few by one small sample."""

    sample: Draw
    size: int
    site: str | None = None  # the only one whose draws count
    widths: tuple[int, ...] = ()  # the number of items that each opening draw picks
    slots: tuple[int, ...] = ()  # the opening items in the order of their use, if that is not the order of the draws
    is_removed: bool = False  # for a scaled draw, whose size does not show that the pool shrinks
    is_redrawn: bool = False  # an item that came out before is picked again

    def list_dealt(self, draws: Sequence[Draw]) -> list[Dealt]:
        dealt: list[Dealt] = []
        pool: list[int] = []
        for draw in filter(self.includes_draw, draws):
            if not pool or (not self.is_removed and len(pool) != draw.size):
                pool = list(range(self.size))
            picks = _list_picks(draw) if isinstance(draw.pick, tuple) else [_scale_pick(draw, len(pool))]
            dealt += [Dealt(pool[pick], get_text(draw, pick)) for pick in picks]
            for pick in sorted(picks, reverse=True):
                del pool[pick]
        if self.is_redrawn:
            return list(dict.fromkeys(dealt))
        return [dealt[slot] for slot in self.slots if slot < len(dealt)] + dealt[len(self.slots) :]

    def build_steering(self, indexes: Sequence[int]) -> list[Steer]:
        if self.slots:
            padded = [*indexes, *(index for index in range(self.size) if index not in indexes)]
            indexes = [index for _, index in sorted(zip(self.slots, padded, strict=False))]
        # A rule for each smaller size serves a pool that shrinks, and the first rule one that does not.
        picks: list[Pick] = []
        shrunken, start = [], 0
        for width in (*self.widths, *[1] * len(indexes)):
            if group := indexes[start : start + width]:
                shifted = [index - sum(taken < index for taken in indexes[:start]) for index in group]
                index, size = (shifted[0], self.size - start) if self.is_removed else (group[0], self.size)
                picks.append(tuple(group) if width > 1 else _unscale_pick(self.sample, index, size))
                shrunken.append(Steer((tuple(shifted) if width > 1 else shifted[0],), self.site, self.size - start))
            start += width
        can_shrink = self.size >= MIN_SHRINKING_SIZE and not is_scaled(self.sample)
        return [Steer(tuple(picks), self.site, self.sample.size), *shrunken * can_shrink]

    def includes_draw(self, draw: Draw) -> bool:
        is_same_pool = draw.size == self.sample.size or is_shrunken(draw, self.sample)
        return is_same_pool and not is_shuffle(draw) and self.site in (None, draw.site)


def list_dealings(draws: Sequence[Draw], scaled_sizes: Sequence[int]) -> Iterator[Dealing]:
    """Yield the hypotheses for the opening `draws`. A scaled draw may pick from a pool of any of `scaled_sizes`."""
    usable = [draw for draw in draws if is_scaled(draw) or MIN_POOL_SIZE <= draw.size <= MAX_POOL_SIZE]
    shuffles, singles = [draw for draw in usable if is_shuffle(draw)], [draw for draw in usable if not is_shuffle(draw)]
    counts = Counter(draw.site for draw in singles)
    if block := tuple(draw for draw in singles if counts[draw.site] >= MIN_SHUFFLE_DRAW_COUNT):
        is_sized = not is_scaled(block[0])
        size = max(draw.size for draw in block) if is_sized else max(scaled_sizes)
        sites = {draw.site for draw in block}
        block = tuple(draw for draw in draws if draw.site in sites)
        for algorithm in list_algorithms(size, len(block), block[0].size or FRACTION_SIZE):
            if not is_sized or [draw.size for draw in block] == list(algorithm.sizes):
                yield from (HandShuffled(block[0], size, end, algorithm, block) for end in (-1, 0))
    samples: list[Draw] = []
    for draw in singles:
        if not any(draw.size == sample.size or is_shrunken(draw, sample) for sample in samples):
            samples.append(draw)
            yield from _list_pickings(draw, singles, scaled_sizes)
    for site in dict.fromkeys(draw.site for draw in reversed(shuffles)):
        own = [draw for draw in shuffles if draw.site == site]
        full = [draw for draw in own if draw.size == own[0].size]
        for end in (-1, 0):
            yield from (Shuffled(full[index], own[0].size, end, index) for index in sorted({0, len(full) - 1})[::-1])
    for count, sample in enumerate(shuffles[:-1][:2]):
        yield from (Reshuffled(sample, sample.size, end, count) for end in (-1, 0))


def _list_pickings(sample: Draw, draws: Sequence[Draw], scaled_sizes: Sequence[int]) -> Iterator[Picked]:
    own = list(filter(Picked(sample, sample.size).includes_draw, draws))
    if is_scaled(sample):
        sites = [*dict.fromkeys(draw.site for draw in own)]
        for site in (None, *sites) if sites[1:] else (None,):
            yield from (Picked(sample, size, site) for size in scaled_sizes)
            yield Picked(sample, max(scaled_sizes), site, is_removed=True)
        return
    picked = Picked(sample, sample.size, widths=tuple(len(_list_picks(draw)) for draw in own))
    yield picked
    if sample.size >= MIN_SHRINKING_SIZE and all(draw.size == sample.size for draw in own):
        yield picked._replace(is_redrawn=True)
    depths = [sum(earlier.stack == draw.stack for earlier in own[:index]) for index, draw in enumerate(own)]
    if max(depths) >= PILE_DEPTH:
        yield picked._replace(slots=tuple(sorted(range(len(own)), key=lambda slot: depths[slot] >= PILE_DEPTH)))


def is_scaled(draw: Draw) -> bool:
    """Whether the program itself reduces the draw to an index, by multiplying or by taking a remainder."""
    return not draw.size or draw.size > MAX_POOL_SIZE**2


def get_text(draw: Draw, pick: int) -> str:
    return draw.options[pick] if pick < len(draw.options) else ""


def _list_picks(draw: Draw) -> list[int]:
    return [int(pick or 0) for pick in (draw.pick if isinstance(draw.pick, tuple) else (draw.pick,))]


def _scale_pick(draw: Draw, size: int) -> int:
    return int(draw.pick * size) if isinstance(draw.pick, float) else _list_picks(draw)[0] % size


def _unscale_pick(draw: Draw, index: int, size: int) -> Pick:
    return index if draw.size else (index + 0.5) / size
