"""Reads directories, archives, LMS downloads and rosters into students and their files."""

from grader.intake.discovery import find_students
from grader.intake.submission import Submission, SubmissionFiles

__all__ = ["Submission", "SubmissionFiles", "find_students"]
