"""Loads a spec's rules model, and finds its mistakes before any program is run."""

from functools import lru_cache
from pathlib import Path

from grader.engine.generate import Model, Outline, Plan, generate_plans
from grader.errors import InputError
from grader.referee.loading import describe_fault, load_referee
from grader.spec.model import Problem


def load_model(problem: Problem) -> Model | None:
    """Return the `play_game` of the problem's referee, if it has one."""
    model: Model | None = getattr(load_referee(problem), "play_game", None)
    if model:
        path = Path(problem.folder, problem.referee)
        try:
            outline, _ = simulate_model(model, frozenset(problem.criteria))
        except Exception as error:
            raise InputError(f"{path}: {describe_fault(error, path.parent)}") from error
        if names := outline.rejected_names - outline.inputs.keys():
            raise InputError(f"{path}: `expect_rejection` names the input {min(names)!r}, which is never asked for")
    return model


@lru_cache(maxsize=16)
def simulate_model(model: Model, criteria: frozenset[str]) -> tuple[Outline, list[Plan]]:
    """Return the outline, and the plans for a program that follows the model's first variants and own domains."""
    outline = Outline(criteria)
    return outline, generate_plans(model, outline, {}, {})
