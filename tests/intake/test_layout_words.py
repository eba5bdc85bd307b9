"""File names that describe a version of one student's program name no owner."""

import pytest

from grader.intake.layout import LayoutDetector
from grader.spec import load_specs


@pytest.mark.parametrize(
    ("name", "owner"),
    [("q3_single", ""), ("q3_multi", ""), ("grid_two_players", ""), ("rps_simple", ""), ("rps_simple_ann", "ann")],
)
def test_descriptive_words_are_no_owner(name, owner):
    assert LayoutDetector(list(load_specs().values())).find_owner(name) == owner
