import shutil

import pytest

from tests.report.course import CORRECT_SOURCE, WRONG_SOURCE, run_cli, write_course, write_files

# A program that imports a missing library cannot be judged, so its verdict is `review`.
UNDECIDED_SOURCE = 'name = input("Number? ")\nprint("<b id=injected>Hello", name)\nimport {}\n'
SOURCES = {
    "ann": UNDECIDED_SOURCE.format("no_such_library"),
    "bob": UNDECIDED_SOURCE.format("no_such_library"),
    "o'neil 1": UNDECIDED_SOURCE.format("no_such_library"),
    "right": CORRECT_SOURCE,
    "wrong": WRONG_SOURCE,
}


@pytest.fixture(scope="session")
def graded_class(tmp_path_factory):
    """A directory with specs/, class/ and out/, which tests must not modify."""
    home = tmp_path_factory.mktemp("graded")
    write_files(home / "class", {f"{name}/double.py": source for name, source in SOURCES.items()})
    assert run_cli(home / "class", "--specs", write_course(home), "--out", home / "out", "--jobs", 1) == 0
    return home


@pytest.fixture
def output_directory(graded_class, tmp_path):
    return shutil.copytree(graded_class / "out", tmp_path / "out")
