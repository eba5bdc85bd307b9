"""A sliding-window rate limit."""

import math
import threading
from collections import Counter, deque
from time import monotonic

WINDOW_SECONDS = 60


class RateLimit:
    """Allows each key `max_count` events in any window. It stores only the events of the current window."""

    def __init__(self, max_count: int) -> None:
        self.max_count = max_count
        self._events: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def record_event(self, key: str) -> int:
        """Record an event and return 0; or, if `key` is at its limit, return the seconds until it may retry."""
        with self._lock:
            now = monotonic()
            while self._events and self._events[0][0] <= now - WINDOW_SECONDS:
                self._counts -= Counter([self._events.popleft()[1]])
            if self._counts[key] >= self.max_count:
                oldest = next(time for time, other_key in self._events if other_key == key)
                return math.ceil(oldest + WINDOW_SECONDS - now)
            self._events.append((now, key))
            self._counts[key] += 1
            return 0
