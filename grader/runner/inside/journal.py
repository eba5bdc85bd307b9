"""Buffers what a run has done since its last report (draws, writes, opened files), and sends it to the grader."""

import os
from typing import Any

from . import wire

MAX_PENDING_COUNT = 64  # of one kind, so that a run that is killed has reported nearly everything

pid = 0  # of the process that reports: a process that the student forks must not
pending: dict[str, Any] = {}


def add(kind: str, item: object) -> None:
    """Append `item` to the list `kind` of the next report."""
    if len(pending.get(kind, ())) >= MAX_PENDING_COUNT:
        send()
    pending.setdefault(kind, []).append(item)


def send(**fields: Any) -> None:
    """Report all that is pending, with `fields`."""
    global pending
    fields, pending = pending | fields, {}
    if os.getpid() == pid:
        wire.write_json_line(wire.CHANNEL, fields)
