"""Converts a Jupyter notebook to a Python script, and maps the script's lines back to cells."""

import ast
import re
import textwrap
import warnings
from pathlib import PurePosixPath
from typing import Any, NamedTuple
lazy import json

import msgspec

_CELL_SEPARATOR = "\n\n\n"
# A marker follows its cell, so that the script starts with the student's own first line.
_END_MARKER = "# %% end of "
_RESULT_PREFIX = "_ = "
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "python", "python3"}
_CELL_MAGIC = re.compile(r"\s*%%(?P<name>\w+)(?P<arguments>[^\n]*)")
_WRITTEN_FILE = re.compile(r" +(?:\./|/content/)?(\w[\w.-]{0,99}) *")
_TOKEN = re.compile(
    r"""(?s:('''|\"\"\")(?:\\.|.)*?(?:\1|\Z))|(?P<quote>['"])(?:\\(?s:.)|(?!(?P=quote)).)*(?P=quote)?"""
    r"|\#.*|\\\n|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<newline>\n)"
)
_DISPLAY_STUBS = {"display": "display = print", "clear_output": "clear_output = lambda wait=False: None"}
_IPYTHON_LINE = re.compile(
    r"(?P<indent>[ \t]*+)(?:%time +(?P<timed>.+)|%run +(?P<module>\w+)\.py *$"
    r"|from IPython\.display import (?P<names>(?:display|clear_output)(?:, *(?:display|clear_output))?) *$"
    r"|(?P<target>\w+) *= *[!%].*|[!%?](?:.*\\\n)*.*|[\w.]+\?\?? *$"
    r"|(?:pip3?|conda) +install .*|get_ipython\(\).*\) *$)",
    re.MULTILINE,
)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: dict[str, Any] = {}


class Location(NamedTuple):
    file: str
    line: int
    code: str


def is_notebook(name: str, content: bytes) -> bool:
    """Return whether the file is a notebook, including one that was renamed as a script or as text."""
    extension = PurePosixPath(name).suffix.lower()
    return extension == ".ipynb" or (
        extension in (".py", ".txt", ".json", "") and content.lstrip().startswith(b"{") and b'"nbformat"' in content
    )


def convert_notebook(name: str, content: bytes) -> tuple[str, dict[str, str]] | None:
    """Return the script that runs all code cells in order, and the files that `%%writefile` cells create.

    Return None if `content` is not a Python notebook in format 4.
    """
    try:
        notebook = msgspec.convert(json.loads(content), _Notebook)
    except ValueError, RecursionError, msgspec.ValidationError:
        return None
    for section, key in (("kernelspec", "language"), ("language_info", "name")):
        match notebook.metadata.get(section):
            case dict(fields) if "python" not in str(fields.get(key) or "python").lower():
                return None
    chunks: list[tuple[int, str]] = []
    written_files = {}
    for number, cell in enumerate(notebook.cells, 1):
        source = re.sub(r"\r\n?", "\n", "".join(cell.source)).rstrip()
        if cell.cell_type == "markdown" and source and not chunks:  # counts as the header comment
            chunks.append((number, f"# {source.lstrip('# \n').partition('\n')[0][:60]}".rstrip()))
        if cell.cell_type != "code" or not source:
            continue
        if magic := _CELL_MAGIC.match(source):
            body = source[magic.end() :]
            if magic["name"] in ("writefile", "file") and (file := _WRITTEN_FILE.fullmatch(magic["arguments"])):
                written_files[file[1]] = f"{body[1:]}\n"
            if magic["name"] not in _PYTHON_CELL_MAGICS:
                continue
            source = "\n" * magic[0].count("\n") + body
        chunks.append((number, _display_result(_replace_ipython_lines(textwrap.dedent(source)))))
    calls = (index for index, (_, code) in enumerate(chunks) if re.search(r"(?<![\w.])display\(", code))
    if (index := next(calls, None)) is not None and not any("def display(" in code for _, code in chunks):
        chunks.insert(index, (chunks[index][0], _DISPLAY_STUBS["display"]))  # a built-in in IPython
    script = _CELL_SEPARATOR.join(f"{code}\n{_END_MARKER}cell {number} of {name}" for number, code in chunks)
    return f"{script}\n", written_files


def locate_line(path: str, source: str, line: int) -> Location:
    """Return where the student sees `line` of `source`: for a converted notebook, the cell and the line within it."""
    lines = source.split("\n")
    if not 0 < line <= len(lines):
        return Location(path, line, "")
    code = lines[line - 1].strip()
    markers = [number for number, text in enumerate(lines, 1) if text.startswith(_END_MARKER)]
    if (end := next((number for number in markers if number >= line), None)) is None:
        return Location(path, line, code)
    start = max((number + len(_CELL_SEPARATOR) for number in markers if number < end), default=1)
    cell = lines[end - 1].removeprefix(_END_MARKER)
    return Location(cell, max(1, line - start + 1), code.removeprefix(_RESULT_PREFIX))


def rewrite_line_reference(message: str, source: str) -> str:
    """Make the `on line 12` that ends some SyntaxError messages relative to its cell in `source`."""
    return re.sub(
        r"(?<= line )\d{1,9}(?=\)?$)", lambda match: str(locate_line("", source, int(match[0])).line), message
    )


def _replace_ipython_lines(source: str) -> str:
    """Replace magics, shell escapes and help requests that start a logical line. The line count is unchanged."""
    parts = []
    position = 0
    while position < len(source):
        if match := _IPYTHON_LINE.match(source, position):
            parts.append(match["indent"] + _translate_line(match) + "\n" * match[0].count("\n"))
            position = match.end()
        end = _find_logical_line_end(source, position)
        parts.append(source[position:end])
        position = end
    return "".join(parts)


def _find_logical_line_end(source: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(source, start):
        depth += bool(token["open"]) - bool(token["close"])
        if token["newline"] and depth <= 0:
            return token.end()
    return len(source)


def _translate_line(match: re.Match[str]) -> str:
    if match["module"]:
        return f"from {match['module']} import *"
    if match["names"]:
        return "; ".join(stub for name, stub in _DISPLAY_STUBS.items() if name in match["names"])
    return match["timed"] or (f"{match['target']} = []" if match["target"] else "pass")


def _display_result(source: str) -> str:
    """Print the value of a cell's final expression, as Jupyter does."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except SyntaxError, ValueError, RecursionError, MemoryError:  # the run reports it
        return source
    match statements[-1:]:
        case [ast.Expr(value=ast.Call(func=ast.Name(id="print")) | ast.Constant())]:
            pass
        case [ast.Expr(lineno=line, col_offset=0)] if not source.endswith(";"):
            lines = source.split("\n")
            lines[line - 1] = _RESULT_PREFIX + lines[line - 1]
            return "\n".join([*lines, '__import__("sys").displayhook(_)'])
    return source
