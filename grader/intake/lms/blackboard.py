"""Blackboard Original: `<assignment>_<username>_attempt_<timestamp>_<file>`, and a `.txt` receipt per attempt."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import takewhile

from grader.intake.file_reader import Item, SubmissionRefusedError, read_items
from grader.intake.lms.upload import Upload, match_items
from grader.intake.names import make_printable
from grader.intake.programs import decode_prefix

LMS = "Blackboard"
_PATTERN = re.compile(r"(?P<prefix>[^/]+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
_RECEIPT_OWNER = re.compile(r"[^:\n]{1,40}: *(?P<name>[^\n]{1,200}) \((?P<username>[^()\n]{1,100})\)\s*(?:\n|$)")


def parse_uploads(items: Sequence[Item]) -> Iterator[Upload]:
    """The assignment title and the username can both contain `_`, so the receipts decide where the title ends."""
    matches = list(match_items(_PATTERN, items))
    receipts = {match["prefix"]: item for item, match in matches if not match["file"]}
    owners = {prefix: owner for prefix, item in receipts.items() if (owner := _read_owner(item, prefix))}
    columns = zip(*(match["prefix"].split("_")[:-1] for _, match in matches), strict=False)
    shared_title = "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))
    for item, match in matches:
        prefix = match["prefix"]
        username = prefix.removeprefix(f"{shared_title}_") if shared_title else prefix.rpartition("_")[2]
        name, username = owners.get(prefix, (username, username))
        yield Upload(
            item,
            LMS,
            name,
            re.sub(r"[^\w.@+-]", "_", username),  # it becomes part of a file name
            match["file"],
            assignment=prefix.removesuffix(username),
            attempt=match["attempt"],
            submitted_at=_parse_timestamp(match["attempt"]),
        )


def _read_owner(receipt: Item, prefix: str) -> tuple[str, str] | None:
    """Return the full name and username on the receipt's first line, if `prefix` ends with that username."""
    try:
        files, _ = read_items([receipt])
    except SubmissionRefusedError:
        return None
    match = _RECEIPT_OWNER.match(decode_prefix(files.get(receipt.name, b"")))
    if match and prefix.endswith(f"_{match['username']}"):
        return make_printable(match["name"]), match["username"]
    return None


def _parse_timestamp(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
