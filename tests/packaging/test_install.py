"""Installs into a new virtual environment that reuses this one's libraries, so nothing is downloaded."""

import shutil
import site
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from tests.report.course import (
    CORRECT_SOURCE,
    ROOT,
    SMALL_INPUTS_ONLY_SOURCE,
    WRONG_SOURCE,
    find_leaks,
    run_process,
    write_course,
    write_files,
)

OFFLINE_OPTIONS = ("--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check")


def run_checked(*arguments, cwd=None):
    process = run_process(*arguments, cwd=cwd)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def install_package(requirement, venv_directory):
    """Install `requirement` into a new `venv_directory`, and return the path of its `grade` command."""
    venv.create(venv_directory, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": venv_directory}))
    (libraries / "parent.pth").write_text("\n".join(site.getsitepackages()))
    run_checked(
        venv_directory / "bin/python",
        "-m",
        "pip",
        "install",
        "--ignore-installed",
        "--no-compile",
        *OFFLINE_OPTIONS,
        requirement,
        cwd=venv_directory,
    )
    assert (libraries / "grader/specs").is_dir()
    return venv_directory / "bin/grade"


def assert_grades_bundled_specs(grade, directory):
    shutil.copy(ROOT / "reference/games101/rps/right.py", write_files(directory, {"sam/notes.txt": ""}) / "sam/rps.py")
    assert "20/60" in run_checked(grade, "sam", cwd=directory)
    assert "Mastery by topic" in (directory / "reports/sam.html").read_text()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    run_checked(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", directory, cwd=ROOT)
    return next(directory.glob("*.whl"))


@pytest.fixture(scope="module")
def installed_command(wheel):
    return install_package(wheel, wheel.parent / "venv")


def test_the_wheel_contains_no_reference_solution(wheel):
    solutions = {path.read_bytes() for path in (ROOT / "reference").rglob("*") if path.is_file()} - {b""}
    with ZipFile(wheel) as archive:
        assert "grader/specs/games101/assignment.yaml" in archive.namelist()
        assert "grader/py.typed" in archive.namelist()
        assert solutions
        assert not [name for name in archive.namelist() if "reference/" in name or archive.read(name) in solutions]


def test_the_wheel_works_outside_the_checkout(wheel, installed_command, tmp_path):
    assert_grades_bundled_specs(installed_command, tmp_path)
    assert run_checked(installed_command, "--version") == f"playgrade {wheel.name.split('-')[1]}\n"


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_url_works_outside_the_checkout(tmp_path):
    git = ("git", f"--git-dir={tmp_path}/repo.git", "-c", "user.name=Sample", "-c", "user.email=sample@example.com")
    run_checked(*git, "init", "--bare")
    run_checked(*git, "--work-tree=.", "add", "grader", "specs", "reference", "pyproject.toml", "README.md", cwd=ROOT)
    run_checked(*git, "--work-tree=.", "commit", "--no-verify", "--no-gpg-sign", "-m", "Sample", cwd=ROOT)
    assert_grades_bundled_specs(install_package(f"git+file://{tmp_path}/repo.git", tmp_path / "venv"), tmp_path)


@pytest.fixture(scope="module")
def kit(installed_command, tmp_path_factory):
    """Built by the installed grader, then renamed as a browser may save it."""
    directory = tmp_path_factory.mktemp("kit")
    assert "1 hidden case left out" in run_checked(
        installed_command, "kit", "--specs", write_course(directory), cwd=directory
    )
    return (directory / "dist/kit.zip").rename(directory / "kit (1).zip")


@pytest.fixture(scope="module")
def kit_command(kit):
    return install_package(kit, kit.parent / "venv")


def test_the_kit_contains_only_public_cases_of_the_given_specs(kit):
    with ZipFile(kit) as archive:
        assert not [name for name in archive.namelist() if find_leaks(archive.read(name).decode())]
        assert {name.split("/")[2] for name in archive.namelist() if "/specs/" in name} == {"sums"}


def test_the_kits_check_says_that_hidden_cases_remain(kit, kit_command, tmp_path):
    write_files(tmp_path, {"double.py": SMALL_INPUTS_ONLY_SOURCE, "kit.zip": kit.read_bytes()})
    output = run_checked(kit_command, "check", cwd=tmp_path)
    assert "Every check that could be run here passed" in output
    assert "will also run 1 hidden case" in output
    assert "playgrade-kit" not in output


@pytest.mark.parametrize(
    ("workflow", "source", "status"),
    [("github", CORRECT_SOURCE, 0), ("gitlab", WRONG_SOURCE, 1)],
    ids=["github", "gitlab"],
)
def test_an_example_workflows_command_gives_a_status_and_junit(kit_command, tmp_path, workflow, source, status):
    document = yaml.safe_load((ROOT / f"docs/ci/{workflow}.yml").read_text())
    lines = (
        document["grade"]["script"]
        if workflow == "gitlab"
        else [s.get("run", "") for s in document["jobs"]["grade"]["steps"]]
    )
    (arguments,) = (line.split()[1:] for line in lines if line.startswith("grade "))
    assert run_process(kit_command, *arguments, cwd=write_files(tmp_path, {"double.py": source})).returncode == status
    assert (tmp_path / "reports/junit.xml").read_text().count("<failure") == status
