"""Renders results as pages, exports and terminal output."""

from grader.report.report_files import write_reports, write_student_page
from grader.report.summary import print_summary

__all__ = ["print_summary", "write_reports", "write_student_page"]
