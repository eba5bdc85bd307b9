"""Syntax highlighting for source listings."""

from functools import lru_cache

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from grader.report.source_listing import escape_lines
from grader.runner.languages import detect_language

MAX_HIGHLIGHTED_CHARACTERS = 20_000  # lexing more would delay the page noticeably
_FORMATTER = HtmlFormatter(nowrap=True)


@lru_cache(maxsize=32)
def highlight_lines(name: str, source: str) -> list[str]:
    """Return the HTML of each line of `source`, in the language of the file `name`."""
    if not (language := detect_language(name)) or len(source) > MAX_HIGHLIGHTED_CHARACTERS:
        return escape_lines(name, source)
    lexer = get_lexer_by_name(language.name, stripnl=False)
    return str(highlight(source, lexer, _FORMATTER)).removesuffix("\n").split("\n")
