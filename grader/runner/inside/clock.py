"""A virtual clock. It starts at a time derived from the seed, and sleeping advances it without a delay."""

import _datetime  # type: ignore[import-not-found]
import gc
import sys
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from . import sites
from .conventions import ANSWER_SECONDS, EPOCH

READ_SECONDS = 0.001  # each read advances the clock, so that a loop that polls it ends
THREAD_POLL_SECONDS, THREAD_POLL_COUNT = 0.001, 4  # the real time that a sleep gives other threads

_real_sleep = time.sleep
_sleepers: set[tuple[float, int]] = set()
_sleeper_numbers = count()


class _State:
    start = 0.0  # seconds since the epoch
    elapsed = 0.0
    was_read = False
    is_reading_input = False


def start_at(epoch_seconds: float) -> None:
    _State.start, _State.elapsed, _State.was_read = epoch_seconds, 0.0, False


def was_read() -> bool:
    return _State.was_read


def _read_time() -> float:
    _State.was_read = True
    _State.elapsed += READ_SECONDS
    return _State.start + _State.elapsed


def start_input() -> None:
    _State.is_reading_input = True


def finish_input() -> None:
    _State.is_reading_input = False
    _State.elapsed += ANSWER_SECONDS


def _sleep(seconds: float, /) -> None:
    threading = sys.modules.get("threading")
    # A daemon thread that ticks in a loop would use up the CPU limit if it never slept.
    if not seconds >= 0 or (threading and threading.current_thread().daemon):
        _real_sleep(seconds)
    elif threading and sum(not thread.daemon for thread in threading.enumerate()) > 1:
        _sleep_among_threads(_State.elapsed + seconds)
    else:
        _State.elapsed += seconds


def _sleep_among_threads(deadline: float) -> None:
    """Let the other threads run. Sleepers wake in order of `deadline`, and none early while input is awaited."""
    sleeper, poll_count = (deadline, next(_sleeper_numbers)), 0
    _sleepers.add(sleeper)
    try:
        while poll_count < THREAD_POLL_COUNT or min(_sleepers.copy()) != sleeper:
            is_held = _State.is_reading_input and _State.elapsed < deadline
            poll_count = 0 if is_held else poll_count + 1
            _real_sleep(THREAD_POLL_SECONDS * (10 if is_held else 1))
        _State.elapsed = max(_State.elapsed, deadline)
    finally:
        _sleepers.discard(sleeper)


def _wrap_counter(real: Callable[[], float], to_unit: Callable[[float], float]) -> Callable[[], float]:
    """The standard library times real waits with these counters, so only the student's code gets the virtual one."""

    def read_counter() -> float:
        is_student = sites.get_student_file(sys._getframe(1).f_code.co_filename)
        return to_unit(abs(_State.start - EPOCH) + _read_time() - _State.start) if is_student else real()

    return read_counter


def _default_to_now(real: Callable[[float], Any]) -> Callable[..., Any]:
    return lambda seconds=None: real(_read_time() if seconds is None else seconds)


def _to_nanoseconds(seconds: float) -> int:
    return int(seconds * 1e9)


def install() -> None:
    strftime, asctime = time.strftime, time.asctime
    replacements: dict[str, Any] = {
        "sleep": _sleep,
        "time": _read_time,
        "time_ns": lambda: _to_nanoseconds(_read_time()),
        "strftime": lambda template, when=None: strftime(template, when or time.localtime()),
        "asctime": lambda when=None: asctime(when or time.localtime()),
    }
    for name in ("localtime", "gmtime", "ctime"):
        replacements[name] = _default_to_now(getattr(time, name))
    for name in ("monotonic", "perf_counter", "process_time"):
        replacements[name] = _wrap_counter(getattr(time, name), float)
        replacements[f"{name}_ns"] = _wrap_counter(getattr(time, f"{name}_ns"), _to_nanoseconds)
    # Like the built-ins that they replace, these must not become methods when a class stores one.
    vars(time).update((name, staticmethod(function)) for name, function in replacements.items())
    # These types read the system clock in C and are immutable. A subclass would differ in repr() and type().
    [date_members], [datetime_members] = (gc.get_referents(vars(kind)) for kind in (_datetime.date, _datetime.datetime))
    date_members["today"] = classmethod(lambda cls: cls.fromtimestamp(_read_time()))
    datetime_members["now"] = classmethod(lambda cls, tz=None: cls.fromtimestamp(_read_time(), tz))
    datetime_members["utcnow"] = classmethod(lambda cls: cls.fromtimestamp(_read_time()))


def patch_asyncio(module: Any) -> None:
    real_sleep = module.sleep

    async def sleep(delay: float, result: Any = None) -> Any:
        _sleep(max(delay, 0))
        return await real_sleep(delay / 1000, result)  # shorter sleeps still end first

    module.sleep = sleep
