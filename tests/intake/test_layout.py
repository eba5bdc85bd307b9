"""Whether a directory or zip is one student, a cohort, or ambiguous."""

import pytest

from grader.errors import InputError
from grader.intake import find_students
from grader.intake.discovery import AmbiguousLayoutError, find_submission
from grader.results import ProblemResult, StudentResult
from tests.cohort.workspace import write_tree, write_zip

CODE = "print(1)\n"


@pytest.mark.parametrize(
    "names",
    [
        ["a.py", "old/b.py"],
        ["q1/a.py", "Question 2 - Adder/b.py", "data/c.txt"],
        ["src/a.py", "README.md"],
        ["Sums/a.py"],
        ["work.docx"],
        ["draft_2_1_old.py", "main.py"],
        ["double_2030_1_final.py"],
        ["double.py", "double_v2.py", "double (1).py", "Double FINAL copy.py", "add.py"],
        ["ann_double.py", "ann_add.py", "ann_add_extension.py"],
        ["double.py", "add.py", "notes.py", "ideas.py"],
        ["week1/main.py", "week 2/main.py"],
        ["main.py", "mygame/main.py"],
    ],
)
def test_single_student_layout(write_top, list_files, names):
    assert list(list_files(write_top(dict.fromkeys(names, CODE)))) == ["top"]


@pytest.mark.parametrize(
    ("names", "expected_ids"),
    [
        (["ann/a.py", "bob/q1/b.py", "roster.csv", ".git/x.py"], ["ann", "bob"]),
        (["ann_adder/a.py", "bob_adder/a.py"], ["ann_adder", "bob_adder"]),
        (["1/a.py", "2/a.py"], ["1", "2"]),
        (["李明/a.py", "王芳/a.py"], ["李明", "王芳"]),
        (["ann/a.py", "bob/a.py", "lib/a.py"], ["ann", "bob", "lib"]),
        (["ann/a.py", "bob/a.py", "venv/pyvenv.cfg", "venv/bin/activate_this.py"], ["ann", "bob"]),
        (["lab-1-pixel-heron/double.py", "lab-1-bm2030/double.py"], ["lab-1-bm2030", "lab-1-pixel-heron"]),
        (["ann/double.py", "ann/old/double.py", "bob/double.py", "bob/double2.py"], ["ann", "bob"]),
    ],
)
def test_cohort_layout(write_top, list_files, names, expected_ids):
    assert list(list_files(write_top(dict.fromkeys(names, CODE)))) == expected_ids


@pytest.mark.parametrize(
    "names",
    [
        ["ann_lee.py", "bob_ray.py"],
        ["ann_double.py", "bob_double.py"],
        ["double.py", "Ann.java", "Bob.java"],
        ["20300001.py", "20300002.py"],
        [f"double ({number}).py" for number in range(8)],
        [f"submission{number}.py" for number in range(8)],
        ["solution.py", "ann/double.py", "bob/add.py"],
        ["double.py", "ann/main.py", "bob/main.py"],
        ["double/ann.py", "double/bob.py", "add/ann.py"],
        ["north/ann/double.py", "north/bob/double.py", "south/cyd/double.py", "south/dev/double.py"],
        ["solution.py", *(f"sample{number}/double.py" for number in range(100, 700))],
    ],
)
def test_ambiguous_layout_is_rejected(write_top, list_files, names):
    with pytest.raises(AmbiguousLayoutError, match=r"top(\.zip)?: .* could be by different students.*--cohort"):
        list_files(write_top(dict.fromkeys(names, CODE)))


def test_imported_modules_are_not_students(write_top, list_files):
    files = {"main.py": "import cards, board", "cards.py": CODE, "board.py": CODE}
    assert list(list_files(write_top(files))) == ["top"]


def test_layout_option_overrides_detection(write_top, list_files):
    path = write_top({"ann.py": CODE, "bob/b.py": CODE})
    assert list_files(path, layout="cohort") == {"ann": ["ann.py"], "bob": ["b.py"]}
    assert list(list_files(path, layout="student")) == ["top"]


def test_flat_cohort_groups_files_by_owner_and_reports_the_rest(write_top, assignments):
    path = write_top(dict.fromkeys(["ann_double.py", "add_ann.py", "bob_double.py", "cyd.rb", "roster.csv"], CODE))
    messages = []
    ann, bob = find_students([path], assignments, layout="cohort", say=messages.append)
    assert (ann.id, list(ann.read_files().files), bob.id) == ("ann", ["add_ann.py", "ann_double.py"], "bob_double")
    assert [message.split()[0] for message in messages] == ["cyd.rb", "Took"]
    result, problem = StudentResult(ann.id, ann.name, (), ann.origin), ProblemResult("adder", "graded", (), (), "")
    assert find_submission(result, problem).read_files() == ann.read_files()


def test_cohort_of_archives(tmp_path, list_files):
    for name in ("ann", "bob"):
        write_zip(write_tree(tmp_path / "top", {"notes.md": ""}) / f"{name}.zip", {"a.py": CODE})
    assert list_files(tmp_path / "top") == {"ann": ["ann/a.py"], "bob": ["bob/a.py"]}


def test_tar_archive_cannot_be_a_cohort(tmp_path, list_files):
    with pytest.raises(InputError, match=r"class\.tgz is a tar archive: extract it"):
        list_files(write_tree(tmp_path, {"class.tgz": ""}) / "class.tgz", layout="cohort")
