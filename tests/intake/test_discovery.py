"""Student ids, and properties that hold for any file names."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.intake import Submission, find_students
from grader.intake.identity import assign_ids
from tests.cohort.workspace import write_tree, write_zip

CODE = "print(1)\n"


def test_ids_are_safe_and_distinct(tmp_path):
    names = ["a/sam", "b/sam", "b/sam-2", "b/index", "b/-x:y", "b/Zoë Lee", "b/Zoe\u0308 Lee", "b/bad\udcff"]
    write_tree(tmp_path, {f"{name}/a.py": CODE for name in names})
    students = find_students([tmp_path / "a", tmp_path / "b"])
    ids = ["bad_", "index-2", "sam", "sam-2", "sam-3", "x_y", "Zoë Lee", "Zoë Lee-2"]
    assert [student.id for student in students] == ids


NAME_FRAGMENTS = [
    "_",
    "_",
    "/",
    "..",
    "LATE",
    "anon",
    "1",
    "42",
    "assignsubmission_file",
    "a.py",
    "-1",
    ".zip",
    ".ipynb",
    ".tar",
    ".venv",
    "é",
    " ",
    "\\",
    "\n",
]
NAMES = st.lists(st.sampled_from(NAME_FRAGMENTS) | st.text(max_size=3), min_size=1, max_size=12).map("".join)

PREFIXES = [
    "",
    "ann_1_2_",
    "A B_3_assignsubmission_file/",
    "L_a_attempt_2030-01-02-03-04-05_",
    "1-2 - A - May 1, 2030 100 PM/",
]


@pytest.mark.slow
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(PREFIXES), NAMES).map("".join), max_size=5))
def test_arbitrary_zip_names_give_students_or_an_input_error(tmp_path_factory, names):
    path = write_zip(
        tmp_path_factory.mktemp("fuzz") / "class.zip", {name.replace("\0", "0") or "0": CODE for name in names}
    )
    try:
        students = find_students([path])
    except InputError as error:
        assert "class.zip" in str(error)
        return
    assert len({student.id.casefold() for student in students}) == len(students) > 0
    for student in students:
        if not (files := student.read_files()).refused:
            with student.stage_directory() as directory:
                assert {str(p.relative_to(directory)) for p in directory.rglob("*") if p.is_file()} == set(files.files)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(NAMES, unique=True))
def test_arbitrary_names_give_distinct_safe_ids(names):
    ids = [student.id for student in assign_ids([Submission("", name, name, ()) for name in names])]
    assert len({each.casefold() for each in ids}) == len(names)
    assert not any("/" in each or each[0] in ".-" or len(each.encode()) > 200 for each in ids)
