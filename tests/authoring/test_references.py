"""Every solution in reference/, and in the docs' examples, gets exactly the verdicts that it declares."""

import re
from pathlib import Path

import pytest

from grader.authoring.references import find_references
from grader.authoring.validation import validate_reference
from grader.spec import load_specs

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = load_specs(DOCS / "examples/specs")
PROBLEMS = [
    (assignment, problem) for assignment in (load_specs() | EXAMPLES).values() for problem in assignment.problems
]
REFERENCES = [reference for each in PROBLEMS for reference in find_references(*each)]


@pytest.mark.parametrize("reference", REFERENCES, ids=lambda reference: reference.name)
def test_reference_gets_its_declared_verdicts(reference):
    result = validate_reference(reference)
    if result.skipped:
        pytest.skip(result.skipped)
    assert result.verdicts.keys() >= reference.problem.criteria.keys()
    assert [f"{surprise}: {surprise.result.reason}" for surprise in result.mismatches] == []


def test_every_problem_has_right_and_wrong_references():
    for each in PROBLEMS:
        assert {reference.is_correct for reference in find_references(*each)} == {True, False}, each[1].id


@pytest.mark.parametrize(
    "path", sorted((DOCS / "examples/specs").glob("*/*.*")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_each_example_is_short(path):
    assert len(path.read_text().splitlines()) < 60


def test_each_named_listing_in_the_docs_equals_its_file():
    text = "".join(page.read_text() for page in DOCS.glob("spec*.md"))
    listings = re.findall(r"\]\((examples/[\w/]+\.\w+)\):\n\n```\w+\n(.*?)```", text, re.DOTALL)
    assert len(listings) >= 5
    assert [name for name, listing in listings if (DOCS / name).read_text() != listing] == []
