"""Builds the zip archive from which Gradescope builds an autograder image."""

import shlex
import tomllib
from collections.abc import Sequence
from pathlib import Path

from grader.packaging.archive import read_directory, read_grader_source, read_template, write_zip
from grader.report.gradescope import render_failure_json
from grader.spec.loader import VOCABULARY_DIRECTORY
from grader.spec.model import Assignment


def build_autograder(
    assignment: Assignment, path: Path, options: Sequence[str], apt: Sequence[str], pip: Sequence[str]
) -> None:
    """Write the archive to `path`.

    `options` are arguments for grader.packaging.autograder; `apt` and `pip` list extra packages for the image.
    """
    assignment_directory = Path(assignment.folder)
    files = read_grader_source()
    files |= read_directory(assignment_directory, f"specs/{assignment.id}")
    files |= read_directory(assignment_directory.parent / VOCABULARY_DIRECTORY, f"specs/{VOCABULARY_DIRECTORY}")
    requirements = [*tomllib.loads(files["pyproject.toml"].decode())["project"]["dependencies"], *pip]
    files |= {
        "requirements.txt": "".join(f"{line}\n" for line in requirements).encode(),
        "not_graded.json": render_failure_json(),
        "setup.sh": read_template("setup.sh").replace("@APT@", shlex.join(apt)).encode(),
        "run_autograder": read_template("run_autograder").replace("@OPTIONS@", shlex.join(options)).encode(),
    }
    write_zip(path, files)
