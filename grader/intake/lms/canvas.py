"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<anonymous id>_...`."""

import re
from collections.abc import Iterator, Sequence

from grader.intake.file_reader import Item
from grader.intake.lms.upload import Upload, match_items

LMS = "Canvas"
# Canvas keeps combining marks in names, and `\w` does not match them. A range up to U+10FFFF compiles slowly.
_PATTERN = re.compile(
    r"(?:(?P<anonymous_late>LATE_)?anon_(?P<anonymous_id>[A-Za-z0-9]{1,19})"
    r"|(?P<name>(?:[a-z0-9_]|[^\x00-\x7f])+?)(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]{0,18}))"
    r"_(?:(?P<attachment_id>[1-9][0-9]{0,18})_(?P<file>.+)|(?P<entry>text\.html|link\.html))"
)


def parse_uploads(items: Sequence[Item]) -> Iterator[Upload]:
    for item, match in match_items(_PATTERN, items):
        yield Upload(
            item,
            LMS,
            match["name"] or "anon",
            match["id"] or match["anonymous_id"],
            match["file"] or match["entry"],
            attachment_id=int(match["attachment_id"] or 0),
            is_late=bool(match["late"] or match["anonymous_late"]),
        )
