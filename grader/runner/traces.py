"""Attributes a turn's text to sites: by the child's trace where that matches the screen, otherwise by template."""

import re
from collections.abc import Iterable

from grader.runner.records import Write

NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,]\d+)*")
LINE = re.compile(r"[^\n]*\n|[^\n]+")
FRAME = re.compile(r"(.{1,200}):(\d{1,9}):\d+")
MAX_TEMPLATE_LENGTH = 200
MAX_SOURCE_LINE_COUNT = 100  # in one step
MAX_SEARCH_COUNT = 100  # in one turn, so that alignment takes linear time on any trace


def make_template_site(line: str) -> str:
    """Return the site of a `line` that has no trace: its text, with each number masked."""
    return "template:" + NUMBER.sub("#", " ".join(line[: 2 * MAX_TEMPLATE_LENGTH].split()))[:MAX_TEMPLATE_LENGTH]


def make_prompt_site(text: str) -> str:
    """Return the template site of the last line of `text` that is not blank."""
    return make_template_site(text.rstrip().rpartition("\n")[2])


def align_writes(text: str, traced_writes: Iterable[Write]) -> tuple[Write, ...]:
    """Return writes whose texts concatenate to `text`. `traced_writes` are untrusted, and may not be on the screen."""
    writes: list[Write] = []
    position = search_count = 0
    for write in traced_writes:
        if not write.text:
            continue
        if not text.startswith(write.text, position):
            if write.text.isspace() or (search_count := search_count + 1) > MAX_SEARCH_COUNT:
                continue
            # Untraced output, such as a subprocess's, may precede it.
            if not (start := text.find(f"\n{write.text}", position) + 1):
                continue
            writes += _split_lines(text[position:start])
            position = start
        writes += [write] if write.site else _split_lines(write.text)
        position += len(write.text)
    return (*writes, *_split_lines(text[position:]))


def list_source_lines(writes: Iterable[Write]) -> tuple[tuple[str, int], ...]:
    """Return the distinct (file, line) of every frame in the call chains of `writes`."""
    chains = dict.fromkeys(write.site for write in writes if not write.site.startswith("template:"))
    return tuple(dict.fromkeys(frame for chain in chains for frame in parse_frames(chain)))[:MAX_SOURCE_LINE_COUNT]


def parse_frames(site: str) -> list[tuple[str, int]]:
    """Return the file and line of each frame in the call chain `site`, innermost first."""
    return [(match[1], int(match[2])) for frame in site.split(" < ") if (match := FRAME.fullmatch(frame))]


def _split_lines(text: str) -> list[Write]:
    return [Write(make_template_site(line), line) for line in LINE.findall(text)]
