"""`pytest` and `student_tests`: test files that run in the sandbox, one call for each test."""

import ast
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from textwrap import indent
from typing import Literal

import msgspec

from grader.cases.records import CheckResult, Mismatch
from grader.errors import GraderError
from grader.referee.program import Program
from grader.runner import Run
from grader.runner.languages import PYTHON
from grader.spec.model import StudentTests
from grader.spec.support_files import find_support_files, get_student_modules, read_support_file

TEST_PATTERN = re.compile(r"^\s*(?:async +)?def +test", re.MULTILINE)


class Collection(msgspec.Struct, frozen=True):
    """The reply of `list_tests` in runner/inside/pytest_driver.py."""

    node_ids: tuple[str, ...] = ()
    error: str = ""
    fault: str = ""  # pytest itself did not start
    missing_module: str = ""


class TestOutcome(msgspec.Struct, frozen=True):
    """The reply of `run_test` in runner/inside/pytest_driver.py."""

    status: Literal["passed", "failed", "skipped"]
    message: str = ""
    missing_module: str = ""


class TestSession:
    """Runs the tests that `node_ids` select, and starts a new run after a test that ends the process."""

    def __init__(self, program: Program, node_ids: Sequence[str], files: dict[str, str], options: str = "") -> None:
        self._program, self._node_ids, self._files, self._options = program, tuple(node_ids), files, options
        self.collection = self._start_run()
        if self.collection.fault:
            raise GraderError(f"pytest did not start: {self.collection.fault}")

    def iter_outcomes(self) -> Iterator[tuple[str, TestOutcome]]:
        is_first_in_run = True
        for node_id in self.collection.node_ids:
            if self.run.ending or self.run.waiting:
                self._start_run()
                is_first_in_run = True
            outcome = self._call(f"run_test({node_id!r})", TestOutcome)
            if self.run.ending and self.run.ending.kind == "stopped" and not is_first_in_run:
                self._start_run()  # the earlier tests may have used up the limit
                outcome = self._call(f"run_test({node_id!r})", TestOutcome)
            is_first_in_run = False
            yield node_id, outcome or TestOutcome("failed", self._get_error())

    def _start_run(self) -> Collection:
        self._program.reset_budget()
        self.run: Run = self._program.start(as_module=True, tests=self._node_ids, files=self._files)
        self.run.call(f"collect_tests({self._options})")
        return self._call("list_tests()", Collection) or Collection(error=self._get_error())

    def _call[T](self, expression: str, reply_type: type[T]) -> T | None:
        if not (self.run.ending or self.run.waiting):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(self.run.call(expression).returned, reply_type)
        return None

    def _get_error(self) -> str:
        if self.run.waiting:
            return "The program waits for input from the keyboard."
        if self.run.ending and self.run.ending.kind == "exited":
            return "The program exits before the test is over."
        return self.run.last.raised or "The test gave no result."


def check_tutor_tests(program: Program, node_ids: Sequence[str], is_partial: bool) -> Iterator[CheckResult]:
    """Yield one result for each test, or a single one if the tests cannot be collected."""
    if program.language is not PYTHON:
        yield CheckResult(Mismatch(f"pytest cannot test a program in {program.language.name}.", verdict="review"))
        return
    problem = program.problem
    files = {name: read_support_file(problem, name) for name in find_support_files(problem, node_ids)}
    session = TestSession(program, node_ids, files, f"aliases={sorted(get_student_modules(problem))}")
    collection = session.collection
    if collection.error:
        reason = f"The tests cannot start: {collection.error}"
        yield CheckResult(_create_mismatch(reason, collection.missing_module), session.run)
    elif not collection.node_ids:
        raise GraderError(f"{', '.join(node_ids)} selects no test")
    outcomes = []
    for node_id, outcome in session.iter_outcomes():
        outcomes.append((node_id, outcome, session.run))
        if session.run.ending and not is_partial:  # each further test could hang too
            break
    session.run.close()
    ranked = sorted(outcomes, key=lambda each: each[1].status == "passed")
    summary = "\n".join(f"{each.status} {node_id}\n{indent(each.message, '  ')}".strip() for node_id, each, _ in ranked)
    for node_id, outcome, run in outcomes:
        problem_text = "fails" if outcome.status == "failed" else "was skipped, which is no pass"
        reason = f"The test {node_id} {problem_text}: {outcome.message.partition('\n')[0]}"
        mismatch = None if outcome.status == "passed" else _create_mismatch(reason, outcome.missing_module, summary)
        yield CheckResult(mismatch, run, test_id=node_id)


def check_student_tests(program: Program, spec: StudentTests) -> Iterator[CheckResult]:
    """Yield one result for each faulty implementation, or a single one if there is none or a correct one fails."""
    if program.language is not PYTHON:
        yield CheckResult(Mismatch(f"pytest cannot run tests in {program.language.name}.", verdict="review"))
        return
    if not (test_files := _find_student_test_files(program, spec.module)):
        yield CheckResult(Mismatch(f"No test file was handed in. Its tests should import `{spec.module}`."))
        return

    def run_tests(implementation: str) -> tuple[Run, TestOutcome]:
        """Return the run, and its first failure if it has one."""
        files = {f"{spec.module}.py": read_support_file(program.problem, implementation)} if implementation else {}
        session = TestSession(program, test_files, files)
        collection, has_passed = session.collection, False
        with session.run:
            if collection.error:
                return session.run, TestOutcome("failed", collection.error, collection.missing_module)
            for node_id, outcome in session.iter_outcomes():
                if outcome.status == "failed":
                    return session.run, msgspec.structs.replace(outcome, message=f"{node_id}: {outcome.message}")
                has_passed |= outcome.status == "passed"
        return session.run, TestOutcome("passed" if has_passed else "skipped")

    for implementation in spec.passes or [""]:
        run, outcome = run_tests(implementation)
        if outcome.status == "skipped":
            yield CheckResult(Mismatch(f"No test in {', '.join(test_files)} runs."), run)
            return
        if outcome.status == "failed":
            whose = "a correct" if implementation else "its own"
            reason = f"The tests fail on {whose} `{spec.module}`: {outcome.message.partition('\n')[0]}"
            yield CheckResult(_create_mismatch(reason, outcome.missing_module, outcome.message), run)
            return
    if not spec.fails:
        yield CheckResult()
    for implementation in spec.fails:
        run, outcome = run_tests(implementation)
        fault = ast.get_docstring(ast.parse(read_support_file(program.problem, implementation))) or implementation
        mismatch = Mismatch(f"The tests still pass on a faulty `{spec.module}`: {fault}")
        yield CheckResult(None if outcome.status == "failed" else mismatch, run)


def _create_mismatch(reason: str, missing_module: str, message: str = "") -> Mismatch:
    if missing_module:
        return Mismatch(f"It needs the module `{missing_module}`, which is not available here.", verdict="review")
    return Mismatch(reason, "every test passes", message) if message else Mismatch(reason)


def _find_student_test_files(program: Program, module: str) -> list[str]:
    """Return the entry if it has tests, or else the nearest files that test `module`, relative to the entry."""
    directory = posixpath.dirname(program.entry)
    names = [
        name
        for name in program.host.files
        if name.endswith(".py")
        and posixpath.basename(name) != f"{module}.py"
        and TEST_PATTERN.search(source := program.host.read_source(name))
        and (name == program.entry or re.search(rf"\b(?:import|from)\b.*\b{module}\b", source))
    ]
    beside_entry = [name for name in names if posixpath.dirname(name) == directory]
    names = [program.entry] if program.entry in names else beside_entry or names
    return [posixpath.relpath(name, directory or ".") for name in names]
