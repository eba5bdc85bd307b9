"""Moodle: `<name>_<participant id>_assignsubmission_<plugin>`, as a directory or as a file name prefix."""

import re
from collections.abc import Iterator, Sequence

from grader.intake.file_reader import Item
from grader.intake.lms.upload import Upload, match_items

LMS = "Moodle"
_PATTERN = re.compile(r"(?P<name>[^/]+?)_(?:(?P<id>\d{1,19})?_)?assignsubmission_[a-z]+(?:_?/|_|$)(?P<file>.*)")


def parse_uploads(items: Sequence[Item]) -> Iterator[Upload]:
    for item, match in match_items(_PATTERN, items):
        yield Upload(item, LMS, match["name"], match["id"] or "", match["file"])
