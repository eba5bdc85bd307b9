"""Brightspace: `<user id>-<assignment id> - <name> - <timestamp>`, as a directory or as a file name prefix."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time

from grader.intake.cells import parse_date
from grader.intake.file_reader import Item
from grader.intake.lms.upload import Upload, match_items

LMS = "Brightspace"
# The hour is unpadded. The colon is absent, or replaced by whichever tool extracted the zip.
_PATTERN = re.compile(
    r"(?P<id>[0-9]{1,19})-(?P<assignment>[0-9]{1,19}) ?- (?P<name>[^/]{1,200}?) ?- "
    r"(?P<attempt>(?P<date>(?:(?! - )[^/]){6,40}?)\s(?P<hour>[0-9]{1,2})\D?(?P<minute>[0-5][0-9])"
    r"(?:\s?(?P<meridiem>[AaPp])\.?\s?[Mm]\.?)?)(?: ?\([0-9]+\))?(?:/| - |$)(?P<file>.*)"
)


def parse_uploads(items: Sequence[Item]) -> Iterator[Upload]:
    for item, match in match_items(_PATTERN, items):
        yield Upload(
            item,
            LMS,
            match["name"],
            match["id"],
            match["file"],
            assignment=match["assignment"],
            attempt=match["attempt"],
            submitted_at=_parse_timestamp(match),
        )


def _parse_timestamp(match: re.Match[str]) -> datetime | None:
    """Return None for a date that is ambiguous or not in English."""
    hour = int(match["hour"])
    if match["meridiem"]:
        hour = hour % 12 + 12 * (match["meridiem"].lower() == "p")
    try:
        return datetime.combine(parse_date(match["date"]), time(hour, int(match["minute"])))
    except ValueError:
        return None
