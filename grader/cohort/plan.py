"""The scope and settings of a grading run."""

from msgspec import Struct

from grader.errors import InputError
from grader.intake.matching import ProblemKey
from grader.spec.convert import format_suggestion
from grader.spec.model import Assignment


class Plan(Struct, frozen=True):
    """`assignments` includes those out of scope, so that their answers are not mistaken for unmatched files."""

    assignments: tuple[Assignment, ...]
    assignment: str | None = None
    problem: str | None = None
    seed: int = 0
    sandbox: bool = True

    def __post_init__(self) -> None:
        _require_known_id("assignment", self.assignment, [a.id for a in self.assignments])
        in_scope = [a for a in self.assignments if self.assignment in (None, a.id)]
        _require_known_id("problem", self.problem, [p.id for a in in_scope for p in a.problems])
        if self.problem and len(self.get_problem_keys()) > 1:
            raise InputError(f"several assignments have a problem {self.problem!r}: choose one with --assignment")

    def get_problem_keys(self) -> list[ProblemKey]:
        """Return the (assignment id, problem id) pairs in scope."""
        all_keys = ((a.id, p.id) for a in self.assignments for p in a.problems)
        return [(a, p) for a, p in all_keys if self.assignment in (None, a) and self.problem in (None, p)]

    def get_packages(self) -> list[str]:
        return sorted(
            {package for a in self.assignments for problem in a.problems for package in problem.allowed_packages}
        )


def _require_known_id(kind: str, requested: str | None, known: list[str]) -> None:
    if requested is not None and requested not in known:
        raise InputError(f"there is no {kind} `{requested}`. {format_suggestion(requested, known)}")
