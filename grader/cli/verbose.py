"""`--verbose`: writes the records of the `grader` loggers to stderr."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import override


class EscapingFormatter(logging.Formatter):
    """Escapes control characters, since a message can quote a student's output or file name."""

    @override
    def format(self, record: logging.LogRecord) -> str:
        return "".join(char if char.isprintable() else repr(char)[1:-1] for char in super().format(record))


@contextmanager
def log_to_stderr() -> Iterator[None]:
    """Write each record from level DEBUG up as one line. Forked workers inherit the handler."""
    handler = logging.StreamHandler()
    handler.setFormatter(EscapingFormatter("%(asctime)s.%(msecs)03d [%(process)d] %(name)s: %(message)s", "%H:%M:%S"))
    logger = logging.getLogger("grader")
    previous_level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(previous_level)
