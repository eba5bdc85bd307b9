"""The scoring inputs that do not come from a student's programs."""

from datetime import date

from msgspec import Struct

from grader.scoring.overrides import Decision


class StudentFacts(Struct, frozen=True):
    """None means that the value is unknown."""

    hours: float | None = None
    handed_in: date | None = None
    deadline: date | None = None  # for levels
    is_on_time: bool = False  # according to an LMS that reports no submission time
    late_decision: Decision | None = None  # the tutor's override of the late penalty
