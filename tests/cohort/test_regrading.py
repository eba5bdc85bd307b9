"""A regrade loses no result, and a grade is final only while its spec and files are current."""

import shutil
from datetime import datetime

import pytest
from msgspec.structs import replace

from grader.cohort.fingerprints import compute_spec_fingerprints
from grader.cohort.merging import merge_student_results
from grader.cohort.output import read_results
from grader.cohort.store import ResultStore
from grader.intake.discovery import find_submission
from grader.spec import load_specs
from tests.cohort.workspace import ADD, DOUBLE, DOUBLE_SMALL, PERFECT, SHOUT, write_tree, write_zip
from tests.report.samples import make_assignment, make_criterion, make_problem, make_student

pytestmark = pytest.mark.slow


def grade_download(workspace, files, *options, name="submissions.zip"):
    """Grade a Canvas download in which two students each hand in `files`."""
    students = ("doejane_11", "roesam_12")
    uploads = {f"{student}_501_{file}": source for student in students for file, source in files.items()}
    return workspace.grade(write_zip(workspace.root / name, uploads), *options)


@pytest.mark.parametrize("options", [(), ("--assignment", "words")])
def test_download_saved_over_an_earlier_one_keeps_its_grades_final(workspace, options):
    grade_download(workspace, PERFECT)
    for run_options in (options, ()):
        grade_download(workspace, {"shout.py": SHOUT}, *run_options)
        assert workspace.read_grades() == {"doejane-11": 4, "roesam-12": 4}
        assert workspace.read_grades("words") == {"doejane-11": 1, "roesam-12": 1}


@pytest.mark.parametrize("second_name", ["submissions.zip", "q2.zip"])
@pytest.mark.parametrize("extra_files", [{}, {"scratch.py": "print(1)"}])
def test_downloads_of_one_problem_each_add_up(workspace, second_name, extra_files):
    grade_download(workspace, {"double.py": DOUBLE})
    grade_download(workspace, {"add.py": ADD} | extra_files, "--assignment", "sums", name=second_name)
    assert workspace.read_grades() == {"doejane-11": 4, "roesam-12": 4}


def test_reused_directories_and_file_names_keep_the_earlier_assignment(workspace):
    workspace.add_students(ann={"main.py": DOUBLE}, bob={"main.py": DOUBLE}, cy={"main.py": DOUBLE})
    workspace.grade()
    shutil.rmtree(workspace.cohort)
    workspace.add_students(ann={"main.py": SHOUT}, bob={"main.py": SHOUT})
    workspace.grade()
    assert workspace.read_grades() == {"ann": 2, "bob": 2, "cy": 2}


def test_withdrawn_file_holds_the_grade_until_it_returns_or_is_settled(workspace, capsys):
    workspace.add_students(ann=PERFECT)
    workspace.grade()
    (workspace.cohort / "ann/add.py").unlink()
    workspace.grade()
    assert "Not final, as the work on adder is no longer among the submissions: ann" in capsys.readouterr().err
    assert (workspace.read_grades(), workspace.read_verdicts("ann")["two"]) == ({"ann": None}, "pass")
    for action, expected_grade in (("confirm", 4), ("undo", None), ("fail", 2)):
        assert workspace.override("ann", "adder", action) == 0
        workspace.grade()
        assert workspace.read_grades() == {"ann": expected_grade}
    workspace.override("ann", "adder", "undo")
    workspace.add_students(ann=PERFECT)
    workspace.grade()
    assert workspace.read_grades() == {"ann": 4}


def test_document_in_place_of_a_graded_program_keeps_the_verdicts_and_holds_the_grade(workspace):
    grade_download(workspace, {"double.py": DOUBLE})
    grade_download(workspace, {"double.pdf": "%PDF-1"}, name="resubmissions.zip")
    assert workspace.read_grades() == {"doejane-11": None, "roesam-12": None}
    assert workspace.read_verdicts("doejane-11")["small"] == "pass"


def test_removed_student_is_not_final_and_can_be_deleted(workspace):
    workspace.add_students(ann=PERFECT, bob=PERFECT)
    workspace.grade()
    shutil.rmtree(workspace.cohort / "bob")
    workspace.grade()
    assert workspace.read_grades() == {"ann": 4, "bob": None}
    assert workspace.override("bob", "--remove") == 0
    assert (workspace.read_grades(), (workspace.out / "bob.html").exists()) == ({"ann": 4}, False)


def test_student_missing_from_a_new_download_of_the_same_work_is_not_final(workspace):
    grade_download(workspace, {"double.py": DOUBLE})
    workspace.grade(write_zip(workspace.root / "submissions.zip", {"doejane_11_501_double.py": DOUBLE}))
    assert workspace.read_grades() == {"doejane-11": 2, "roesam-12": None}


@pytest.mark.parametrize("new_files", [{"double.py": DOUBLE_SMALL}, {"add.py": ADD}])
def test_work_that_changed_outside_the_run_is_not_final(workspace, new_files):
    workspace.add_students(ann=PERFECT, bob={"double.py": DOUBLE}, cy={"double.py": DOUBLE})
    workspace.grade()
    workspace.add_students(bob=new_files, cy={"notes.txt": "Not a program"})
    assert ResultStore(workspace.out).read_results().students[1].assignments[0].outdated
    workspace.grade(workspace.cohort / "ann")
    assert workspace.read_grades() == {"ann": 4, "bob": None, "cy": 2}


@pytest.mark.parametrize("name", ["bob.py", "bob.zip"])
def test_changed_file_or_zip_outside_the_run_is_not_final(workspace, name):
    def submit(source):
        if name.endswith(".zip"):
            write_zip(workspace.cohort / name, {"double.py": source})
        else:
            write_tree(workspace.cohort, {name: source})

    workspace.add_students(ann=PERFECT)
    submit(DOUBLE)
    workspace.grade("--cohort")
    workspace.grade(workspace.cohort / "ann")
    assert workspace.read_grades() == {"ann": 4, "bob": 2}
    submit(DOUBLE_SMALL)
    workspace.grade(workspace.cohort / "ann")
    assert workspace.read_grades() == {"ann": 4, "bob": None}


def test_regrading_one_problem_notices_that_another_has_changed(workspace):
    workspace.add_students(ann=PERFECT, bob=PERFECT)
    workspace.grade()
    workspace.add_students(ann={"double.py": DOUBLE_SMALL}, bob={"add.py": "print(0)"})
    workspace.grade("--problem", "doubler")
    assert workspace.read_grades() == {"ann": 3, "bob": None}


def test_changed_spec_holds_every_grade_that_was_not_regraded(workspace):
    workspace.add_students(ann=PERFECT, bob=PERFECT | {"shout.py": SHOUT})
    workspace.grade()
    workspace.edit_spec("sums/doubler.yaml", "is 800", "is 801")
    assert ResultStore(workspace.out).read_results().students[0].assignments[0].outdated
    workspace.grade(workspace.cohort / "ann")
    assert (workspace.read_grades(), workspace.read_grades("words")) == ({"ann": 3, "bob": None}, {"bob": 1})
    workspace.grade("--problem", "doubler")
    assert workspace.read_grades() == {"ann": 3, "bob": 3}


def test_problem_removed_from_the_spec_stops_counting(workspace):
    write_tree(workspace.specs, {"sums/assignment.yaml": "title: Sums\nproblems: [doubler, adder]"})
    workspace.add_students(ann=PERFECT, bob=PERFECT)
    workspace.grade()
    workspace.edit_spec("sums/assignment.yaml", ", adder", "")
    workspace.grade(workspace.cohort / "ann")
    assert workspace.read_grades() == {"ann": 2, "bob": None}


@pytest.mark.parametrize(
    ("name", "old", "new", "expected_ids"),
    [
        ("sums/doubler.yaml", "small: {", "small: {points: 2, ", {"doubler"}),
        ("sums/doubler.yaml", "small: {", "small: {hint: Multiply, title: Small numbers, ", set()),
        ("sums/doubler.yaml", "title:", "# A comment\ntitle:", set()),
        ("sums/assignment.yaml", "Doubling", "Multiplying", set()),
        ("sums/notes.md", "Draft", "Final", set()),
        ("sums/check_sum.py", "LIMIT", "MAXIMUM", {"adder"}),
        ("sums/tables/limits.txt", "1", "2", {"adder"}),
    ],
)
def test_spec_fingerprint_covers_only_what_can_change_a_verdict(workspace, name, old, new, expected_ids):
    files = {"sums/check_sum.py": "LIMIT = 'tables'", "sums/tables/limits.txt": "1", "sums/notes.md": "Draft"}
    write_tree(workspace.specs, files)
    workspace.edit_spec("sums/adder.yaml", "title:", "referee: check_sum.py\ntitle:")
    before = compute_spec_fingerprints(load_specs(workspace.specs)["sums"])
    workspace.edit_spec(name, old, new)
    after = compute_spec_fingerprints(load_specs(workspace.specs.rename(workspace.root / "moved"))["sums"])
    assert {problem_id for problem_id in before if before[problem_id] != after[problem_id]} == expected_ids


def test_namesakes_in_two_classes_stay_apart(workspace):
    monday = write_tree(workspace.root / "monday", {"sam/double.py": DOUBLE, "ann/double.py": DOUBLE})
    friday = write_tree(workspace.root / "friday", {"sam/double.py": DOUBLE_SMALL, "bob/double.py": DOUBLE})
    next_friday = write_tree(workspace.root / "next_friday", {"sam/shout.py": SHOUT, "bob/shout.py": SHOUT})
    assert [workspace.grade(path) for path in (monday, friday, next_friday, friday, monday)] == [0] * 5
    assert workspace.read_grades() == {"ann": 2, "bob": 2, "sam": 2, "sam-2": 1}
    assert workspace.read_grades("words") == {"bob": 1, "sam-2": 1}
    student = read_results(workspace.out).students[-1]
    files = [sorted(find_submission(student, each.problems[0]).read_files().files) for each in student.assignments]
    assert files == [["double.py"], ["shout.py"]]


@pytest.mark.parametrize(("choice", "expected"), [("same", {"sam": 1}), ("different", {"sam": 2, "sam-2": 1})])
def test_one_shared_name_never_replaces_a_result_unasked(workspace, capsys, choice, expected):
    workspace.add_students(sam={"double.py": DOUBLE})
    workspace.grade()
    other = write_tree(workspace.root / "other/sam", {"double.py": DOUBLE_SMALL})
    assert (workspace.grade(other), workspace.read_grades()) == (2, {"sam": 2})
    assert "--namesakes same" in capsys.readouterr().err
    assert (workspace.grade(other, "--namesakes", choice), workspace.read_grades()) == (0, expected)


@pytest.mark.parametrize(("names", "transfer"), [("ann", shutil.move), ("ann bob cy", shutil.copytree)])
def test_moved_or_copied_class_keeps_its_students(workspace, names, transfer):
    workspace.add_students(**{name: {"double.py": DOUBLE_SMALL} for name in names.split()})
    workspace.grade()
    transfer(workspace.cohort, target := workspace.root / "resubmitted")
    workspace.grade(write_tree(target, {"ann/double.py": DOUBLE}))
    assert workspace.read_grades() == dict.fromkeys(names.split(), 1) | {"ann": 2}


@pytest.mark.parametrize(
    ("day", "fingerprint", "expected"),
    [(19, "other", (20, "same")), (21, "other", (21, "other")), (21, "same", (20, "same"))],
)
def test_latest_attempt_stands_and_unchanged_code_keeps_its_date(day, fingerprint, expected):
    def make_attempt(day, fingerprint):
        problem = make_problem(make_criterion(), fingerprint=fingerprint, submitted_at=datetime(2030, 6, day))
        return replace(make_student(), assignments=(make_assignment(problem),))

    merged = merge_student_results(make_attempt(20, "same"), make_attempt(day, fingerprint), {})
    (problem,) = merged.assignments[0].problems
    assert (problem.submitted_at.day, problem.fingerprint) == expected
