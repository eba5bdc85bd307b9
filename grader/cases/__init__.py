"""Judges what a spec's YAML describes without a referee: cases, test files and source rules."""

from grader.cases.criteria import judge_cases

__all__ = ["judge_cases"]
