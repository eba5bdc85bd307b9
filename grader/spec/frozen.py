"""Loads generated cases from <problem>.frozen.yaml, so that grading never runs the reference solution."""

from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import replace

from grader.spec.convert import read_yaml
from grader.spec.document import Document
from grader.spec.model import Case, Problem

FrozenCases = dict[str, tuple[Case, ...]]  # by pattern key

NUMBER_PATTERN = r"-?\d{1,15}(?:\.\d{1,10})?"
# Matches <1..9> or <red|green>
PLACEHOLDER_PATTERN = rf"<(?:({NUMBER_PATTERN})\.\.({NUMBER_PATTERN})|([^<>|\n]*(?:\|[^<>|\n]*)+))>"


def get_frozen_path(problem: Problem) -> Path:
    return Path(problem.folder, f"{problem.id}.frozen.yaml")


def compute_pattern_key(criterion: str, pattern: Case) -> str:
    """Return a key that changes with any field of `pattern` that affects its generated cases."""
    return f"{criterion}-{crc32(msgspec.json.encode(replace(pattern, name='', hidden=False, hint=''))):08x}"


def expand_frozen_cases(problem: Problem, document: Document) -> Problem:
    if not any(case.generate for criterion in problem.criteria.values() for case in criterion.cases):
        return problem
    frozen = read_yaml(get_frozen_path(problem), FrozenCases) if get_frozen_path(problem).exists() else {}
    criteria = {}
    for name, criterion in problem.criteria.items():
        cases: list[Case] = []
        for index, case in enumerate(criterion.cases):
            if not (generated_cases := frozen.get(compute_pattern_key(name, case)) if case.generate else (case,)):
                cause = "these cases have not been made since this was last changed. Run `grade validate --freeze`"
                raise document.create_error(("criteria", name, "cases", index, "generate"), cause)
            cases += (
                replace(generated, name=case.name, hidden=case.hidden, hint=case.hint) for generated in generated_cases
            )
        criteria[name] = replace(criterion, cases=tuple(cases))
    return replace(problem, criteria=criteria)
