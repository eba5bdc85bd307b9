"""Rewriting a program's looks changes no verdict, and injecting a bug changes just those that it declares.

For another or a larger sample: `FAIRNESS_SEED=7 FAIRNESS_COUNT=100 pytest tests/fairness/test_metamorphic.py`.
The count is of programs for each problem and test. A failing test leaves its program in its `tmp_path`.
"""

import os
import re
from random import Random

import pytest

from grader.authoring.references import find_references
from grader.files import write_atomically
from tests.fairness.grading import (
    ASSIGNMENTS,
    PROBLEMS,
    build_expected_verdicts,
    grade_program,
    list_mismatches,
    load_labels,
    read_corpus_files,
)
from tests.fairness.rewriting import REWRITES, rewrite_files

SEED = int(os.environ.get("FAIRNESS_SEED", 0))
COUNT = int(os.environ.get("FAIRNESS_COUNT", 4))
REWRITE_COUNT = 3

# By problem and name: a pattern in a correct program, its replacement, and the criteria that then fail.
BUGS = {
    "fizzbuzz": {
        "ignores the step": (r"(in range\(start, [^,\n]+), step\)", r"\1)", ["range"]),
        "two pairs at most": (r"(in )(pairs|\w+\.items\(\))(:\n)", r"\1list(\2)[:2]\3", ["pairs"]),
    },
    "rps": {
        "never the last hand": (r"(\w+\.choice)\((list\(\w+\)|\w+)\)", r"\1(\2[:2])", ["computer"]),
        "the computer stays on one point": (r"\b(comp\w*|cpu\w*) \+= 1", r"\1 = 1", ["score"]),
    },
    "grid": {
        "a column too many": (r"(0 <= (?:n|new_)?x < (?:SIZE|10))\b", r"\1 + 1", ["edges"]),
        "a row too many": (r"0( <= (?:n|new_)?y < (?:SIZE|10))\b", r"-1\1", ["edges"]),
    },
    "really_mean_it": {
        "three places": (r"\.2f", ".3f", ["format"]),
        "drops fractions": (r"(?<![\w.])float\((\w+|input\([^()]*\))\)", r"int(float(\1))", ["average"]),
    },
    "moving_target": {
        "eleven rounds": (r"randint\(2, ?10\)", "randint(2, 11)", ["rounds"]),
        "a single round": (r"(randint|randrange)\(2, ?(1[01])\)", r"\1(1, \2)", ["rounds"]),
        "never 100": (r"(target = \w+\.)randint\(1, ?100\)", r"\1randrange(1, 100)", ["scoring"]),
    },
    "blackjack": {
        "twenty chips": (r"(?i)\b(chips|money) = 10\b", r"\1 = 20", ["wager"]),
        "pays too much": (r"\* ?1\.5|\* 3 // 2", "* 4", ["payout"]),
    },
}


def load_originals(problem):
    """Return the files and expected verdicts of each corpus and reference program, by name."""
    programs = {
        student: (read_corpus_files(problem, student), verdicts) for student, verdicts in load_labels(problem).items()
    }
    assignment = next(each for each in ASSIGNMENTS if PROBLEMS[problem] in each.problems)
    for reference in find_references(assignment, PROBLEMS[problem]):
        if reference.path.suffix == ".py":
            files = {"main.py": reference.path.read_bytes()}
            programs[reference.path.stem] = files, build_expected_verdicts(problem) | reference.read_declared_verdicts()
    return programs


def inject_bugs(problem):
    """Return each correct program with each bug whose pattern it contains."""
    programs = {}
    for name, (files, verdicts) in load_originals(problem).items():
        for bug, (pattern, replacement, lost) in (
            BUGS[problem].items() if verdicts == build_expected_verdicts(problem) else ()
        ):
            buggy = {path: re.sub(pattern.encode(), replacement.encode(), content) for path, content in files.items()}
            if buggy != files:
                programs[f"{name}, {bug}"] = buggy, build_expected_verdicts(problem, *lost)
    return programs


def sample_programs(load_programs, rewrite_count, count):
    for problem in PROBLEMS:
        programs = load_programs(problem)
        for number in range(count):
            # Draws are independent, so that a new reference solution changes little of the sample.
            name = max(programs, key=lambda name: Random(f"{SEED} {number} {name}").random())
            rng = Random(f"{SEED} {number} {problem} {name}")
            rewrites = rng.sample(REWRITES, rewrite_count)
            files, verdicts = programs[name]
            title = f"{problem} {number} {name}: {' '.join(rewrite.__name__ for rewrite in rewrites)}"
            yield pytest.param(problem, rewrite_files(files, problem, rewrites, rng), verdicts, id=title)


def assert_verdicts(problem, files, verdicts, directory):
    for path, content in files.items():
        write_atomically(directory / path, content)
    mismatches = list_mismatches(grade_program(problem, files, SEED), verdicts)
    assert not mismatches, "\n".join([str(directory), *mismatches])


@pytest.mark.parametrize(("problem", "files", "verdicts"), list(sample_programs(load_originals, REWRITE_COUNT, COUNT)))
def test_rewriting_changes_no_verdict(problem, files, verdicts, tmp_path):
    assert_verdicts(problem, files, verdicts, tmp_path)


@pytest.mark.parametrize(("problem", "files", "verdicts"), list(sample_programs(inject_bugs, 1, COUNT // 2)))
def test_a_bug_loses_just_the_criteria_that_it_declares(problem, files, verdicts, tmp_path):
    assert_verdicts(problem, files, verdicts, tmp_path)
