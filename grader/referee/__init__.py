"""The interface for referees."""

from grader.referee.finding import Advice, Finding, failed, passed, unsure
from grader.referee.program import Program

__all__ = ["Advice", "Finding", "Program", "failed", "passed", "unsure"]
