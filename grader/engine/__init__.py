"""Checks any program against any rules model. docs/architecture.md describes the stages."""

lazy from grader.engine.loading import load_model
lazy from grader.engine.session import Session, judge_model

__all__ = ["Session", "judge_model", "load_model"]
