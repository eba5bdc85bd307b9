"""Which files are programs, and which of the others may be an answer."""

import pytest

from grader.intake.programs import find_programs
from tests.cohort.workspace import ADD, DOUBLE, write_zip

SELF_CHECK = "def double(n):\n    return 2 * n\ndef test_double():\n    assert double(1) == 2\n"


@pytest.mark.parametrize(
    ("files", "entries"),
    [
        ({"Main.java": "void main() { new Deck(); }", "Deck.java": "void main() {}", "Card.java": ""}, ["Main.java"]),
        ({"game.c": '#include "deck.h"\nint main() {}', "deck.c": '#include "deck.h"', "deck.h": ""}, ["game.c"]),
        ({"game.cpp": "int main () {}", "util.cpp": "int f() {}"}, ["game.cpp"]),
        (
            {"game.js": "require('./deck')", "deck.js": "", "b.mjs": "import x from './c.mjs'", "c.mjs": ""},
            ["b.mjs", "game.js"],
        ),
        ({"a.py": "import b", "b.py": "import a, pkg.c", "pkg/c.py": ""}, ["a.py", "b.py"]),
        ({"contest.py": SELF_CHECK, "double_test.py": SELF_CHECK}, ["contest.py", "double_test.py"]),
        ({"a.py": "", "test_a.py": f"import a\n{SELF_CHECK}", "conftest.py": "import pytest"}, ["a.py"]),
    ],
)
def test_entry_points(files, entries):
    sources = find_programs({name: text.encode() for name, text in files.items()})
    assert [source.path for source in sources if not source.is_helper] == entries


@pytest.mark.slow
def test_unrunnable_answer_is_review_not_fail(workspace):
    expected = {
        "add.rb": "review",
        "main.go": "review",
        "add.py.bak": "review",
        "add.txt": "review",
        "lab.tar.zst": "review",
        "Untitled.ipynb": "review",
        "notes.txt": "fail",
        "add/README.md": "fail",
    }
    workspace.add_students(**{f"s{n}": {"double.py": DOUBLE, name: "text"} for n, name in enumerate(expected)})
    workspace.grade()
    assert {name: workspace.read_verdicts(f"s{n}")["two"] for n, name in enumerate(expected)} == expected


@pytest.mark.slow
def test_answer_only_in_earlier_attempt_is_review(workspace):
    files = {"1-8 - Ada - Jun 20, 2030 900 AM/add.py": ADD, "1-8 - Ada - Jun 20, 2030 905 AM/double.py": DOUBLE}
    workspace.grade(write_zip(workspace.root / "download.zip", files))
    criteria = workspace.read_criteria("Ada-1")
    assert (criteria["small"]["verdict"], criteria["two"]["verdict"]) == ("pass", "review")
    assert criteria["two"]["reason"] == "add.py is in an earlier attempt, but not in the latest."


@pytest.mark.parametrize("statement", ["lazy import deck", "lazy from deck import deal", "lazy  import os, deck as d"])
def test_lazily_imported_file_is_a_helper(statement):
    sources = find_programs({"game.py": f"{statement}\ninput()".encode(), "deck.py": b"def deal(): pass"})
    assert {source.path: source.helpers for source in sources if not source.is_helper} == {"game.py": ("deck.py",)}
