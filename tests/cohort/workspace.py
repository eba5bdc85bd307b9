"""Specs for two assignments, sample programs, and a fixture class that grades them."""

import csv
import json
import sys
import time
import zipfile
from pathlib import Path

from grader.cli import main

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, str(ROOT / "grade.py")]

SPECS = {
    "sums/assignment.yaml": """
title: Sums
problems: [doubler, adder]
placement:
  topics:
    - {title: Doubling, shown_by: [small, large]}
    - {title: Adding, shown_by: [two, three]}
""",
    "sums/doubler.yaml": """
title: Doubler
files: [double]
clues: [twice, doubl]
criteria:
  small: {cases: [{input: [4], expect: {contains: "is 8"}}]}
  large: {cases: [{input: [400], expect: {contains: "is 800"}}]}
""",
    "sums/adder.yaml": """
title: Adder
files: [add]
clues: [total, addend]
several_files: true
criteria:
  two: {cases: [{input: [3 4], expect: {contains: "makes 7"}}]}
  three: {cases: [{input: [3 4 5], expect: {contains: "makes 12"}}]}
""",
    "words/assignment.yaml": """
title: Words
problems: [shouter]
levels:
  deadline_name: the end of term
  ladder:
    - {title: Gold, complete: [shouter], standards: true, within_hours: 10}
    - {title: Silver, complete: [shouter], by_deadline: true}
  otherwise: None yet
standards:
  allowed_kinds: 0
  rules: {header: Say what it does, F401: Never used}
""",
    "words/shouter.yaml": """
title: Shouter
files: [shout]
clues: [loud, volume]
criteria:
  capitals: {cases: [{input: [hey], expect: {contains: "HEY!"}}]}
""",
}

# These contain none of the specs' clues.
DOUBLE = "print('It is', 2 * int(input('Number? ')))\n"
DOUBLE_SMALL = "print('It is', 2 * int(input('Number? ')) % 100)\n"
ADD = "print('That makes', sum(map(int, input('Numbers? ').split())))\n"
ADD_TWO = "a, b = input().split()\nprint('That makes', int(a) + int(b))\n"
ADD_THREE = "a, b, c = input().split()\nprint('That makes', int(a) + int(b) + int(c))\n"
SHOUT = "# Says it again.\nprint(input('Say: ').upper() + '!')\n"
PERFECT = {"double.py": DOUBLE, "add.py": ADD}


def write_tree(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "timed out waiting for the condition"
        time.sleep(0.01)


class Workspace:
    def __init__(self, root):
        self.root = root
        self.specs = write_tree(root / "specs", SPECS)
        self.cohort = root / "class"
        self.out = root / "out"

    def add_students(self, **students):
        for name, files in students.items():
            write_tree(self.cohort / name, files)

    def build_arguments(self, *extra_arguments):
        paths = [] if extra_arguments and isinstance(extra_arguments[0], Path) else [self.cohort]
        return [str(each) for each in ("--specs", self.specs, "--out", self.out, *paths, *extra_arguments)]

    def grade(self, *extra_arguments):
        return main(self.build_arguments(*extra_arguments))

    def override(self, *arguments):
        return main(["override", *arguments, "--out", str(self.out)])

    def read_students(self, output_directory=None):
        return {
            s["id"]: s for s in json.loads(((output_directory or self.out) / "results.json").read_text())["students"]
        }

    def read_assignment(self, student, assignment="sums"):
        return next(each for each in self.read_students()[student]["assignments"] if each["id"] == assignment)

    def read_criteria(self, student):
        problems = (p for assignment in self.read_students()[student]["assignments"] for p in assignment["problems"])
        return {c["id"]: c for problem in problems for c in problem["criteria"]}

    def read_verdicts(self, student):
        return {name: criterion["verdict"] for name, criterion in self.read_criteria(student).items()}

    def read_gradebook(self):
        """Map (student id, assignment id) to that row of gradebook.csv."""
        with (self.out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
            return {(row["id"], row["assignment"]): row for row in csv.DictReader(file)}

    def read_grades(self, assignment="sums"):
        """Map each student id to their final grade, or to None if it is not final."""
        rows = (row for row in self.read_gradebook().values() if row["assignment"] == assignment)
        return {row["id"]: float(row["grade"]) if row["status"] == "final" else None for row in rows}

    def edit_spec(self, name, old, new):
        path = self.specs / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
