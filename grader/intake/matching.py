"""Matches source files to problems by name and contents, without running them."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from grader.intake.names import (
    list_problem_names,
    measure_name_match,
    normalize_name,
    parse_question_number,
    strip_question_number,
)
from grader.intake.programs import Source
from grader.spec.model import Assignment

ProblemKey = tuple[str, str]  # assignment id, problem id


class Match(Struct, frozen=True):
    source: Source
    named: tuple[ProblemKey, ...]  # matched by file, directory or helper name
    numbered: tuple[ProblemKey, ...]  # matched by number: `q2` matches each assignment's second problem
    clues: dict[ProblemKey, int]  # clue counts, where not zero
    evident: ProblemKey | None  # the problem that the clues identify unambiguously


class Matcher:
    def __init__(self, assignments: Sequence[Assignment]) -> None:
        self.problems = {(a.id, p.id): p for a in assignments for p in a.problems}
        self.numbers = {(a.id, p.id): n for a in assignments for n, p in enumerate(a.problems, 1)}
        self.names = {key: list_problem_names(problem) for key, problem in self.problems.items()}

    def match_source(self, source: Source) -> Match:
        text = _split_identifiers(source.text) if any(problem.clues for problem in self.problems.values()) else ""
        counts = {key: sum(_contains_clue(text, clue) for clue in p.clues) for key, p in self.problems.items()}
        clues = {key: count for key, count in counts.items() if count}
        named = self.match_name(source.path) or tuple(
            dict.fromkeys(s for h in source.helpers for s in self.match_name(h))
        )
        if len(named) > 1:
            best_key = max(named, key=lambda key: counts[key])
            named = tuple(s for s in named if s[0] == best_key[0] and (counts[s] or not counts[best_key]))
        numbered = self.match_number(source.path)
        # A question number counts as one more clue, but never as the only one.
        weights = sorted(((count + (key in numbered), key) for key, count in clues.items()), reverse=True)
        (best, key), (second, _) = [*weights, (0, None), (0, None)][:2]
        is_unambiguous = key and best >= min(2, len(self.problems[key].clues)) and best - second >= min(2, best / 2)
        return Match(source, named, numbered, clues, key if is_unambiguous else None)

    def match_name(self, path: str) -> tuple[ProblemKey, ...]:
        for name in _list_path_names(path):
            if found := {key: n for key, known in self.names.items() if (n := measure_name_match(name, known))}:
                full_matches = [key for key, length in found.items() if length >= len(strip_question_number(name))]
                return tuple(full_matches or found)
        return ()

    def match_number(self, path: str) -> tuple[ProblemKey, ...]:
        for name in _list_path_names(path):
            if number := parse_question_number(name):
                listed = [
                    key for key, known in self.names.items() if normalize_name(name) in map(normalize_name, known)
                ]
                return tuple(
                    listed or (key for key, problem_number in self.numbers.items() if problem_number == number)
                )
        return ()


def _list_path_names(path: str) -> list[str]:
    return [PurePosixPath(path).stem, *reversed(PurePosixPath(path).parent.parts)]


def _split_identifiers(text: str) -> str:
    """Return `text` in lower case, with `newGame` and `new_game` split into words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower()


def _contains_clue(text: str, clue: str) -> bool:
    """Return whether `clue` is a word prefix in `text`: `card` matches `cards`, but not `discard`."""
    clue = _split_identifiers(clue)
    return clue in text and not (clue[:1].isalpha() and re.search(f"(?<![a-z]){re.escape(clue)}", text) is None)
