"""Runs a case: launches the program and gives it the case's input, in whichever form the case has it."""

import dataclasses
from collections.abc import Callable
from copy import copy
from datetime import UTC
from functools import cached_property, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.cases.case_set import CaseSet
from grader.cases.records import CaseRun
from grader.referee.program import Program
from grader.spec.model import END_OF_INPUT, Case, Expect
lazy from grader.cases.data_files import DataFileRunner
lazy from grader.cases.functions import FunctionRunner
lazy from grader.cases.prompt_answers import AnswerRunner
lazy from grader.cases.random_values import run_with_random_values


class CaseRunner:
    def __init__(self, case_set: CaseSet, is_correct: Callable[[CaseRun], bool] = lambda _: False) -> None:
        """`is_correct` chooses among the ways to call a function whose signature the spec leaves open."""
        self.case_set = case_set
        self.program = case_set.program
        self._is_correct = is_correct
        self._runs: dict[bytes, CaseRun] = {}

    def run_case(self, case: Case) -> CaseRun:
        """Return the closed run of `case`. Cases with the same input share one run."""
        expect = case.expect or Expect()
        inputs = replace(case, name="", expect=None, hidden=False, hint="")
        key = msgspec.json.encode((inputs, list(expect.files), expect.raises, bool(case.steps and case.expect)))
        if key not in self._runs:
            launch = partial(self._launch_case, case)
            case_run = run_with_random_values(case, self.program.language, launch) if case.random else launch()
            self._runs[key] = self._read_output_files(case_run)
            case_run.run.close()
        case_run = self._runs[key]
        return case_run if case_run.case is case else dataclasses.replace(case_run, case=case)

    def _launch_case(self, case: Case, **launch_fields: Any) -> CaseRun:
        if case.now:
            launch_fields["now"] = case.now.replace(tzinfo=case.now.tzinfo or UTC).timestamp()
        program = _bind_launch_fields(self.program, args=case.args, files=case.files, **launch_fields)
        if case.dialogue[0].statements:
            case_run = self._function_runner.run_case(case, program)
        elif case.answers or case.steps:
            case_run = self._answer_runner.run_case(case, program)
        elif case.data is not None:
            case_run = self._data_file_runner.run_case(case, program)
        else:
            case_run = CaseRun(case, program.start())
            case_run.send_input(case.input)
            if END_OF_INPUT not in case.input[-1:]:
                case_run.run.end_input()
        return case_run

    def _read_output_files(self, case_run: CaseRun) -> CaseRun:
        names = case_run.case.expect.files if case_run.case.expect and not case_run.mismatch else ()
        case_run.output_files = {name: case_run.run.read_file(name) for name in names}
        return case_run

    @cached_property
    def _answer_runner(self) -> AnswerRunner:
        return AnswerRunner(self.case_set)

    @cached_property
    def _function_runner(self) -> FunctionRunner:
        return FunctionRunner(self.case_set, lambda case_run: self._is_correct(self._read_output_files(case_run)))

    @cached_property
    def _data_file_runner(self) -> DataFileRunner:
        return DataFileRunner(self.case_set)


def _bind_launch_fields(program: Program, **launch_fields: Any) -> Program:
    """Return a view of `program` whose runs start with `launch_fields` by default."""
    view = copy(program)
    view.start = partial(program.start, **launch_fields)  # type: ignore[method-assign]
    return view
