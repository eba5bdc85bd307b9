"""The sample students in submissions/, which the README and `make demo` show."""

import json
import subprocess
import sys

from tests.fairness.grading import ROOT


def grade_samples(output_directory):
    options = [
        "--roster",
        "submissions/roster.csv",
        "--deadline",
        "2030-06-28",
        "--out",
        output_directory,
        "--jobs",
        "1",
    ]
    subprocess.run([sys.executable, "grade.py", "submissions", *options], cwd=ROOT, check=True, capture_output=True)
    return json.loads((output_directory / "results.json").read_text(encoding="utf-8"))


def test_the_sample_students_show_each_kind_of_result(tmp_path):
    results = grade_samples(tmp_path)
    graded = {
        (student["id"], assignment["id"]): assignment
        for student in results["students"]
        for assignment in student["assignments"]
    }
    assert {
        key: (assignment["points"], assignment["pending"], assignment["placement"])
        for key, assignment in graded.items()
    } == {
        ("alice", "games101"): (54, 0, "Skip the course"),
        ("sample_ben", "lowball"): (3, 0, ""),
        ("sample_ben", "module4b"): (16, 0, "5 (Excellence)"),
        ("sample_cleo", "games101"): (12, 0, "Start at topic 1: Loops and conditions"),
        ("sample_dev", "module4b"): (2, 1, "Not yet proficient"),
    }
    assert graded["sample_dev", "module4b"]["provisional"] == ["really_mean_it.sentinel"]
    assert results["absent"] == ["Eve Sample"]

    _, rps, grid = graded["sample_cleo", "games101"]["problems"]
    assert rps["criteria"][-1]["evidence"]["transcript"]["ending"]["cause"] == "TypeError"
    assert grid["status"] == "missing"

    alice_problems = graded["alice", "games101"]["problems"]
    assert [problem["files"] for problem in alice_problems] == [
        ["fizz_buzz FINAL.py"],
        ["my game (2).py"],
        ["Question 3.py"],
    ]
    (fault,) = (
        criterion for problem in alice_problems for criterion in problem["criteria"] if criterion["verdict"] != "pass"
    )
    assert fault["id"] == "edges"
    assert [len(fault["evidence"][side].splitlines()) for side in ("expected", "seen")] == [10, 10]
