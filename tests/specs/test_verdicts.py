"""The bundled specs, on small programs that each represent one kind of variation or fault."""

from functools import cache
from pathlib import Path

import pytest
import yaml

from grader.judging import judge_problem
from grader.runner import Host
from grader.spec import load_specs

PROBLEMS = {problem.id: problem for assignment in load_specs().values() for problem in assignment.problems}
SAMPLE_PATHS = {path.stem: path for path in sorted(Path(__file__).parents[1].glob("*/programs/*.yaml"))}


@cache
def load_samples(problem_id):
    """Return the samples by name. Each is a `source` with `edits`, and lists its `fails` and `review` criteria."""
    return yaml.load(SAMPLE_PATHS[problem_id].read_bytes(), yaml.CSafeLoader)


def judge_sample(problem_id, name, directory):
    sample = load_samples(problem_id)[name]
    source = sample["source"]
    for old, new in sample.get("edits", {}).items():
        assert old in source
        source = source.replace(old, new)
    for file_name, text in {"main.py": source, **sample.get("files", {})}.items():
        (directory / file_name).write_text(text, encoding="utf-8")
    with Host(directory) as host:
        return judge_problem(host, "main.py", PROBLEMS[problem_id])


@pytest.mark.parametrize(
    ("problem_id", "name"),
    [(problem_id, name) for problem_id in PROBLEMS if problem_id in SAMPLE_PATHS for name in load_samples(problem_id)],
)
def test_sample_gets_its_declared_verdicts(problem_id, name, tmp_path, request):
    sample = load_samples(problem_id)[name]
    if "misjudged" in sample:
        request.applymarker(pytest.mark.xfail(reason=sample["misjudged"]))
    result = judge_sample(problem_id, name, tmp_path)

    expected = dict.fromkeys(PROBLEMS[problem_id].criteria, "pass")
    expected |= dict.fromkeys(sample.get("fails", ()), "fail") | dict.fromkeys(sample.get("review", ()), "review")
    assert {c.id: c.verdict for c in result.criteria} == expected, [c.reason for c in result.criteria]
    fails = [c for c in result.criteria if c.verdict == "fail"]
    assert all(c.evidence.transcript and c.hint for c in fails)
    if "mistake" in sample:
        assert fails[0].mistake == sample["mistake"], fails[0].reason


def test_grid_evidence_has_both_maps_and_only_the_file_that_was_read(tmp_path):
    edges = judge_sample("grid", "wraps round", tmp_path).criteria[1].evidence

    assert edges.transcript.launch.files == {"level.txt": "1,4\nleft\nleft\nleft\nright\ndown\n"}
    assert (edges.expected.split()[5], edges.seen.split()[5]) == ("-@--------", "---------@")


def test_sequence_evidence_starts_just_before_the_mismatch(tmp_path):
    base = judge_sample("fizzbuzz", "never says both", tmp_path).criteria[0].evidence

    assert base.expected.split() == ["13", "14", "FizzBuzz", "16", "17"]
    assert base.seen.split() == ["13", "14", "Fizz", "16", "17"]
