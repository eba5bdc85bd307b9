"""Every program in tests/corpus gets the verdicts of its labels."""

import pytest

from tests.fairness.grading import PROBLEMS, grade_program, list_mismatches, load_labels, read_corpus_files


@pytest.mark.parametrize(
    ("problem", "student"), [(name, student) for name in PROBLEMS for student in load_labels(name)]
)
def test_verdicts_agree_with_the_labels(problem, student):
    assert (
        list_mismatches(grade_program(problem, read_corpus_files(problem, student)), load_labels(problem)[student])
        == []
    )
