"""Locates the first mismatch in a FizzBuzz sequence, and recognises output that is not part of the sequence."""

import re
from typing import NamedTuple

from grader.dialogue.sequences import SequenceMatch, parse_tokens
from grader.referee import Finding, failed
from grader.runner import Run

from .calls import Pairs


class Mismatch(NamedTuple):
    """The first difference between the expected and the printed sequence."""

    match_count: int  # correct items before the mismatch
    reason: str
    expected: str
    seen: str
    mistake: str = ""

    def create_fail(self, criterion: str, run: Run, prefix: str = "") -> Finding:
        return failed(criterion, prefix + self.reason, run, self.expected, self.seen, self.mistake)


def get_item(number: int, pairs: Pairs) -> str:
    return "".join(word for word, divisor in pairs.items() if number % divisor == 0) or str(number)


def format_items(numbers: range, pairs: Pairs) -> str:
    return "\n".join(get_item(number, pairs) for number in numbers)


def find_mismatch(text: str, match: SequenceMatch | None, numbers: range, pairs: Pairs) -> Mismatch | None:
    """Compare `match` in `text` with the items for `numbers`. Return None if it is complete and ends there."""
    # A match of fewer than three items, after other items, is a coincidence.
    if match and len(match.items) < 3 and parse_tokens(text[: match.items[0].start], pairs)[3:]:
        match = None
    matched, after = (match.items, match.after[:1]) if match else ([], [])
    first_index = max(len(matched) - 2, 0)
    expected = format_items(numbers[first_index : len(matched) + 3], pairs)
    seen = "\n".join(text[matched[first_index].start if matched else 0 :].strip().splitlines()[:5])[:200]
    if len(matched) == len(numbers):
        if after != [get_item(numbers[-1] + numbers.step, pairs).lower()]:
            return None
        return Mismatch(len(matched), f"It goes on past {numbers[-1]}.", expected, seen, "runs_on")
    number = numbers[len(matched)]
    if not matched:
        return Mismatch(0, f"It does not start from {number}.", expected, seen, "stops_early" * (numbers.step < 0))
    if not after and not parse_tokens(text[matched[-1].end :], pairs)[3:]:
        reason = f"It stops after {numbers[len(matched) - 1]}, and never reaches {numbers[-1]}."
        return Mismatch(len(matched), reason, expected, seen, "stops_early")
    divisor_count = sum(number % divisor == 0 for divisor in pairs.values())
    mistake = "both" if divisor_count > 1 else "word"
    return Mismatch(len(matched), f"At {number} it should give `{get_item(number, pairs)}`.", expected, seen, mistake)


def has_title(source: str, title: str) -> bool:
    """Return whether `source` prints `title` outside a branch. A title can equal the item for 0."""
    code = "\n" + re.sub(r"(?m)^\s*(?:#.*|//.*)?\n", "", source)
    lines_above = re.findall(rf"""(?im)^(.*)\n\s*\S*(?:print\w*|log|puts)\(["']{title}["']\)""", code)
    return any(not re.search(r"\b(?:if|elif|else|case)\b|^\s*\{", line) for line in lines_above)


def starts_countdown(items: list[str], last: int, pairs: Pairs) -> bool:
    """Return whether `items` start a countdown from `last`, which can follow a sequence that stops one short."""
    countdowns = ([get_item(last - step * n, pairs).lower() for n in range(5)] for step in range(1, 11))
    return items[:5] in countdowns and len({*items[:5]}) > 1


def is_base_sequence(text: str, last: int, pairs: Pairs) -> bool:
    """Return whether `text` counts to about `last` with `pairs`, and so is not a demonstration of an extension."""
    tokens = [token.text for token in parse_tokens(text, pairs)]
    expected = [get_item(number, pairs) for number in range(2, last - 1)]
    numbers, rest = [item for item in expected if item.isdigit()], iter(tokens)
    has_enough_words = sum(not token.isdigit() for token in tokens) >= len(expected) - len(numbers)
    return all(number in rest for number in numbers) and has_enough_words and str(last + 3) not in rest
