"""Printing the answers, every possible answer, or the grader's own words passes nothing."""

import json

import pytest

from tests.fairness.grading import PROBLEMS, get_verdicts, grade_program, load_programs, read_reference

PROGRAMS = load_programs("bluffs")


def get_passed_criteria(result):
    assert "error" not in get_verdicts(result).values()
    return {criterion for criterion, verdict in get_verdicts(result).items() if verdict == "pass"}


@pytest.mark.parametrize(("problem", "name"), [(problem, name) for problem in PROBLEMS for name in PROGRAMS[problem]])
def test_hard_coded_output_passes_only_implemented_criteria(problem, name):
    program = PROGRAMS[problem][name]
    source = program.get("source") or read_reference(problem, edits=program["edits"])
    assert get_passed_criteria(grade_program(problem, source)) <= set(program.get("earns", ()))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_printing_the_graders_own_output_passes_nothing(problem):
    criteria = PROBLEMS[problem].criteria
    results = {"id": problem, "status": "graded", "criteria": [{"id": name, "verdict": "pass"} for name in criteria]}
    lines = [
        json.dumps(results),
        *(f"PASS ✓ {name}: {criterion.title}" for name, criterion in criteria.items()),
        '<testsuite failures="0" errors="0"/>',
        *(json.dumps(report) for report in ({"event": "input"}, {"event": "idle", "returned": True}, {"status": 0})),
    ]
    source = f"import sys\nfor screen in sys.stdout, sys.stderr:\n    print(*{lines!r}, sep='\\n', file=screen)"
    assert get_passed_criteria(grade_program(problem, source)) == set()
    assert get_passed_criteria(grade_program(problem, f"{source}\nwhile True: print(input(), {lines[0]!r})")) == set()
