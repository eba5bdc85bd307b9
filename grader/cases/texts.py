"""`contains`, `lacks`, `matches` and `output`: text that the handout fixes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from grader.cases.records import Mismatch, Output
lazy from grader.spec.patterns import compile_pattern

PATTERN_TIMEOUT_SECONDS = 0.5  # of CPU time
MAX_MATCH_COUNT = 100


def check_texts(output: Output, peers: Sequence[Output] = ()) -> Mismatch | None:
    """Check the text assertions of `output`. `peers` are the outputs of other cases."""
    expect, reply = output.expect, output.reply.strip()
    for text in expect.contains:
        if not _count_text(output, text):
            return Mismatch(f"It never prints `{text.strip()}`.", text.strip(), reply)
    for text in expect.lacks:
        if _compile_text(text, expect.exact, ignore_case=not expect.exact).search(output.reply):
            return Mismatch(f"It prints `{text.strip()}`, which it should not here.", f"no {text.strip()}", reply)
    try:
        for pattern in expect.matches:
            if not _count_matches(output, pattern):
                return Mismatch(f"Nothing that it prints matches the pattern `{pattern}`.", pattern, reply)
        return _check_whole_output(output) or _check_discrimination(output, peers)
    except TimeoutError as error:
        reason = f"Matching the pattern `{error}` against its output took too long. Simplify the pattern."
        return Mismatch(reason, str(error), reply, "review")


def normalize_lines(text: str, exact: bool = False, keep_case: bool = False) -> list[str]:
    """Return the non-blank lines of `text`. Unless `exact`, collapse spaces and, unless `keep_case`, lower the case."""
    lines = (text if exact or keep_case else text.lower()).splitlines()
    return [line.rstrip() if exact else " ".join(line.split()) for line in lines if line.strip()]


def is_case_significant(expected: str, output: Output) -> bool:
    """Whether `expected` differs from a part of the input only in case, so that an echo would otherwise pass."""
    expected = expected.strip()
    if not expected or expected in output.input_text or expected.lower() not in output.input_text.lower():
        return False
    return bool(re.search(rf"(?i)(?<!\w){re.escape(expected)}(?!\w)", output.input_text))


def _check_whole_output(output: Output) -> Mismatch | None:
    expected, exact = output.expect.output, output.expect.exact
    if expected is None:
        return None
    keep_case = is_case_significant(expected, output)
    # The spec may spell out the prompts too, as they stand on the screen or in a pipe.
    with_prompts = ["\n".join(texts := [turn.text for turn in output.turns]), "".join(texts)] if output.turns else []
    readings = (normalize_lines(text, exact, keep_case) for text in (*output.without_prompts, *with_prompts))
    if normalize_lines(expected, exact, keep_case) in readings:
        return None
    if output.file:
        reason = "What it writes is not right."
    else:
        reason = "Its whole output should be just this." if expected.strip() else "It should print nothing here."
    return Mismatch(reason, expected.rstrip(), output.without_prompts[0].strip("\n").rstrip())


def _check_discrimination(output: Output, peers: Sequence[Output]) -> Mismatch | None:
    """If every case's text appears in every case, as in a prompt, `output` must show its own text more often."""
    for key, count in (("contains", _count_text), ("matches", _count_matches)):
        texts = getattr(output.expect, key)
        rivals = [p for p in peers if getattr(p.expect, key) not in ((), texts) and p.input_text != output.input_text]
        if not (texts and rivals):
            continue
        all_texts = dict.fromkeys(text for each in (output, *rivals) for text in getattr(each.expect, key))
        if key == "matches" and any(rival.reply != output.reply for rival in rivals):
            continue  # patterns may overlap, so only identical output proves anything
        is_everywhere = all(count(each, text) for each in (output, *rivals) for text in all_texts)
        if is_everywhere and not any(count(output, text) > count(rival, text) for text in texts for rival in rivals):
            reason = f"It prints `{texts[0].strip()}` whatever it is given, so that answers nothing."
            return Mismatch(reason, texts[0], output.text)
    return None


def _count_matches(output: Output, pattern: str) -> int:
    try:
        matches = compile_pattern(pattern).finditer(output.text, timeout=PATTERN_TIMEOUT_SECONDS)
        return sum(1 for _ in islice(matches, MAX_MATCH_COUNT))
    except TimeoutError, MemoryError:
        raise TimeoutError(pattern) from None


def _count_text(output: Output, text: str) -> int:
    exact = output.expect.exact
    if not re.search(r"[^\d\s.-]", text):  # a bare number counts only outside the greeting and the prompts
        return len(_compile_text(text, exact).findall(output.reply))
    count = len(_compile_text(text, exact).findall(output.text))
    if exact or is_case_significant(text, output):
        return count
    # In another case, `Valid` must match neither `validate` nor the prompt `Enter a valid plate:`.
    region = output.text if text.rstrip().endswith((":", "?", ">")) else output.without_prompts[0]
    return max(count, len(_compile_text(text, exact, ignore_case=True, whole_word=True).findall(region)))


@lru_cache(maxsize=1024)
def _compile_text(text: str, exact: bool, ignore_case: bool = False, whole_word: bool = False) -> re.Pattern[str]:
    """Compile a pattern for `text`, other than as part of a longer number or as the end of a longer word."""
    text = text.strip()
    before = after = ""
    if text[0].isdigit():
        before = r"(?<!\d)(?<![\d\s]\.)(?<!^\.)(?<![^\w)\-]-)(?<!^-)" + r"(?<!\d,)" * bool(re.match(r"\d{3}\b", text))
    elif text[0].isascii() and text[0].isalpha():
        before = "(?<![A-Za-z])"
    if text[-1].isdigit():
        after = r"(?!\d|\.\d|,\d{3}\b)"
    elif whole_word and text[-1].isalpha():
        after = "(?![A-Za-z])"
    if exact:
        body = r"[ \t]*\n".join(re.escape(line.rstrip()) for line in text.split("\n"))
    else:
        lines = (r"[ \t]+".join(map(re.escape, line.split())) for line in text.split("\n") if line.strip())
        body = r"[ \t]*\n\s*".join(lines)
    return re.compile(before + body + after, re.IGNORECASE if ignore_case else 0)
