"""The schema of `results.json`, from which every other output is generated."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from grader.transcript import Transcript

FORMAT = 2

Verdict = Literal["pass", "fail", "review", "error"]
NOT_INSTALLED = "not_installed"  # the `mistake` of an `error` caused by a missing toolchain
WITHHELD_REASON = "Only your tutor's hidden cases check this."  # of a `review` under a public copy of the specs
Status = Literal["graded", "missing", "unmatched"]
# How the graded files compare with the present contents of their origin.
# `archived`: the path was reused for other work, as by next week's download, so the result still stands.
FilesState = Literal["current", "archived", "changed", "withdrawn"]


class Evidence(Struct, frozen=True, omit_defaults=True):
    """The evidence for a verdict. `expected` and `seen` may span several lines."""

    expected: str = ""
    seen: str = ""
    transcript: Transcript | None = None


class Remark(Struct, frozen=True, omit_defaults=True):
    """A diagnostic for one source line, such as a lint finding or a compiler error."""

    file: str
    line: int
    message: str
    rule: str = ""


class Override(Struct, frozen=True, omit_defaults=True):
    """The tutor's decision on a criterion, with the grader's own result in `was` and `was_earned`."""

    was: Verdict
    comment: str
    stale: bool = False  # the code has changed since, so the decision is not applied until it is confirmed
    verdict: Literal["pass", "fail"] = "pass"
    points: float | None = None  # set if the tutor gave part of the criterion's points
    was_earned: float | None = None


class CriterionResult(Struct, frozen=True, omit_defaults=True):
    """One verdict. Under an override that is not stale, `reason`, `hint` and `evidence` are superseded."""

    id: str
    verdict: Verdict
    reason: str
    title: str
    worth: float
    hint: str = ""
    mistake: str = ""  # the spec's label for a known mistake
    evidence: Evidence | None = None
    remarks: tuple[Remark, ...] = ()
    hidden: bool = False  # `reason`, `hint` and `evidence` come from a hidden case, and are for the tutor only
    override: Override | None = None
    earned: float | None = None  # partial credit, for a verdict other than `pass`
    manual: bool = False  # the tutor gives the points

    @property
    def points(self) -> float:
        return self.worth if self.verdict == "pass" else self.earned or 0.0

    @property
    def undecided(self) -> bool:
        return self.verdict in ("review", "error")

    @property
    def pending(self) -> float:
        return self.worth - self.points if self.undecided else 0.0

    @property
    def needs_decision(self) -> bool:
        return self.undecided or bool(self.override and self.override.stale)


class ProblemResult(Struct, frozen=True, omit_defaults=True):
    id: str
    status: Status
    files: tuple[str, ...]
    criteria: tuple[CriterionResult, ...]
    title: str
    advice: tuple[str, ...] = ()  # costs no points
    hidden_cases: int = 0  # the number in the tutor's spec, whether or not this copy ran them
    sources: dict[str, str] = {}  # the truncated text of the graded files, unless every criterion passed
    fingerprint: str = ""  # of the graded files and their helpers
    origin: str = ""  # the path of the files, if it differs from `StudentResult.origin`
    spec: str = ""  # the fingerprint of the spec that produced the verdicts; empty in migrated results
    submission: str = ""  # the fingerprint of all files that were submitted together
    files_state: FilesState = "current"
    submitted_at: datetime | None = None  # from the LMS, in its local time
    is_late: bool | None = None  # from an LMS that reports lateness but no time

    @property
    def has_outdated_files(self) -> bool:
        return self.files_state in ("changed", "withdrawn")

    @property
    def code_id(self) -> str:
        """The value that a decision's `code` must have for the decision to apply."""
        return f"{self.fingerprint}-{self.files_state}" if self.has_outdated_files else self.fingerprint


class TopicResult(Struct, frozen=True):
    title: str
    points: float
    pending: float
    max: float  # over the problems that were submitted
    shown: bool


class LatePenalty(Struct, frozen=True):
    """The outcome of an assignment's `late` rule, for work that is not known to be on time."""

    days: int | None  # None: the submission date is unknown
    points: float  # deducted; never more than the points earned
    overridden: bool = False  # the tutor set `points`
    comment: str = ""


class AssignmentResult(Struct, frozen=True):
    id: str
    title: str
    points: float  # net of the late penalty
    pending: float  # the most that undecided criteria can add
    max: float
    problems: tuple[ProblemResult, ...]
    placement: str = ""  # a starting topic, or a level
    why: str = ""
    provisional: tuple[str, ...] = ()  # each undecided `problem.criterion` that could change the placement
    topics: tuple[TopicResult, ...] = ()
    errata: tuple[str, ...] = ()
    partial: bool = False  # only some of the problems were graded
    placement_rank: int = 0  # sorts placements: a later topic or a better level is higher
    late: LatePenalty | None = None
    outdated: str = ""  # why the verdicts do not rest on the current spec and files


class StudentResult(Struct, frozen=True):
    id: str
    name: str
    assignments: tuple[AssignmentResult, ...]
    origin: str = ""  # the directory or archive of the latest submission; several are separated by newlines
    lms_id: str = ""
    unmatched: tuple[str, ...] = ()  # programs that match no problem
    notes: tuple[str, ...] = ()
    refused: str = ""  # why the latest submission could not be graded
    seed: int = 0  # differs from `Results.seed` only after a regrade with another seed


class Results(Struct, frozen=True):
    format: int
    seed: int
    students: tuple[StudentResult, ...]
    protections: tuple[str, ...] = ()  # verified by the sandbox's canary check
    absent: tuple[str, ...] = ()  # names on the roster with no submission


def get_not_final_reason(student: StudentResult, assignment: AssignmentResult) -> str:
    """Return why `assignment.points` must not be exported as a grade, or "" if the grade is final."""
    if student.refused:
        return "the latest submission was not graded"
    if assignment.outdated:
        return assignment.outdated
    if assignment.partial:
        return "only some of the problems were graded"
    if assignment.pending:
        return f"{assignment.pending:g} point{'s' * (assignment.pending != 1)} pending"
    if any(c.worth and c.override and c.override.stale for problem in assignment.problems for c in problem.criteria):
        return "the code has changed since an override"
    if (late := assignment.late) and late.days is None and not late.overridden:
        return "the date handed in is not known, so a late penalty may apply"
    return ""
