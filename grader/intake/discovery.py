"""Resolves the paths on a command line to one submission per student."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Literal

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.download import group_uploads, parse_download, reject_repeated_downloads
from grader.intake.file_reader import Item, get_zip_errors, is_output_directory, list_members, open_zip
from grader.intake.identity import assign_ids
from grader.intake.ignored import ENVIRONMENT_NAMES, is_ignored_path
from grader.intake.layout import LayoutDetector
from grader.intake.lms.upload import Upload
from grader.intake.names import make_printable
from grader.intake.programs import get_archive_stem, get_extension, is_program_name
from grader.intake.submission import Submission
from grader.results import ProblemResult, StudentResult
from grader.spec.model import Assignment

Layout = Literal["student", "cohort"]
MessageCallback = Callable[[str], None]
_TUTOR_EXTENSIONS = (".csv", ".tsv", ".xls", ".xlsx", ".md", ".yaml", ".yml")  # rosters, notes and overrides
_SAMPLE_SIZE = 5  # directories whose contents are read to check that each is one student


class AmbiguousLayoutError(InputError):
    """A path can be one student's submission or several students'."""


def find_students(
    paths: Iterable[Path],
    assignments: Sequence[Assignment] = (),
    *,
    layout: Layout | None = None,
    say: MessageCallback = lambda _: None,
) -> list[Submission]:
    """Return the submissions under `paths`. `say` receives messages for the tutor.

    Raises AmbiguousLayoutError only if `layout` is None.
    """
    scanner = _Scanner(LayoutDetector(assignments), layout, say)
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):
        scanner.scan_path(path)
    reject_repeated_downloads(scanner.downloads, scanner.detector.names_problem)
    if names := scanner.single_student_paths:
        say(f"Took {names[0]} as one student." if len(names) == 1 else f"Took {len(names)} paths as a student each.")
    return assign_ids([*scanner.students.values(), *group_uploads(scanner.downloads)])


def find_submission(student: StudentResult, problem: ProblemResult) -> Submission:
    """Return the current state of the submission from which `problem` was graded."""
    origin = problem.origin or student.origin
    origins = origin.split("\n")
    paths = [Path(line) for line in origins]
    if student.lms_id:
        found = [each for each in find_students(paths) if each.lms_id == student.lms_id and each.name == student.name]
    elif len(paths) == 1 and paths[0].exists():
        found = find_students(paths, layout="student")
    elif paths[0].parent.exists():  # members of a cohort's zip, or several files of a flat cohort
        cohort = find_students([paths[0].parent], layout="cohort")
        parts = [each for each in cohort if each.origin.partition("\n")[0] in origins]
        found = [_merge_submissions(student.name, parts)] if parts else []
    else:
        found = []
    if not found:
        raise InputError(f"the work of {student.id} is no longer at {origin}")
    return replace(found[0], id=student.id)


class _Scanner:
    def __init__(self, detector: LayoutDetector, layout: Layout | None, say: MessageCallback) -> None:
        self.detector, self.layout, self.say = detector, layout, say
        self.students: dict[str, Submission] = {}  # by origin
        self.downloads: dict[str, list[Upload]] = {}  # by origin; one student can appear in several
        self.single_student_paths: list[str] = []

    def scan_path(self, path: Path) -> None:
        name = make_printable(path.name)
        if path.is_file() and get_extension(name) != ".zip":
            if (archive_stem := get_archive_stem(name)) and self.layout == "cohort":
                raise InputError(f"{make_printable(str(path))} is a tar archive: extract it and give the folder")
            item = Item(name, str(path), is_entry=not archive_stem)
            self.add_student(_create_submission(archive_stem or PurePosixPath(name).stem, path, [item]), path)
            return
        if not (items := _list_items(path)):
            raise InputError(f"{make_printable(str(path))} is empty: there is nothing to grade")
        if self.layout != "student":
            inner_items = _strip_root_directory(items)
            if self.add_download(path, inner_items):
                return
            remaining = [item for item in inner_items if not self.add_nested_download(item)]
            has_downloads = len(remaining) < len(inner_items)
            if has_downloads or self.layout == "cohort" or self.detector.is_cohort([i.name for i in remaining]):
                self.add_cohort(path, remaining, may_be_empty=has_downloads)
                return
        if path.is_dir():
            self.add_student(_create_submission(name, path, [Item("", str(path))]), path)
        else:
            self.add_student(_create_submission(PurePosixPath(name).stem, path, items), path)

    def add_student(self, student: Submission, path: Path) -> None:
        if not self.layout and not student.items[0].is_entry:
            submission_files = student.read_files()
            if submission_files.refused and (path.is_dir() or student.items[0].member is not None):
                items = _strip_root_directory(_list_items(path))  # past a limit, so only names are available
                names = (item.name for item in items if "/" in item.name or is_program_name(item.name))
                conflicts = self.detector.select_by_owner(names)
            else:
                conflicts = self.detector.find_conflicts(submission_files.files)
            _reject_conflicts(path, conflicts)
        self.students[student.origin] = student
        self.single_student_paths.append(make_printable(path.name))

    def add_download(self, path: Path, items: Sequence[Item]) -> bool:
        """Record `items` if they are a bulk download, and return whether they are."""
        if not (uploads := parse_download(items, self.detector.problem_names)):
            return False
        self.downloads[_escape_path(path)] = uploads
        name, matched = make_printable(path.name), {upload.item for upload in uploads}
        for item in items:
            is_zip_directory = item.member is not None and item.name.endswith("/")
            if item not in matched and not is_zip_directory and item.name != "index.html":  # Brightspace's comments
                self.say(f"{item.name} in {name} is not named as any student's upload, and was not graded.")
        student_count = len({upload.lms_id or upload.name for upload in uploads})
        self.say(f"Took {name} as a {uploads[0].lms} download of {_format_count(student_count)}.")
        return True

    def add_nested_download(self, item: Item) -> bool:
        """Record `item` if it is a zip or directory that holds several students' uploads."""
        if item.member is not None or not (item.name.endswith("/") or get_extension(item.name) == ".zip"):
            return False
        try:
            items = _strip_root_directory(_list_items(Path(item.path)))
        except InputError:
            return False  # an unreadable submission is refused when it is graded
        uploads = parse_download(items, self.detector.problem_names)
        min_student_count = 2 if item.name.endswith("/") else 1  # a tutor can sort a download into directories
        student_count = len({upload.lms_id or upload.name for upload in uploads})
        return student_count >= min_student_count and self.add_download(Path(item.path), items)

    def add_cohort(self, path: Path, items: Sequence[Item], *, may_be_empty: bool) -> None:
        if not (students := self.split_cohort(path, items)):
            if may_be_empty:
                return
            raise InputError(f"{make_printable(str(path))} holds no student's folder and no program")
        if not self.layout:  # each directory can be a class or a section
            sample = students[:_SAMPLE_SIZE]
            found = (self.detector.find_conflicts(s.read_files().files, known_problems_only=True) for s in sample)
            nested = [(student, conflicts) for student, conflicts in zip(sample, found, strict=True) if conflicts]
            if 2 * len(nested) > len(sample):
                _reject_conflicts(path, [f"{nested[0][0].name}/{name}" for name in nested[0][1]], is_nested=True)
        self.students |= {student.origin: student for student in students}
        self.say(f"Took {make_printable(path.name)} as a cohort of {_format_count(len(students))}.")

    def split_cohort(self, path: Path, items: Sequence[Item]) -> list[Submission]:
        students = []
        members: dict[str, list[Item]] = defaultdict(list)
        by_owner: dict[str, list[Submission]] = defaultdict(list)
        for item in items:
            name, separator, relative_name = item.name.partition("/")
            if separator and item.member is None:
                students.append(_create_submission(name, Path(item.path), [replace(item, name="")]))
            elif separator:
                members[name].append(replace(item, name=relative_name))
            elif (archive_stem := get_archive_stem(name)) or is_program_name(name):
                stem = archive_stem or PurePosixPath(name).stem
                student = _create_submission(stem, Path(item.path) if item.member is None else path / name, [item])
                owner = self.detector.find_owner(stem) if self.detector.names_problem(stem, accepts_number=True) else ""
                by_owner[owner].append(student)
            elif get_extension(name) not in _TUTOR_EXTENSIONS:
                self.say(f"{name} is outside any student's folder and is not a program, so it was not graded.")
        students += [_create_submission(name, path / name, own) for name, own in members.items()]
        for owner, parts in by_owner.items():  # `ann_adder.py` and `ann_doubler.py` are one student
            students += [_merge_submissions(owner, parts)] if owner and len(parts) > 1 else parts
        return [s for s in students if s.name not in ENVIRONMENT_NAMES or s.read_files().files]


def _reject_conflicts(path: Path, conflicts: Sequence[str], *, is_nested: bool = False) -> None:
    if len(conflicts) < 2:
        return
    if is_nested:
        advice = "give the folders that hold the students; if not, give --cohort"
    else:
        advice = "give the folder that holds them with --cohort; if this is one student's work, give --student"
    raise AmbiguousLayoutError(
        f"{make_printable(str(path))}: {conflicts[0]} and {conflicts[1]} could be by different students. "
        f"If they are, {advice}"
    )


def _format_count(student_count: int) -> str:
    return f"{student_count} student{'s' * (student_count != 1)}"


def _create_submission(name: str, origin: Path, items: Iterable[Item]) -> Submission:
    return Submission("", name, _escape_path(origin), tuple(items))


def _merge_submissions(name: str, parts: Sequence[Submission]) -> Submission:
    items = tuple(item for part in parts for item in part.items)
    return Submission("", name, "\n".join(part.origin for part in parts), items)


def _escape_path(path: Path) -> str:
    """Return `path` as one line of valid UTF-8."""
    return str(path).encode(errors="backslashreplace").decode().replace("\n", "\\n")


def _list_items(path: Path) -> list[Item]:
    """Return a zip's members, or a directory's entries with `/` appended to each subdirectory's name."""
    try:
        if path.is_dir():
            with os.scandir(path) as listing:
                entries = sorted((entry.name + "/" * os.path.isdir(entry), entry.path) for entry in listing)
            items = (Item(make_printable(name), entry) for name, entry in entries if not is_ignored_path(name))
            return [item for item in items if not (item.name.endswith("/") and is_output_directory(item.path))]
        if path.exists() and not path.is_file():  # reading a FIFO would block
            raise InputError(f"{make_printable(str(path))} is neither a file nor a folder")
        return [Item(name, str(path), index) for index, name in list_members(open_zip(str(path)))]
    except OSError as error:
        raise InputError(f"{make_printable(str(path))}: {error.strerror}") from None
    except get_zip_errors():
        raise InputError(f"{make_printable(str(path))} is not a zip, or is damaged: download it again") from None


def _strip_root_directory(items: list[Item]) -> list[Item]:
    """Remove the single top-level directory that zipping a directory adds."""
    if not items or items[0].member is None:
        return items
    root = items[0].name.partition("/")[0] + "/"
    if root in ("/", "../") or not all(item.name.startswith(root) for item in items) or parse_download(items[:1]):
        return items
    return [replace(item, name=item.name.removeprefix(root)) for item in items if item.name != root] or items
