"""A copy of specs that students may have. It is written from the loaded model, so comments stay behind too."""

import ast
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.files import write_atomically
from grader.spec.dump import to_builtins, to_yaml
from grader.spec.loader import ASSIGNMENT_FILE, VOCABULARY_DIRECTORY, load_translations
from grader.spec.model import Assignment, Problem
from grader.spec.support_files import find_support_files


def write_public_specs(assignments: Sequence[Assignment], target: Path) -> int:
    """Write the assignments into the specs folder `target`, and return how many cases were withheld."""
    withheld = 0
    for assignment in assignments:
        assignment_directory = target / assignment.id
        problems = {problem.id: _remove_hidden_cases(problem) for problem in assignment.problems}
        withheld += sum(problem.withheld for problem in problems.values())
        assignment_data = to_builtins(replace(assignment, problems=(), id="", folder=""))
        documents: dict[Path, Any] = {
            assignment_directory / ASSIGNMENT_FILE: assignment_data | {"problems": list(problems)}
        }
        for name, problem in problems.items():
            documents[assignment_directory / f"{name}.yaml"] = replace(problem, id="", folder="")
        for language, words in load_translations(assignment.folder).items():
            documents[target / VOCABULARY_DIRECTORY / f"{language}.yaml"] = words
        for path, document in documents.items():
            write_atomically(path, to_yaml(document).encode())
        for path in _find_referenced_files(assignment, list(problems.values())):
            copy = assignment_directory / path.relative_to(assignment.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    return withheld


def _remove_hidden_cases(problem: Problem) -> Problem:
    criteria = {
        name: replace(criterion, cases=(), pytest=(), student_tests=None)
        if criterion.hidden
        else replace(criterion, cases=tuple(case for case in criterion.cases if not case.hidden))
        for name, criterion in problem.criteria.items()
    }
    return replace(problem, criteria=criteria, withheld=problem.hidden_cases)


def _find_referenced_files(assignment: Assignment, problems: list[Problem]) -> list[Path]:
    """The referees, and what they or the public cases name. A solution or a draft lying beside them is left out."""
    assignment_directory = Path(assignment.folder)
    givens = [case.given for problem in problems for criterion in problem.criteria.values() for case in criterion.cases]
    names = set(_iter_strings([assignment.game, givens, [[problem.referee, problem.settings] for problem in problems]]))
    specs = {ASSIGNMENT_FILE, *(f"{problem.id}{end}" for problem in problems for end in (".yaml", ".frozen.yaml"))}
    unused = {
        path.relative_to(assignment_directory)
        for path in assignment_directory.rglob("[!.]*")
        if path.is_file() and path.suffix != ".pyc"
    }
    unused -= set(map(Path, specs))
    used: list[Path] = []
    while found := {path for path in unused if names & {str(path), *map(str, path.parents[:-1])}}:
        unused -= found
        used += (assignment_directory / path for path in found)
        modules = [path for path in found if path.suffix == ".py"]
        names = {
            candidate
            for path in modules
            for name in _iter_referenced_names(assignment_directory / path)
            for candidate in (name, f"{path.parent}/{name}")
        }
    criteria = [(problem, criterion) for problem in problems for criterion in problem.criteria.values()]
    test_files = {
        name for problem, each in criteria for name in (*each.test_files, *find_support_files(problem, each.pytest))
    }
    return list(dict.fromkeys([*used, *(assignment_directory / name for name in sorted(test_files))]))


def _iter_strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _iter_strings(item)


def _iter_referenced_names(module: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value.rstrip("/")
        elif isinstance(node, ast.ImportFrom) and node.level:
            for name in [node.module.partition(".")[0]] if node.module else [alias.name for alias in node.names]:
                yield from (name, f"{name}.py")
