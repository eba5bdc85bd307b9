"""A problem's declarative cases, and what follows from them as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from grader.referee.program import Program
from grader.spec.model import Case, Expect, Problem
lazy from grader.dialogue import Vocabulary, build_vocabulary

MAX_PEER_COUNT = 12  # keeps the time linear in the number of cases
MAX_PEERS_PER_OUTCOME = 3


def get_cases_by_criterion(problem: Problem) -> dict[str, list[Case]]:
    """Return the declarative cases. Hidden ones come last, so that a visible failure is found first."""
    return {
        name: [
            _apply_tolerance(case, problem.tolerance)
            for case in sorted(criterion.cases, key=lambda case: case.hidden)
            if case.is_declarative
        ]
        for name, criterion in problem.criteria.items()
    }


def _apply_tolerance(case: Case, default: float | None) -> Case:
    def apply(expect: Expect, tolerance: float | None) -> Expect:
        tolerance = tolerance if expect.tolerance is None else expect.tolerance
        files = {name: file if isinstance(file, str) else apply(file, tolerance) for name, file in expect.files.items()}
        return replace(expect, tolerance=tolerance, files=files)

    steps = tuple(replace(step, expect=step.expect and apply(step.expect, default)) for step in case.steps)
    return replace(case, steps=steps, expect=case.expect and apply(case.expect, default))


def get_all_expectations(case: Case) -> list[Expect]:
    """Return the expectations of `case`, including those on its output files."""
    files = case.expect.files.values() if case.expect else ()
    return [*case.expectations, *(file for file in files if isinstance(file, Expect))]


class CaseSet:
    def __init__(self, program: Program, cases: Sequence[Case]) -> None:
        self.program = program
        self.cases = cases

    @cached_property
    def expectations(self) -> list[Expect]:
        return [expect for case in self.cases for expect in get_all_expectations(case)]

    @cached_property
    def number_names(self) -> list[str]:
        return list(dict.fromkeys(name for expect in self.expectations for name in expect.numbers))

    @cached_property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(expect.says for expect in self.expectations if expect.says))

    @cached_property
    def grid_alphabet(self) -> set[str]:
        return {cell for expect in self.expectations for cell in expect.grid}

    @cached_property
    def words(self) -> Vocabulary:
        """The problem's vocabulary. Every concept's own name is one of its words."""
        problem = self.program.problem
        nouns = {*self.number_names, *(name for case in self.cases for step in case.dialogue for name in step.answers)}
        words = {}
        for name in dict.fromkeys([*problem.words, *self.outcomes, *sorted(nouns)]):
            phrase = name.replace("_", " ")
            other_number = phrase.removesuffix("s") if phrase.endswith("s") else f"{phrase}s"
            is_noun = name in nouns and name not in self.outcomes
            words[name] = (*problem.words.get(name, ()), phrase, *[other_number] * is_noun)
        return build_vocabulary(self.program.source, replace(problem, words=words))

    def get_peers(self, case: Case, siblings: Sequence[Case] = ()) -> list[Case]:
        """Return the cases to compare `case` with, which tell a result from an echo or a constant.

        They are its `siblings` in the criterion, and the problem's cases that expect the same numbers or an outcome.
        """
        keys = [key for expect in case.expectations for key in (*expect.numbers, *[""] * bool(expect.says))]
        peers = [*(peer for key in dict.fromkeys(keys) for peer in self._cases_by_key[key]), *siblings[:MAX_PEER_COUNT]]
        return list({id(peer): peer for peer in peers if peer is not case and not peer.rejects}.values())

    @cached_property
    def _cases_by_key(self) -> dict[str, list[Case]]:
        """The first few cases that expect each number, by its name, and each outcome, under the empty key."""
        cases_by_key: dict[str, list[Case]] = defaultdict(list)
        outcome_counts: dict[str, int] = defaultdict(int)
        for case in (case for case in self.cases if not case.rejects):
            for name in dict.fromkeys(name for expect in case.expectations for name in expect.numbers):
                if len(cases_by_key[name]) < MAX_PEER_COUNT:
                    cases_by_key[name].append(case)
            for outcome in dict.fromkeys(expect.says for expect in case.expectations if expect.says):
                outcome_counts[outcome] += 1
                if outcome_counts[outcome] <= MAX_PEERS_PER_OUTCOME:
                    cases_by_key[""].append(case)
        return cases_by_key
