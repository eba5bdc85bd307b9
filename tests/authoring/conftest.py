import io
from textwrap import dedent

import pytest

from grader.cli import main


@pytest.fixture
def write_file(tmp_path, monkeypatch):
    """Write a file in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(dedent(text))
        return tmp_path / name

    return write_file


@pytest.fixture
def run_cli(write_file, capsys, monkeypatch):
    """Run a command in that directory, and return its exit status and its output."""

    def run_cli(*arguments, stdin_text=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin_text))
        status = main([*map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run_cli


@pytest.fixture
def course(write_file):
    """Specs for one problem, with a right solution whose boundary no case tests."""
    write_file("specs/cs/assignment.yaml", "title: CS\nproblems: [fare]\n")
    write_file(
        "reference/cs/fare/right.py",
        """\
        age = int(input("Age: "))
        fare = 0
        fare = 9 if age >= 18 else 4
        print("Fare:", fare)
        """,
    )
    return write_file(
        "specs/cs/fare.yaml",
        """\
        title: Fare
        files: [fare]
        criteria:
          child:
            cases:
              - {input: [10], expect: {numbers: {fare: 4}}}
          adult:
            hint: Adults pay 9.
            cases:
              - {input: [40], expect: {numbers: {fare: 9}}}
        """,
    )
