"""Parses dates, hours and ids in spreadsheet cells. Invalid or ambiguous text raises ValueError with the cause."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

DateOrder = Literal["dmy", "mdy"]
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_TIME = re.compile(
    r"(?:T|(?<!\d))\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?(?: ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?", re.I
)
_FILLER = re.compile(r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b|(?<=\d)(?:st|nd|rd|th)\b")
_HOURS = re.compile(r"(\d{1,5}(?:[.,]\d{1,15})?(?:e[+-]0\d)?|[.,]\d{1,15})(?: ?(?:h|hrs?|hours?)\.?)?", re.IGNORECASE)
_CLOCK = re.compile(r"(\d{1,5})(?::| ?h ?)([0-5]\d)(?::([0-5]\d)| ?m(?:in)?)?")
_EXCEL_EPOCH = date(1899, 12, 30)


def parse_hours(text: str) -> float:
    if found := _CLOCK.fullmatch(text):
        return int(found[1]) + int(found[2]) / 60 + int(found[3] or 0) / 3600
    if not (found := _HOURS.fullmatch(text)):
        raise ValueError("is not a number of hours, such as 42.5 or 42:30")
    if re.fullmatch(r"[1-9],\d{3}", found[1]):
        raise ValueError("could be a few hours or thousands: write it with a point, or with no comma")
    return float(found[1].replace(",", "."))


def normalize_id(text: str) -> str:
    """Remove the prefixes that Moodle and Brightspace add to an id, and the decimals that a spreadsheet adds."""
    return re.sub(r"^Participant |^#|(?<=\d)[.,]0+$", "", text)


def infer_date_order(texts: Iterable[str]) -> DateOrder | None:
    """Return the one order that unambiguous `texts` such as 25/03/2030 imply, or None."""
    proven_orders = {
        order for text in texts if len(found := _parse_date_candidates(text)) == 1 for order in found if order
    }
    return proven_orders.pop() if len(proven_orders) == 1 else None


def parse_date(text: str, order: DateOrder | None = None) -> date:
    candidates = _parse_date_candidates(text)
    if order and candidates and None not in candidates:
        if order not in candidates:
            raise ValueError(f"is not a date in the order {order}")
        return candidates[order]
    if not (dates := sorted(set(candidates.values()))):
        raise ValueError("is not a date with a day, month and year, such as 2030-06-28")
    if len(dates) > 1:
        raise ValueError(f"could be {dates[0]} or {dates[1]}: write it in that form, or give --date-order dmy or mdy")
    return dates[0]


def _parse_date_candidates(text: str) -> dict[DateOrder | None, date]:
    """Return each valid date for `text`, keyed by its field order, or by None if the order is irrelevant."""
    if re.fullmatch(r"[3-6]\d{4}(?:[.,]\d+)?", text):  # an Excel serial date
        return {None: _EXCEL_EPOCH + timedelta(int(text[:5]))}
    stripped = _FILLER.sub(" ", _TIME.sub(" ", text[:100]).lower()).strip()
    parts = (
        [stripped[:4], stripped[4:6], stripped[6:]]
        if re.fullmatch(r"20\d{6}", stripped)
        else re.findall(r"[0-9]+|[^\W\d]+", stripped)
    )
    numbers = [part for part in parts if part.isdecimal()]
    months = [str(_MONTHS.index(part[:3]) + 1) for part in parts if part[:3] in _MONTHS]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return {}
    fields_by_order: dict[DateOrder | None, tuple[str, ...]]
    if months:
        day, year = sorted(numbers, key=lambda number: len(number) == 4)
        fields_by_order = {None: (year, months[0], day)}
    elif len(numbers[0]) == 4:
        fields_by_order = {None: tuple(numbers)}
    else:
        fields_by_order = {"dmy": tuple(reversed(numbers)), "mdy": (numbers[2], numbers[0], numbers[1])}
    return {order: found for order, fields in fields_by_order.items() if (found := _build_date(*fields))}


def _build_date(year: str, month: str, day: str) -> date | None:
    try:
        found = date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    except ValueError, OverflowError:
        return None
    return found if 1990 <= found.year < 2100 else None
