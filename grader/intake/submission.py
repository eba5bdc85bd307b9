"""One student's submission: its location, and a normalized copy of its files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.intake.file_reader import Item, SubmissionRefusedError, read_items, read_superseded_items
from grader.intake.names import make_printable
from grader.intake.normalize import normalize_files
from grader.intake.programs import DOCUMENT_TYPES, Files, find_references, get_extension, is_program_name


class SubmissionFiles(Struct, frozen=True):
    """The input to grading. It contains neither the student's identity nor the submission's location."""

    files: dict[str, bytes] = {}
    notes: tuple[str, ...] = ()
    refused: str = ""
    entry: str = ""  # the program to grade, if the given path was a file
    superseded: tuple[str, ...] = ()  # programs that only earlier attempts contain
    omitted: tuple[str, ...] = ()  # names that a program may open, but whose content was not read


class Submission(Struct, frozen=True):
    id: str
    name: str
    origin: str
    items: tuple[Item, ...]
    lms_id: str = ""
    notes: tuple[str, ...] = ()
    submitted_at: datetime | None = None  # in the LMS's local time, if the download records it
    is_late: bool | None = None  # the LMS's own flag, if the download has one
    refused: str = ""  # set if the download's names alone show that it cannot be graded

    def read_files(self) -> SubmissionFiles:
        if self.refused:
            return SubmissionFiles(refused=self.refused)
        try:
            files, renames = normalize_files(*read_items(item for item in self.items if not item.is_superseded))
        except SubmissionRefusedError as error:
            return SubmissionFiles(refused=str(error))
        notes = [f"{old} was read as {new}." for old, new in sorted(renames.items())]
        earlier_files: dict[str, bytes] = {}
        with suppress(SubmissionRefusedError):
            earlier_files, _ = normalize_files(read_superseded_items(i for i in self.items if i.is_superseded), {})
        notes += [f"{path} was taken from an earlier attempt." for path in _restore_references(files, earlier_files)]
        file_names = {PurePosixPath(path).name for path in files} if earlier_files else set()
        superseded = tuple(p for p in earlier_files if is_program_name(p) and PurePosixPath(p).name not in file_names)
        notes += [f"{path} is only in an earlier attempt, and was not graded." for path in superseded]
        entry = next((renames.get(item.name, item.name) for item in self.items if item.is_entry), "")
        omitted = {path for path in files if get_extension(path) in DOCUMENT_TYPES}
        for item in (item for item in self.items if item.is_entry):
            with suppress(OSError):
                omitted |= {
                    name
                    for name in map(make_printable, os.listdir(Path(item.path).parent))
                    if name not in files and not is_program_name(name)
                }
        return SubmissionFiles(files, tuple(notes), entry=entry, superseded=superseded, omitted=tuple(sorted(omitted)))

    @contextmanager
    def stage_directory(self) -> Iterator[Path]:
        """Yield a temporary directory with the normalized files. Raises SubmissionRefusedError."""
        submission_files = self.read_files()
        if submission_files.refused:
            raise SubmissionRefusedError(f"{self.name}: {submission_files.refused}")
        with stage_files(submission_files.files) as directory:
            yield directory


def _restore_references(files: dict[str, bytes], earlier_files: Files) -> list[str]:
    """Add to `files` the top-level `earlier_files` that its programs use and it lacks. Return their names."""
    present = {part for path in files for part in (path.partition("/")[0], PurePosixPath(path).name)}
    available = {path for path in earlier_files if "/" not in path} - present
    queue = list(files) if available else []
    restored = []
    for path in queue:
        for name in sorted(find_references(path, files[path]) & available):
            available.remove(name)
            files[name] = earlier_files[name]
            queue.append(name)
            restored.append(name)
    return restored


def write_files(files: Files, directory: Path) -> None:
    for name, content in files.items():
        if "/" in name:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)


@contextmanager
def stage_files(files: Files) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="playgrade-work-") as directory:
        write_files(files, Path(directory))
        yield Path(directory)
