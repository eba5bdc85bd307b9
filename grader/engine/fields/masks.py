"""Words with blanks for the letters not yet found."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from grader.dialogue import fold_text
from grader.engine.records import ABSENT, Context, Observation, Reading, Step
from grader.rules import Mask

_SEPARATORS = re.compile(r"""[\s,'"\[\]()|]""")
_BLANKS = "_-*.?#•□■⬜—"


def read_masks(observations: Sequence[Observation], context: Context) -> list[Reading]:
    return [_read_mask(observation.step, observation.expected) for observation in observations]


def _read_mask(step: Step, mask: Mask) -> Reading:
    lines = list(_list_lines(step))
    for blank in _BLANKS:
        parts = (
            f"{re.escape(blank)}?" * (letter != blank) + f"{re.escape(letter)}?"
            if not letter.isalpha()
            else fold_text(letter)
            if letter in mask.revealed
            else "\0"
            for letter in mask.word
        )
        template = "".join(parts)
        for line, compact in lines:
            # A blank may be drawn with several characters.
            for width in (1, 2, 3) if blank in compact or "\0" not in template else ():
                pattern = template.replace("\0", re.escape(blank * width))
                is_spaced = width == 1 or f"{blank * width} " in line
                # A blank too many is a fault of the first mask, not of each later one.
                if not mask.revealed & set(mask.word):
                    pattern = f"(?<!{re.escape(blank)}){pattern}(?!{re.escape(blank)})"
                if is_spaced and re.search(pattern, compact):
                    return Reading("match", mask, line)
    shown = [line for line, compact in lines if re.search(r"_[a-z]|[a-z]_|^[^|/\\]*_ _", fold_text(line) + compact)]
    return Reading("mismatch", shown[-1].strip(), shown[-1]) if shown else ABSENT


def _list_lines(step: Step) -> Iterator[tuple[str, str]]:
    """Yield each line, and the same without separators. Lines of one character are joined into one."""
    for is_single, lines in groupby(step.lines, key=lambda line: len(line.strip()) == 1):
        for line in [" ".join(map(str.strip, lines))] if is_single else lines:
            yield line, _SEPARATORS.sub("", fold_text(line).replace("' '", "_"))
