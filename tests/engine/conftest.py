from textwrap import dedent

import pytest

from grader.spec import load_problem


@pytest.fixture
def write_problem(tmp_path):
    """Return a function that saves `model` with a spec of `criteria` and `words`, and loads the problem."""

    def write_problem(model, criteria="{rule: {}}", words="{}"):
        directory = tmp_path / "specs/course"
        directory.mkdir(parents=True)
        (directory / "task.py").write_text(dedent(model))
        (directory / "task.yaml").write_text(f"title: Task\nreferee: task.py\nwords: {words}\ncriteria: {criteria}\n")
        return load_problem(directory / "task.yaml")

    return write_problem
