"""`lines`, `table` and `grid`: a block of output, with anything before and after it except more of the same."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from grader.cases.numbers import WORD_PATTERN, check_sequence, is_match, normalize_amounts
from grader.cases.records import Mismatch, Output
from grader.cases.texts import is_case_significant, normalize_lines
from grader.dialogue import numbers_in, without_numbers
from grader.spec.convert import FLOAT_PATTERN

MAX_EXTRA_CELLS = 3  # numbers in a row that the table does not ask for, such as a rank
BORDER_PATTERN = re.compile(r"[|+\-=_,'\"\[\]\u2500-\u257f]")


def check_layouts(output: Output, peers: Sequence[Output], grid_alphabet: set[str]) -> Mismatch | None:
    """Check `sequence`, `lines`, `table` and `grid`. `grid_alphabet` has the cells of all the problem's grids."""

    def check(each: Output, each_peers: Sequence[Output] = ()) -> Mismatch | None:
        mismatch = check_sequence(each, each_peers) or _check_lines(each) or _check_table(each)
        return mismatch or _check_grid(each, grid_alphabet)

    def get_layout(each: Output) -> tuple[object, ...]:
        return each.expect.sequence, each.expect.lines, each.expect.table

    if mismatch := check(output, peers):
        return mismatch
    rivals = [peer for peer in peers if any(get_layout(peer)) and get_layout(peer) != get_layout(output)]
    rivals = [rival for rival in rivals if rival.input_text != output.input_text]
    pairs = (pair for rival in rivals for pair in ((output, rival), (rival, output)))
    if rivals and any(get_layout(output)) and not any(check(one._replace(expect=other.expect)) for one, other in pairs):
        return Mismatch("It prints the answers to every case, whatever it is given.", "", output.reply.strip())
    return None


def _check_lines(output: Output) -> Mismatch | None:
    expect = output.expect
    if not expect.lines:
        return None
    text = "\n".join(expect.lines)
    keep_case = is_case_significant(text, output)
    expected, actual, echoes = (
        normalize_lines(each, expect.exact, keep_case) for each in (text, output.reply, output.input_text)
    )
    shapes, inputs = set(map(_get_shape, expected)), {*echoes, *output.input_text.lower().split()}
    if _has_block(
        actual, expected, str.__eq__, lambda line, _: _get_shape(line) in shapes or line in inputs, expect.any_order
    ):
        return None
    suffix = "" if expect.any_order else ", in this order"
    return Mismatch(f"It does not give just these lines{suffix}.", text.rstrip(), output.reply.strip("\n"))


def _get_shape(line: str) -> str:
    return re.sub(r"(.)\1+", r"\1", "".join(without_numbers(line).split()))


def _check_table(output: Output) -> Mismatch | None:
    expect = output.expect
    if not expect.table:
        return None
    variable_words = {*WORD_PATTERN.findall(output.input_text.lower()), *(c.lower() for r in expect.table for c in r)}

    def is_row(line: str, row: tuple[str, ...]) -> bool:
        """The words of `row` may stand anywhere in `line`; its numbers must keep their order."""
        values = [Decimal(cell) for cell in row if FLOAT_PATTERN.fullmatch(cell)]
        for cell in (cell.lower() for cell in row if not FLOAT_PATTERN.fullmatch(cell)):
            line, count = re.subn(rf"(?<!\w){re.escape(cell)}(?!\w)", " ", line, count=1)
            if not count:
                return False
        numbers = numbers_in(line)
        remaining = iter(numbers)
        is_in_order = all(any(is_match(number, value, expect) for number in remaining) for value in values)
        return is_in_order and len(numbers) <= len(values) + MAX_EXTRA_CELLS

    def get_template(line: str) -> str:
        """Return `line` with # for each number and @ for each of `variable_words`."""
        line = re.sub(r"(?<=#)(st|nd|rd|th)", "", without_numbers(line))
        line = WORD_PATTERN.sub(lambda word: "@" if word[0] in variable_words else word[0].removesuffix("s"), line)
        return re.sub(r"[^\w#@]", "", line)

    def iter_layouts(text: str) -> Iterator[list[str]]:
        """Yield the rows as lines, as the items of a printed dict, and with a labelled line for each cell."""
        yield (lines := [line for line in text.splitlines() if re.search(r"\w", line)])
        yield [item for line in lines for item in re.split(r"(?<=[\d)\]]), ", line)]
        width = len(expect.table[0])
        for offset in range(width):
            groups = (lines[start : start + width] for start in range(offset, len(lines), width))
            yield [" ".join(group) * (len(set(map(get_template, group))) == width) for group in groups]

    def has_rows(rows: Sequence[tuple[str, ...]]) -> bool:
        return any(
            _has_block(lines, rows, is_row, lambda a, b: get_template(a) == get_template(b), expect.any_order)
            for lines in iter_layouts(normalize_amounts(output.reply).lower())
        )

    if has_rows(expect.table):
        return None
    expected, actual = "\n".join("  ".join(row) for row in expect.table), output.reply.strip("\n")
    if has_rows([row[::-1] for row in expect.table]):
        reason = "It gives these rows with the columns the other way round: see whether their labels are right."
        return Mismatch(reason, expected, actual, "review")
    suffix = "" if expect.any_order else ", in this order"
    return Mismatch(f"It does not give just these rows{suffix}.", expected, actual)


def _has_block[T](
    lines: Sequence[str],
    expected: Sequence[T],
    is_equal: Callable[[str, T], bool],
    is_continuation: Callable[[str, str], bool],
    any_order: bool,
) -> bool:
    """Whether `expected` is a contiguous part of `lines`, with no further line of its kind on either side."""
    for start in range(len(lines) - len(expected) + 1):
        end = start + len(expected)
        if start and is_continuation(lines[start - 1], lines[start]):
            continue
        if end < len(lines) and is_continuation(lines[end], lines[end - 1]):
            continue
        remaining = list(expected)
        for line in lines[start:end]:
            candidates = enumerate(remaining if any_order else remaining[:1])
            if (index := next((index for index, item in candidates if is_equal(line, item)), None)) is None:
                break
            del remaining[index]
        if not remaining:
            return True
    return False


def _check_grid(output: Output, alphabet: set[str]) -> Mismatch | None:
    """Compare the last grid that is printed."""
    expected = ["".join(line.split()) for line in output.expect.grid.splitlines() if line.strip()]
    if not expected:
        return None
    widths = set(map(len, expected))
    rows = (
        "".join(cell for cell in "".join(line.split()) if cell in alphabet or not BORDER_PATTERN.match(cell))
        for line in output.reply.splitlines()
    )
    # A majority of known cells is enough, so that a grid with a wrong mark is still recognized.
    blocks = groupby(
        filter(None, rows), lambda row: len(row) in widths and 2 * sum(cell in alphabet for cell in row) > len(row)
    )
    grids = [grid for is_grid, block in blocks if len(grid := list(block)) * 2 > len(expected) and is_grid]
    actual = grids[-1] if grids else []
    actual = actual[-len(expected) :] if len(actual) % len(expected) == 0 else actual
    if actual == expected:
        return None
    if actual:
        return Mismatch("The last grid that it prints is not this one.", "\n".join(expected), "\n".join(actual))
    return Mismatch("It prints no grid of this size and these marks.", "\n".join(expected), output.reply.strip("\n"))
