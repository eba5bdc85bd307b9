"""Finds files that cannot be run but may be an answer, so that their problem gets `review` instead of `fail`."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from grader.intake.programs import CONTAINER_EXTENSIONS, Source, find_documents, find_references, get_extension
from grader.intake.submission import SubmissionFiles

_UNSUPPORTED_EXTENSIONS = frozenset(
    ".rb .go .rs .cs .kt .swift .ts .php .pl .r .lua .scala .hs .dart .vb .pas .jl .m .sb3 .py2 .py3".split()  # noqa: SIM905
)
_PROJECT_FILE = re.compile(r"readme.*|licen[cs]e.*|makefile|requirements\.txt|.*\.(iml|toml|lock|sln|\w+proj|h|hpp)")


class UnrunnableFile(Struct, frozen=True):
    reason: str
    may_answer_any: bool = False  # if its name matches no problem, it may answer any problem that has no program
    is_reported: bool = True  # False for a file of unknown type, which matters only if it may be an answer


def find_unrunnable_files(submission: SubmissionFiles, sources: Sequence[Source]) -> dict[str, UnrunnableFile]:
    types = find_documents(submission.files)
    program_paths = {source.path for source in sources}
    unknown_paths = []
    for path, content in submission.files.items():
        if get_extension(path) in _UNSUPPORTED_EXTENSIONS:
            types[path] = "in a language that is not supported"
        elif content.strip() and path not in types and path not in program_paths:
            unknown_paths.append(path)
    files = {
        path: UnrunnableFile(
            f"{path} is {file_type}, which cannot be run. Hand in the program's own source file.",
            get_extension(path) in (*CONTAINER_EXTENSIONS, *_UNSUPPORTED_EXTENSIONS),
        )
        for path, file_type in types.items()
    }
    for path in submission.superseded:
        files.setdefault(path, UnrunnableFile(f"{path} is in an earlier attempt, but not in the latest.", True))
    if unknown_paths:
        data_names = {name for path in program_paths for name in find_references(path, submission.files[path])}
        for path in unknown_paths:
            name = PurePosixPath(path).name
            if data_names.isdisjoint((path, name)) and not _PROJECT_FILE.fullmatch(name.lower()):
                files[path] = UnrunnableFile(f"{path} was not recognised as a program.", is_reported=False)
    return files
