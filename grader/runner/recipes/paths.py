"""Paths from a student's own computer. Python's are redirected as they are opened; other languages', in the source."""

import re

from grader.runner.recipes.recipe import COMMENT_OR_LITERAL

_EXTERNAL_DIRECTORY = re.compile(
    r"""^(["'])(?: (?:[A-Za-z]:(?:/|\\\\) | /(?:Users|home)/) (?:.*(?:/|\\\\))?  # a drive or a home
                 | \.\.(?:/|\\\\) (?:.*(?:/|\\\\))? (?=[\w -]+\.(?:txt|csv|dat|in)\1) )""",
    re.VERBOSE,
)
_WINDOWS_PATH = re.compile(r"""(["'])(?:[\w. -]+\\\\)+[\w -]+\.\w{1,4}\1""")


def localize_paths(source: str) -> str:
    """Make paths outside the submission relative to the program, and treat backslashes as separators."""

    def localize_literal(token: re.Match[str]) -> str:
        text = _EXTERNAL_DIRECTORY.sub(r"\1", token[0])
        return text.replace("\\\\", "/") if _WINDOWS_PATH.fullmatch(text) else text

    return re.sub(COMMENT_OR_LITERAL, localize_literal, source)
