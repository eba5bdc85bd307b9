"""The entry points check the Python version, and the dependencies are pinned."""

import re
import shutil
import sys
import tomllib

import pytest

from tests.report.course import ROOT, run_process, write_files

# Run at start-up, this makes the current interpreter report an older version.
OLD_VERSION_HOOK = {"sitecustomize.py": "import sys\nsys.version_info, sys.version = (3, 14, 2), '3.14.2 (main)'"}


def test_grade_script_rejects_an_older_python_in_one_line(tmp_path):
    process = run_process(sys.executable, ROOT / "grade.py", PYTHONPATH=str(write_files(tmp_path, OLD_VERSION_HOOK)))
    assert process.returncode == 2
    assert process.stderr == "grade: Python 3.15 or later is required, and this is Python 3.14.2\n"


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("target", ["demo", "test"])
@pytest.mark.parametrize(("has_venv", "remedy"), [(False, "Install it"), (True, "Delete .venv")])
def test_make_rejects_an_older_python_in_one_line(tmp_path, target, has_venv, remedy):
    write_files(tmp_path, OLD_VERSION_HOOK)
    if has_venv:
        (tmp_path / ".venv/bin").mkdir(parents=True)
        (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    command = ("make", "-f", ROOT / "Makefile", target, f"PYTHON={sys.executable}")
    process = run_process(*command, cwd=tmp_path, PYTHONPATH=str(tmp_path))
    (line,) = process.stderr.splitlines()
    assert process.returncode == 2
    assert "Python 3.15 or later is required" in line and remedy in line
    assert (tmp_path / ".venv").exists() == has_venv


def test_every_dependency_is_pinned_to_a_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    names = {re.match(r"[\w-]+", requirement)[0].lower() for group in groups for requirement in group}
    pins = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+", pin)] == []
    assert names - {pin.partition("==")[0].lower() for pin in pins} == {"playgrade"}, "run `make constraints`"
    assert next(pin for pin in pins if pin.startswith("ruff==")) in project["dependencies"]
