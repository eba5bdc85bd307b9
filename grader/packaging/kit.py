"""Builds the students' kit: the grader and the public part of the specs, for pip to install.

It is a source archive because pip refuses a wheel that a browser or an LMS has renamed.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.authoring.public_specs import write_public_specs
from grader.packaging.archive import read_directory, read_grader_source, read_template, write_zip
from grader.spec.model import Assignment


def build_kit(assignments: Sequence[Assignment], path: Path) -> int:
    """Write the kit to `path`, and return the number of hidden cases omitted."""
    with TemporaryDirectory() as temporary_directory:
        hidden_case_count = write_public_specs(assignments, Path(temporary_directory))
        files = read_grader_source() | read_directory(Path(temporary_directory), "specs")
    files["README.md"] = read_template("kit.md").format(kit=path.name).encode()
    write_zip(path, {f"playgrade-kit/{name}": content for name, content in files.items()})
    return hidden_case_count
