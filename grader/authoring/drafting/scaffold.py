"""Writes a new spec and its reference solution. No existing file is overwritten."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.authoring.drafting.drafts import generate_spec_files
from grader.authoring.drafting.templates import ASSIGNMENT, format_title
from grader.authoring.references import Solution, find_references
from grader.authoring.validation import validate_reference
from grader.errors import InputError
from grader.files import write_atomically
from grader.referee import Program
from grader.spec import load_specs
from grader.spec.dump import to_yaml
from grader.spec.loader import ASSIGNMENT_FILE
from grader.spec.model import Case

Files = dict[str, str]  # by name, in the assignment's directory


class SpecScaffolder:
    def __init__(self, solution: Solution, specs: Path, assignment: str, problem: str) -> None:
        self.solution, self.assignment, self.problem = solution, assignment, problem
        self.assignment_directory = specs / assignment
        self.references = specs.resolve().parent / "reference" / assignment / problem
        for path in (
            self.assignment_directory / f"{problem}.yaml",
            self.assignment_directory / f"{problem}.py",
            *self.references.glob("right*"),
        ):
            if path.exists():
                raise InputError(f"{path} is already there. Give another name with --problem")
        self.assignment_yaml = self._build_assignment_yaml()

    def write_spec(self, program: Program, cases: Sequence[Case]) -> tuple[list[Path], str]:
        """Write the first spec that the solution passes, or else an unfinished model. `cases` are the tutor's inputs.

        Return the new paths, and why the solution does not pass if it does not.
        """
        cause = "it prints no result that a case could expect. Give cases with --input, --data or --call"
        rejected: list[tuple[Files, str]] = []
        for files in generate_spec_files(self.solution, program, self.problem, cases):
            if not (cause := self._validate_candidate(files, program.host.sandbox)):
                break
            rejected.append((files, cause))
        else:
            if not rejected or f"{self.problem}.py" not in rejected[0][0]:
                raise InputError(f"{self.solution.entry}: no spec could be made: {cause}")
            files, cause = rejected[0]
        written = self._save_files(files, self.assignment_directory, self.references)
        write_atomically(self.assignment_directory / ASSIGNMENT_FILE, self.assignment_yaml.encode())
        return [self.assignment_directory / ASSIGNMENT_FILE, *written], cause

    def _validate_candidate(self, files: Files, sandbox: bool) -> str:
        """Return why the solution does not pass the spec in `files`, or an empty string."""
        with TemporaryDirectory(prefix="playgrade-new-") as temporary_directory:
            assignment_directory = Path(temporary_directory, "specs", self.assignment)
            self._save_files(
                files, assignment_directory, Path(temporary_directory, "reference", self.assignment, self.problem)
            )
            (assignment_directory / ASSIGNMENT_FILE).write_text(to_yaml({"title": "Trial", "problems": [self.problem]}))
            try:
                (assignment,) = load_specs(assignment_directory).values()
            except InputError as error:
                return str(error).partition(": ")[2]
            result = validate_reference(find_references(assignment, assignment.problems[0])[0], sandbox=sandbox)
            return result.skipped or "; ".join(mismatch.result.reason for mismatch in result.mismatches)

    def _save_files(self, files: Files, assignment_directory: Path, references: Path) -> list[Path]:
        entry = self.solution.entry
        # A Java file must keep the name of its class.
        is_single_file = len(self.solution.files) == 1 and not entry.endswith(".java")
        reference_path = references / (f"right{Path(entry).suffix}" if is_single_file else "right")
        contents = {assignment_directory / name: text.encode() for name, text in files.items()}
        contents |= {
            reference_path if is_single_file else reference_path / name: content
            for name, content in self.solution.files.items()
        }
        for path, content in contents.items():
            write_atomically(path, content)
        return [*(assignment_directory / name for name in files), reference_path]

    def _build_assignment_yaml(self) -> str:
        """Return the text of assignment.yaml with the new problem added and its comments preserved."""
        path = self.assignment_directory / ASSIGNMENT_FILE
        if not path.exists():
            return ASSIGNMENT.format(title=format_title(self.assignment), problem=self.problem)
        (assignment,) = load_specs(self.assignment_directory, frozen=False).values()
        last, text = re.escape(assignment.problems[-1].id), path.read_text("utf-8-sig", "replace")
        for pattern, addition in (
            (rf"""^problems:\s*\[[^\]]*?\b{last}["']?(?=\s*,?\s*(?:#.*\s*)?\])""", rf"\g<0>, {self.problem}"),
            (rf"""^problems:.*\n(?:.*\n)*?( *- +)["']?{last}["']? *(?:#.*)?$""", rf"\g<0>\n\g<1>{self.problem}"),
            (rf"""^problems: *({last})\b""", rf"problems: [\1, {self.problem}]"),
        ):
            if "\ufffd" not in text and re.search(pattern, text, re.MULTILINE):
                return re.sub(pattern, addition, text, count=1, flags=re.MULTILINE)
        raise InputError(f"{path}: cannot add to its `problems`. Save it as UTF-8, with a plain list there")
