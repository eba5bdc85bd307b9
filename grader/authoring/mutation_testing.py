"""Grades the mutants of a right solution, and classifies those that survive."""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring.differential_testing import Probe, ProbeGenerator, find_difference
from grader.authoring.mutants import Mutant
from grader.authoring.references import Reference, Solution
from grader.judging import judge_program
from grader.referee import Program
from grader.runner import Host
from grader.spec import read_yaml
from grader.spec.model import Model

EXPLANATIONS_FILE = "survivors.yaml"

MutantStatus = Literal["caught", "reviewed", "survived", "equivalent", "invalid", "error"]


class Explanation(Model):
    """An entry of survivors.yaml: why the spec does not kill some mutants."""

    why: str
    lines: tuple[str, ...] = ()  # how the mutated lines start, in the reference; left out, any line
    becomes: tuple[str, ...] = ()  # only mutants whose new line contains one of these
    file: str = ""
    breaks_rule: bool = False  # a known gap, which still counts against the spec

    def matches_mutant(self, mutant: Mutant, reference: Reference) -> bool:
        return (
            self.file in ("", mutant.file, reference.path.name)
            and (not self.lines or mutant.original_line.startswith(tuple(filter(None, self.lines))))
            and any(text in mutant.mutated_line for text in self.becomes or [""])
        )


class MutantResult(Struct, frozen=True):
    mutant: Mutant
    status: MutantStatus
    note: str = ""
    diff: str = ""
    explanation: Explanation | None = None


def grade_mutants(
    reference: Reference,
    entries: tuple[str, ...],
    seed: int = 0,
    sandbox: bool = True,
    shard_index: int = 0,
    shard_count: int = 1,
) -> list[MutantResult]:
    """Grade the mutants whose index modulo `shard_count` is `shard_index`, so that processes can share the work."""
    explanations_path = reference.path.with_name(EXPLANATIONS_FILE)
    explanations = read_yaml(explanations_path, tuple[Explanation, ...]) if explanations_path.exists() else ()
    mutant_results = []
    for entry in entries:
        mutant_grader = _MutantGrader(reference, entry, seed, sandbox)
        mutants = mutant_grader.solution.generate_mutants(entry)
        mutants = [mutant for mutant in mutants if mutant.file == entry or mutant.file not in entries]
        for mutant in mutants[shard_index::shard_count]:
            mutant_result = mutant_grader.grade_mutant(mutant)
            explanation = next((each for each in explanations if each.matches_mutant(mutant, reference)), None)
            mutant_results.append(replace(mutant_result, explanation=explanation))
    return mutant_results


class _MutantGrader:
    def __init__(self, reference: Reference, entry: str, seed: int, sandbox: bool) -> None:
        self.reference, self.entry, self.seed, self.sandbox = reference, entry, seed, sandbox
        self.solution = Solution.load(reference.path)
        with self._open_host() as host:
            self.program = Program(host, entry, reference.problem, seed)
            self.passed_criteria = {
                result.id for result in judge_program(self.program).criteria if result.verdict == "pass"
            }
        self.sources = self.solution.read_sources(entry)

    @cached_property
    def probes(self) -> list[Probe]:
        cases = [case for criterion in self.reference.problem.criteria.values() for case in criterion.cases]
        outputs = sorted({name for case in cases if case.expect for name in case.expect.files})
        runs = [run for run in self.program.runs if not run.launch.tests]
        with self._open_host() as host:
            return ProbeGenerator(host, runs, self.sources[self.entry], outputs).generate_probes()

    def grade_mutant(self, mutant: Mutant) -> MutantResult:
        with self._open_host(mutant) as host:
            host.retries_stopped_runs = False  # the reference stays within the limits
            program = Program(host, self.entry, self.reference.problem, self.seed)
            # With several entries, only a criterion that this entry passes can kill its mutants.
            passes_all = len(self.passed_criteria) == len(self.reference.problem.criteria)
            results = [
                r for r in judge_program(program, until_first_fail=passes_all).criteria if r.id in self.passed_criteria
            ]
            if any(run.ending and run.ending.cause == "compile" for run in program.runs):
                return MutantResult(mutant, "invalid")
            if any(result.verdict == "fail" for result in results):
                return MutantResult(mutant, "caught")
            diff = mutant.format_diff(self.sources[mutant.file])
            for verdict, status in _UNDECIDED_STATUSES:
                for result in (result for result in results if result.verdict == verdict):
                    return MutantResult(mutant, status, f"{result.id}: {result.reason}", diff)
            if not self.probes:
                return MutantResult(mutant, "survived", "", diff)
            if note := find_difference(host, self.probes):
                return MutantResult(mutant, "survived", note, diff)
        if mutant.coverage_probe:
            with self._open_host(replace(mutant, source=mutant.coverage_probe)) as host:
                if not find_difference(host, self.probes):
                    return MutantResult(mutant, "survived", "No run gets as far as this line.", diff)
        return MutantResult(mutant, "equivalent")

    def _open_host(self, mutant: Mutant | None = None) -> AbstractContextManager[Host]:
        return self.solution.open_host(self.reference.problem, self.sandbox, mutant)


_UNDECIDED_STATUSES: tuple[tuple[str, MutantStatus], ...] = (("error", "error"), ("review", "reviewed"))
