"""Manual points and late penalties, from the spec to the gradebook."""

import pytest

from tests.cohort.workspace import ADD, PERFECT, SHOUT, write_tree, write_zip

pytestmark = pytest.mark.slow


def add_late_rule(workspace, assignment="sums", deadline="2030-06-20"):
    rule = f"late: {{deadline: {deadline}, percent_per_day: 25}}"
    workspace.edit_spec(f"{assignment}/assignment.yaml", "problems:", f"{rule}\nproblems:")


def write_roster(workspace, **dates):
    rows = "".join(f"{name},{day}\n" for name, day in dates.items())
    return write_tree(workspace.root, {"roster.csv": f"Name,Handed in\n{rows}"}) / "roster.csv"


def test_manual_points_are_pending_until_given(workspace):
    workspace.edit_spec("sums/doubler.yaml", "criteria:", "criteria:\n  style: {points: 6, manual: true}")
    workspace.add_students(ann=PERFECT, bob={"add.py": ADD})
    workspace.grade()
    assert workspace.read_grades() == {"ann": None, "bob": 2}
    assert workspace.override("ann", "doubler.style", "7") == 2
    for points, expected in (("4.5", (8.5, "Start")), ("5", (9, "Skip")), ("0", (4, "Start"))):
        assert workspace.override("ann", "doubler.style", points) == 0
        assert (workspace.read_grades()["ann"], workspace.read_assignment("ann")["placement"].split()[0]) == expected


def test_late_penalty_follows_the_roster_and_can_be_overridden(workspace):
    add_late_rule(workspace)
    workspace.add_students(ann=PERFECT, bob=PERFECT, cy=PERFECT, di=PERFECT)
    roster = write_roster(workspace, ann="2030-06-20", bob="2030-06-21", cy="2030-07-20")
    assert workspace.grade("--roster", roster, "--fail-under", 80) == 1
    assert workspace.read_grades() == {"ann": 4, "bob": 3, "cy": 0, "di": None}
    for student, action in (("bob", "0"), ("cy", "1.5"), ("di", "pass")):
        assert workspace.override(student, "late", action) == 0
    assert workspace.read_grades() == {"ann": 4, "bob": 4, "cy": 2.5, "di": 4}
    workspace.override("cy", "sums.late", "undo")
    assert workspace.read_grades()["cy"] == 0


def test_dates_for_one_assignment_never_apply_to_another(workspace, capsys):
    add_late_rule(workspace)
    add_late_rule(workspace, "words", "2030-06-27")
    workspace.add_students(ann=PERFECT | {"shout.py": SHOUT})
    assert workspace.grade("--roster", write_roster(workspace, ann="2030-06-19")) == 2
    assert "say with --assignment" in capsys.readouterr().err
    workspace.grade("--assignment", "sums", "--roster", write_roster(workspace, ann="2030-06-19"))
    workspace.grade("--assignment", "words")
    assert workspace.read_grades("words") == {"ann": None}
    workspace.grade("--assignment", "words", "--roster", write_roster(workspace, ann="2030-06-28"))
    workspace.grade()
    assert (workspace.read_grades(), workspace.read_grades("words")) == ({"ann": 4}, {"ann": 0.75})


def test_canvas_late_flag_holds_only_the_flagged_grade(workspace):
    add_late_rule(workspace)
    uploads = {"doejane_11_501_add.py": ADD, "roesam_LATE_12_502_add.py": ADD}
    workspace.grade(write_zip(workspace.root / "submissions.zip", uploads))
    assert workspace.read_grades() == {"doejane-11": 2, "roesam-12": None}


def test_blackboard_submission_time_sets_the_penalty(workspace):
    add_late_rule(workspace)
    attempts = ("jdoe_attempt_2030-06-20-23-59-00", "sroe_attempt_2030-06-21-00-01-00")
    workspace.grade(write_zip(workspace.root / "gradebook.zip", {f"Week 1_{each}_add.py": ADD for each in attempts}))
    assert list(workspace.read_grades().values()) == [2, 1]


def test_edited_roster_is_reread_only_for_the_assignments_that_it_was_given_for(workspace):
    add_late_rule(workspace)
    add_late_rule(workspace, "words")
    workspace.add_students(ann=PERFECT | {"shout.py": SHOUT})
    workspace.grade("--assignment", "sums", "--roster", write_roster(workspace, ann="2030-06-20"))
    workspace.grade("--assignment", "words", "--roster", write_roster(workspace, ann="2030-06-21"))
    write_roster(workspace, ann="2030-06-22")
    workspace.grade()
    assert (workspace.read_grades(), workspace.read_grades("words")) == ({"ann": 4}, {"ann": 0.5})
