from contextlib import ExitStack
from itertools import count
from textwrap import dedent

import pytest

from grader.runner import Host
from grader.spec.model import Limits
from grader.transcript import Launch


@pytest.fixture
def make_host(tmp_path):
    """A factory of hosts. A submission is one program's source, or files by name."""
    numbers = count()
    with ExitStack() as stack:

        def create_host(files, sandbox=True, packages=(), **limits):
            directory = tmp_path / f"student{next(numbers)}"
            for name, content in ({"main.py": files} if isinstance(files, str | bytes) else files).items():
                (directory / name).parent.mkdir(parents=True, exist_ok=True)
                (directory / name).write_bytes(
                    dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
                )
            return stack.enter_context(Host(directory, Limits(**limits), packages, sandbox))

        yield create_host


@pytest.fixture
def run_program(make_host):
    """A function that starts a submission's first file, and sends the answers."""

    def run_program(files, *answers, **launch):
        run = make_host(files).start(Launch(next(iter(files)) if isinstance(files, dict) else "main.py", **launch))
        for answer in answers:
            assert run.waiting, (run.text, run.ending)
            run.send(answer)
        return run

    return run_program
