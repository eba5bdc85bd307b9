import tempfile
from pathlib import Path

import pytest

from tests.cohort.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def temporary_directory(monkeypatch):
    """The TMPDIR of the processes that the test starts. Every uid can access it."""
    with tempfile.TemporaryDirectory() as directory:
        Path(directory).chmod(0o1777)
        monkeypatch.setenv("TMPDIR", directory)
        yield Path(directory)
