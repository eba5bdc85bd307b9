"""Caches each student's last result under a key of every input that can change a verdict."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
lazy from importlib.util import find_spec

import msgspec

import grader
from grader.cohort.fingerprints import compute_digest, read_tree
from grader.cohort.plan import Plan
from grader.cohort.submission_result import SubmissionResult
from grader.errors import GraderError
from grader.files import write_atomically
from grader.intake import SubmissionFiles
from grader.runner.toolchains import get_fingerprints
from grader.scoring.standards import find_ruff_path
from grader.spec.loader import VOCABULARY_DIRECTORY


class Cache:
    def __init__(self, directory: Path, plan: Plan, machine: str) -> None:
        self.directory = directory
        self.scope = compute_digest((plan.assignment, plan.problem, [each.id for each in plan.assignments]))
        self.context = compute_digest((plan, read_spec_files(plan), compute_code_version(), machine))

    def compute_key(self, submission_files: SubmissionFiles) -> bytes:
        return compute_digest((self.context, submission_files)).encode()

    def get(self, student_id: str, key: bytes) -> SubmissionResult | None:
        with suppress(OSError, ValueError):  # a missing or corrupt entry is a cache miss
            entry = self._get_entry_path(student_id).read_bytes()
            if entry.startswith(key):
                return msgspec.json.decode(entry[len(key) :], type=SubmissionResult)
        return None

    def put(self, student_id: str, key: bytes, submission_result: SubmissionResult) -> None:
        if submission_result.repeatable:
            write_atomically(self._get_entry_path(student_id), key + msgspec.json.encode(submission_result))
        else:
            self._get_entry_path(student_id).unlink(missing_ok=True)

    def _get_entry_path(self, student_id: str) -> Path:
        return self.directory / compute_digest((self.scope, student_id))[:24]


def read_spec_files(plan: Plan) -> dict[str, bytes]:
    """Return every file of `plan.assignments`, by its path relative to the specs directory."""
    files: dict[str, bytes] = {}
    for assignment in plan.assignments:
        files |= read_tree(assignment.folder, f"{assignment.id}/")
        files |= read_tree(f"{assignment.folder}/../{VOCABULARY_DIRECTORY}", f"{VOCABULARY_DIRECTORY}/")
    return files


def compute_code_version() -> str:
    """Return a digest of the package, which is equal for a checkout and an installed copy of it."""
    files = read_tree(os.path.dirname(grader.__file__), excluded_name="specs")
    return compute_digest({name: content for name, content in files.items() if not name.endswith(".toml")})


def compute_machine_version(packages: Iterable[str], protections: tuple[str, ...]) -> str:
    """Return a digest of the interpreter, the compilers, the linter, `packages` and `protections`."""
    tools: list[str | None] = []
    with suppress(GraderError):
        tools.append(find_ruff_path())
    for package in sorted(packages):
        module_spec = find_spec(package.partition(".")[0])
        tools.append(module_spec.origin if module_spec else None)
    stats = [os.stat(tool) for tool in tools if tool and os.path.exists(tool)]
    return compute_digest(
        (sys.version, get_fingerprints(), protections, [(status.st_size, status.st_mtime_ns) for status in stats])
    )
