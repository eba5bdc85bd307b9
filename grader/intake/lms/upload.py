"""The record into which every download format is parsed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime

from msgspec import Struct

from grader.intake.file_reader import Item

_MAX_PATH_LENGTH = 1000  # bounds regular expression backtracking


class Upload(Struct, frozen=True):
    """One entry of a download, with the owner and original file name that its path encodes."""

    item: Item
    lms: str
    name: str
    lms_id: str
    file_name: str | None  # "" for a directory of files; None for metadata that the LMS generated
    attachment_id: int = 0
    is_late: bool | None = None  # None if the format has no such flag
    assignment: str = ""
    attempt: str = ""  # the timestamp's text, in formats that include every attempt
    submitted_at: datetime | None = None  # None if `attempt` is empty or cannot be parsed


type UploadParser = Callable[[Sequence[Item]], Iterable[Upload]]


def match_items(pattern: re.Pattern[str], items: Iterable[Item]) -> Iterator[tuple[Item, re.Match[str]]]:
    """Yield each item whose whole name matches `pattern`, with the match."""
    for item in items:
        if len(item.name) <= _MAX_PATH_LENGTH and (match := pattern.fullmatch(item.name)):
            yield item, match
