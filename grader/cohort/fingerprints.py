"""Fingerprints that identify the code, the submission and the spec on which a result rests."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from grader.intake.file_reader import is_tool_directory
from grader.intake.names import make_printable
from grader.intake.programs import Files, Source, find_programs, include_helpers
from grader.spec.loader import ASSIGNMENT_FILE, VOCABULARY_DIRECTORY
from grader.spec.model import Assignment, Problem

_FINGERPRINT_LENGTH = 12


def compute_digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()


def compute_code_fingerprint(files: Files, paths: Sequence[str], sources: Sequence[Source] | None = None) -> str:
    """Return a fingerprint of the contents, but not the names, of `paths` and their helpers."""
    included = {*paths, *include_helpers(paths, sources or find_programs(files, include_tests=True))}
    return compute_digest(sorted(files[path] for path in included if path in files))[:_FINGERPRINT_LENGTH]


def compute_submission_fingerprint(files: Files) -> str:
    return compute_digest(sorted(files.items()))[:_FINGERPRINT_LENGTH]


def compute_spec_fingerprints(assignment: Assignment) -> dict[str, str]:
    """Map each problem id to a fingerprint of all spec content that can change its verdicts."""
    parsed_names = {ASSIGNMENT_FILE, *(f"{problem.id}.yaml" for problem in assignment.problems)}
    files = {name: content for name, content in read_tree(assignment.folder).items() if name not in parsed_names}
    shared = compute_digest((assignment.standards, read_tree(f"{assignment.folder}/../{VOCABULARY_DIRECTORY}")))
    fingerprints = {}
    for problem in assignment.problems:
        encoded = msgspec.json.encode(_strip_presentation(problem))
        digest = compute_digest((encoded, _select_referenced_files(encoded, files), shared))
        fingerprints[problem.id] = digest[:_FINGERPRINT_LENGTH]
    return fingerprints


def read_tree(directory: str, prefix: str = "", excluded_name: str = "") -> dict[str, bytes]:
    """Map `prefix` plus each relative path to the file's content. Hidden and generated files are skipped."""
    files = {}
    for name in sorted(os.listdir(directory)) if os.path.isdir(directory) and not is_tool_directory(directory) else ():
        path = f"{directory}/{name}"
        if name.startswith(".") or name in ("__pycache__", excluded_name):
            continue
        if os.path.isfile(path):
            with open(path, "rb", buffering=0) as stream:
                files[make_printable(prefix + name)] = stream.read()
        else:
            files |= read_tree(path, f"{prefix}{name}/")
    return files


def _strip_presentation(problem: Problem) -> Problem:
    """Remove the directory, the criteria's titles and their hints, none of which affects a verdict."""
    criteria = {key: replace(c, title="", hint="", mistakes={}) for key, c in problem.criteria.items()}
    return replace(problem, criteria=criteria, folder="")


def _select_referenced_files(text: bytes, files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the top-level files and directories whose stem occurs in `text`, or transitively in their content."""
    selected: dict[str, bytes] = {}
    while found := {
        path: content
        for path, content in files.items()
        if path not in selected and PurePosixPath(path.partition("/")[0]).stem.encode() in text
    }:
        selected |= found
        text = b"\n".join(found.values())
    return selected
