"""The bundled specs, on the habits of beginners in Java, C, C++ and JavaScript."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from grader.authoring.references import get_reference_directory
from grader.judging import judge_problem
from grader.results import NOT_INSTALLED
from grader.runner import Host
from grader.spec import load_specs

ROOT = Path(__file__).parents[2]
PROBLEMS = {problem.id: problem for assignment in load_specs().values() for problem in assignment.problems}
SAMPLES = yaml.safe_load((Path(__file__).parent / "programs/languages.yaml").read_text())


def judge_sample(name, sample, directory):
    problem, entry = PROBLEMS[Path(name).parent.name], Path(name).name
    source = sample.get("source") or (get_reference_directory(problem) / sample["like"]).read_text()
    for old, new in sample.get("edits", {}).items():
        assert old in source
        source = source.replace(old, new)
    (directory / entry).write_text(source)
    with Host(directory) as host:
        criteria = judge_problem(host, entry, problem).criteria
    if criteria[0].mistake == NOT_INSTALLED:
        pytest.skip(criteria[0].reason)
    return criteria


@pytest.mark.parametrize("name", SAMPLES)
def test_verdicts(name, tmp_path):
    sample = SAMPLES[name]
    expected = dict.fromkeys(sample.get("fails", ()), ("fail",)) | dict.fromkeys(sample.get("review", ()), ("review",))
    for criterion in judge_sample(name, sample, tmp_path):
        assert criterion.verdict in expected.get(criterion.id, sample.get("either", ["pass"])), criterion.reason


def test_a_hint_in_python_says_so(tmp_path):
    _, shape, _ = judge_sample("really_mean_it/a.c", {"like": "right.c", "edits": {"%.2f": "%f"}}, tmp_path)
    assert shape.verdict == "fail" and shape.hint.startswith("As it would be in Python")


def test_a_missing_toolchain_is_an_error_that_is_not_cached(tmp_path):
    def run_grade(path):
        command = [sys.executable, ROOT / "grade.py", tmp_path / "sam", "--problem", "really_mean_it"]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
        [student] = json.loads((tmp_path / "reports/results.json").read_text())["students"]
        problems = {problem["id"]: problem for problem in student["assignments"][0]["problems"]}
        return done, problems["really_mean_it"]["criteria"][0]["verdict"]

    (tmp_path / "sam").mkdir()
    judge_sample("really_mean_it/mean.c", {"like": "right.c"}, tmp_path / "sam")
    done, verdict = run_grade("")
    assert (done.returncode, verdict) == (3, "error") and "apt install gcc" in done.stderr
    assert run_grade(os.environ["PATH"])[1] == "pass"
