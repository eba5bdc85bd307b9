"""File name formats of LMS bulk downloads. Each module defines `parse_uploads`, of type `UploadParser`."""

from grader.intake.lms import blackboard, brightspace, canvas, moodle
from grader.intake.lms.upload import UploadParser

# Most specific first: the Canvas pattern also matches some names of the other formats.
PARSERS: tuple[UploadParser, ...] = (
    moodle.parse_uploads,
    blackboard.parse_uploads,
    brightspace.parse_uploads,
    canvas.parse_uploads,
)
