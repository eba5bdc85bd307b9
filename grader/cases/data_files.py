"""`data`: one input file, supplied by argument, prompt, fixed name or standard input."""

from functools import cached_property

from grader.cases.case_set import CaseSet
from grader.cases.records import CaseRun
from grader.referee.program import Program
from grader.referee.search import Choices, get_screen
from grader.referee.supply import Supplier
from grader.spec.model import Case

MAX_COMPARED_CONTENTS = 3


class DataFileRunner:
    def __init__(self, case_set: CaseSet) -> None:
        self._case_set = case_set
        self._supplier = Supplier(case_set.program)

    def run_case(self, case: Case, program: Program) -> CaseRun:
        method = self._supply_method
        self._supplier.program = program
        run = self._supplier.start_run(method, case.data or "")
        return CaseRun(case, run, prompt_indexes=set(range(len(run.turns) - 1)))

    @cached_property
    def _supply_method(self) -> Choices:
        """The first method with which the output depends on the file's content, whether or not it is correct."""
        contents = [case.data for case in self._case_set.cases if case.data]
        first, *others = dict.fromkeys([*contents, *(content * 2 for content in contents[:1])] or ["", "\n"])
        ranked: list[tuple[bool, bool, int, Choices]] = []
        for method in self._supplier.generate_attempts():
            has_crashed, effects = self._observe_run(method, first)
            is_read = any(self._observe_run(method, other)[1] != effects for other in others[:MAX_COMPARED_CONTENTS])
            if is_read and not has_crashed:
                return method
            ranked.append((not is_read, has_crashed, len(ranked), method))
        return min(ranked)[-1]

    def _observe_run(self, method: Choices, content: str) -> tuple[bool, list[str | None]]:
        """Return whether the run crashes, and its screen and output files."""
        with self._supplier.start_run(method, content) as run:
            files = (run.read_file(name) for expect in self._case_set.expectations for name in expect.files)
            return bool(run.ending and run.ending.kind != "exited"), [get_screen(run), *files]
