"""`grade replay` repeats a failure of each kind of check."""

import pytest

from grader.cli import main
from tests.cohort.workspace import Workspace, write_tree

pytestmark = pytest.mark.slow

SPEC = """
title: Task
criteria:
  steps:
    cases: [{steps: [{answers: {number: 4}, expect: {contains: is 9}}]}]
  exit_code: {cases: [{input: [4], expect: {exit_code: 3}}]}
  output: {cases: [{input: [4], expect: {output: nine}}]}
  matches: {cases: [{input: [4], expect: {matches: "is 9$"}}]}
  now: {cases: [{input: [4], now: 2001-06-01, expect: {contains: in 2002}}]}
  raises: {cases: [{call: ["x = double(1)", "double(x)"], expect: {raises: ValueError}}]}
  partial:
    partial: true
    cases: [{call: double(1), expect: {returns: 2}}, {call: double(5), expect: {returns: 11}}]
  tests: {pytest: test_task.py}
  source: {source: {requires: [recursion]}}
  style: {manual: true}
"""
TESTS = "from task import double\n\ndef test_double():\n    assert double(2) == 5, 'should be five'\n"
SOURCE = """
from datetime import date

def double(n):
    return 2 * n

if __name__ == "__main__":
    print("It is", double(int(input("Number? "))), "in", date.today().year)
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("replay"))
    files = {"assignment.yaml": "title: Unit\nproblems: [task]", "task.yaml": SPEC, "test_task.py": TESTS}
    write_tree(workspace.specs / "unit", files)
    workspace.add_students(ann={"task.py": SOURCE}, bob={"task.py": SOURCE})
    assert workspace.grade("--assignment", "unit") == 0
    return workspace


def replay(workspace, capsys, *arguments):
    status = main(["replay", *arguments, "--out", str(workspace.out)])
    return status, " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("criterion", "expected_text"),
    [
        ("steps", "It is 8"),
        ("exit_code", "It is 8"),
        ("output", "nine"),
        ("matches", "It is 8"),
        ("now", "in 2001"),
        ("raises", "double(x)"),
        ("partial", "double(5)"),
        ("tests", "should be five"),
    ],
)
def test_run_is_repeated_exactly(graded, capsys, criterion, expected_text):
    status, output = replay(graded, capsys, "ann", f"task.{criterion}")
    assert (status, expected_text in output, "This run is the same" in output) == (0, True, True), output


def test_source_rule_is_judged_again_and_manual_criterion_has_no_run(graded, capsys):
    assert "the verdict is fail: It should use recursion" in replay(graded, capsys, "ann", "task.source")[1]
    assert replay(graded, capsys, "ann", "task.style")[0] == 2


def test_changed_code_gets_its_present_verdict(graded, capsys):
    graded.add_students(bob={"task.py": SOURCE.replace("2 * n", "2 * n + 1")})
    output = replay(graded, capsys, "bob", "task.tests")[1]
    assert ("the verdict is pass" in output, "This run is the same" in output) == (True, False)
