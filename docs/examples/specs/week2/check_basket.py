import pytest
from basket import get_total


def test_prices_are_added():
    assert get_total([2, 3]) == 5


def test_discount_is_a_percentage():
    assert get_total([10, 30], discount=25) == pytest.approx(30)
