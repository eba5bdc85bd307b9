"""Specs as pytest items: a problem's YAML is a test file, and each criterion a test."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from grader.cohort import grade_path
from grader.errors import InputError
from grader.report.hidden import redact_hidden_cases
from grader.report.plain_text import explain_criterion
from grader.results import CriterionResult, StudentResult
from grader.runner import require_protections
from grader.spec import get_bundled_specs_directory, load_specs
from grader.spec.loader import ASSIGNMENT_FILE
from grader.spec.model import Assignment, Problem


def _get_argument_paths(config: pytest.Config) -> set[Path]:
    return {(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args}


class GradingPlugin:
    def __init__(self, config: pytest.Config) -> None:
        self.options = config.option
        self.submission = config.invocation_params.dir / config.option.submission
        self.assignments: dict[Path, Assignment] = {}
        self.students: dict[tuple[str, str | None], StudentResult] = {}
        if not self.submission.exists():
            raise pytest.UsageError(f"{self.submission}: there is no such submission")
        named = config.args_source == pytest.Config.ArgsSource.ARGS
        try:
            if not self.options.submission_no_sandbox:
                require_protections(*(_get_argument_paths(config) if named else ()))
        except InputError as error:
            raise pytest.UsageError(str(error).replace("--no-sandbox", "--submission-no-sandbox")) from None
        if not named:
            submitted_assignments = self._grade_submission(list(load_specs().values())).assignments
            if not submitted_assignments:
                raise pytest.UsageError(f"{self.submission} answers no bundled assignment. Name your specs folder too")
            config.args = [str(get_bundled_specs_directory() / assignment.id) for assignment in submitted_assignments]
        self.named = _get_argument_paths(config)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """pytest would run a student's conftest.py or test files, and with no sandbox."""
        return (
            collection_path.resolve().is_relative_to(self.submission.resolve()) and not self._contains_specs()
        ) or None

    def _contains_specs(self) -> bool:
        return any(path.is_relative_to(self.submission.resolve()) for path in self.named)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        assignment_directory = file_path.parent
        if file_path.suffix != ".yaml" or not (assignment_directory / ASSIGNMENT_FILE).exists():
            return None
        if assignment_directory not in self.assignments:
            try:
                (self.assignments[assignment_directory],) = load_specs(assignment_directory).values()
            except InputError as error:
                raise pytest.Collector.CollectError(str(error)) from None
        assignment = self.assignments[assignment_directory]
        for problem in (problem for problem in assignment.problems if problem.id == file_path.stem):
            inside = (
                file_path.is_relative_to(parent.config.rootpath)
                and assignment_directory.parent != get_bundled_specs_directory()
            )
            file = ProblemFile.from_parent(
                parent, path=file_path, nodeid=None if inside else f"{assignment_directory.name}/{file_path.name}"
            )
            file.grading, file.assignment, file.problem = self, assignment, problem
            return file
        return None

    def get_results(self, assignment: Assignment, problem: Problem) -> dict[str, CriterionResult]:
        # As with --problem, naming one problem's file says which problem the program answers.
        is_single_problem = self.named == {Path(problem.folder, f"{problem.id}.yaml")} or len(assignment.problems) == 1
        key = (assignment.folder, problem.id if is_single_problem else None)
        if key not in self.students:
            self.students[key] = self._grade_submission([assignment], assignment=assignment.id, problem=key[1])
        if refused := self.students[key].refused:
            raise InputError(refused)
        graded = (
            result for each in self.students[key].assignments for result in each.problems if result.id == problem.id
        )
        return {criterion.id: criterion for result in graded for criterion in result.criteria}

    def _grade_submission(self, assignments: list[Assignment], **only: str | None) -> StudentResult:
        seed, sandbox = self.options.submission_seed, not self.options.submission_no_sandbox
        return redact_hidden_cases(grade_path(self.submission, assignments, seed=seed, sandbox=sandbox, **only))


class ProblemFile(pytest.File):
    grading: GradingPlugin
    assignment: Assignment
    problem: Problem

    def collect(self) -> Iterator[pytest.Item]:
        return (CriterionItem.from_parent(self, name=name) for name in self.problem.criteria)


class CriterionItem(pytest.Item):
    """A review is a skip, since it is neither right nor wrong yet. The grader's own fault is an error."""

    def setup(self) -> None:
        file = self.parent
        assert isinstance(file, ProblemFile)
        try:
            self.result = file.grading.get_results(file.assignment, file.problem)[self.name]
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if self.result.verdict == "error":
            pytest.fail(explain_criterion(self.result), pytrace=False)

    def runtest(self) -> None:
        if self.result.verdict == "review":
            pytest.skip(f"for a tutor to review: {self.result.reason}")
        if self.result.verdict == "fail":
            pytest.fail(explain_criterion(self.result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.stem}.{self.name}"
