"""`ResultStore`: concurrent decisions, and decisions during a regrade or a crash."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader import report
from grader.cohort.grading import GradingRun
from grader.cohort.store import ResultStore
from grader.errors import InputError
from grader.scoring.overrides import Decision
from grader.scoring.overrides_file import read_decisions
from tests.cohort.workspace import ADD, DOUBLE_SMALL, ROOT, wait_until

pytestmark = pytest.mark.slow


def make_decision(student="ann", criterion="sums.doubler.large", **fields):
    return Decision(student=student, criterion=criterion, **(fields or {"verdict": "pass"}))


def get_points(store):
    return [student.assignments[0].points for student in store.read_results().students]


@pytest.fixture
def store(workspace):
    workspace.add_students(**{name: {"double.py": DOUBLE_SMALL, "add.py": ADD} for name in ("ann", "bob")})
    workspace.grade()
    return ResultStore(workspace.out)


def test_decision_counts_at_once_and_reaches_the_outputs_on_publish(workspace, store):
    (ann,) = store.record_decisions([make_decision(points=0.5)])
    assert (ann.assignments[0].points, get_points(ResultStore(workspace.out))) == (3.5, [3.5, 3])
    assert workspace.read_grades() == {"ann": 3, "bob": 3}
    assert [student.id for student in store.publish(report)] == ["ann"]
    assert workspace.read_grades() == {"ann": 3.5, "bob": 3}
    store.record_decisions([make_decision(verdict="undo")])
    store.publish(report)
    assert (workspace.read_grades()["ann"], "override" in workspace.read_criteria("ann")["large"]) == (3, False)


def test_invalid_decision_rejects_its_whole_batch(store):
    for invalid, message in [
        (make_decision(student="zed"), "no student"),
        (make_decision(criterion="sums.doubler.huge"), "no criterion"),
        (make_decision(criterion="sums.late", points=0), "no criterion"),
        (make_decision(points=1.5), "from 0 to 1"),
        (make_decision(points=float("nan")), "from 0 to 1"),
        (make_decision(comment="Neither"), "either points"),
        (make_decision(verdict="pass", code="0123456789ab"), "the code has changed"),
        (make_decision(verdict="pass", comment="x" * 5001), "longer than"),
    ]:
        with pytest.raises(InputError, match=message):
            store.record_decisions([make_decision("bob"), invalid])
    assert (get_points(store), store.overrides_path.exists()) == ([3, 3], False)


def test_concurrent_stores_and_threads_lose_no_decision(workspace, store):
    stores = store, ResultStore(workspace.out)

    def decide(index):
        stores[index % 2].record_decisions([make_decision(verdict="pass", comment=str(index))])
        if index % 8 == 0:
            store.publish(report)

    with ThreadPoolExecutor(4) as executor:
        list(executor.map(decide, range(24)))
    decisions = read_decisions(store.overrides_path)
    assert sorted(int(decision.comment) for decision in decisions) == list(range(24))
    store.publish(report)
    assert workspace.read_criteria("ann")["large"]["override"]["comment"] == decisions[-1].comment


def test_decision_during_a_regrade_is_published_by_it_only_for_the_code_that_was_seen(workspace, store, monkeypatch):
    grade_students = GradingRun.grade_students

    def grade_then_decide(*arguments):
        grade_students(*arguments)
        store.record_decisions([make_decision("ann"), make_decision("bob")])

    monkeypatch.setattr(GradingRun, "grade_students", grade_then_decide)
    workspace.grade(workspace.cohort, "--no-cache")
    assert workspace.read_grades() == {"ann": 4, "bob": 4}
    workspace.add_students(bob={"double.py": DOUBLE_SMALL + "# changed\n"})
    workspace.grade()
    assert (workspace.read_grades(), get_points(store)) == ({"ann": 4, "bob": None}, [4, 3])


def test_killed_process_leaves_whole_batches(workspace, store):
    script = f"""
from pathlib import Path
from grader import report
from grader.cohort.store import ResultStore
from grader.scoring.overrides import Decision
store = ResultStore(Path({str(workspace.out)!r}))
while True:
    for verdict in ("pass", "fail"):
        batch = [Decision(student=s, criterion="sums.doubler.large", verdict=verdict) for s in ("ann", "bob")]
        store.record_decisions(batch)
        store.publish(report)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as process:
        try:
            wait_until(lambda: len(read_decisions(store.overrides_path)) > 6)
        finally:
            os.kill(process.pid, signal.SIGKILL)
    decisions = read_decisions(store.overrides_path)
    expected_grade = 4 if decisions[-1].verdict == "pass" else 3
    assert (len(decisions) % 2, workspace.override()) == (0, 0)
    assert workspace.read_grades() == {"ann": expected_grade, "bob": expected_grade}
