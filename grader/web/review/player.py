"""Runs a student's program in the sandbox for the review page.

Runs are deterministic, so the page sends all of its input each time and no process outlives a request.
"""

import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.cohort.replay import GradedProgram, open_graded_program
from grader.errors import GraderError, InputError
from grader.report.causes import Fault
from grader.report.evidence import find_evidence_step
from grader.results import CriterionResult
from grader.transcript import Launch, Step, Transcript

END_OF_INPUT = "\x04"  # a line that stands for Ctrl-D


class PlayState(NamedTuple):
    transcript: Transcript
    is_waiting: bool  # for a line of input; otherwise a run that has not ended accepts a call
    call_result: str  # of the last step, if it was a call
    suggested_line: str  # what the grader typed next
    has_changed_code: bool


class Player:
    """Keeps the last program open, so that it is read and compiled once."""

    def __init__(self, output_directory: Path, specs_directory: Path | None, sandbox: bool) -> None:
        self._directories, self._sandbox = (output_directory, specs_directory), sandbox
        self._lock = threading.Lock()
        self._exit_stack = ExitStack()
        self._program_key: object = None

    def play_lines(self, item: Fault, from_fault: bool, lines: Sequence[str]) -> PlayState:
        """Run the program of `item` with `lines`, after the grader's input up to the failing step if `from_fault`."""
        evidence = item.criterion.evidence
        if evidence and evidence.transcript and not evidence.transcript.launch.tests:
            recorded = evidence.transcript
            failing_index = find_evidence_step(evidence) if evidence.seen else len(recorded.steps) - 1
            step_count = max(1, failing_index) if from_fault else 1
        elif item.problem.files:
            recorded, step_count = Transcript(Launch(item.problem.files[0], item.student.seed), ()), 0
        else:
            raise InputError("There is no program to play.")
        with self._lock:
            program = self._open_program(item)
            with program.host.replay(replace(recorded, steps=recorded.steps[:step_count])) as run:
                for line in lines:
                    if line == END_OF_INPUT:
                        run.end_input()
                    elif run.waiting:
                        run.send(line)
                    else:
                        run.call(line)
                transcript = run.transcript()
        returned = "" if run.last.returned is None else repr(run.last.returned)
        next_steps: Sequence[Step] = recorded.steps[step_count:] if from_fault and not lines else ()
        suggested_line = next_steps[0].sent if next_steps else ""
        return PlayState(transcript, run.waiting, run.last.raised or returned, suggested_line, program.has_changed)

    def trace_evidence(self, item: Fault) -> tuple[dict[str, str], CriterionResult] | None:
        """Return the sources of `item`, and its criterion with the lines that printed each step.

        Return None if the graded code is gone, or if the player is busy: requests must not pile up behind it.
        """
        if not self._lock.acquire(blocking=False):
            return None
        try:
            with suppress(InputError, GraderError):
                if not (program := self._open_program(item)).has_changed:
                    sources = item.problem.sources or {p: program.host.read_source(p) for p in item.problem.files}
                    return sources, _add_trace(item.criterion, program)
            return None
        finally:
            self._lock.release()

    def close(self) -> None:
        self._program_key = None
        self._exit_stack.close()

    def _open_program(self, item: Fault) -> GradedProgram:
        key = item.student.id, item.assignment.id, item.problem.id, item.problem.code_id
        if key != self._program_key:
            self.close()
            context = open_graded_program(*item[:3], *self._directories, self._sandbox)
            self._program, self._program_key = self._exit_stack.enter_context(context), key
        return self._program


def needs_trace(criterion: CriterionResult) -> bool:
    """Return whether a traced replay could find the lines that printed the evidence, without a long wait."""
    transcript = criterion.evidence and criterion.evidence.transcript
    if not transcript or transcript.launch.trace or not transcript.launch.entry.endswith(".py"):
        return False
    return not transcript.launch.tests and not (transcript.ending and transcript.ending.timed_out)


def _add_trace(criterion: CriterionResult, program: GradedProgram) -> CriterionResult:
    if not (criterion.evidence and (recorded := criterion.evidence.transcript) and needs_trace(criterion)):
        return criterion
    with program.host.replay(replace(recorded, launch=replace(recorded.launch, trace=True))) as run:
        return replace(criterion, evidence=replace(criterion.evidence, transcript=run.transcript()))
