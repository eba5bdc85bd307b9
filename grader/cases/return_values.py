"""`returns` and `raises`: the result of a call."""

from typing import Any

from grader.cases.records import Mismatch, Output
from grader.spec.model import Expect

FLOAT_EPSILON = 1e-9


def check_call_result(output: Output) -> Mismatch | None:
    expect, turn = output.expect, output.turns[-1]
    call = next((f"`{each.sent}`" for each in reversed(output.turns) if each.action == "call"), "The call")
    if expect.raises:
        if expect.raises.rpartition(".")[2] in turn.raised_types:
            return None
        if turn.raised:
            reason = f"{call} should raise {expect.raises}, but it ends in another error: {turn.raised}"
            return Mismatch(reason, expect.raises, turn.raised)
        reason = f"{call} should raise {expect.raises}, but it raises nothing."
        return Mismatch(reason, expect.raises, f"it returns {turn.returned!r}")
    if _is_equal(turn.returned, expect.returns, expect):
        return None
    only_prints = turn.returned is None and turn.text.strip()
    problem = "prints something, but returns nothing" if only_prints else "returns something else"
    return Mismatch(f"{call} {problem}.", repr(expect.returns), repr(turn.returned))


def _is_equal(actual: Any, expected: Any, expect: Expect) -> bool:
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or set(map(str, actual)) != expected.keys():
            return False
        return all(_is_equal(value, expected[str(key)], expect) for key, value in actual.items())
    if isinstance(expected, list):
        if not isinstance(actual, list | tuple) or len(actual) != len(expected):
            return False
        sides = (sorted(side, key=_get_sort_key) if expect.any_order else side for side in (actual, expected))
        return all(_is_equal(one, other, expect) for one, other in zip(*sides, strict=True))
    if type(expected) in (int, float) and type(actual) in (int, float) and abs(actual) < 1e300:
        epsilon = FLOAT_EPSILON * max(1, abs(expected)) if float in (type(expected), type(actual)) else 0
        return bool(abs(actual - expected) <= (expect.tolerance or 0) + epsilon)
    return type(actual) is type(expected) and bool(actual == expected)


def _get_sort_key(value: Any) -> tuple[float, str]:
    if type(value) in (int, float):
        return value, ""
    return 0, repr(list(value) if isinstance(value, tuple) else value)
