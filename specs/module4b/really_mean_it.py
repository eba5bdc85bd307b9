"""The mean of real numbers, which are entered until the user says stop."""

from collections.abc import Sequence
from decimal import Decimal
from statistics import fmean

from grader.rules import Game, Series

SERIES: dict[str, tuple[tuple[float, ...], ...]] = {
    "whole": ((3, 6, 12), (9, 2, 8, 3, 8), (7, 10, 7)),
    "uneven": ((4, 2, 2), (10, 25, 72, 48)),
    "fractions": ((2.5, 3.25, 5, 8), (0.25, 7.75, 1.125, 6)),
    "single": ((2,),),
    # Each goes between 8, 3 and 16. They are numbers that students pick as sentinels, or lose in validation.
    "special": ((0, 0), (-28,), (-27,), (999,)),
    "sentinels": ((-1, -999, 1, 99, -99, 100, 1000, 9999, -9999, 99999),),
}
ENDING_FAULTS = {
    "count": ("It asks for a count first.", "count"),
    "program": ("It decides by itself how many numbers to take.", "count"),
    "number": ("A number ends the input.", "number"),
}


def play_game(game: Game) -> None:
    kind = game.choose_case("kind", list(SERIES))
    numbers = game.choose_case("numbers", SERIES[kind])
    special: list[float] = []
    if kind in ("special", "sentinels"):
        special = [*dict.fromkeys([*numbers, *game.list_constants()])] if kind == "sentinels" else [*numbers]
        numbers = (8, 3, *special, 16)
    series = game.ask_series("value", numbers, criterion="sentinel")
    shown = game.read_number("result", fmean(series.values))
    if kind == "whole":
        game.require_case("whole_mean", numbers)
        reason, mistake = ENDING_FAULTS.get(series.ending, ("", ""))
        game.expect_true(not reason, reason, criterion="sentinel", mistake=mistake)
        if len(series.values) == 1 and shown is not None:
            game.expect_true(False, "It takes only one number.", criterion="average")
        game.expect_true(shown is not None, "It shows no mean of the numbers entered.", criterion="format")
    elif kind == "single":
        can_stop = len(series.values) == 1 and (shown is not None or not game.is_asking("value"))
        game.expect_true(can_stop, "The user cannot stop after one number.", criterion="sentinel", mistake="too_few")
        if shown is None:
            return
    elif special and not check_special_numbers(game, series, special, shown):
        return
    if kind != "sentinels":
        check_mean(game, series.values, shown)


def check_special_numbers(game: Game, series: Series, special: list[float], shown: Decimal | None) -> bool:
    """Check that none of `special` ends the input or is left out, and return whether that is so."""
    if series.ending in ("program", "count"):
        reason = f"After {format_numbers(series.values)} it takes no more numbers."
        game.expect_true(series.values[-1] not in special, reason, criterion="sentinel", mistake="number")
        return False
    for number in special if not is_mean(shown, series.values) else ():
        is_dropped = is_mean(shown, [value for value in series.values if value != number])
        reason = f"For {format_numbers(series.values)} it gives {shown}, so {number} is left out."
        game.expect_true(not is_dropped, reason, criterion="sentinel", mistake="dropped")
        if is_dropped:
            return False
    return series.ending != "never"


def check_mean(game: Game, values: Sequence[float], shown: Decimal | None) -> None:
    start, mean = f"For {format_numbers(values)} the mean is {fmean(values):.2f}, but it", fmean(values)
    if shown is None:
        game.expect_true(False, f"{start} never shows that.", criterion="average", mistake="no_mean")
        return
    miscounts = ([*values, 0], [*values, -1], values[1:], values[:-1])
    mistakes = {
        "fractions": any(value % 1 for value in values),
        "whole": shown == int(shown) and abs(float(shown) - mean) < 1,
        "miscounted": any(is_mean(shown, other) for other in miscounts),
    }
    mistake = next((name for name, applies in mistakes.items() if applies), "")
    game.expect_true(is_mean(shown, values), f"{start} shows {shown}.", criterion="average", mistake=mistake)
    reason, mistake = f"It shows the mean as {shown}.", "unpadded" if count_decimals(shown) < 2 else ""
    game.expect_true(count_decimals(shown) == 2, reason, criterion="format", mistake=mistake)


def is_mean(shown: Decimal | None, values: Sequence[float]) -> bool:
    """Whether `shown` is right to its last decimal, with at least one decimal unless the mean is whole."""
    if shown is None or not values:
        return False
    return bool(abs(float(shown) - fmean(values)) < 0.999 * 10 ** -min(count_decimals(shown) or 4, 4))


def count_decimals(number: Decimal) -> int:
    return len(f"{number:f}".partition(".")[2])


def format_numbers(values: Sequence[float]) -> str:
    return ", ".join(map(str, values))
