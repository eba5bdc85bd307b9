"""Passes bounds to a FizzBuzz script in a language whose functions cannot be called."""

from collections.abc import Iterator

from grader.dialogue import get_prompt_line
from grader.referee import Program
from grader.referee.supply import reads_arguments
from grader.runner import Run


def generate_runs_with_bounds(program: Program, start: int, end: int, step: int) -> Iterator[Run]:
    """Yield runs that received `start`, `end` and `step` as command-line arguments or at prompts."""
    bounds = {"step": str(step), "first": str(start), "last": str(end)}
    if reads_arguments(program.source):
        with program.start(args=(str(start), str(end), str(step))) as run:
            yield run
    with program.start() as run:
        while run.waiting and bounds:
            concepts = [mention.concept for mention in program.words.find(get_prompt_line(run.last.text), *bounds)]
            if not concepts:
                break
            # "Start, end and step:" requests three values; "Step to count by:" matches two concepts but requests one.
            names = dict.fromkeys(concepts) if len({*concepts}) == 3 else [min(concepts, key=[*bounds].index)]
            run.send(" ".join(bounds.pop(name) for name in names))
    if not bounds:
        yield run
