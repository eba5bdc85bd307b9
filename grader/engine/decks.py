"""Which cards a program's draws deal, and how to steer it to planned ones."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby

from grader.dialogue import Vocabulary
from grader.engine.dealing import MIN_POOL_SIZE, Dealing, Picked, list_dealings
from grader.engine.fields.cards import list_card_tokens
from grader.runner import Draw, Turn
from grader.transcript import Steer

SUIT_COUNT = 4
MAX_NUMBER_COUNT = 3  # in a card's description, any of which may be its rank

_NUMBER = re.compile(r"\d+")
_SOURCE_TOKEN = re.compile(r"[^\W_]+")

type Ranks = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Deck:
    """A hypothesis that cards come out by `dealing`, from a pool that has the ranks in `table`.

    With `parse_rank`, a card's own description gives its rank, whatever the order of the pool in that run.
    """

    dealing: Dealing
    table: Sequence[str | None]
    words: Vocabulary
    parse_rank: Callable[[str], str | None] | None = None
    texts: Sequence[str] = ()  # the descriptions, in the order of `table`
    is_shuffled_first: bool = False  # the pool is picked from by index, in the order that a shuffle gave it

    def __str__(self) -> str:
        return f"{self.dealing.sample.call}() at {self.dealing.sample.site}, from {self.dealing.size} cards"

    def list_cards(self, turns: Sequence[Turn]) -> list[str]:
        draws = [draw for turn in turns for draw in turn.draws]
        dealt = self.dealing.list_dealt(draws)
        if not self.parse_rank:
            ranks = [self.table[item.pool_index] for item in dealt]
        elif self.is_shuffled_first:
            texts = _list_shuffled_texts(draws, self.dealing)
            ranks = [self.parse_rank(texts[item.pool_index]) for item in dealt if texts]
        else:
            ranks = [self.parse_rank(item.text) for item in dealt]
        return [rank for rank in ranks if rank]

    def list_indexes(self, rank: str) -> list[int]:
        """Return where the pool has `rank`, or else a rank that is one of its words, as "10" may be of a king."""
        exact = [index for index, item in enumerate(self.table) if item == rank]
        # Of a "1" and an "A" in one pool, the one that comes first among the rank's words is the real one.
        for word in self.words.words(rank) if self.texts else ():
            if spelled := [
                index
                for index in exact
                if any(token.text == word for token in list_card_tokens(self.texts[index], self.words))
            ]:
                return spelled
        return exact or [index for index, item in enumerate(self.table) if item and self.words.means(item, rank)]

    def build_steering(self, ranks: Sequence[str]) -> tuple[Steer, ...]:
        indexes: list[int] = []
        for rank in ranks:
            options = self.list_indexes(rank) or range(len(self.table))
            indexes.append(min(options, key=indexes.count))
        # Where the suit is drawn apart, a program may draw again until the card is a new one.
        suits = [indexes[:position].count(index) % SUIT_COUNT for position, index in enumerate(indexes)]
        return *self.dealing.build_steering(indexes), Steer(tuple(suits), size=SUIT_COUNT)


@dataclass(frozen=True, eq=False)
class ScreenDeck:
    """Cards that no draw explains, in the order in which they first appear with their suits. It cannot be steered."""

    ranks: Ranks
    words: Vocabulary

    def __str__(self) -> str:
        return "read from the screen"

    def list_cards(self, turns: Sequence[Turn]) -> list[str]:
        lines = (line for turn in turns for line in turn.text.splitlines())
        tokens = (token for line in lines for token in list_card_tokens(line, self.words) if token.suit)
        cards = dict.fromkeys((_get_rank(token.text, self.ranks, self.words), token.suit) for token in tokens)
        return [rank for rank, _ in cards if rank]


def list_decks(
    draws: Sequence[Draw], ranks: Ranks, words: Vocabulary, source_texts: list[str]
) -> list[Deck | ScreenDeck]:
    """Return the hypotheses for the opening `draws`, likeliest first."""
    orders = [order for text in source_texts for order in _find_rank_lists(text, ranks, words)]
    orders = list(dict.fromkeys([*orders, ranks, (*ranks[1:], ranks[0])]))
    # A scaled draw may also be a card's points: from 1 or 2, up to 10 or 11.
    orders += [ranks[:10], (*ranks[:10], ranks[0]), (*ranks[1:10], ranks[0]), ranks[1:10], (*ranks, ranks[0])]
    sizes = sorted({*map(len, orders), len(ranks) * SUIT_COUNT})
    described, indexed = list[Deck](), list[Deck]()
    for dealing in list_dealings(draws, sizes):
        shuffled = _list_shuffled_texts(draws, dealing) if dealing.sample.low is not None else []
        texts = shuffled or dealing.sample.options
        own: list[Deck] = []
        if len(texts) == dealing.size and (shuffled or dealing.sample.low != 0):
            for parse_rank in _list_parsers(ranks, words):
                table = [parse_rank(text) for text in texts]
                if _is_plausible(table) and all(table != deck.table for deck in own):
                    own.append(Deck(dealing, table, words, parse_rank, texts, bool(shuffled)))
        described += own
        if not own or texts[0].isdigit():
            indexed += [Deck(dealing, table, words) for table in _list_tables(orders, dealing.size, len(ranks))]
    return [*described, *indexed, ScreenDeck(ranks, words)]


def _list_shuffled_texts(draws: Sequence[Draw], dealing: Dealing) -> list[str]:
    """Return the pool as the last shuffle before the first pick of `dealing` left it."""
    texts: list[str] = []
    for draw in draws if isinstance(dealing, Picked) else ():
        if draw.site == dealing.sample.site:
            break
        if isinstance(draw.pick, tuple) and len(draw.pick) == len(draw.options) == dealing.size:
            texts = [draw.options[pick or 0] for pick in draw.pick]
    return texts


def _is_plausible(table: Sequence[str | None]) -> bool:
    counts = Counter(table)
    return counts[None] <= len(table) // 10 and len(counts) >= MIN_POOL_SIZE


def _list_parsers(ranks: Ranks, words: Vocabulary) -> Iterator[Callable[[str], str | None]]:
    yield partial(_parse_named_rank, ranks, words)
    for position in range(MAX_NUMBER_COUNT):
        yield from (partial(_parse_numbered_rank, ranks, position, first) for first in (1, 0, -1))


@lru_cache(maxsize=4096)
def _parse_named_rank(ranks: Ranks, words: Vocabulary, text: str) -> str | None:
    """A word outranks a letter, and a letter a number, as in `Card(value=10, rank=King)`."""
    tokens = sorted(list_card_tokens(text, words), key=lambda token: (token.text.isdigit(), len(token.text) == 1))
    named = [token for token in tokens if not token.text.isdigit()] or list_card_tokens(text, words)
    found = [rank for token in named if (rank := _get_rank(token.text, ranks, words))]
    numbers = [rank for token in tokens if token.text.isdigit() and (rank := _get_rank(token.text, ranks, words))]
    return next(iter(found or numbers), None)


def _parse_numbered_rank(ranks: Ranks, position: int, first: int, text: str) -> str | None:
    """The number at `position` counts the ranks, which start at `first`."""
    numbers = [int(digits) for digits in _NUMBER.findall(text)[position : position + 1] if len(digits) <= 2]
    return ranks[(numbers[0] - first) % len(ranks)] if numbers and numbers[0] <= len(ranks) + first else None


def _get_rank(text: str, ranks: Ranks, words: Vocabulary) -> str | None:
    return next((mention.concept for mention in words.find(text, *ranks) if mention.text == text), None)


def _find_rank_lists(source: str, ranks: Ranks, words: Vocabulary) -> Iterator[Ranks]:
    """Yield each run of ranks in `source`. The keys and values of a dictionary give one more, without repeats."""
    found = [_get_rank(token, ranks, words) for token in _SOURCE_TOKEN.findall(source.lower())]
    for is_rank, group in groupby(found, key=bool):
        if is_rank and len(set(run := tuple(filter(None, group)))) >= MIN_POOL_SIZE:
            yield from (order for order in (run, tuple(dict.fromkeys(run))) if len(order) != 2 * len(ranks))


def _list_tables(orders: Sequence[Ranks], size: int, rank_count: int) -> list[Ranks]:
    """Return the pools of `size` cards that hold the ranks in one of `orders`, by suit or by rank."""
    tables = []
    for order in orders:
        if size == len(order) or (size == len(order) - 1 and len(order) == rank_count):
            tables.append(order[:size])
        elif size % len(order) == 0:
            count = size // len(order)
            tables += [order * count, tuple(rank for rank in order for _ in range(count))]
            if count > SUIT_COUNT and count % SUIT_COUNT == 0:
                tables.append(tuple(rank for rank in order for _ in range(SUIT_COUNT)) * (count // SUIT_COUNT))
    return list(dict.fromkeys(tables))
