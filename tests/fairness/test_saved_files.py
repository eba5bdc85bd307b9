"""A source file grades the same however an editor saved it or a student named it."""

import io
import zipfile

import pytest

from grader.cohort import grade_path
from grader.intake.submission import stage_files
from tests.fairness.grading import ASSIGNMENTS, build_expected_verdicts, get_verdicts, read_reference

GAME = read_reference("rps", edits={"You win!": "You win! Olé!"})


def grade_files(files):
    """Grade `files` without --problem, so that file matching is tested too."""
    with stage_files(files) as directory:
        student = grade_path(directory, ASSIGNMENTS)
    (assignment,) = student.assignments
    return next(problem for problem in assignment.problems if problem.id == "rps")


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"Zoë's 2nd game.PY": GAME.replace("\n", "\r\n").encode("utf-8-sig")}, id="BOM, CRLF, odd name"),
        pytest.param({"game.py.txt": f"# -*- coding: cp1252 -*-\n{GAME}".encode("cp1252")}, id="cp1252, .py.txt"),
        pytest.param({"game.py": GAME.encode(), "random.py": b"import random\nprint(random.random())"}, id="random.py"),
    ],
)
def test_it_grades_as_the_clean_file_does(files):
    assert get_verdicts(grade_files(files)) == build_expected_verdicts("rps")


@pytest.mark.parametrize("edits", [{'print("You win!")': 'print "You win!"'}, {"input(": "raw_input("}])
def test_python_2_is_named_as_the_cause(edits):
    result = grade_files({"rps.py": read_reference("rps", edits=edits).encode()})
    assert {"Python 2" in criterion.reason for criterion in result.criteria} == {True}


@pytest.mark.parametrize("name", ["rps.docx", "rps.py"])
def test_a_word_file_is_named_as_the_cause(name):
    with zipfile.ZipFile(document := io.BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f"<w:t>{GAME}</w:t>")
    result = grade_files({name: document.getvalue(), "fizzbuzz.py": read_reference("fizzbuzz").encode()})
    assert {"Word" in criterion.reason and criterion.verdict != "pass" for criterion in result.criteria} == {True}
