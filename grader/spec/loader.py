"""Loads a specs directory: <assignment>/assignment.yaml, a file for each problem, and vocabulary/<language>.yaml."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from grader.errors import InputError
from grader.spec.convert import convert_document_value, format_suggestion, read_yaml
from grader.spec.document import Document
from grader.spec.frozen import expand_frozen_cases
from grader.spec.model import Assignment, Problem, Words
from grader.spec.validation import validate_assignment, validate_problem

ASSIGNMENT_FILE = "assignment.yaml"
VOCABULARY_DIRECTORY = "vocabulary"


def get_bundled_specs_directory() -> Path:
    """Return the directory of the bundled specs: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "specs" if (package / "specs").is_dir() else package.parent / "specs"


def load_specs(
    specs_directory: Path | None = None, only: str | None = None, *, frozen: bool = True
) -> dict[str, Assignment]:
    """Load the assignments in `specs_directory` by id, or `only` that one. It may be one assignment's directory.

    If `frozen` is false, `generate` patterns are not replaced by their generated cases.
    """
    specs_directory = specs_directory or get_bundled_specs_directory()
    if not specs_directory.is_dir():
        raise InputError(f"{specs_directory}: there is no such specs folder")
    directories = (
        [specs_directory.resolve()]
        if (specs_directory / ASSIGNMENT_FILE).exists()
        else sorted(specs_directory.iterdir())
    )
    directories_by_id = {
        directory.name: directory for directory in directories if (directory / ASSIGNMENT_FILE).is_file()
    }
    for directory in directories if only is None else ():
        for path in directory.glob("[aA]ssignment.*") if directory.name not in directories_by_id else ():
            raise InputError(f"{path}: rename it {ASSIGNMENT_FILE}")
    if not directories_by_id:
        raise InputError(f"{specs_directory}: holds no assignment. Each is a folder with an {ASSIGNMENT_FILE}")
    if only is not None and only not in directories_by_id:
        raise InputError(f"{specs_directory}: has no assignment `{only}`. {format_suggestion(only, directories_by_id)}")
    return {
        name: _load_assignment(directory, frozen)
        for name, directory in directories_by_id.items()
        if only in (None, name)
    }


def load_problem(path: Path) -> Problem:
    """Load one problem from specs/<assignment>/<problem>.yaml."""
    return _load_problem(path, frozen=True)


def _load_assignment(directory: Path, frozen: bool) -> Assignment:
    document = Document(directory / ASSIGNMENT_FILE)
    data = document.data
    problem_ids = data.get("problems") if isinstance(data, dict) else None
    assignment = convert_document_value(document, data if problem_ids is None else data | {"problems": []}, Assignment)
    names = convert_document_value(document, problem_ids, tuple[str, ...], ("problems",))
    available_ids = [path.stem for path in sorted(directory.glob("*.yaml")) if path.name != ASSIGNMENT_FILE]
    for index, name in enumerate(names):
        if name not in available_ids:
            raise document.create_error(
                ("problems", index), f"there is no {name}.yaml beside it. {format_suggestion(name, available_ids)}"
            )
        if name in names[:index]:
            raise document.create_error(("problems", index), f"`{name}` is listed twice")
    problems = tuple(_load_problem(directory / f"{name}.yaml", frozen) for name in names)
    assignment = replace(assignment, problems=problems, id=directory.name, folder=str(directory.resolve()))
    validate_assignment(assignment, document)
    return assignment


def _load_problem(path: Path, frozen: bool) -> Problem:
    document = Document(path)
    problem = convert_document_value(document, document.data, Problem)
    problem = replace(problem, title=problem.title or path.stem, id=path.stem, folder=str(path.parent.resolve()))
    validate_problem(problem, document)
    criteria = {
        name: replace(criterion, cases=tuple(replace(case, hidden=True) for case in criterion.cases))
        for name, criterion in problem.criteria.items()
        if criterion.hidden
    }
    problem = replace(problem, criteria=problem.criteria | criteria)
    return expand_frozen_cases(problem, document) if frozen else problem


@cache
def load_translations(assignment_directory: str) -> dict[str, Words]:
    """Load the vocabulary files beside `assignment_directory`, by language."""
    paths = (Path(assignment_directory).parent / VOCABULARY_DIRECTORY).glob("[!.]*.yaml")
    return {path.stem: read_yaml(path, Words) for path in sorted(paths)}
