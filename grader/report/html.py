"""The Jinja environment of every page. Templates extend `base.html`; all that they print is escaped."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from grader.report import evidence, text
from grader.report.causes import find_earlier_duplicate
from grader.report.source_listing import build_listings
from grader.results import get_not_final_reason

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")


class _TemplateBytecodeCache(FileSystemBytecodeCache):
    """Caches bytecode in `__pycache__`, since compiling the templates costs more than rendering 100 pages."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # a read-only install compiles each time
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def _finalize_value(value: object) -> object:
    if type(value) is str:  # excludes Markup, whose text has been processed already
        return text.escape_invisible(value)
    return text.format_number(value) if type(value) is float else value


def _format_prose(words: str, characters: int = 2000) -> Markup:
    """Escape a reason or hint, and render text in `backticks` as code."""
    escaped = str(escape(text.escape_invisible(text.truncate_middle(words, characters))))
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escaped))


@cache
def get_environment(*template_directories: Path) -> Environment:
    """Return an environment that searches `template_directories`, then the shared templates."""
    env = Environment(
        loader=FileSystemLoader([*template_directories, TEMPLATE_DIRECTORY]),
        bytecode_cache=_TemplateBytecodeCache(str(TEMPLATE_DIRECTORY / "__pycache__")),
        autoescape=True,
        finalize=_finalize_value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    functions = (
        evidence.diff_texts,
        evidence.build_transcript_spans,
        evidence.build_excerpt_spans,
        evidence.list_supplied_files,
        evidence.describe_abnormal_ending,
        text.describe_verdict,
        find_earlier_duplicate,
        build_listings,
        get_not_final_reason,
    )
    env.filters.update(
        prose=_format_prose, clip=text.truncate_middle, one_line=text.format_one_line, plural=text.format_count
    )
    env.globals.update({function.__name__: function for function in functions})
    env.globals.update(WORDS=text.VERDICT_WORDS, MARKS=text.VERDICT_MARKS)
    return env
