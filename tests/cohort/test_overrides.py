"""Overrides, by command and by file, and their migration."""

import shutil
from pathlib import Path

import pytest

from grader.cohort.output import read_results
from tests.cohort.workspace import ADD, DOUBLE, DOUBLE_SMALL


@pytest.fixture
def graded(workspace):
    workspace.add_students(ann={"double.py": DOUBLE_SMALL, "add.py": ADD}, bob={"add.py": ADD, "odd.py": "print(1)"})
    workspace.grade()
    return workspace


def test_an_override_rescores_shows_survives_and_goes_stale(graded):
    comment = 'Agreed: "fine", {really} #1 <b>é'
    assert graded.override("Ann", "doubler.large", "pass", "--comment", comment) == 0
    assert graded.read_assignment("ann")["placement"] == "Skip the course"
    assert "#1 &lt;b&gt;é" in (graded.out / "ann.html").read_text()
    graded.add_students(ann={"add.py": ADD + "# another problem's file\n"})
    graded.grade("--no-cache")
    assert graded.read_criteria("ann")["large"]["override"] == {"was": "fail", "comment": comment}
    graded.add_students(ann={"double.py": DOUBLE_SMALL + "# changed\n"})
    graded.grade()
    assert graded.read_criteria("ann")["large"]["override"] == {"was": "fail", "comment": comment, "stale": True}
    graded.override("ann", "doubler.large", "fail")
    assert graded.read_criteria("ann")["large"]["override"] == {"was": "fail", "comment": "", "verdict": "fail"}
    assert graded.read_assignment("ann")["points"] == 3


def test_override_of_a_problem_applies_to_its_undecided_criteria(graded):
    assert graded.read_assignment("bob")["provisional"]
    graded.override("bob", "doubler", "fail")
    assert (graded.read_assignment("bob")["pending"], graded.read_assignment("bob")["provisional"]) == (0, [])


def test_a_typed_line_applies_goes_stale_and_can_be_removed(graded):
    before, file = graded.read_students(), graded.out / "overrides.yaml"
    file.write_text("# Mine\n- student: ann\n  criterion: doubler.large\n  verdict: pass\n  comment: no")
    assert graded.override() == 0
    assert graded.read_criteria("ann")["large"]["override"] == {"was": "fail", "comment": "no"}
    graded.override("bob", "doubler.small", "pass")
    assert file.read_text().startswith("# Mine\n")
    graded.add_students(ann={"double.py": DOUBLE_SMALL + "# changed\n"})
    for _ in range(2):
        graded.grade()
        assert graded.read_criteria("ann")["large"]["override"]["stale"]
    file.write_text("# None now\n")
    graded.override()
    assert (graded.read_students()["bob"], graded.read_verdicts("ann")["large"]) == (before["bob"], "fail")


def test_custom_overrides_path_is_stored(graded):
    (file := graded.root / "mine.yaml").write_text("")
    graded.grade("--overrides", file)
    graded.override("ann", "doubler.large", "pass")
    assert "doubler.large" in file.read_text()
    file.unlink()
    assert graded.grade() == 2
    assert graded.read_verdicts("ann")["large"] == "pass"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("anne", "doubler.large", "pass"), "Did you mean `ann`?"),
        (("ann", "doubler.larg", "pass"), "Did you mean `doubler.large`?"),
        (("ann", "doubler", "pass"), "nothing undecided in doubler"),
        (("ann", "doubler.large"), "give a student, a criterion and a verdict"),
    ],
)
def test_invalid_command_changes_nothing(graded, capsys, arguments, message):
    assert graded.override(*arguments) == 2
    assert message in capsys.readouterr().err
    assert not (graded.out / "overrides.yaml").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("- {student: zed, criterion: doubler.large, verdict: pass}", "for zed is not used: no student"),
        ("- {student: ann, criterion: large, verdict: pass}", "no such problem.criterion"),
        ("- {student: ann, criterion: doubler.large, verdict: passed}", "line 1"),
        ("- {student: ann, criterion: doubler.large}", "line 1: an override needs either"),
        ("- {student: ann, criterion: doubler.large, points: 9}", "the maximum is 1"),
    ],
)
def test_invalid_entry_is_reported(graded, capsys, line, message):
    (graded.out / "overrides.yaml").write_text(line)
    assert graded.override() == 2
    assert message in capsys.readouterr().err


def test_stored_results_and_overrides_of_format_1_still_open(workspace):
    shutil.copytree(Path(__file__).with_name("stored"), workspace.out)
    assert read_results(workspace.out).students[0].assignments[0].points == 3
    assert workspace.override("--specs", str(workspace.specs)) == 0
    assert workspace.read_criteria("ann")["large"]["override"] == {"was": "fail", "comment": "Right apart from a slip"}
    assert [workspace.read_assignment(name)["points"] for name in ("ann", "bob")] == [4, 3]


@pytest.fixture
def migrated(workspace):
    """An output directory in format 1, with a roster, two live overrides for ann, and stale ones for bob and cy."""
    shutil.copytree(Path(__file__).with_name("stored") / "directory", workspace.out)
    return workspace


def test_format_1_directory_keeps_its_overrides_roster_and_levels(migrated):
    assert [student.assignments[0].points for student in read_results(migrated.out).students] == [3, 3, 3]
    assert migrated.override() == 0
    assert migrated.read_grades() == {"ann": 3, "bob": None, "cy": None}
    assert migrated.read_assignment("ann", "words")["placement"] == "Silver"
    assert read_results(migrated.out).absent == ("di",)
    assert migrated.override("cy", "doubler", "confirm") == 0
    assert migrated.read_grades()["cy"] == 4


def test_format_1_results_expire_when_their_problem_is_regraded_for_another_student(migrated):
    migrated.add_students(bob={"double.py": DOUBLE_SMALL, "add.py": ADD})
    migrated.grade()
    assert (migrated.read_grades(), migrated.read_grades("words")) == ({"ann": None, "bob": 4, "cy": None}, {"ann": 1})


def test_results_copied_without_their_overrides_file_keep_the_overrides(migrated):
    shutil.rmtree(migrated.out / ".playgrade")
    (migrated.out / "overrides.yaml").unlink()
    assert migrated.override("--specs", str(migrated.specs)) == 0
    assert migrated.read_grades() == {"ann": 3, "bob": None, "cy": None}
    assert migrated.read_criteria("ann")["two"]["override"]["comment"] == "Copied"


@pytest.mark.parametrize(("source", "expected_grade"), [(DOUBLE_SMALL + "# changed\n", None), (DOUBLE, 4)])
def test_stale_override_needs_confirming_unless_the_grader_now_agrees(graded, source, expected_grade):
    graded.override("ann", "doubler.large", "pass", "--comment", "Agreed")
    graded.add_students(ann={"double.py": source})
    graded.grade()
    assert (graded.read_grades()["ann"], graded.read_assignment("ann")["points"]) == (
        expected_grade,
        expected_grade or 3,
    )
    assert graded.override("ann", "doubler.large", "confirm") == (2 if expected_grade else 0)
    assert graded.read_grades()["ann"] == 4
    assert ("Agreed" in (graded.out / "ann.html").read_text()) == (expected_grade is None)


def test_override_of_a_document_goes_stale_when_the_document_changes(workspace):
    workspace.add_students(ann={"double.pdf": "%PDF-1 first", "add.py": ADD})
    workspace.grade()
    workspace.override("ann", "doubler", "pass")
    workspace.add_students(ann={"double.pdf": "%PDF-1 second"})
    workspace.grade()
    assert workspace.read_grades() == {"ann": None}
