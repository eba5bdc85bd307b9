"""The commands and files that build and start one program."""

import re
from pathlib import Path

from msgspec import Struct

SHIMS = Path(__file__).parents[1] / "shims"
COMMENT_OR_LITERAL = (
    r'''//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"""[\s\S]*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?'''
)


class Recipe(Struct, frozen=True, kw_only=True):
    """In commands, {build} is a directory that the compiler may write and that runs may only read."""

    run: list[str]
    environment: dict[str, str] = {}
    compile: list[str] = []
    build_files: dict[str, bytes] = {}  # written into the build directory before compiling
    retry_files: dict[str, bytes] = {}  # if compiling fails, written over those for a second attempt
    run_files: dict[str, str] = {}  # written next to the program in each run
    original_names: dict[str, str] = {}  # the student's name for each file that the tools know by another
    reports_on_stderr: bool = False
    notifies_reads: bool = False  # its shim reports each read of input, so its state is seldom polled
    extra_seconds: float = 0  # what the runtime itself needs, on top of the spec's limits
    extra_mb: int = 0


def strip_comments_and_literals(source: str) -> str:
    return re.sub(COMMENT_OR_LITERAL, " ", source)
