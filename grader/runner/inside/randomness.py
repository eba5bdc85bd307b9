"""Seeds, logs and steers every draw.

The real method always runs, on indexes, and its result is replaced afterwards. So a program's own seed gives the values
that it gives anywhere, and steering one draw shifts no other.
"""

import _random
import os
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import cycle, pairwise
from types import CodeType
from typing import Any
lazy from opcode import opmap

from . import clock, journal, sites
from .conventions import get_start_time
from .describe import describe_value

MAX_DRAW_COUNT, MAX_LOGGED_ITEM_COUNT = 5000, 200_000  # in one run's log
MAX_OPTION_COUNT = 1000

_originals: dict[str, Any] = {}
_entropy = _random.Random(0)  # replaces the operating system's


class _State:
    is_suspended = True  # outside a run, and within a draw, whose nested draws are not the student's
    has_used_entropy = False
    describes_options = False
    draw_count = 0
    logged_item_count = 0
    rules: Sequence[tuple[str | None, int | None, Any]] = ()


def start_run(launch: dict[str, Any], is_logged: bool) -> None:
    _entropy.seed(launch.get("seed", 0) % (1 << 256))
    clock.start_at(get_start_time(_entropy.random(), launch.get("now")))
    _random.Random.seed(random._inst, _entropy.getrandbits(64))
    if not is_logged:
        _bind_methods(_originals)
        return
    _State.is_suspended = _State.has_used_entropy = False
    _State.describes_options = launch.get("describe_draws", False)
    _State.rules = [
        (rule.get("site"), rule.get("size"), (cycle if rule.get("repeat") else iter)(rule["picks"]))
        for rule in launch.get("steering", ())
    ]


def _log_and_steer(generator: Any, call: str, domain: Any, real: Any, validate_pick: Callable[[Any], Any]) -> Any:
    """Log a draw from `domain` (None for a real number), and return its pick: `real`, unless a steer fits."""
    chain = sites.get_call_chain()
    site = chain.site
    size = 0 if domain is None else _get_size(domain)
    pick = real
    for rule_site, rule_size, picks in _State.rules:
        if rule_site in (None, site) and rule_size in (None, size):
            if (requested := next(picks, None)) is not None and (valid_pick := validate_pick(requested)) is not None:
                pick = valid_pick
            break
    if (
        _State.draw_count < MAX_DRAW_COUNT
        and _State.logged_item_count < MAX_LOGGED_ITEM_COUNT
        and size.bit_length() <= 1024
    ):
        draw = {"index": _State.draw_count, "call": call, "site": site, "size": size, "pick": pick, "stack": chain.text}
        if size and (low := _get_lowest_value(domain, size)) is not None:
            draw["low"] = low
        if _State.describes_options and 0 < size <= MAX_OPTION_COUNT:
            draw["options"] = _describe_options(domain, range(size))
            _State.logged_item_count += size
        if call in ("choice", "choices"):
            draw["value"] = "".join(_describe_options(domain, (pick,)))
        if getattr(generator, "_own_seed", False):
            draw["own_seed"] = True
        _State.draw_count += 1
        _State.logged_item_count += len(pick) if isinstance(pick, list) else 0
        journal.add("draws", draw)
    return pick


def _describe_options(domain: Any, indexes: Iterable[int]) -> list[str]:
    try:
        logged_item_count = [
            dict.get(domain, position) if isinstance(domain, dict) else domain[position] for position in indexes
        ]
        return [describe_value(item) for item in logged_item_count]
    except Exception:  # describing it must not break a draw that would have worked
        return []


def _get_size(domain: Any) -> int:
    return (domain[-1] - domain[0]) // domain.step + 1 if isinstance(domain, range) and domain else len(domain)


def _get_lowest_value(domain: Any, size: int) -> int | None:
    if isinstance(domain, range):
        return domain.start if domain.step == 1 and domain.start.bit_length() <= 1024 else None
    if type(domain) in (list, tuple) and type(domain[0]) is int and size <= MAX_OPTION_COUNT:
        return domain[0] if all(type(b) is int and b == a + 1 for a, b in pairwise(domain)) else None
    return None


def _to_index(requested: Any, size: int) -> int | None:
    if isinstance(requested, float) and 0 <= requested <= 1:
        return min(int(requested * size), size - 1)
    return requested if isinstance(requested, int) and 0 <= requested < size else None


def _to_fraction(requested: Any) -> float | None:
    return float(requested) if isinstance(requested, int | float) and 0 <= requested < 1 else None


def _to_permutation(requested: Any, real: list[int], size: int) -> list[int] | None:
    """Return the `requested` indexes at their positions, with the others in the order of `real`."""
    if not isinstance(requested, list | tuple) or any(index is not None for index in requested[len(real) :]):
        return None
    fixed = [index for index in requested if index is not None]
    if len(taken := set(fixed)) < len(fixed) or not all(0 <= index < size for index in fixed):
        return None
    rest = (index for index in real if index not in taken)
    padded = [*requested, *[None] * len(real)][: len(real)]
    return [next(rest) if index is None else index for index in padded]


def _draw_integer(generator: Any, call: str, domain: range, value: int) -> int:
    pick: int = _log_and_steer(
        generator, call, domain, domain.index(value), lambda requested: _to_index(requested, _get_size(domain))
    )
    return domain[pick]


def _randrange(real: Any, self: Any, start: Any, stop: Any = None, step: Any = 1) -> int:
    value = real(self, start, stop, step)
    domain = range(int(start)) if stop is None else range(int(start), int(stop), int(step))
    return _draw_integer(self, "randrange", domain, value)


def _randint(real: Any, self: Any, a: Any, b: Any) -> int:
    value = real(self, a, b)
    return _draw_integer(self, "randint", range(int(a), int(b) + 1), value)


def _randbelow(real: Any, self: Any, n: int) -> int:
    return _draw_integer(self, "randbelow", range(n), real(self, n))


def _getrandbits(real: Any, self: Any, k: int) -> int:
    value = real(self, k)
    return _draw_integer(self, "getrandbits", range(1 << k), value)


def _random_fraction(real: Any, self: Any) -> Any:
    return _log_and_steer(self, "random", None, real(self), _to_fraction)


def _uniform(real: Any, self: Any, a: Any, b: Any) -> Any:
    return a + (b - a) * _log_and_steer(self, "uniform", None, real(self, 0.0, 1.0), _to_fraction)


def _choice(real: Any, self: Any, seq: Any) -> Any:
    size = len(seq)
    return seq[
        _log_and_steer(self, "choice", seq, real(self, range(size)), lambda requested: _to_index(requested, size))
    ]


def _choices(real: Any, self: Any, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> Any:
    size = len(population)
    if weights is not None and not isinstance(weights, int):
        weights = list(weights)
    indexes = real(self, range(size), weights, cum_weights=cum_weights, k=k)
    if cum_weights is not None:
        weights = [after - before for before, after in pairwise([0, *cum_weights])]

    def validate_pick(requested: Any) -> int | None:
        index = _to_index(requested, size)
        return index if index is not None and (weights is None or weights[index] > 0) else None

    return [population[_log_and_steer(self, "choices", population, index, validate_pick)] for index in indexes]


def _sample(real: Any, self: Any, population: Any, k: int, *, counts: Any = None) -> Any:
    if not isinstance(population, Sequence):
        return real(self, population, k, counts=counts)
    if counts is not None:
        population = [item for item, draw_count in zip(population, counts, strict=True) for _ in range(draw_count)]
    size = len(population)
    indexes = real(self, range(size), k)

    def validate_pick(requested: Any) -> list[int] | None:
        if isinstance(requested, int | float):
            requested = [_to_index(requested, size)]
        return _to_permutation(requested, indexes, size)

    return [population[index] for index in _log_and_steer(self, "sample", population, indexes, validate_pick)]


def _shuffle(real: Any, self: Any, x: Any) -> None:
    order = list(range(len(x)))
    real(self, order)
    before = [x[index] for index in range(len(x))]
    for position, index in enumerate(
        _log_and_steer(self, "shuffle", before, order, lambda requested: _to_permutation(requested, order, len(order)))
    ):
        x[position] = before[index]


def _wrap_method(real: Any, replacement: Any) -> Any:
    @wraps(real)
    def method(*args: Any, **keywords: Any) -> Any:
        if _State.is_suspended or (_State.draw_count >= MAX_DRAW_COUNT and not _State.rules):
            return real(*args, **keywords)
        _State.is_suspended = True
        try:
            return replacement(real, *args, **keywords)
        except TypeError:
            return real(*args, **keywords)  # to raise it with Python's own message
        finally:
            _State.is_suspended = False

    return method


def _urandom(size: int) -> bytes:
    _State.has_used_entropy = True
    return _entropy.getrandbits(size * 8).to_bytes(size)


def _is_constant_seed(value: object) -> bool:
    """Return whether the seed `value` is a literal, or at least cannot derive from the clock or from a draw."""
    frame: Any = sys._getframe(1)
    while frame:
        if sites.get_student_file(frame.f_code.co_filename) and _has_literal(frame.f_code, value):
            return True
        frame = frame.f_back
    return not (_State.has_used_entropy or _State.draw_count or clock.was_read())


def _has_literal(code: CodeType, value: object) -> bool:
    """Return whether `code` has the literal `value`. A small integer is an instruction's argument, not a constant."""
    instructions: Iterable[object] = zip(code.co_code[::2], code.co_code[1::2], strict=True)
    return value in code.co_consts or (opmap["LOAD_SMALL_INT"], value) in instructions


def _bind_methods(methods: dict[str, Any]) -> None:
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random, name, getattr(random._inst, name))


def install() -> None:
    real_seed = random.Random.seed

    @wraps(real_seed)
    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        real_seed(self, _entropy.getrandbits(64) if a is None else a, version)
        self._own_seed = a is not None and _is_constant_seed(a)

    methods = {
        "randrange": _randrange,
        "randint": _randint,
        "getrandbits": _getrandbits,
        "random": _random_fraction,
        "uniform": _uniform,
        "choice": _choice,
        "choices": _choices,
        "sample": _sample,
        "shuffle": _shuffle,
    }
    for name, replacement in (("random", _random_fraction), ("getrandbits", _getrandbits), ("_randbelow", _randbelow)):
        setattr(random.SystemRandom, name, _wrap_method(getattr(random.SystemRandom, name), replacement))
    _originals.update((name, getattr(random.Random, name)) for name in methods)
    _bind_methods({"seed": seed} | {name: _wrap_method(_originals[name], method) for name, method in methods.items()})
    os.urandom = random._urandom = staticmethod(_urandom)  # type: ignore[attr-defined]
    if hasattr(os, "getrandom"):
        os.getrandom = lambda size, flags=0: _urandom(size)
