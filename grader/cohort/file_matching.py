"""Matches files to problems: by name, then by contents, and last by running them."""

import sys
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.cohort.problem_runner import ProblemRunner
from grader.intake.matching import Match, Matcher, ProblemKey
from grader.intake.programs import Source
from grader.results import CriterionResult, ProblemResult

MAX_CANDIDATES = 6  # the most files run for one problem, and the most unmatched files run at all
_MIN_ACTIVATING_CLUES = 2  # one common word is no reason to run a file against a further assignment
_VERDICT_RANK = {"pass": 2, "review": 1, "error": 1, "fail": 0}


class FileMatching:
    """`candidates` has each problem's files, likeliest first. `uncertain_paths` has files that might be an answer."""

    def __init__(
        self, sources: Sequence[Source], matcher: Matcher, runner: ProblemRunner, is_single_file: bool
    ) -> None:
        self.runner = runner
        self.keys = runner.plan.get_problem_keys()  # the problems in scope
        self.candidates: dict[ProblemKey, list[Source]] = {}
        self.uncertain_paths: dict[ProblemKey, list[str]] = {}
        self.unmatched: list[Match] = []
        matches = sorted(
            map(matcher.match_source, sources), key=lambda m: (m.source.is_helper, m.source.path.count("/"))
        )
        entries = [match for match in matches if not match.source.is_helper]
        if len(entries) == 1 and (runner.plan.problem or len(runner.problems) == 1):
            self._add_candidate(entries[0], self.keys[0])
            if is_single_file:
                return
            matches.remove(entries[0])
        elif is_single_file:
            matches = entries
        self._match_by_name_and_contents(matches)
        for match in self.unmatched[:MAX_CANDIDATES]:
            self._match_by_running(match)
        for match in entries:
            self._match_other_assignments(match)
            self._match_additional_problems(match)
        self.unmatched = [match for match in self.unmatched if not self._get_matched_keys(match)]
        self._assign_unmatched_files()

    def get_active_assignments(self) -> set[str]:
        """Return the only assignment in scope, or else those in scope that have a candidate."""
        requested = {assignment for assignment, _ in self.keys}
        return requested if len(requested) == 1 else {assignment for assignment, _ in self.candidates} & requested

    def get_best_result(self, key: ProblemKey) -> ProblemResult:
        """Return the best single file's result or, with `several_files`, the best result for each criterion."""
        first, *others = self.candidates[key][:MAX_CANDIDATES]
        best = self.runner.run_problem(first.path, key)
        for source in others:
            if _get_pass_fraction(best) == 1:
                break
            other = self.runner.run_problem(source.path, key)
            if not _has_credit(other) and (source.is_helper or _has_credit(best)):
                continue
            if self.runner.problems[key].several_files and _has_credit(best):
                best = _combine_results(best, other)
            else:
                best = max(best, other, key=_rank_result)
        return best

    def _match_by_name_and_contents(self, matches: list[Match]) -> None:
        served_keys: dict[str, set[ProblemKey]] = {}  # by helper path
        for match in matches:
            keys = (match.evident,) if match.evident and self._is_misnamed(match, match.evident) else match.named
            # A helper that is named like another problem must also behave as its answer.
            for key in keys:
                if key in served_keys.get(match.source.path, keys) or self._behaves_as(match, key):
                    self._add_candidate(match, key)
            for helper in match.source.helpers if keys and not match.source.is_helper else ():
                served_keys.setdefault(helper, set()).update(keys)
        named = {assignment for assignment, _ in self.candidates}
        for match in (match for match in matches if not match.named and not match.source.is_helper):
            evident = match.evident
            # Clues alone do not activate a second assignment.
            if evident and (not named or evident[0] in named or evident in match.numbered or evident not in self.keys):
                self._add_candidate(match, evident)
            elif match.source.text.strip():
                self.unmatched.append(match)

    def _is_misnamed(self, match: Match, evident: ProblemKey) -> bool:
        if not match.named or evident in match.named or match.source.is_helper:
            return False
        if any(self._behaves_as(match, key) for key in match.named):
            return False
        return _has_credit(self.runner.run_problem(match.source.path, evident))

    def _match_by_running(self, match: Match) -> None:
        active = self.get_active_assignments()
        keys = [key for key in self.keys if self._is_worth_running(match, key, active)]
        for key in sorted(keys, key=lambda key: (key not in match.numbered, -match.clues.get(key, 0))):
            if not self.runner.has_timed_out(match.source.path) and self._behaves_as(match, key):
                self._add_candidate(match, key)
                return
        if match.evident and _has_credit(self.runner.run_problem(match.source.path, match.evident)):
            self._add_candidate(match, match.evident)
            return
        numbered = [key for key in match.numbered if key in self.keys and (not active or key[0] in active)]
        if len(numbered) == 1 and not match.evident:
            self._add_candidate(match, numbered[0])

    def _is_worth_running(self, match: Match, key: ProblemKey, active: set[str]) -> bool:
        if key in match.numbered or key == match.evident:
            return True
        if active and key[0] not in active:
            return match.clues.get(key, 0) >= _MIN_ACTIVATING_CLUES
        if key in match.clues or key not in self.candidates:
            return True
        return self.runner.problems[key].several_files or not _has_credit(self.get_best_result(key))

    def _match_other_assignments(self, match: Match) -> None:
        """Two assignments may have similar problems: move the file to an unanswered one that it fits better."""
        if len(matched_keys := self._get_matched_keys(match)) != 1:
            return
        path, (current,) = match.source.path, matched_keys
        others = {key[0] for key, sources in self.candidates.items() if sources != [match.source]}
        expected = others | self.get_active_assignments() - {current[0]}
        for key in sorted(match.clues, key=lambda key: -match.clues[key]):
            has_most_clues = 2 * match.clues[key] > len(self.runner.problems[key].clues)
            if key[0] == current[0] or key not in self.keys or key in self.candidates:
                continue
            if not (has_most_clues or key[0] in expected) or (current[0] in others and key[0] not in expected):
                continue
            current_fraction = _get_pass_fraction(self.runner.run_problem(path, current)) if current in self.keys else 0
            if current_fraction == 1 or self.runner.has_timed_out(path):
                return
            if _get_pass_fraction(self.runner.run_problem(path, key)) > max(current_fraction, 1 / 2):
                self.candidates[current].remove(match.source)
                self.candidates = {each: sources for each, sources in self.candidates.items() if sources}
                self._add_candidate(match, key)
                return
            if has_most_clues and key[0] in expected:
                self.uncertain_paths.setdefault(key, []).append(path)

    def _match_additional_problems(self, match: Match) -> None:
        """One file may answer several problems of an assignment."""
        assignment_ids = {assignment for assignment, _ in self._get_matched_keys(match)}
        for key, clue_count in match.clues.items():
            is_likely = clue_count >= max(3, len(self.runner.problems[key].clues) * 0.6)
            if is_likely and key[0] in assignment_ids and key in self.keys and key not in self.candidates:
                if self._behaves_as(match, key):
                    self._add_candidate(match, key)
                else:
                    self.uncertain_paths.setdefault(key, []).append(match.source.path)

    def _assign_unmatched_files(self) -> None:
        # A file such as `random.py` is a common accident, and is not a possible answer.
        unmatched = [m for m in self.unmatched if PurePosixPath(m.source.path).stem not in sys.stdlib_module_names]
        for key in (key for key in self.keys if key not in self.candidates):
            if self.runner.plan.problem and self.unmatched:
                self.candidates[key] = [match.source for match in self.unmatched]
                self.unmatched = []
            elif uncertain_paths := [match.source.path for match in unmatched if match.evident in (None, key)]:
                self.uncertain_paths.setdefault(key, []).extend(uncertain_paths)

    def _behaves_as(self, match: Match, key: ProblemKey) -> bool:
        """Almost any program passes some criterion, so require over half of them, or a third and a clue."""
        fraction = _get_pass_fraction(self.runner.run_problem(match.source.path, key))
        if fraction and key in self.candidates and self.runner.problems[key].several_files:
            return True  # an extension need not repeat what the first file does
        return fraction > 1 / 2 or (fraction >= 1 / 3 and (key in match.clues or key in match.numbered))

    def _add_candidate(self, match: Match, key: ProblemKey) -> None:
        self.candidates.setdefault(key, []).append(match.source)

    def _get_matched_keys(self, match: Match) -> list[ProblemKey]:
        return [key for key, sources in self.candidates.items() if match.source in sources]


def _get_pass_fraction(result: ProblemResult) -> float:
    """Return the mean credit over the criteria that are not manual."""
    credits = [c.earned / c.worth if c.earned else c.verdict == "pass" for c in result.criteria if not c.manual]
    return sum(credits) / len(credits) if credits else 0


def _has_credit(result: ProblemResult) -> bool:
    return _get_pass_fraction(result) > 0


def _rank_result(result: ProblemResult) -> tuple[float, float, int]:
    points = sum(criterion.points for criterion in result.criteria)
    return points, _get_pass_fraction(result), sum(_VERDICT_RANK[criterion.verdict] for criterion in result.criteria)


def _rank_criterion(criterion: CriterionResult) -> tuple[int, float]:
    return _VERDICT_RANK[criterion.verdict], criterion.points


def _combine_results(first: ProblemResult, second: ProblemResult) -> ProblemResult:
    criteria = tuple(max(pair, key=_rank_criterion) for pair in zip(first.criteria, second.criteria, strict=True))
    if criteria == first.criteria:
        return first
    advice = tuple(dict.fromkeys(first.advice + second.advice))
    return replace(first, criteria=criteria, files=first.files + second.files, advice=advice)
