"""Groups verdicts by cause: within one student's problem, and across a cohort."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from grader.results import AssignmentResult, CriterionResult, Evidence, ProblemResult, StudentResult

# Quoted text, file names and numbers.
_VARIABLE_TEXT = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”|(?<!\w)'[^']*'|[\w/-]+\.[a-z]{1,4}\b|-?\d+(?:\.\d+)?")
# The draws and answers with which the engine starts a reason, once they are masked.
_SITUATION = re.compile(r"^(?:With .*?, )?(?:after (?:(?:_|Enter), )+|at the start, )", re.IGNORECASE)
_MAX_MASKED_LENGTH = 400  # the pattern takes quadratic time on a long word
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_QUOTED_ENDING_LENGTH = 60  # a reason may truncate the ending's message, so only this prefix is compared


class Fault(NamedTuple):
    """The criteria of one student's problem that share a verdict and its evidence, as after a syntax error."""

    student: StudentResult
    assignment: AssignmentResult
    problem: ProblemResult
    criteria: tuple[CriterionResult, ...]

    @property
    def criterion(self) -> CriterionResult:
        return self.criteria[0]

    @property
    def title(self) -> str:
        first = self.criterion.title or self.criterion.id
        return f"{first}, and {len(self.criteria) - 1} more" if len(self.criteria) > 1 else first

    @property
    def worth(self) -> float:
        return sum(criterion.worth for criterion in self.criteria)

    @property
    def affects_placement(self) -> bool:
        return any(f"{self.problem.id}.{c.id}" in self.assignment.provisional for c in self.criteria)


def find_earlier_duplicate(problem: ProblemResult, criterion: CriterionResult) -> CriterionResult | None:
    """Return the first criterion of `problem` with the same fault as `criterion`, if that is another one."""
    if criterion.verdict == "pass" or criterion.hidden or criterion.manual:
        return None
    first = next(c for c in problem.criteria if _get_fault_key(c) == _get_fault_key(criterion))
    return None if first is criterion else first


def _get_fault_key(c: CriterionResult) -> object:
    return c.verdict, c.reason, c.evidence, c.remarks, c.override


def iter_faults(
    student: StudentResult, assignment: AssignmentResult, predicate: Callable[[CriterionResult], bool]
) -> Iterator[Fault]:
    """Yield the criteria of `assignment` that satisfy `predicate`, with duplicates merged into one Fault."""
    for problem in assignment.problems:
        duplicates: dict[str, list[CriterionResult]] = {}
        for criterion in filter(predicate, problem.criteria):
            duplicates.setdefault((find_earlier_duplicate(problem, criterion) or criterion).id, []).append(criterion)
        for criteria in duplicates.values():
            yield Fault(student, assignment, problem, tuple(criteria))


def mask_variable_text(message: str) -> str:
    """Return `message` without the parts that differ between students who have the same fault."""
    return _SITUATION.sub("", _VARIABLE_TEXT.sub("_", message[:_MAX_MASKED_LENGTH]))


def group_mistakes(entries: Iterable[tuple[StudentResult, AssignmentResult]]) -> list[list[Fault]]:
    """Return the grader's fails in submitted work by cause, largest group first, with each student once per group."""
    groups: dict[Hashable, dict[str, Fault]] = defaultdict(dict)
    for student, assignment in entries:
        for fault in iter_faults(student, assignment, _is_graders_fail):
            if fault.problem.status == "graded":
                key = fault.problem.id, fault.criterion.hidden, _get_mistake_key(fault.criterion)
                groups[key].setdefault(student.id, fault)
    return sorted((list(group.values()) for group in groups.values()), key=len, reverse=True)


def _is_graders_fail(criterion: CriterionResult) -> bool:
    graders_verdict = criterion.override.was if criterion.override else criterion.verdict
    return criterion.verdict == graders_verdict == "fail" and not criterion.manual


def _get_mistake_key(criterion: CriterionResult) -> Hashable:
    evidence = criterion.evidence or Evidence()
    transcript = evidence.transcript
    ending = transcript and transcript.ending
    if ending and ending.kind != "exited" and ending.message[:_QUOTED_ENDING_LENGTH].rstrip(".") in criterion.reason:
        return ending.cause, mask_variable_text(ending.message.replace(ending.file, ""))  # whichever criteria it fails
    if criterion.mistake:
        return criterion.id, criterion.mistake
    if criterion.remarks:
        return criterion.id, criterion.remarks[0].rule or mask_variable_text(criterion.remarks[0].message)
    template = mask_variable_text(criterion.reason)
    if not transcript or transcript.launch.steering:  # the values depend on the draws, so they identify no cause
        return criterion.id, template
    # Programs that give the same wrong result for the same case have the same fault, whatever their wording.
    is_grid = "\n" in evidence.expected and len(evidence.expected) == len(evidence.seen)
    seen = (
        evidence.seen if is_grid else tuple(_NUMBER.findall(evidence.seen) if _NUMBER.search(evidence.expected) else ())
    )
    return criterion.id, template, evidence.expected, seen
