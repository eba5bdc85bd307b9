from itertools import count
from textwrap import dedent

import pytest

from grader.judging import judge_problem
from grader.runner import Host
from grader.spec import load_problem


@pytest.fixture
def judge(tmp_path):
    """Judge a program's source by a problem's YAML, which needs no title, and perhaps a referee."""
    numbers = count()

    def judge(spec, source, referee="", seed=0):
        directory = tmp_path / str(next(numbers))
        (directory / "specs/course").mkdir(parents=True)
        (directory / "student").mkdir()
        if referee:
            (directory / "specs/course/task.py").write_text("from grader.referee import *\n" + dedent(referee))
        (directory / "specs/course/task.yaml").write_text(
            "title: Task\n" + "referee: task.py\n" * bool(referee) + dedent(spec)
        )
        (directory / "student/task.py").write_text(dedent(source))
        problem = load_problem(directory / "specs/course/task.yaml")
        with Host(directory / "student", problem.limits) as host:
            start, judge.starts = host.start, []
            host.start = lambda launch: judge.starts.append(host.cpu_limit_fraction) or start(launch)
            return judge_problem(host, "task.py", problem, seed)

    return judge
