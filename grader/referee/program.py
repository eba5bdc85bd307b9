"""The interface through which a referee runs a student's program."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from grader.runner import Host, Run
from grader.runner.languages import PYTHON
from grader.spec.convert import convert_value
from grader.spec.model import Case, Problem
from grader.transcript import Launch, Transcript

if TYPE_CHECKING:
    from grader.dialogue import Vocabulary


# The budget counts stopped runs, not wall time, so that verdicts do not depend on load.
MAX_HANGS = 4
MAX_STOPS = 6  # at any limit: exceeding the output limit is cheaper than a timeout
MAX_MISREADS = 24  # stops that the grader's input may have caused
CPU_FRACTION_AFTER_HANG = 0.1  # of the CPU limit
SEED_STRIDE = 1_000_003


class AbortJudging(BaseException):
    """Ends judging when further runs are pointless. As a BaseException, it passes a referee's `except Exception`."""


class Program:
    def __init__(self, host: Host, entry: str, problem: Problem, seed: int = 0) -> None:
        self.host = host
        self.entry = entry
        self.problem = problem
        self.seed = seed
        self.language = host.get_language(entry)
        self.runs: list[Run] = []
        self._budget_start_index = 0
        self.failed: set[str] = set()  # criteria that have failed, and need no more runs

    @cached_property
    def source(self) -> str:
        return (self.host.read_source if self.language is PYTHON else self.host.read_combined_source)(self.entry)

    @cached_property
    def words(self) -> Vocabulary:
        from grader.dialogue import build_vocabulary

        return build_vocabulary(self.source, self.problem)

    @property
    def has_unsupported_language(self) -> bool:
        """Whether `words` was used although no vocabulary covers the program's human language."""
        return "words" in self.__dict__ and not self.words.is_supported

    def settings[T](self, type: type[T]) -> T:
        return convert_value(self.problem.settings, type)

    def cases[T](self, criterion: str, type: type[T]) -> list[tuple[Case, T]]:
        """Return the cases of `criterion` with their `given` as `type`.

        Hidden ones are last, so fails prefer others.
        """
        cases = self.problem.criteria[criterion].cases if criterion in self.problem.criteria else ()
        ordered = sorted(cases, key=lambda case: case.hidden)
        return [(case, convert_value(case.given, type)) for case in ordered if case.given is not None]

    def start(self, seed: int = 0, **launch_fields: Any) -> Run:
        """Start a run and wait for its first read. `seed` selects its random draws."""
        self._check_budget()
        return self._record_run(self.host.start(Launch(self.entry, self.seed * SEED_STRIDE + seed, **launch_fields)))

    def replay(self, transcript: Transcript) -> Run:
        """Start a run and replay `transcript` in it."""
        self._check_budget()
        return self._record_run(self.host.replay(transcript))

    def reset_budget(self) -> None:
        """Restore the full limits and stop budget, for checks that each earn their own points."""
        self._budget_start_index, self.host.cpu_limit_fraction = len(self.runs), 1.0

    def close(self) -> None:
        for run in self.runs:
            run.close()
        self.host.cpu_limit_fraction = 1.0

    def _check_budget(self) -> None:
        runs = self.runs[self._budget_start_index :]
        stops = [ending.timed_out for run in runs if (ending := run.ending) and ending.kind == "stopped"]
        allowance = min(sum(map(self._may_have_misread, runs)), MAX_MISREADS)
        if sum(stops) >= MAX_HANGS + allowance or len(stops) >= MAX_STOPS + allowance:
            raise AbortJudging
        if any(stops):
            self.host.cpu_limit_fraction = CPU_FRACTION_AFTER_HANG

    def _may_have_misread(self, run: Run) -> bool:
        """Return whether `run` may have looped on non-numeric input, which scanf, cin and Scanner leave unread."""
        if self.language is PYTHON or not run.ending or run.ending.kind != "stopped":
            return False
        return len(run.turns) > 1 and not run.last.sent.lstrip("-").isdigit()

    def _record_run(self, run: Run) -> Run:
        self.runs.append(run)
        if run.ending and (run.ending.cause == "compile" or run.ending.missing_module) and not run.text:
            raise AbortJudging
        return run
