"""`numbers` and `sequence`: numeric results in any wording."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast

from grader.cases.records import Mismatch, Output
from grader.dialogue import Number, Vocabulary, fold_text, numbers_in, without_numbers
from grader.engine.fields.numbers import parse_fields
from grader.runner import Write
from grader.spec.model import Expect

# If one template has more numbers than this, it is a list, and only its last TAIL_COUNT can be a result.
MAX_PER_TEMPLATE = 12
TAIL_COUNT = 3
MAX_NUMBER_COUNT = 200  # over all templates, counted from the end
MAX_LINE_LENGTH = 1000  # a result in a longer line is looked for only at its end
FLOAT_EPSILON = Decimal("1e-9")

WORD_PATTERN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
# Words that do not make a label name another quantity: `Your final total` is still the total.
NEUTRAL_WORDS = frozenset("a all are end equals final grand here in is now overall so the then was your".split())  # noqa: SIM905
RESULT_WORDS = frozenset({"answer", "final", "result"})


class Slot(NamedTuple):
    """The position of a number, comparable between runs."""

    template: str  # its line, with # for each number
    line_index: int  # among the lines with that template, from the end
    number_index: int  # within the line


class LocatedNumber(NamedTuple):
    number: Number
    slot: Slot
    line: str
    before: str  # the text between it and its neighbours
    after: str


def is_close(actual: Decimal, expected: Decimal, expect: Expect) -> bool:
    """Compare within `expect.tolerance`. Without one, round to the decimals of `expected`; an integer is exact."""
    decimal_places = -int(expected.as_tuple().exponent)
    default = Decimal(5).scaleb(-decimal_places - 1) if decimal_places > 0 else 0
    tolerance = default if expect.tolerance is None else Decimal(str(expect.tolerance))
    return abs(actual - expected) <= tolerance + FLOAT_EPSILON


def is_match(number: Number, expected: Decimal, expect: Expect) -> bool:
    return is_close(number.value, expected, expect) and expect.decimals in (None, number.decimal_places)


def normalize_amounts(text: str) -> str:
    """Rewrite money and thousands as plain numbers: -$1,250 becomes $-1250."""
    text = re.sub(r"-([$£€])(?=\d)", r"\1-", text.replace("−", "-"))
    return re.sub(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)", lambda match: match[0].replace(",", ""), text)


@lru_cache(maxsize=256)
def locate_numbers(text: str, input_words: frozenset[str] = frozenset()) -> tuple[LocatedNumber, ...]:
    """Return the numbers in `text` that could be a result. `input_words` are masked in their templates."""
    writes = []  # a line's template stands in for its write site
    for line in normalize_amounts(text).splitlines():
        line = line if len(line) <= MAX_LINE_LENGTH else line[-MAX_LINE_LENGTH:].partition(" ")[2]
        masked = WORD_PATTERN.sub(lambda word: "@" if word[0].lower() in input_words else word[0], line)
        writes.append(Write(" ".join(without_numbers(masked).split()), f"{line}\n"))
    line_counts = Counter(write.site for write in writes)
    located = []
    for field in reversed(parse_fields(writes)):
        template, occurrence, *_ = cast(tuple[str, int, str, int], field.key)
        slot = Slot(template, line_counts[template] - occurrence, field.position)
        is_under_heading = not WORD_PATTERN.search(field.line) and field.label.rstrip().endswith(":")
        before = field.label if is_under_heading and template.count("#") == 1 else field.before
        located.append(LocatedNumber(field.number, slot, field.line, before, field.after))
    totals = Counter(each.slot.template for each in located)
    counts: Counter[str] = Counter()
    kept = []
    for each in located:
        counts[template := each.slot.template] += 1
        if totals[template] <= MAX_PER_TEMPLATE or counts[template] <= TAIL_COUNT:
            kept.append(each)
    return tuple(reversed(kept[:MAX_NUMBER_COUNT]))


def find_expected(output: Output, name: str, input_words: frozenset[str] = frozenset()) -> list[LocatedNumber]:
    """Return the numbers in `output` that equal its expected number `name`."""
    expected, located = output.expect.numbers[name], locate_numbers(output.reply, input_words)
    return [each for each in located if is_close(each.number.value, expected, output.expect)]


def get_labels(located: LocatedNumber, words: Vocabulary, names: Sequence[str]) -> set[str]:
    """Return those of `names` that label `located`. A line puts all its labels before its numbers, or all after."""
    pieces = without_numbers(located.line).split("#")
    leads, trails = (words.has(piece, *names) for piece in (pieces[0], pieces[-1]))
    texts = [located.before] * (leads or not trails) + [located.after] * (trails or not leads)
    return {mention.concept for text in texts for mention in words.find(text, *names)}


def check_numbers(output: Output, words: Vocabulary, names: Sequence[str], peers: Sequence[Output]) -> Mismatch | None:
    """Check `numbers`. `names` are those of all the problem's numbers, and `peers` show where each result stands."""
    expect, outputs = output.expect, [output, *peers]
    input_words = frozenset(word for each in outputs for word in WORD_PATTERN.findall(each.input_text.lower()))
    inputs, located = _count_input_numbers(output), locate_numbers(output.reply, input_words)
    for name, expected in expect.numbers.items():
        title = name.replace("_", " ")
        labelled = [each for each in located if name in get_labels(each, words, names)]
        correct = find_expected(output, name, input_words)
        correct = [each for each in correct if _has_majority(each.slot, name, outputs, input_words)]
        is_selection = _is_always_an_input(name, outputs)
        if is_selection and labelled:
            correct = [each for each in correct if each in labelled or not _is_input_listing(each.line, inputs)]
        # The right value under another name is misplaced only if a wrong value stands under this one.
        wrong = [n for n in labelled if n not in correct and (is_selection or n.number.value not in inputs)]
        accepted = [
            each
            for each in correct
            if each in labelled or not wrong or not get_labels(each, words, names) & set(expect.numbers)
        ]
        if not accepted:
            shown = (wrong or labelled)[-1:]
            if correct:
                problem = "which is given under another name"
            else:
                problem = f"but it gives {shown[0].number.text}" if wrong else "which is not what it gives"
            actual = shown[0].line.strip() if shown else output.reply.strip()
            reason = f"The {title} should be {expected}, {problem}."
            return Mismatch(reason, f"{title}: {expected}", actual, depends_on_wording=bool(correct))
        if mismatch := _check_later_values(output, name, accepted[-1], located, labelled, words, len(names)):
            return mismatch
        best = min(accepted, key=lambda each: (each not in labelled, not is_match(each.number, expected, expect)))
        if not is_match(best.number, expected, expect):
            reason = f"The {title} is right, but should be shown with {expect.decimals} decimals."
            return Mismatch(reason, f"{expected:.{expect.decimals}f}", best.number.text)
    return None


def _check_later_values(
    output: Output,
    name: str,
    correct: LocatedNumber,
    located: Sequence[LocatedNumber],
    labelled: Sequence[LocatedNumber],
    words: Vocabulary,
    name_count: int,
) -> Mismatch | None:
    """Find a wrong value after `correct` that makes it an intermediate result."""
    expect, inputs = output.expect, _count_input_numbers(output)
    title, expected = name.replace("_", " "), expect.numbers[name]
    is_running_value = correct in labelled and any(
        each.slot.template == correct.slot.template and each.slot.line_index for each in labelled
    )
    own_tokens = _tokenize(" ".join([correct.line, *words.words(name)])) | NEUTRAL_WORDS
    for later in reversed(located[located.index(correct) + 1 :]):
        value = later.number.value
        is_rounded = abs(value - expected) <= Decimal(5).scaleb(-later.number.decimal_places - 1)
        is_expected = any(is_close(value, other, expect) for other in expect.numbers.values())
        if is_rounded or is_expected:
            continue
        if later.slot[:2] == correct.slot[:2]:
            if later.before == correct.after and later.before.strip(" ,") == "or" and not later.after.strip(" .!\n"):
                return Mismatch(f"The {title} should be just {expected}.", f"{title}: {expected}", later.line, "review")
            continue
        is_alone = later.slot.template.count("#") == 1
        is_same_quantity = later in labelled and is_alone and _tokenize(later.line) <= own_tokens
        if is_same_quantity and (is_running_value or value not in inputs):
            reason = f"The {title} should be {expected}, but the last that it gives is {later.number.text}."
            return Mismatch(reason, f"{title}: {expected}", later.line.strip())
        if value in inputs or value == inputs.total() or output.context:
            continue
        tokens = _tokenize(later.line)
        is_announced = (
            correct not in labelled and is_alone and tokens & RESULT_WORDS and tokens <= own_tokens | RESULT_WORDS
        )
        if later.slot.template == correct.slot.template:  # more bare numbers than the problem has names for
            is_suspect = correct.slot.template == "#" and correct.slot.line_index >= name_count
        else:
            is_suspect = is_running_value or bool(is_announced)
        if is_suspect:
            reason = f"The {title} should be {expected}. It shows that on the way, but ends with {later.number.text}."
            return Mismatch(reason, f"{title}: {expected}", later.line.strip(), "review")
    return None


def _tokenize(line: str) -> set[str]:
    """Return the words and unit symbols of `line`."""
    return set(re.findall(r"[^\W\d_]+|[%°]", fold_text(line)))


def _count_input_numbers(output: Output) -> Counter[Decimal]:
    return Counter(number.value for number in numbers_in(output.input_text))


def _is_always_an_input(name: str, outputs: Sequence[Output]) -> bool:
    """Whether the result is one of the inputs in every case, as a maximum is. A wrong one then looks like an echo."""
    outputs = [output for output in outputs if name in output.expect.numbers]
    return len(outputs) > 1 and all(output.expect.numbers[name] in _count_input_numbers(output) for output in outputs)


def _is_input_listing(line: str, inputs: Counter[Decimal]) -> bool:
    listed = Counter(number.value for number in numbers_in(line))
    return listed.total() >= TAIL_COUNT and listed <= inputs


def _has_majority(slot: Slot, name: str, outputs: Sequence[Output], input_words: frozenset[str]) -> bool:
    """Whether `slot` holds the result in more of `outputs` than another slot does. If not, it is no result."""
    votes = 0
    for output in (output for output in outputs if name in output.expect.numbers):
        if any(each.slot == slot for each in locate_numbers(output.reply, input_words)):
            correct = find_expected(output, name, input_words)
            if any(each.slot == slot for each in correct):
                votes += 1
            elif correct and output.expect.numbers[name] not in _count_input_numbers(output):
                votes -= 1
    return votes > 0


def check_sequence(output: Output, peers: Sequence[Output] = ()) -> Mismatch | None:
    expect = output.expect
    if not expect.sequence:
        return None
    templates, _ = _find_sequence_templates(output)
    for peer in (peer for peer in peers if peer.expect.sequence):
        matching, all_templates = _find_sequence_templates(peer)
        if matching:  # a heading that echoes the input can look like a short sequence
            templates -= all_templates - matching
    if templates:
        return None
    suffix = "" if expect.decimals is None else f", each with {expect.decimals} decimals"
    expected = " ".join(map(str, expect.sequence))
    return Mismatch(f"It does not give just these numbers{suffix}.", expected, output.reply.strip())


def _find_sequence_templates(output: Output) -> tuple[set[str], set[str]]:
    """Return the templates of the series that equal the expected sequence, and the templates of all series."""
    expected, expect = output.expect.sequence, output.expect
    matching, all_templates = set(), set()
    for text in {output.reply, normalize_amounts(output.reply)}:
        for template, series in _iter_series(text):
            all_templates.add(template)
            sides = (sorted(series), sorted(expected)) if expect.any_order else (series, expected)
            if len(series) == len(expected) and all(is_match(a, b, expect) for a, b in zip(*sides, strict=True)):
                matching.add(template)
    return matching, all_templates


def _iter_series(text: str) -> Iterator[tuple[str, list[Number]]]:
    """Yield each group of related numbers: all of them, a list on one line, or a column of similar lines."""
    lines = [line for line in text.splitlines() if re.search(r"\w", line)]
    yield "*", numbers_in(text)
    for template, group in groupby(lines, key=lambda line: " ".join(re.findall(r"[^\W\d_]{3,}", fold_text(line)))):
        block = list(group)
        rows = [numbers_in(line) for line in block]
        candidates = [[number for row in rows for number in row]]
        if len(block) == 1:
            candidates += map(numbers_in, re.split(r"[^\W\d_]+|[:=]", re.sub(r"\band\b", "", block[0])))
        elif len({len(row) for row in rows}) == 1 and len(rows[0]) <= TAIL_COUNT:
            candidates += map(list, zip(*rows, strict=True))
        yield from ((template, series) for series in candidates)
