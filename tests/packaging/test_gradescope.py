"""The autograder, laid out and run as Gradescope does it, in a temporary directory."""

import json
import os
import shutil
import sys
import tempfile
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import pytest

from grader.packaging.autograder import read_submission_date
from tests.report.course import (
    CORRECT_SOURCE,
    SMALL_INPUTS_ONLY_SOURCE,
    find_leaks,
    run_cli,
    run_process,
    write_course,
    write_files,
)

WITHOUT_LANDLOCK = pytest.param(
    {"PLAYGRADE_LANDLOCK": "0"}, marks=pytest.mark.skipif(os.geteuid() != 0, reason="switching user needs root")
)


def write_script(path, body):
    write_files(path.parent, {path.name: f"#!/bin/sh\n{body}\n"})
    path.chmod(0o755)


@pytest.fixture
def root(tmp_path):
    """A world-readable equivalent of /autograder, with this interpreter instead of the one that setup.sh installs."""
    assert (
        run_cli("gradescope", "--specs", write_course(tmp_path), "--out", tmp_path, "--apt", "g++", "--pip", "x") == 0
    )
    with tempfile.TemporaryDirectory() as name, ZipFile(tmp_path / "autograder.zip") as archive:
        directory = Path(name)
        directory.chmod(0o755)
        for member in archive.infolist():
            os.chmod(archive.extract(member, directory / "source"), member.external_attr >> 16 & 0o777)
        shutil.copy(directory / "source/run_autograder", directory)
        write_script(directory / "runtime/bin/python", f'exec "{sys.executable}" "$@"')
        yield directory


def run_autograder(root, source, **environment):
    """Return results.json, which the student sees, and the output, which only staff see."""
    write_files(root / "submission", {"double.py": source})
    process = run_process(root / "run_autograder", cwd=root, AUTOGRADER=str(root), **environment)
    assert process.returncode == 0
    return json.loads((root / "results/results.json").read_text()), process.stdout + process.stderr


@pytest.mark.parametrize("environment", [{}, WITHOUT_LANDLOCK])
def test_program_is_graded_without_access_to_specs_or_results(root, environment):
    probes = [(str(root / "source/specs/sums/double.yaml"), "r"), (str(root / "results/results.json"), "a")]
    source = f"for probe in {probes}:\n try: open(*probe)\n except OSError: pass\n else: exit()\n{CORRECT_SOURCE}"
    document, output = run_autograder(root, source, **environment)
    assert [(test["score"], test["max_score"]) for test in document["tests"]] == [(4, 4)], output
    assert document["score"] == 4
    unconfined = run_process(sys.executable, root / "submission/double.py")
    assert (unconfined.returncode, unconfined.stdout) == (0, "")  # the control: unconfined, a probe succeeds


@pytest.mark.slow
def test_late_rule_uses_the_submission_metadata(root):
    assignment = "title: Sums\nproblems: [double]\nlate: {deadline: 2030-06-20, percent_per_day: 25}\n"
    write_files(root, {"source/specs/sums/assignment.yaml": assignment})
    assert "score" not in run_autograder(root, CORRECT_SOURCE)[0]
    write_files(root, {"submission_metadata.json": '{"created_at": "2030-06-21T09:00:00.000000-07:00"}'})
    assert run_autograder(root, CORRECT_SOURCE)[0]["score"] == 3


@pytest.mark.parametrize(
    ("created_at", "due_date", "expected_day"),
    [
        ("2030-06-20T06:58", "2030-06-20T06:59", 20),
        ("2030-06-20T07:00", "2030-06-20T06:59", 21),  # after midnight in the course's time zone
        ("2030-06-22T07:00", "2030-06-20T06:59", 23),
        ("2030-06-22T07:00", "2030-07-31T23:00", 22),
    ],
)
def test_late_days_are_counted_from_a_matching_due_date(tmp_path, created_at, due_date, expected_day):
    metadata = {"created_at": f"{created_at}:00-07:00", "assignment": {"due_date": f"{due_date}:00-07:00"}}
    (path := tmp_path / "metadata.json").write_text(json.dumps(metadata))
    assert read_submission_date(path, date(2030, 6, 20)) == date(2030, 6, expected_day)


def test_hidden_case_is_visible_to_staff_only(root):
    document, output = run_autograder(root, SMALL_INPUTS_ONLY_SOURCE)
    assert (document["tests"][0]["status"], document["stdout_visibility"]) == ("failed", "hidden")
    assert not find_leaks(json.dumps(document))
    assert find_leaks(output)


@pytest.mark.parametrize(
    ("inject_fault", "cause"),
    [
        (
            lambda root: write_files(root, {"source/specs/sums/double.yaml": "title: Doubling\n8675309: ["}),
            "double.yaml",
        ),
        (lambda root: (root / "source/specs/sums/double.yaml").unlink(), "no double.yaml"),
        (lambda root: (root / "runtime/bin/python").unlink(), "runtime/bin/python"),
    ],
    ids=["broken spec", "missing spec", "no interpreter"],
)
def test_results_are_written_and_say_not_graded_when_grading_fails(root, inject_fault, cause):
    inject_fault(root)
    document, output = run_autograder(root, CORRECT_SOURCE)
    assert document["output"].startswith("Not graded")
    assert (document["tests"], document["extra_data"], "score" in document) == ([], {"final": False}, False)
    assert not find_leaks(json.dumps(document))
    assert cause in output


@pytest.mark.parametrize("has_micromamba", [True, False])
def test_setup_installs_python_and_node(root, has_micromamba):
    """The installers are stubs that print their arguments, and PATH holds nothing else that could download."""
    write_script(root / "stub", 'echo "${0##*/} $*"')
    write_script(root / "bin/curl", f'while [ "$1" != --output ]; do shift; done\ncp "{root}/stub" "$2"')
    for name in ["apt-get", "../runtime/bin/python"] + ["micromamba"] * has_micromamba:
        shutil.copy(root / "stub", root / "bin" / name)
    for name in ("bash", "chmod", "cp", "mkdir", "uname"):
        (root / "bin" / name).symlink_to(shutil.which(name))
    process = run_process(root / "source/setup.sh", AUTOGRADER=str(root), PATH=f"{root}/bin")
    assert process.returncode == 0, process.stderr
    assert (root / "tools/micromamba").exists() != has_micromamba
    assert process.stdout.splitlines() == [
        "apt-get update",
        "apt-get install -y ca-certificates curl libseccomp2 g++",
        f"micromamba create --yes --prefix {root}/runtime --override-channels --channel conda-forge "
        "python=3.15 nodejs=26 pip",
        f"python -m pip install -r {root}/source/requirements.txt",
    ]
    requirements = (root / "source/requirements.txt").read_text().split()
    assert requirements[-1] == "x"
    assert any(line.startswith("pexpect") for line in requirements)


def test_the_installed_node_precedes_that_of_the_base_image(root):
    write_script(root / "runtime/bin/node", "")
    write_script(root / "runtime/bin/python", "command -v node")
    assert run_autograder(root, CORRECT_SOURCE)[1] == f"{root}/runtime/bin/node\n"


def test_several_assignments_require_the_assignment_option(tmp_path, capsys):
    assert run_cli("gradescope", "--out", tmp_path) == 2
    assert "--assignment classics or games101 or" in capsys.readouterr().err
