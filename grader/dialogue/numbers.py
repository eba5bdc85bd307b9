"""Parses the numbers in a program's output."""

import re
from decimal import Decimal
from typing import NamedTuple

# A dash is a sign only if it follows no word or dash: "3-1" and "---7" contain no negative number.
# Commas group thousands only before a decimal point, since "99,100" is more often a list.
_NUMBER = re.compile(
    r"(?:(?<![\w)\-])-)?(?:(?:(?<!\d)\d{1,3}(?:,\d{3}){1,5}|\d+)\.\d+|(?<![\w.])\.\d+|\d+)(?:e[-+]\d{1,3})?", re.ASCII
)


class Number(NamedTuple):
    value: Decimal
    text: str
    decimal_places: int  # digits after the decimal point
    start: int
    end: int


def numbers_in(text: str) -> list[Number]:
    return [
        Number(Decimal(match[0].replace(",", "")), match[0], len(match[0].partition(".")[2]), *match.span())
        for match in _NUMBER.finditer(text)
    ]


def without_numbers(text: str) -> str:
    """Return `text` with `#` for each number, so that outputs can be compared by their wording."""
    return _NUMBER.sub("#", text)
