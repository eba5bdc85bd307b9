"""The keys for steps, tests and source rules through the kit's specs, the reports and `grade replay`."""

import shutil
from pathlib import Path

import pytest

from grader.authoring.public_specs import write_public_specs
from grader.cli import main
from grader.cohort import grade_path
from grader.spec import load_specs

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


@pytest.fixture
def specs_directory(tmp_path):
    return shutil.copytree(EXAMPLES / "specs/week2", tmp_path / "specs/week2").parent


@pytest.fixture
def submission(tmp_path):
    """A wrong solution to each example."""
    (directory := tmp_path / "sample").mkdir()
    for problem in (EXAMPLES / "reference/week2").iterdir():
        shutil.copy(min(problem.glob("wrong*")), directory / f"{problem.name}.py")
    return directory


def get_points(submission, specs_directory):
    (assignment,) = grade_path(submission, list(load_specs(specs_directory).values())).assignments
    return {(p.id, c.id): (c.verdict, c.points) for p in assignment.problems for c in p.criteria}


def test_public_specs_grade_as_the_tutor_specs_do(specs_directory, submission, tmp_path):
    write_public_specs(list(load_specs(specs_directory).values()), tmp_path / "kit")
    points = get_points(submission, specs_directory)
    assert get_points(submission, tmp_path / "kit") == points
    assert points["basket", "total"] == points["test_leap", "faults"] == ("fail", 1)


def test_hidden_test_files_reach_neither_kit_nor_student_page(specs_directory, submission, tmp_path):
    for name in ("basket", "test_leap"):
        path = specs_directory / f"week2/{name}.yaml"
        path.write_text(path.read_text() + "    hidden: true\n")
    assert write_public_specs(list(load_specs(specs_directory).values()), tmp_path / "kit") == 4
    assert list((tmp_path / "kit").rglob("*.py")) == []
    assert get_points(submission, tmp_path / "kit")["basket", "total"] == ("review", 0)
    main([str(submission), "--specs", str(specs_directory), "--out", str(tmp_path / "out")])
    page = (tmp_path / "out/sample.html").read_text()
    assert "The total is right" in page
    assert [text for text in ("test_discount", "every fourth year", "year % 400") if text in page] == []


def test_each_failure_replays_and_no_page_shows_an_implementation(specs_directory, submission, tmp_path, capsys):
    output_directory = str(tmp_path / "out")
    main([str(submission), "--specs", str(specs_directory), "--out", output_directory])
    assert "year % 4" not in (tmp_path / "out/sample.html").read_text()
    for problem in ("savings", "initials", "stack", "basket", "test_leap", "countdown", "dice"):
        capsys.readouterr()
        assert main(["replay", "sample", problem, "--out", output_directory]) == 0
        assert "This run is the same" in capsys.readouterr().out, problem
