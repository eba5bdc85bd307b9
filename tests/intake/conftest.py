import pytest

from grader.intake import find_students
from grader.spec import load_specs
from tests.cohort.workspace import SPECS, Workspace, write_tree, write_zip


@pytest.fixture(scope="session")
def assignments(tmp_path_factory):
    return list(load_specs(write_tree(tmp_path_factory.mktemp("specs"), SPECS)).values())


@pytest.fixture
def list_files(assignments):
    """A function that maps each student id under some paths to the file names, or to the reason for refusal."""

    def list_files(*paths, **options):
        by_id = {student.id: student.read_files() for student in find_students(paths, assignments, **options)}
        return {student_id: each.refused or list(each.files) for student_id, each in by_id.items()}

    return list_files


@pytest.fixture(params=["directory", "zip", "zipped directory"])
def write_top(request, tmp_path):
    """A function that writes files as `top/` or `top.zip`, and returns that path."""

    def write_top(files):
        if request.param == "directory":
            return write_tree(tmp_path / "top", files)
        prefix = "top/" * (request.param == "zipped directory")
        return write_zip(tmp_path / "top.zip", {prefix + name: content for name, content in files.items()})

    return write_top


@pytest.fixture
def build_zip(tmp_path):
    return lambda files: write_zip(tmp_path / "inner.zip", files).read_bytes()


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)
