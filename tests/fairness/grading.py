"""Helpers that grade one program for a bundled console problem, and compare its verdicts with the expected ones."""

import json
from functools import cache
from pathlib import Path
from textwrap import dedent

import yaml

from grader.cohort import grade_path
from grader.intake.submission import stage_files
from grader.spec import load_specs

ROOT = Path(__file__).parents[2]
CORPUS = ROOT / "tests" / "corpus"
ASSIGNMENTS = list(load_specs().values())
PROBLEMS = {
    problem.id: problem
    for assignment in ASSIGNMENTS
    for problem in assignment.problems
    if (CORPUS / problem.id).is_dir()
}


@cache
def load_labels(problem):
    """Return the corpus's expected verdicts for `problem`, by student."""
    entries = json.loads((CORPUS / problem / "labels.json").read_text(encoding="utf-8"))
    return {student: entry["labels"] for student, entry in entries.items()}


def read_corpus_files(problem, student):
    directory = CORPUS / problem / student
    paths = sorted(path for path in directory.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def read_reference(problem, name="right", edits=None):
    """Return the source of the reference solution `name`, with `edits` applied."""
    (path,) = ROOT.glob(f"reference/*/{problem}/{name}.py")
    return apply_edits(path.read_text(encoding="utf-8"), edits or {})


def apply_edits(source, edits):
    for old, new in edits.items():
        assert old in source, old
        source = source.replace(old, new)
    return source


def grade_program(problem, files, seed=0):
    """Return the result of `problem` for `files`: one program's source, or contents by file name."""
    with stage_files({"main.py": dedent(files).encode()} if isinstance(files, str) else files) as directory:
        student = grade_path(directory, ASSIGNMENTS, problem=problem, seed=seed)
    (result,) = (result for assignment in student.assignments for result in assignment.problems)
    return result


def get_verdicts(result):
    return {
        criterion.id: criterion.verdict for criterion in result.criteria if criterion.id in PROBLEMS[result.id].criteria
    }


def build_expected_verdicts(problem, *criteria):
    """Return the verdicts of a program that fails only `criteria`."""
    return dict.fromkeys(PROBLEMS[problem].criteria, "pass") | dict.fromkeys(criteria, "fail")


def list_mismatches(result, expected):
    """Describe each verdict of `result` that differs from `expected`."""
    assert expected.keys() <= get_verdicts(result).keys()
    return [
        f"{criterion.id} should be {expected[criterion.id]}, but is {criterion.verdict}: {criterion.reason}"
        for criterion in result.criteria
        if criterion.verdict != expected.get(criterion.id, criterion.verdict)
    ]


def load_programs(name):
    return yaml.load((Path(__file__).parent / "programs" / f"{name}.yaml").read_bytes(), yaml.CBaseLoader)
