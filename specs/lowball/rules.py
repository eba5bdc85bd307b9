"""Lowball: the lower number gains 1, unless it is lower by exactly 1, when the higher gains 2."""

from collections.abc import Sequence

LEGAL_PICK = "a whole number from 1 up"


def get_points(a: int, b: int) -> tuple[int, int]:
    if a == b:
        return 0, 0
    if abs(a - b) == 1:
        return (2, 0) if a > b else (0, 2)
    return (1, 0) if a < b else (0, 1)


def find_objection(pick: int, earlier: Sequence[int]) -> str:
    return "" if pick >= 1 else f"is not {LEGAL_PICK}"


def find_objection_once(pick: int, earlier: Sequence[int]) -> str:
    """The variant in which a player may use each number only once in a game."""
    return "was already used in this game" if pick in earlier else find_objection(pick, earlier)
