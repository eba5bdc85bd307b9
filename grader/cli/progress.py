"""A progress bar, shown only if stderr is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

_REDRAW_SECONDS = 0.1


@contextmanager
def show_progress_bar(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each of the `total` steps."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No refresh thread, since workers are forked while the bar is shown.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task(title, total=total)
        last_redraw_time = 0.0

        def advance() -> None:
            nonlocal last_redraw_time
            bar.advance(task)
            if time.monotonic() - last_redraw_time > _REDRAW_SECONDS:
                bar.refresh()
                last_redraw_time = time.monotonic()

        yield advance
