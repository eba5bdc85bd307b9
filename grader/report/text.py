"""Escapes and truncates untrusted text for display, and formats numbers."""

import re

from grader.results import CriterionResult

# Controls other than tab and newline, what XML or UTF-8 cannot hold, and marks that hide or reorder text.
# Joiners and plain direction marks stay: emoji and several scripts are spelled with them.
_INVISIBLE_CHARACTERS = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_CONTROL_PICTURES = 0x2400

VERDICT_WORDS = {"pass": "passed", "fail": "failed", "review": "for review", "error": "not graded"}
VERDICT_MARKS = {"pass": "✓", "fail": "✗", "review": "?", "error": "!"}


def escape_invisible(text: str) -> str:
    """Replace invisible characters and terminal controls with visible ones: NUL becomes ␀."""
    return _INVISIBLE_CHARACTERS.sub(_get_control_picture, text.replace("\r\n", "\n"))


def _get_control_picture(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else f"<U+{code:04X}>"


def truncate_middle(text: str, characters: int = 2000, lines: int = 120) -> str:
    """Limit `text` to `characters` and `lines` by replacing its middle with the omitted length."""
    if len(text) <= characters and text.count("\n") <= lines:
        return text
    head = "".join(text[: characters // 2].splitlines(keepends=True)[: lines // 2])
    tail = "".join(text[-(characters // 2) :].splitlines(keepends=True)[-(lines // 2) :])
    gap = len(text) - len(head) - len(tail)
    return f"{head}\n[… {gap:,} characters left out …]\n{tail}" if gap > 0 else text


def format_one_line(text: str, width: int = 300) -> str:
    line = " ".join(escape_invisible(text[: width * 4]).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def format_number(value: float) -> str:
    """Format `value` as 4 or 2.5, with no exponent or thousands separator."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def format_count(count: float, noun: str) -> str:
    return f"{format_number(count)} {noun}{'' if count == 1 else 's'}"


def describe_verdict(criterion: CriterionResult) -> str:
    if criterion.manual and criterion.undecided:
        return "for the tutor to mark"
    return "partly right" if criterion.verdict == "fail" and criterion.earned else VERDICT_WORDS[criterion.verdict]
