"""The tutor's decisions, and their effect on a criterion."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.results import AssignmentResult, CriterionResult, Override, ProblemResult, StudentResult
from grader.spec.model import Model

DecisionVerdict = Literal["pass", "fail", "undo"]
STALE_CODE = "stale"  # a `code` that matches no program, for a decision that awaits confirmation
LATE = "late"  # `assignment.late` in place of a criterion names the late penalty


class Decision(Model, frozen=True):
    """One entry of `overrides.yaml`, with either `verdict` or `points`."""

    student: str
    criterion: str  # `assignment.problem.criterion`, or `problem.criterion` if that is unambiguous
    verdict: DecisionVerdict | None = None  # `undo` restores the grader's verdict
    comment: str = ""
    code: str = ""  # the `ProblemResult.code_id` that the tutor saw
    points: Annotated[float, Meta(ge=0)] | None = None

    @property
    def has_one_outcome(self) -> bool:
        return (self.verdict is None) != (self.points is None)


def build_decision(
    student: StudentResult,
    assignment: AssignmentResult,
    problem: ProblemResult,
    criterion: CriterionResult,
    *,
    verdict: DecisionVerdict | None = None,
    points: float | None = None,
    comment: str = "",
) -> Decision:
    """Return a decision on `criterion` that applies only to the present code of `problem`."""
    return Decision(
        student=student.id,
        criterion=f"{assignment.id}.{problem.id}.{criterion.id}",
        verdict=verdict,
        comment=comment,
        code=problem.code_id,
        points=points,
    )


def apply_decision(criterion: CriterionResult, decision: Decision | None, stale: bool) -> CriterionResult:
    """Return `criterion` with `decision` in place of any earlier override.

    A `stale` decision is recorded for the tutor to confirm, unless the grader now agrees with it.
    """
    if earlier := criterion.override:
        criterion = replace(criterion, verdict=earlier.was, earned=earlier.was_earned, override=None)
    if not decision or decision.verdict == "undo":
        return criterion
    passes = decision.verdict == "pass" or decision.points == criterion.worth
    verdict: Literal["pass", "fail"] = "pass" if passes else "fail"
    earned = None if passes else decision.points or None
    override = Override(criterion.verdict, decision.comment, stale, verdict, earned, criterion.earned)
    if not stale:
        return replace(criterion, verdict=verdict, earned=earned, override=override)
    grader_agrees = (verdict, earned) == (criterion.verdict, criterion.earned)
    return criterion if grader_agrees else replace(criterion, override=override)
