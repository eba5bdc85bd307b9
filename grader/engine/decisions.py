"""The engine's assumptions about one program, and the search for the ones that fit it."""

from collections.abc import Callable, Hashable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any, Literal, NamedTuple

# Changing one of the last three alters only how a recorded run is read, so it needs no new run.
type Topic = Literal["format", "role", "answer", "filler", "credential", "source", "variant", "field"]
type Key = tuple[Topic, Hashable]

OFFLINE_TOPICS = ("source", "variant", "field")
MIN_IMPROVEMENT = 1.5  # the factor by which a less likely set of decisions must fit better
IMPROVEMENT_DIVISOR = 4  # once something fits, only this share of the attempts is spent on improving it


class Decisions:
    """For each open question, the index of the candidate in use. The likeliest candidate has index 0."""

    def __init__(self, indexes: dict[Key, int] | None = None) -> None:
        self.indexes = indexes or {}
        self.candidates: dict[Key, Sequence[Any]] = {}  # in the order of their first use
        self.accepted: set[tuple[str, object]] = set()  # the inputs that some run has not refused
        self.remembered: dict[str, Any] = {}

    def choose[T](self, key: Key, candidates: Sequence[T]) -> T:
        self.candidates[key] = candidates
        return candidates[min(self.indexes.get(key, 0), len(candidates) - 1)]

    def list_chosen(self, topic: Topic) -> dict[Any, Any]:
        """Return the candidate in use for each subject of `topic`."""
        return {key[1]: self.choose(key, options) for key, options in self.candidates.items() if key[0] == topic}

    def choose_once[T](self, key: Key, list_candidates: Callable[[], Sequence[T]]) -> T:
        """Like `choose`, with the candidates fixed at the first use of `key`."""
        return self.choose(key, self.candidates.get(key) or list_candidates())


class Attempt[T](NamedTuple):
    score: tuple[float, ...]
    is_sufficient: bool
    decisions: Decisions
    result: T


def search_decisions[T](attempt: Callable[[Decisions], Attempt[T]], max_attempt_count: int) -> Attempt[T]:
    """Best-first search: change one live decision of the best attempt so far, the least unlikely change first."""
    serial = count()
    queue: list[tuple[tuple[float, ...], int, int, dict[Key, int]]] = [((), 0, 0, {})]
    tried: set[frozenset[tuple[Key, int]]] = set()
    best: Attempt[T] | None = None
    while queue and len(tried) < max_attempt_count:
        indexes = heappop(queue)[-1]
        if (identity := frozenset(indexes.items())) in tried:
            continue
        tried.add(identity)
        current = attempt(Decisions(dict(indexes)))
        if current.is_sufficient and (not best or current.score[0] > MIN_IMPROVEMENT * best.score[0]):
            return current
        if not best or current.score[0] > MIN_IMPROVEMENT * best.score[0]:
            best = current
        if best.score[0] and best is not current and len(tried) >= max_attempt_count // IMPROVEMENT_DIVISOR:
            break
        used = current.decisions.candidates
        keys = [key for key in used if key[0] not in OFFLINE_TOPICS]
        for position, key in reversed([*enumerate(keys)]):
            # Once something fits, a prompt that names its role keeps it: a misfit is then the program's own.
            if best.score[0] and key[0] == "role" and used[key][0].is_named:
                continue
            earlier = {other: indexes[other] for other in keys[:position] if other in indexes}
            for index in range(indexes.get(key, 0) + 1, len(used[key])):
                # The order of formats and credentials is little more than a guess, so departing from it costs less.
                cost = sum(earlier.values()) + (index // 4 if key[0] in ("format", "credential") else index)
                heappush(queue, (tuple(-part for part in current.score), cost, next(serial), earlier | {key: index}))
    assert best
    return best
