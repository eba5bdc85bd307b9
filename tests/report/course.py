"""A tiny course with one hidden case, for testing the commands from end to end."""

import os
import subprocess
import sys
from pathlib import Path

from grader.cli import main

ROOT = Path(__file__).resolve().parents[2]
HIDDEN_VALUES = ("8675309", "17350618", "planted-hint")
CORRECT_SOURCE = 'print("Twice:", 2 * int(input("Number? ")))\n'
WRONG_SOURCE = 'print("Twice:", 3 * int(input("Number? ")))\n'
SMALL_INPUTS_ONLY_SOURCE = 'print("Twice:", 2 * int(input("Number? ")) % 1000)\n'  # fails the hidden case alone
SPEC = """\
title: Doubling
criteria:
  twice:
    title: The number is doubled
    points: 4
    hint: Multiply by two.
    cases:
      - {input: [21], expect: {contains: "Twice: 42"}}
      # 8675309 catches those who keep three digits.
      - {input: [8675309], expect: {contains: "Twice: 17350618"}, hidden: true, hint: planted-hint}
"""


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory


def write_course(directory, spec=SPEC):
    """Returns the specs folder; a reference solution lies beside it."""
    files = {"specs/sums/assignment.yaml": "title: Sums\nproblems: [double]\n", "specs/sums/double.yaml": spec}
    return (
        write_files(directory, files | {"reference/sums/double/right.py": f"# planted-hint\n{CORRECT_SOURCE}"})
        / "specs"
    )


def run_cli(*arguments):
    """Runs a command in this process, and returns its exit status."""
    return main([str(word) for word in arguments])


def run_process(*arguments, cwd=None, **environment):
    """Runs a program that cannot import the checkout by way of the tests' own settings."""
    inherited = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "GITHUB_STEP_SUMMARY")}
    return subprocess.run(
        list(map(str, arguments)), cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )


def build_command(*arguments):
    return [sys.executable, str(ROOT / "grade.py"), *map(str, arguments)]


def find_leaks(text):
    return [value for value in HIDDEN_VALUES if value in text]
