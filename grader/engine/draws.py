"""Which of a program's uses of chance gives each of a model's draws, and how to steer it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import batched, permutations
from typing import Any, NamedTuple

from grader.dialogue import Vocabulary, find_string_literals
from grader.dialogue.constants import find_string_lists
from grader.runner import Draw, Turn
from grader.transcript import Pick, Steer

MAX_SHRINKAGE = 16  # items that one game takes out of a pool
MAX_SAMPLE_SIZE = 4  # a larger sample is treated as a shuffle
MAX_PERMUTED_SIZE = 3  # a larger domain is tried only in the model's order, rotated
MAX_FIXED_VALUE_COUNT = 12
MAX_WORD_COUNT = 2  # ordinary words of a pool that are played
USUAL_RANGES = (range(1, 101), range(100), range(1, 11), range(10))  # for a scaled fraction of no announced range

_RANDOM_CALL = re.compile(r"(?:rand\w*|choices?|shuffle|sample|nextInt)\(")
_WORD = re.compile(r"[^\W\d_]{2,}")
_WHOLE_NUMBER = re.compile(r"(?<![\w.])\d{1,9}(?![\w.])")


class Item(NamedTuple):
    """One value that chance has handed to the program."""

    identity: tuple[int, int]  # the draw's index, and the position within a shuffle or a sample
    turn_index: int
    value: Any


class Source:
    """A hypothesis that the values come from the draws like `sample`, in order.

    An item is `table[index]`, or else its own text, read as a member of `domain`. `end` is 0 or -1 for the end of a
    shuffled pool from which items are taken. `stack` restricts the draws to one call chain.
    """

    def __init__(
        self,
        sample: Draw,
        domain: Any,
        words: Vocabulary,
        table: Sequence[Any] = (),
        offset: int = 0,
        end: int | None = None,
        stack: str = "",
    ) -> None:
        self.sample, self._domain, self._words = sample, domain, words
        self._table, self._offset, self._end, self._stack = table, offset, end, stack
        self.stream = sample.size, end, stack  # equal for sources that share their draws

    def __str__(self) -> str:
        return f"{self.sample.call}() at {self.sample.site.rpartition(':')[0] or self.sample.site}"

    @cached_property
    def pool(self) -> Sequence[Any]:
        """The value of each index that the draw can pick; None where it is unknown."""
        if self._table:
            return [word.lower() for word in self._table] if self._domain is str else self._table
        if self.sample.low is not None and _is_numeric(self._domain):
            return range(self.sample.low + self._offset, self.sample.low + self._offset + self.sample.size)
        return [self._parse_text(text) for text in self.sample.options]

    @cached_property
    def values(self) -> Sequence[Any]:
        """The values to which it can be steered. A program that seeds itself is left to its fixed sequence."""
        if self.sample.own_seed:
            return ()
        if isinstance(self.pool, range):
            return self.pool
        values = [value for value in dict.fromkeys(self.pool) if value is not None]
        if self._domain is str and values:
            # A few ordinary words stand for the rest, beside the longest and one with a capital, a space or a hyphen.
            texts = self.sample.options or self._table
            by_shape = {(text.islower(), text.isalpha()): word for text, word in zip(texts, self.pool, strict=False)}
            return list(
                filter(None, dict.fromkeys([max(values, key=len), *values[:MAX_WORD_COUNT], *by_shape.values()]))
            )
        return values

    def list_items(self, turns: Sequence[Turn]) -> Iterator[Item]:
        draws = [(index, draw) for index, turn in enumerate(turns) for draw in turn.draws if self._includes(draw)]
        remaining: list[int] = []
        if self._domain is str:  # a program may draw again until it likes the word
            draws = list(dict(draws).items())
        for turn_index, draw in draws[-1:] if self._end is not None else draws:
            picks: Sequence[Any] = draw.pick if isinstance(draw.pick, tuple) else (draw.pick,)
            if len(remaining) != draw.size:
                remaining = list(range(draw.size)) if draw.size <= len(self._table) else []
            indexes = [remaining[pick] if remaining else pick for pick in picks[:: -1 if self._end else 1]]
            for position, (pick, index) in enumerate(zip(picks[:: -1 if self._end else 1], indexes, strict=True)):
                yield Item((draw.index, position), turn_index, self._decode(draw, pick, index))
            remaining = [index for index in remaining if index not in indexes]

    def build_steering(self, values: Sequence[Any], draws: Sequence[Draw]) -> list[Steer]:
        """Return the rules under which `values` come out in order. `draws` are those of an earlier run."""
        own = [draw for draw in draws if self._includes(draw)]
        shrinks = any(draw.size != self.sample.size for draw in own)
        is_distinct = shrinks or isinstance(self.sample.pick, tuple)
        indexes: list[int] = []
        for value in values:
            if (index := self._find_index(value, indexes if is_distinct else ())) is None:
                break
            indexes.append(index)
        size, site = self.sample.size, self.sample.site if self._stack or self._end is not None else None
        if self._end is not None:
            assert isinstance(self.sample.pick, tuple)
            order = (*[None] * (len(self.sample.pick) - len(indexes)), *indexes[::-1]) if self._end else tuple(indexes)
            earlier_count = sum(draw.index < self.sample.index and draw.site == site for draw in own)
            return [Steer((*[None] * earlier_count, order), site, size)]
        if shrinks:
            picks = [index - sum(old < index for old in indexes[:count]) for count, index in enumerate(indexes)]
            return [Steer((pick,), None, size - count) for count, pick in enumerate(picks)]
        if isinstance(self.sample.pick, tuple):
            return [Steer(tuple(batched(indexes, len(self.sample.pick), strict=False)), site, size)]
        fractions: list[Pick] = [(index + 0.5) / len(self.pool) for index in indexes]
        return [Steer(tuple(indexes if size else fractions), site, size)]

    def _find_index(self, value: Any, taken: Sequence[int]) -> int | None:
        if isinstance(self.pool, range):
            return self.pool.index(value) if value in self.pool else None
        return next((index for index, item in enumerate(self.pool) if item == value and index not in taken), None)

    def _includes(self, draw: Draw) -> bool:
        if is_shuffle(draw) != (self._end is not None) or self._stack not in ("", draw.stack):
            return False
        if draw.site == self.sample.site and not self._table:
            return True
        return draw.size == self.sample.size or is_shrunken(draw, self.sample)

    def _decode(self, draw: Draw, pick: Any, index: Any) -> Any:
        if self._table:
            return self.pool[int(pick * len(self._table)) if not draw.size else index % len(self._table)]
        if draw.low is not None and _is_numeric(self._domain):
            return draw.low + pick + self._offset
        return self._parse_text(draw.options[pick] if draw.options else draw.value)

    def _parse_text(self, text: str) -> Any:
        if _is_numeric(self._domain):
            return int(text) if text.lstrip("-").isdigit() else None
        if self._domain is str:
            # A word may come with its hint, in a tuple or a dictionary.
            is_compound = text[:1] in "([{" or text.endswith(")")
            return (
                next(iter(_WORD.findall(text)[self._offset :]), "").lower() or None
                if is_compound
                else text.strip().lower()
            )
        return parse_option(text, self._domain, self._words)


class FixedValue(NamedTuple):
    """A hypothesis that the program always uses one word or number."""

    value: str | int


def parse_option(text: str, options: Sequence[str], words: Vocabulary) -> str | None:
    """Return the option that `text` names. A word outranks a number, as in `Card(value=10, rank=King)`."""
    mentions = sorted(words.find(text, *options), key=lambda mention: mention.text.isdigit())
    return mentions[0].concept if mentions else None


def list_sources(
    draws: Sequence[Draw], domain: Any, words: Vocabulary, list_texts: Callable[[], list[str]]
) -> list[Source | FixedValue | None]:
    """Return the hypotheses for a draw from `domain`, likeliest first. None means reading it from the screen."""
    samples: list[Draw] = []
    for draw in draws:
        if is_shuffle(draw):
            samples = [old for old in samples if not (is_shuffle(old) and old.size == draw.size)] + [draw]
        elif not any(not is_shuffle(old) and (old.size == draw.size or is_shrunken(draw, old)) for old in samples):
            samples.append(draw)
    ranked, texts = [], list_texts()
    for sample in samples:
        family = [draw for draw in draws if draw.size == sample.size or is_shrunken(draw, sample)]
        firsts = {draw.stack: draw for draw in reversed(family)} if not is_shuffle(sample) else {}
        scopes = [("", sample), *(reversed(firsts.items()) if 1 < len(firsts) <= MAX_SAMPLE_SIZE else ())]
        for rank, table, offset in _list_decodings(sample, domain, words, texts):
            for end in (-1, 0) if is_shuffle(sample) else (None,):
                for stack, first in scopes:
                    source = Source(first if not table else sample, domain, words, table, offset, end, stack)
                    ranked.append(((rank, bool(stack), -sample.index if domain is str else 0), source))
    sources: list[Source | FixedValue | None] = [source for _, source in sorted(ranked, key=lambda pair: pair[0])]
    if sources or any(map(_RANDOM_CALL.search, texts)):
        return [*sources, None]
    if domain is str:
        literals = [text.lower() for text in find_string_literals(texts[0]) if _WORD.fullmatch(text)]
        sources += map(FixedValue, literals[:MAX_FIXED_VALUE_COUNT])
    elif _is_numeric(domain):
        numbers = dict.fromkeys(int(text) for text in _WHOLE_NUMBER.findall(texts[0]))
        constants = [number for number in numbers if domain is int or number in domain]
        sources += map(FixedValue, constants[:MAX_FIXED_VALUE_COUNT])
    return [*sources, None]


def _list_decodings(
    sample: Draw, domain: Any, words: Vocabulary, texts: list[str]
) -> Iterator[tuple[int, Sequence[Any], int]]:
    """Yield the rank, table and offset of each way in which the program may turn this draw into a value."""
    is_scaled = not sample.size or sample.call == "rand"
    # randint(0, len(items)) is a common slip, which makes the draw one too large.
    found = (
        items for text in texts for items in find_string_lists(text) if sample.low is not None or not sample.options
    )
    lists = [items for items in dict.fromkeys(found) if is_scaled or sample.size - len(items) in (0, 1)]
    if _is_numeric(domain):
        if is_scaled and domain is int:
            yield from ((1, table, 0) for table in USUAL_RANGES)
        elif is_scaled:
            low, high = domain[0], domain[-1]
            yield from (
                (1, range(*ends), 0) for ends in ((low, high + 1), (low - 1, high), (low - 1, high + 1), (low, high))
            )
        else:
            is_likely = sample.size > MAX_SAMPLE_SIZE if domain is int else abs(sample.size - len(domain)) <= 1
            offsets = [0, 1] if domain is int or sample.low is None else [domain[0] - sample.low, 0, 1]
            # Only a draw that starts at 0 is an index to which the program adds something.
            offsets = [0] if sample.low else offsets
            yield from ((0 if is_likely else 2, (), offset) for offset in dict.fromkeys(offsets))
    elif domain is str:
        text = sample.value or next(iter(sample.options), "")
        tables = [[word.strip() for word in items] for items in lists if items[0].strip().isalpha()]
        if _WORD.search(text) and sample.low is None:
            # A pool too large to be described can still be steered, if it is found among the files.
            yield from (
                (0, table, 0)
                for table in tables
                if isinstance(sample.pick, int) and [text.strip()] == table[sample.pick :][:1]
            )
            yield from ((0, (), offset) for offset in range(min(len(_WORD.findall(text)), 3)))
        else:
            yield from ((1, table, 0) for table in tables)
    else:
        if sum(parse_option(text, domain, words) is not None for text in sample.options) * 2 > sample.size > 0:
            yield 0 if sample.low is None else 2, (), 0
        for items in lists:
            if all(table := [parse_option(text, domain, words) for text in items]):
                yield 1, table, 0
                if sample.low:  # randint(1, 3) as an index skips the first item, and runs past the last
                    yield 3, [*table[sample.low :], *[None] * sample.low], 0
        count = len(domain)
        orders = permutations(domain) if count <= MAX_PERMUTED_SIZE else (domain, [*domain[1:], domain[0]])
        for order in orders:
            if is_scaled or sample.size == count:
                yield 1, order, 0
            elif sample.size % count == 0:
                yield 3, [order[index % count] for index in range(sample.size)], 0
                yield 3, [order[index * count // sample.size] for index in range(sample.size)], 0
            elif sample.size < count <= MAX_PERMUTED_SIZE:
                yield 3, order[: sample.size], 0


def _is_numeric(domain: Any) -> bool:
    return domain is int or (domain is not str and isinstance(domain[0], int))


def is_shuffle(draw: Draw) -> bool:
    return isinstance(draw.pick, tuple) and (draw.call == "shuffle" or len(draw.pick) > MAX_SAMPLE_SIZE)


def is_shrunken(draw: Draw, full: Draw) -> bool:
    return full.size > 2 * MAX_SHRINKAGE and full.size - MAX_SHRINKAGE <= draw.size < full.size and not draw.low
