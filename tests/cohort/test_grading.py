"""`grade PATH...` from end to end."""

import os
import shutil

import pytest

from grader.cli import main
from grader.cohort import cache
from grader.cohort.output import read_results
from grader.intake.discovery import find_submission
from tests.cohort.workspace import ADD, DOUBLE, DOUBLE_SMALL, PERFECT, SHOUT, write_tree, write_zip

ALL_PASS = dict.fromkeys(("small", "large", "two", "three"), "pass")


def test_a_cohort_gets_every_output_and_is_not_modified(workspace, capsys):
    workspace.add_students(ann=PERFECT, bob={"double.py": "open('double.py', 'w')\n" + DOUBLE, "shout.py": SHOUT})
    before = {path: path.read_bytes() for path in workspace.cohort.rglob("*.*")}
    assert workspace.grade() == 0
    assert "Took class as a cohort of 2 students." in capsys.readouterr().out
    outputs = {"ann.html", "bob.html", "index.html", "gradebook.csv", "junit.xml", "results.json"}
    assert {path.name for path in workspace.out.glob("[!.]*")} == outputs
    assert workspace.read_assignment("ann")["placement"] == "Skip the course"
    assert workspace.read_assignment("bob")["placement"] == "Start at topic 2: Adding"
    assert workspace.read_assignment("bob", "words")["placement"].startswith("Gold if within 10 hours, else Silver if")
    assert {path: path.read_bytes() for path in workspace.cohort.rglob("*.*")} == before


def test_verdicts_do_not_depend_on_the_name_or_the_job_count(workspace):
    random_program = {"double.py": "import os, random\ninput()\nprint(random.random(), os.path.basename(__file__))"}
    workspace.add_students(ann=random_program, bob=PERFECT, zed=random_program)
    workspace.grade("--jobs", 1)
    alone = workspace.read_students()
    workspace.grade("--jobs", 3, "--no-cache")
    assert workspace.read_students() == alone
    assert alone["ann"]["assignments"] == alone["zed"]["assignments"]


def test_infinite_loop_does_not_affect_other_students(workspace):
    workspace.add_students(ann=PERFECT, bob={"double.py": "while True: pass", "add.py": ADD}, cy=PERFECT)
    assert workspace.grade() == 0
    assert workspace.read_verdicts("ann") == workspace.read_verdicts("cy") == ALL_PASS
    assert workspace.read_verdicts("bob") == ALL_PASS | {"small": "fail", "large": "fail"}


def test_empty_directory_is_an_error_and_keeps_earlier_results(workspace, capsys):
    workspace.add_students(ann=PERFECT)
    workspace.grade()
    capsys.readouterr()
    (empty := workspace.root / "empty").mkdir()
    assert workspace.grade(empty) == 2
    assert capsys.readouterr() == ("", f"grade: {empty} is empty: there is nothing to grade\n")
    assert workspace.read_verdicts("ann") == ALL_PASS


def test_a_file_missing_from_the_specs_is_not_scored_against_the_student(workspace, capsys):
    referee = (
        "from pathlib import Path\ndef judge(program):\n    yield Path(__file__).with_name('cases.txt').read_text()"
    )
    spec = "title: Doubler\nreferee: doubler.py\ncriteria: {small: {}, large: {}}"
    write_tree(workspace.specs, {"sums/doubler.py": referee, "sums/doubler.yaml": spec})
    workspace.add_students(ann={"doubler.py": DOUBLE, "add.py": ADD})
    assert workspace.grade() == 3
    assert workspace.read_verdicts("ann") == ALL_PASS | {"small": "error", "large": "error"}
    assert (workspace.read_assignment("ann")["points"], workspace.read_assignment("ann")["pending"]) == (2, 2)
    workspace.grade()
    assert "unchanged" not in capsys.readouterr().out
    write_tree(workspace.specs, {"sums/doubler.py": "def judge(:"})
    assert workspace.grade() == 2
    assert "doubler.py: cannot be imported" in capsys.readouterr().err


def test_similar_directory_names_are_distinct_students(workspace):
    workspace.add_students(**{"hw-sam": PERFECT, "hw-sam-1": {"double.py": DOUBLE_SMALL}})
    workspace.grade()
    assert (workspace.read_assignment("hw-sam")["points"], workspace.read_assignment("hw-sam-1")["points"]) == (4, 1)


@pytest.mark.parametrize(("min_percent", "status"), [("0", 0), ("75", 0), ("75.1", 1), ("100%", 1)])
def test_fail_under(workspace, capsys, min_percent, status):
    workspace.add_students(ann=PERFECT, bob={"double.py": DOUBLE_SMALL, "add.py": ADD})
    assert workspace.grade("--fail-under", min_percent) == status
    assert capsys.readouterr().err.endswith("%: bob\n") == bool(status)


def test_empty_submission_is_under_the_minimum(workspace):
    workspace.add_students(ann=PERFECT, bob={"notes.md": "sorry"})
    assert workspace.grade("--fail-under", 1) == 1


def test_the_results_record_whether_there_was_a_sandbox(workspace):
    workspace.add_students(ann=PERFECT)
    workspace.grade()
    assert read_results(workspace.out).protections
    workspace.grade("--no-sandbox")
    assert (read_results(workspace.out).protections, workspace.read_verdicts("ann")) == ((), ALL_PASS)


def test_unchanged_rerun_hits_the_cache_and_rewrites_no_page(workspace, capsys):
    workspace.add_students(ann=PERFECT, bob={"double.py": DOUBLE_SMALL})
    workspace.grade()
    first, page = workspace.read_students(), (workspace.out / "ann.html").stat().st_ino
    (workspace.out / "bob.html").unlink()
    workspace.grade()
    assert "2 of 2 unchanged" in capsys.readouterr().out
    assert (workspace.read_students(), (workspace.out / "ann.html").stat().st_ino) == (first, page)
    assert (workspace.out / "bob.html").exists()


@pytest.mark.parametrize("change", ["program", "data", "spec", "spec's file", "seed", "code", "tools", "damage", "off"])
def test_changed_input_misses_the_cache(workspace, capsys, monkeypatch, change):
    workspace.add_students(ann=PERFECT)
    workspace.grade()
    spec = workspace.specs / "sums/doubler.yaml"
    changes = {
        "program": lambda: workspace.add_students(ann={"double.py": DOUBLE + "\n"}),
        "data": lambda: workspace.add_students(ann={"numbers.txt": "4"}),
        "spec": lambda: spec.write_text(spec.read_text().replace("is 800", "800")),
        "spec's file": lambda: write_tree(workspace.specs, {"sums/data/cases.txt": "4"}),
        "code": lambda: monkeypatch.setattr(cache, "compute_code_version", lambda: "another"),
        "tools": lambda: monkeypatch.setattr(cache.sys, "version", "another"),
        "damage": lambda: [path.write_bytes(path.read_bytes()[:99]) for path in workspace.out.glob(".*/cache/*")],
    }
    changes.get(change, list)()
    workspace.grade(*{"seed": ["--seed", 7], "off": ["--no-cache"]}.get(change, []))
    assert "unchanged" not in capsys.readouterr().out
    assert workspace.read_verdicts("ann") == ALL_PASS


def test_a_missing_module_is_never_cached(workspace, capsys):
    workspace.add_students(ann=PERFECT, bob={"double.py": "import not_installed_here\n" + DOUBLE})
    workspace.grade()
    workspace.grade()
    assert "1 of 2 unchanged" in capsys.readouterr().out
    assert workspace.read_verdicts("bob")["small"] == "review"


def test_wall_clock_timeout_is_never_cached(workspace, capsys, monkeypatch):
    monkeypatch.setattr("grader.runner.session.IDLE_TIMEOUT_SECONDS", 0.3)
    workspace.add_students(bob={"double.py": "import threading\nthreading.Event().wait()\n"})
    workspace.grade()
    assert "stopped doing anything" in workspace.read_criteria("bob")["small"]["reason"]
    workspace.grade()
    assert "unchanged" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("other", "verdict"), [("rest.rar", "review"), ("Untitled.ipynb", "review"), ("me.png", "fail")]
)
def test_unreadable_container_may_contain_the_missing_answer(workspace, other, verdict):
    workspace.add_students(ann={"double.py": DOUBLE, other: "..."})
    workspace.grade()
    assert workspace.read_verdicts("ann") == ALL_PASS | {"two": verdict, "three": verdict}


def test_invalid_path_is_an_input_error(workspace, capsys):
    os.mkfifo(pipe := workspace.root / "pipe.py")
    (loop := workspace.root / "loop").symlink_to("loop")
    for path, cause in ((pipe, "neither a file nor a folder"), (loop, "symbolic links")):
        assert workspace.grade(path) == 2
        assert cause in capsys.readouterr().err
    assert main(["chek", str(pipe)]) == 2
    assert "Did you mean `check`?" in capsys.readouterr().err


def test_regrading_one_student_keeps_the_others(workspace):
    workspace.add_students(ann=PERFECT, bob={"double.py": DOUBLE_SMALL})
    workspace.grade()
    ann = workspace.read_students()["ann"]
    workspace.add_students(bob=PERFECT)
    workspace.grade(workspace.cohort / "bob")
    assert (workspace.read_students()["ann"], workspace.read_verdicts("bob")) == (ann, ALL_PASS)
    assert "ann" in (workspace.out / "gradebook.csv").read_text()


@pytest.mark.parametrize("part", [("--problem", "doubler"), ("--assignment", "sums")])
def test_regrading_one_part_keeps_the_rest(workspace, part):
    workspace.add_students(ann={"double.py": DOUBLE_SMALL, "add.py": ADD, "shout.py": SHOUT})
    workspace.grade()
    workspace.add_students(ann={"double.py": DOUBLE, "shout.py": "broken ("})
    workspace.grade(*part)
    assert workspace.read_verdicts("ann") == ALL_PASS | {"capitals": "pass", "standards": "pass"}
    assert workspace.read_assignment("ann")["placement"] == "Skip the course"
    assert [problem["id"] for problem in workspace.read_assignment("ann")["problems"]] == ["doubler", "adder"]


def test_a_canvas_download_with_one_bad_upload(workspace):
    evil = write_zip(workspace.root / "evil.zip", {"../../double.py": DOUBLE}).read_bytes()
    files = {
        "doejane_11_501_double-1.py": "import maths\nprint('It is', maths.K * int(input()))",
        "doejane_11_502_maths-2.py": "K = 2",
        "doejane_LATE_12_503_work.zip": write_zip(workspace.root / "work.zip", PERFECT).read_bytes(),
        "roesam_13_504_work.zip": evil,
    }
    assert workspace.grade(write_zip(workspace.root / "submissions.zip", files)) == 0
    assert (workspace.read_assignment("doejane-11")["points"], workspace.read_assignment("doejane-12")["points"]) == (
        2,
        4,
    )
    assert "outside its folder" in workspace.read_students()["roesam-13"]["refused"]
    student = read_results(workspace.out).students[0]
    assert sorted(find_submission(student, student.assignments[0].problems[0]).read_files().files) == [
        "double.py",
        "maths.py",
    ]


def test_the_roster_applies_after_the_cache_and_is_remembered(workspace, capsys):
    workspace.add_students(ann={"shout.py": SHOUT}, bob={"shout.py": SHOUT})
    workspace.grade()
    roster = workspace.root / "roster.csv"
    roster.write_text("Name,Hours,Date\nAnn,9,2030-01-05\nBob,11,2030-01-06\nCy,,\n")
    workspace.grade("--roster", roster, "--deadline", "2030-01-06")
    out, err = capsys.readouterr()
    assert "2 of 2 unchanged" in out
    assert "row 4: Cy matches nobody" in err
    workspace.grade(workspace.cohort / "ann")
    assert [workspace.read_assignment(name, "words")["placement"] for name in ("ann", "bob")] == ["Gold", "Silver"]
    assert read_results(workspace.out).absent == ("Cy",)
    workspace.grade(workspace.cohort / "ann", "--deadline", "2030-01-05")
    assert workspace.read_assignment("bob", "words")["placement"] == "None yet"
    assert "None yet" in (workspace.out / "bob.html").read_text()


def test_output_directory_is_not_graded_and_cannot_overlap_a_submission(workspace):
    workspace.add_students(ann=PERFECT, bob=PERFECT)
    assert [workspace.grade("--out", out) for out in (workspace.cohort, workspace.cohort / "bob")] == [2, 2]
    workspace.out = workspace.cohort / "reports"
    assert (workspace.grade(), workspace.grade(), list(workspace.read_students())) == (0, 0, ["ann", "bob"])


@pytest.mark.parametrize("content", ["{", '{"other": "tool"}', '{"format": 3, "seed": 0, "students": []}'])
def test_results_that_cannot_be_read_are_not_overwritten(workspace, capsys, content):
    workspace.add_students(ann=PERFECT)
    write_tree(workspace.out, {"results.json": content})
    assert workspace.grade() == 2
    assert "results.json is" in capsys.readouterr().err
    assert (workspace.out / "results.json").read_text() == content


def test_spec_error_in_another_assignment_is_ignored(workspace):
    workspace.add_students(ann=PERFECT)
    shutil.copy(workspace.specs / "sums/assignment.yaml", workspace.specs / "words")
    assert (workspace.grade(), workspace.grade("--assignment", "sums")) == (2, 0)
