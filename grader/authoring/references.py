"""The right and wrong solutions in reference/<assignment>/<problem>/, and what each declares."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from grader.authoring.mutants import Mutant, generate_mutants
from grader.errors import InputError
from grader.intake import find_students
from grader.intake.programs import find_programs
from grader.intake.submission import stage_files
from grader.results import Verdict
from grader.runner import Host
from grader.runner.submission import decode_source
from grader.spec.convert import format_suggestion
from grader.spec.model import Assignment, Problem

STANDARDS = "standards"
COMMENT_PATTERN = re.compile(r"\s*(#|//|/\*)")
DECLARATION_PATTERN = re.compile(r"\b(fails|review):\s*([\w-]+(?:\s*,\s*(?!(?:fails|review):)[\w-]+)*)")


class Reference(Struct, frozen=True):
    path: Path
    assignment: Assignment
    problem: Problem

    @property
    def name(self) -> str:
        return f"{self.assignment.id}/{self.problem.id}/{self.path.name}"

    @property
    def is_correct(self) -> bool:
        return self.path.name.startswith("right")

    def read_declared_verdicts(self) -> dict[str, Verdict]:
        """Return the verdicts other than `pass` that the leading comments of its files declare, by criterion."""
        if self.is_correct:
            return {}
        valid = [*self.problem.criteria, STANDARDS]
        verdicts: dict[str, Verdict] = {}
        for file in sorted(filter(Path.is_file, self.path.rglob("*"))) if self.path.is_dir() else [self.path]:
            for number, line in enumerate(file.read_text("utf-8-sig", "replace").splitlines(), 1):
                if not COMMENT_PATTERN.match(line):
                    break
                for kind, names in DECLARATION_PATTERN.findall(line):
                    for name in map(str.strip, names.split(",")):
                        if name not in valid:
                            raise InputError(
                                f"{file}, line {number}: no criterion is called `{name}`. "
                                f"{format_suggestion(name, valid)}"
                            )
                        verdicts[name] = "fail" if kind == "fails" else "review"
        if not verdicts:
            raise InputError(f"{self.path}: a wrong solution starts with a comment such as `fails: {valid[0]}`")
        return verdicts


class Solution(Struct, frozen=True):
    """A solution's files, as they would be graded."""

    files: dict[str, bytes]
    entry: str

    @classmethod
    def load(cls, path: Path) -> Solution:
        (submission,) = find_students([path], layout="student")
        submission_files = submission.read_files()
        programs = [source.path for source in find_programs(submission_files.files) if not source.is_helper]
        if not programs:
            raise InputError(f"{path}: {submission_files.refused or 'holds no program'}")
        return cls(submission_files.files, submission_files.entry or programs[0])

    def read_sources(self, entry: str) -> dict[str, str]:
        """Return the text of `entry` and of the helper files that it imports, by path."""
        helpers = next(source.helpers for source in find_programs(self.files) if source.path == entry)
        return {path: decode_source(self.files[path]) for path in (entry, *helpers)}

    def generate_mutants(self, entry: str) -> list[Mutant]:
        return [mutant for item in self.read_sources(entry).items() for mutant in generate_mutants(*item)]

    @contextmanager
    def open_host(self, problem: Problem, sandbox: bool, mutant: Mutant | None = None) -> Iterator[Host]:
        files = self.files | ({mutant.file: mutant.source.encode()} if mutant else {})
        with (
            stage_files(files) as directory,
            Host(directory, problem.limits, problem.allowed_packages, sandbox) as host,
        ):
            yield host


def get_reference_directory(problem: Problem) -> Path:
    assignment_directory = Path(problem.folder)
    return assignment_directory.parent.parent / "reference" / assignment_directory.name / problem.id


def find_references(assignment: Assignment, problem: Problem) -> list[Reference]:
    """Return the references of `problem`: the correct ones first, starting with the one named `right`."""
    directory = get_reference_directory(problem)
    paths = [*directory.glob("right*"), *directory.glob("wrong*")]
    paths.sort(key=lambda path: (path.stem, path.suffix != ".py", path.suffix))
    return [Reference(path, assignment, problem) for path in paths if not path.name.endswith("~")]
