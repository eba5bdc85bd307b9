from itertools import count
from textwrap import dedent

import pytest

from grader.judging import judge_problem
from grader.runner import Host
from grader.spec import load_problem


@pytest.fixture
def grade_problem(tmp_path):
    """Return the results of `source` on `criteria`, given as YAML without its braces."""
    directories = (tmp_path / str(index) for index in count())

    def grade_problem(criteria, source, *, top="", spec_files=None, student_files=None, entry="task.py"):
        directory = next(directories)
        files = {
            "specs/task.yaml": f"title: Task\n{top}\ncriteria: {{{criteria}}}\n",
            f"student/{entry}": source,
        }
        files |= {f"specs/{name}": text for name, text in (spec_files or {}).items()}
        files |= {f"student/{name}": text for name, text in (student_files or {}).items()}
        for name, text in files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_text(dedent(text))
        problem = load_problem(directory / "specs/task.yaml")
        with Host(directory / "student", problem.limits, problem.allowed_packages) as host:
            return judge_problem(host, entry, problem).criteria

    return grade_problem


@pytest.fixture
def grade_criterion(grade_problem):
    return lambda criterion, source, **options: grade_problem(f"it: {{{criterion}}}", source, **options)[0]


@pytest.fixture
def get_verdict(grade_criterion):
    """Return the verdict of `source` on `cases`, and keep the whole result in the attribute `result`."""

    def get_verdict(cases, source, top=""):
        get_verdict.result = grade_criterion(f"cases: [{', '.join(cases)}]", source, top=top)
        return get_verdict.result.verdict

    return get_verdict
