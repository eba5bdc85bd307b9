"""The regular expressions of `matches`. The `regex` package reads Python's syntax and, unlike `re`, has a timeout."""

import math
import re
from functools import lru_cache

import regex  # type: ignore[import-untyped]

MAX_REPEAT_PRODUCT = 1_000_000


@lru_cache(maxsize=1024)
def compile_pattern(pattern: str) -> regex.Pattern[str]:
    """Compile `pattern` with ^ and $ matching at each line. Raise ValueError if it is invalid."""
    # The compiler unrolls counted repeats, so nested counts multiply its time and memory.
    nested_counts = [int(count) for count in re.findall(r"\)\{(\d{1,20})", pattern)]
    counts = [int(count) for count in re.findall(r"[^)]\{(\d{1,20})", pattern)]
    if math.prod(filter(None, [*nested_counts, max(counts, default=1)])) > MAX_REPEAT_PRODUCT:
        raise ValueError(f"its repeat counts multiply to more than {MAX_REPEAT_PRODUCT:,}")
    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None
