"""The tutor's files that `pytest` and `student_tests` copy into the sandbox."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
lazy import ast
lazy from tokenize import open as open_source

from grader.spec.document import Errors
from grader.spec.model import Criterion, Problem


def is_relative_path(name: str) -> bool:
    """Whether `name` is a file name that stays inside its base directory."""
    path = Path(name)
    return bool(path.name) and "\0" not in name and not path.is_absolute() and ".." not in path.parts


def get_student_modules(problem: Problem) -> set[str]:
    """Return the names under which a test file may import the student's program."""
    return {re.sub(r"\W+", "_", name.removesuffix(".py")) for name in (problem.id, *problem.files)}


def read_support_file(problem: Problem, name: str) -> str:
    path = Path(problem.folder, name)
    with open_source(path) if path.suffix == ".py" else path.open(encoding="utf-8-sig") as file:
        return file.read()


def find_support_files(problem: Problem, node_ids: Sequence[str]) -> list[str]:
    """Return the test files of `node_ids`, their conftest.py files, and the files that those import or name.

    A file named like the student's program is the tutor's own solution, and is left out, as are the spec's files.
    """
    directory = Path(problem.folder)
    test_files = [PurePosixPath(node_id.partition("::")[0]) for node_id in node_ids]
    conftest_files = [parent / "conftest.py" for path in test_files for parent in path.parents]
    found = list(dict.fromkeys(path for path in test_files + conftest_files if (directory / path).is_file()))
    excluded = {f"{module}.py" for module in get_student_modules(problem)} | {PurePosixPath(problem.referee).name}
    for path in (path for path in found if path.suffix == ".py"):
        for name in filter(is_relative_path, _iter_referenced_names(read_support_file(problem, str(path)))):
            for candidate in dict.fromkeys((path.parent / name, PurePosixPath(name))):
                is_spec = candidate.suffix == ".yaml" and len(candidate.parts) == 1
                is_new = candidate not in found and candidate.name not in excluded and not is_spec
                if is_new and (directory / candidate).is_file():
                    found.append(candidate)
    return list(map(str, found))


def _iter_referenced_names(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Import | ast.ImportFrom):
            prefix = getattr(node, "module", None) or ""
            modules = [prefix, *(f"{prefix}.{alias.name}".lstrip(".") for alias in node.names)]
            for path in (module.replace(".", "/") for module in modules if module):
                yield from (f"{path}.py", f"{path}/__init__.py")


def find_test_file_errors(criterion: Criterion, problem: Problem) -> Errors:
    if tests := criterion.student_tests:
        if not tests.module.isidentifier():
            yield ("student_tests", "module"), "`module` takes the name that the tests import, without .py"
        if tests.fails and not tests.passes:
            yield ("student_tests", "fails"), "`fails` needs a correct implementation under `passes`"
        for key, names in (("passes", tests.passes), ("fails", tests.fails)):
            for index, name in enumerate(names):
                if cause := _check_python_file(problem, name):
                    yield ("student_tests", key, index), cause
                if key == "fails" and name in tests.passes:
                    yield ("student_tests", key, index), f"{name} is under both `passes` and `fails`"
    for index, node_id in enumerate(criterion.pytest):
        if cause := _check_python_file(problem, node_id.partition("::")[0]) or _check_node_id(problem, node_id):
            yield ("pytest", index), cause
    if criterion.hidden and criterion.pytest:
        public_ids = [node_id for each in problem.criteria.values() if not each.hidden for node_id in each.pytest]
        for name in (node_id.partition("::")[0] for node_id in public_ids):
            if name in criterion.test_files:
                yield ("pytest",), f"{name} also has public tests, so students get it. Move the hidden ones out"


def _check_python_file(problem: Problem, name: str) -> str:
    """Return why `name` cannot be run, or an empty string."""
    if not is_relative_path(name) or not name.endswith(".py"):
        return f"`{name}` must be a .py file inside the assignment's folder"
    if not Path(problem.folder, name).is_file():
        return f"there is no {name} beside it"
    try:
        ast.parse(read_support_file(problem, name))
    except (SyntaxError, ValueError, OSError) as error:
        return f"{name} cannot be read as Python: {error}"
    return ""


def _check_node_id(problem: Problem, node_id: str) -> str:
    """Return why `node_id` would not test the student's program, or an empty string."""
    name, *selectors = node_id.partition("[")[0].split("::")
    try:
        sources = {path: read_support_file(problem, path) for path in find_support_files(problem, [node_id])}
    except (SyntaxError, ValueError, OSError) as error:
        return f"a file that {name} uses cannot be read as text or as Python: {error}"
    words = set(re.findall(r"\w+", "\n".join(sources.values())))
    for selector in (selector for selector in selectors if selector not in words):
        return f"{name} has no `{selector}`"
    helpers = [path for path in list(sources)[1:] if path.endswith(".py") and not path.endswith("conftest.py")]
    if helpers and not words & get_student_modules(problem):
        return f"{name} would test your own {helpers[0]}. If students write that file, add its name to `files`"
    return ""
