"""Each hand-written shuffle can be steered to any order."""

from random import Random

import pytest

from grader.engine.shuffles import list_algorithms

SIZE, END_COUNT = 52, 13


@pytest.mark.parametrize("draw_count", [SIZE - 1, SIZE, 2 * SIZE, 200])
def test_found_picks_are_valid_and_give_both_ends_of_the_order(draw_count):
    random = Random(draw_count)
    for algorithm in list_algorithms(SIZE, draw_count, key_size=1000):
        order = random.sample(range(SIZE), SIZE)
        picks = algorithm.find_picks(order)
        actual = algorithm.apply_picks(picks)

        assert all(0 <= pick < size for pick, size in zip(picks, algorithm.sizes, strict=True))
        assert (actual[:END_COUNT], actual[-END_COUNT:]) == (order[:END_COUNT], order[-END_COUNT:])
