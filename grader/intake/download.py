"""Groups the uploads of LMS bulk downloads into one submission per student."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.file_reader import Item
from grader.intake.lms import PARSERS, canvas
from grader.intake.lms.upload import Upload
from grader.intake.names import strip_question_number
from grader.intake.programs import is_program_name
from grader.intake.submission import Submission


def parse_download(items: Sequence[Item], problem_names: Collection[str] = ()) -> list[Upload]:
    """Return the uploads among `items`, or an empty list if `items` is not a bulk download."""
    top_level_count = len({item.name.partition("/")[0] for item in items})
    for parse_uploads in PARSERS:
        uploads = list(parse_uploads(items))
        if not uploads or (uploads[0].lms == canvas.LMS and _is_coincidence(uploads, items, problem_names)):
            continue
        if 2 * len({upload.item.name.partition("/")[0] for upload in uploads}) >= top_level_count:
            return uploads
    return []


def _is_coincidence(uploads: Sequence[Upload], items: Sequence[Item], problem_names: Collection[str]) -> bool:
    """Return whether names that match the Canvas pattern are one student's own, like `draft_2_1_old.py`."""
    matched = {upload.item for upload in uploads}
    other_program_count = sum(is_program_name(item.name) for item in items if item not in matched)
    keys = ((strip_question_number(upload.name), upload.lms_id) for upload in uploads)
    return len({lms_id for name, lms_id in keys if not name or name not in problem_names}) <= other_program_count


def reject_repeated_downloads(downloads: Mapping[str, Sequence[Upload]], names_problem: Callable[[str], bool]) -> None:
    """Raise InputError if two `downloads` without timestamps hold one student's uploads to the same assignment."""
    origins: dict[tuple[str, str, object], str] = {}
    for origin, uploads in downloads.items() if len(downloads) > 1 else ():
        for upload in (upload for upload in uploads if upload.lms_id and not upload.attempt):
            stem = re.sub(r"(-\d{1,2})+$", "", PurePosixPath(upload.file_name or "").stem)
            # A Moodle id belongs to one assignment. A Canvas id does not, so the attachment or the problem decides.
            keys = (upload.attachment_id, stem * names_problem(stem)) if upload.lms == canvas.LMS else (upload.lms_id,)
            for key in filter(None, keys):
                if (other := origins.setdefault((upload.lms, upload.lms_id, key), origin)) != origin:
                    raise InputError(
                        f"{other} and {origin} both hold work by {upload.name} on one assignment, and {upload.lms} "
                        "does not record which is later: give only the newest download"
                    )


def group_uploads(downloads: Mapping[str, Sequence[Upload]]) -> Iterator[Submission]:
    """Yield one submission per student. `downloads` maps each download's origin to its uploads."""
    by_student: dict[tuple[str, str, str], list[tuple[str, Upload]]] = defaultdict(list)
    for origin, uploads in downloads.items():
        for upload in uploads:
            # Canvas and Moodle number teams and users separately, so there an id alone is not unique.
            by_student[upload.lms, upload.lms_id, "" if upload.attempt else upload.name].append((origin, upload))
    for entries in by_student.values():
        origins = dict.fromkeys(origin for origin, _ in entries)
        yield _build_submission("\n".join(origins), [upload for _, upload in entries])


def _build_submission(origin: str, uploads: Sequence[Upload]) -> Submission:
    """Select the latest attempt at each LMS assignment. Items of earlier attempts are marked as superseded."""
    by_assignment: dict[str, list[Upload]] = defaultdict(list)
    for upload in sorted(uploads, key=_get_sort_key, reverse=True):
        by_assignment[upload.assignment].append(upload)
    items, notes, refused = [], [], ""
    for attempts in by_assignment.values():
        latest = attempts[0]
        timestamps = list(dict.fromkeys(upload.attempt for upload in attempts))
        if len(timestamps) > 1:
            notes.append(f"The latest of {len(timestamps)} attempts counts: {latest.attempt}.")
            if not attempts[-1].submitted_at:
                refused = (
                    f"The date {attempts[-1].attempt!r} cannot be read, so the latest attempt is unknown. "
                    f"Set {latest.lms} to English and download again."
                )
        if all(upload.file_name is None for upload in attempts if upload.attempt == latest.attempt):
            refused = f"The latest attempt has no file. Any text that was typed in is in {latest.item.name}."
        for upload in attempts:
            if upload.file_name is not None:
                name, is_superseded = upload.file_name.removeprefix("/"), upload.attempt != latest.attempt
                items.append(replace(upload.item, name=name, upload=upload.attachment_id, is_superseded=is_superseded))
    latest = max(uploads, key=_get_sort_key)
    # One time or flag would be applied to every assignment, so it is unknown where they differ.
    submitted_at = latest.submitted_at if len(by_assignment) == 1 else None
    is_late = latest.is_late if len({upload.is_late for upload in uploads}) == 1 else None
    if is_late:
        notes.append(f"{latest.lms} marked this submission late.")
    return Submission(
        "",
        latest.name,
        origin,
        tuple(items),
        latest.lms_id,
        tuple(notes),
        submitted_at=submitted_at,
        is_late=is_late,
        refused=refused,
    )


def _get_sort_key(upload: Upload) -> datetime:
    return upload.submitted_at or datetime.min
