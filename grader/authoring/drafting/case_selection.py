"""Chooses few candidates that cover the solution's branches and kill its mutants."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import ceil

from grader.authoring.drafting.case_inference import Candidate
from grader.authoring.references import Solution
from grader.cases.case_set import CaseSet
from grader.cases.checker import CaseChecker
from grader.referee import Program
from grader.referee.program import AbortJudging
from grader.runner.languages import PYTHON
from grader.spec.model import Case

MIN_CASE_COUNT = 3  # for each criterion, so that the grader can tell a result from a constant
MAX_BRANCH_COUNT = 8  # covered in one criterion without a mutant that requires it
MAX_CANDIDATE_COUNT = 120  # each surviving mutant costs this many runs
MAX_MUTANT_COUNT = 200
MAX_RUN_COUNT = 4000  # in searches for a candidate that kills a mutant
MUTANT_CPU_FRACTION = 0.1  # of the CPU limit, since many mutants loop forever


def limit_candidates(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return at most MAX_CANDIDATE_COUNT, shared equally among the branches, in their original order."""
    counts: Counter[object] = Counter()
    ranks = []
    for candidate in candidates:
        sample = candidate.sample
        counts[key := (candidate.criterion, candidate.branch, sample.is_boundary, sample.is_just_below)] += 1
        ranks.append(counts[key])
    indexes = sorted(range(len(candidates)), key=ranks.__getitem__)[:MAX_CANDIDATE_COUNT]
    return [candidates[index] for index in sorted(indexes)]


def find_passing_candidates(program: Program, candidates: Sequence[Candidate]) -> list[Candidate]:
    checker = CaseChecker(CaseSet(program, [candidate.case for candidate in candidates]))
    return [candidate for candidate in candidates if not checker.check_case(candidate.case)[1]]


def select_candidates(solution: Solution, program: Program, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return one of `candidates` for each branch, and the first that kills each mutant which survives those."""
    is_python = program.language is PYTHON  # a mutant in another language would have to be compiled
    selected = _cover_branches(candidates, includes_boundaries=not is_python)
    mutants = solution.generate_mutants(solution.entry) if is_python else []
    problem, run_count = program.problem, 0
    for mutant in mutants[:: ceil(len(mutants) / MAX_MUTANT_COUNT) or 1]:
        remaining = [each for each in candidates if each not in selected] * (run_count < MAX_RUN_COUNT)
        if not remaining:
            break
        with solution.open_host(problem, program.host.sandbox, mutant) as host, suppress(AbortJudging):
            host.cpu_limit_fraction = MUTANT_CPU_FRACTION
            mutated = Program(host, solution.entry, problem)
            checker = CaseChecker(CaseSet(mutated, [each.case for each in (*selected, *remaining)]))
            spec = CaseChecker(CaseSet(mutated, [each.case for each in selected]))
            killer = next((each for each in (*selected, *remaining) if _has_mismatch(each.case, checker, spec)), None)
            if killer:  # adjacent mutants tend to have the same killer, so it is tried first
                selected = [killer, *(each for each in selected if each is not killer)]
            run_count += len(mutated.runs)
    return [candidate for candidate in candidates if candidate in selected]


def _has_mismatch(case: Case, checker: CaseChecker, spec: CaseChecker) -> bool:
    """Check `case` against its peers in `spec` only. A peer that is not selected must not decide the result."""
    if case.rejects:
        return bool(spec.check_case(case)[1])
    peers = spec.case_set.get_peers(case) if any(expect.says for expect in case.expectations) else ()
    return bool(checker.check_run(checker.runner.run_case(case), peers))


def _cover_branches(candidates: Sequence[Candidate], includes_boundaries: bool) -> list[Candidate]:
    selected: list[Candidate] = []
    for criterion in dict.fromkeys(candidate.criterion for candidate in candidates):
        own = [candidate for candidate in candidates if candidate.criterion == criterion]
        # An outcome needs one case whichever path leads to it.
        keys = [(each.case.expect and each.case.expect.says) or each.branch for each in own]
        chosen = [own[keys.index(key)] for key in dict.fromkeys(keys)][
            : 1 if criterion == "repeat" else MAX_BRANCH_COUNT
        ]
        chosen += [each for each in own if includes_boundaries and each.sample.is_boundary][:MAX_BRANCH_COUNT]
        if criterion == "outcome":  # no mutant makes the common mistake of `< 24.9` for `< 25`
            chosen += {each.branch: each for each in reversed(own) if each.sample.is_just_below}.values()
        if criterion == "result":
            chosen += [candidate for candidate in own if candidate.sample.is_typical]
            for candidate in own:
                if len({id(each) for each in chosen}) < MIN_CASE_COUNT and all(
                    candidate.case.expect != each.case.expect for each in chosen
                ):
                    chosen.append(candidate)
        elif criterion == "outcome" and len({*keys}) == 2:  # with one case each, a wrong rule often agrees by chance
            chosen += [each for index, each in enumerate(own) if keys[:index].count(keys[index]) < MIN_CASE_COUNT]
        selected += [candidate for candidate in own if candidate in chosen]
    return selected
