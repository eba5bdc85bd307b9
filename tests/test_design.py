"""The rules of the code's shape, which docs/architecture.md explains."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# A part may import only those before it.
ORDER = [
    "errors",
    "files",
    "transcript",
    "results",
    "spec",
    "intake",
    "runner",
    "dialogue",
    "referee",
    "rules",
    "engine",
    "cases",
    "judging",
    "scoring",
    "cohort",
    "report",
    "web",
    "arena",
    "authoring",
    "packaging",
    "cli",
]
SOURCES = sorted(
    path for path in (ROOT / "grader").rglob("*.py") if path.parent != ROOT / "grader" or path.stem in ORDER
)
ASSIGNMENT_WORDS = re.compile(
    r"(?i)(?<![a-z])(fizz|buzz|rock|scissors?|rps|blackjack|dealer|aces?|wagers?|chips|lowball"
    r"|moving.?target|really.?mean.?it|games.?101|module.?4b)(?![a-z])"
)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_part_has_a_place_in_the_order():
    parts = {path.relative_to(ROOT / "grader").parts[0].removesuffix(".py") for path in (ROOT / "grader").rglob("*.py")}
    assert parts - {"__init__"} == set(ORDER)


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_no_later_one(part):
    own = [path for path in SOURCES if path.relative_to(ROOT / "grader").parts[0].removesuffix(".py") == part]
    later = {f"grader.{name}" for name in ORDER[ORDER.index(part) + 1 :]}
    assert [
        (path.name, name) for path in own for name in imports_of(path) if ".".join(name.split(".")[:2]) in later
    ] == []


def test_code_that_runs_in_the_sandbox_imports_nothing_of_the_graders():
    inside = (ROOT / "grader" / "runner" / "inside").glob("*.py")
    assert [(path.name, name) for path in inside for name in imports_of(path) if name.startswith("grader")] == []


def test_the_grader_knows_no_assignment():
    files = [path for path in (ROOT / "grader").rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert [(path.name, word) for path in files for word in ASSIGNMENT_WORDS.findall(path.read_text("utf-8"))] == []
