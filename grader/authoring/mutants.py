"""Small faulty versions of a program: a changed comparison, constant or operator, or a dropped statement."""

import ast
import difflib
import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

REPLACEMENTS = {
    "<": ("<=", ">="),
    "<=": ("<", ">"),
    ">": (">=", "<="),
    ">=": (">", "<"),
    "==": ("!=",),
    "!=": ("==",),
    "===": ("!==",),
    "!==": ("===",),
    "in": ("not in",),
    "not in": ("in",),
    "is": ("is not",),
    "is not": ("is",),
    "+": ("-",),
    "-": ("+",),
    "*": ("/",),
    "/": ("*",),
    "//": ("/",),
    "%": ("/",),
    "**": ("*",),
    "+=": ("-=",),
    "-=": ("+=",),
    "*=": ("+=",),
    "and": ("or",),
    "or": ("and",),
    "&&": ("||",),
    "||": ("&&",),
    "True": ("False",),
    "False": ("True",),
    "true": ("false",),
    "false": ("true",),
}
PYTHON_REPLACEMENTS = REPLACEMENTS | {"/": ("*", "//")}
DELETABLE_STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue, ast.Raise, ast.Delete)

# Comments, strings and directives are matched first only so that nothing inside them is.
_BRACE_TOKEN = re.compile(
    rb"""//.*|(?s:/\*.*?\*/)|^\s*\#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`
    |(?P<token>(?<=\ )[-+*/%<>=!&|]{1,3}(?=\ )|\b(?:true|false|\d+(?:\.\d+)?)\b)""",
    re.VERBOSE | re.MULTILINE,
)
_BRACE_STATEMENT = re.compile(rb"(?m)^[ \t]+(?P<token>(?:break|continue|[\w.\[\]]+(?:\(| [-+*]?= |\+\+|--).*);)\r?$")

Edit = tuple[int, int, str]  # the start and end byte offsets, and the replacement


class Mutant(Struct, frozen=True):
    file: str
    line: int
    source: str
    original_line: str  # stripped
    mutated_line: str
    coverage_probe: str = ""  # the source with an exit just before the change, to detect whether a run reaches it

    def format_diff(self, original: str) -> str:
        lines = difflib.unified_diff(original.splitlines(), self.source.splitlines(), n=1, lineterm="")
        return "\n".join(list(lines)[3:])


def generate_mutants(file: str, source: str) -> list[Mutant]:
    raw = source.encode()
    edits = (
        _generate_python_edits(raw)
        if file.lower().endswith(".py")
        else ((edit, None) for edit in _generate_token_edits(raw))
    )
    mutants = {}
    for edit, coverage_probe in sorted(edits, key=lambda pair: pair[0]):
        changed, line = _apply_edit(raw, edit), raw.count(b"\n", 0, edit[0])
        original_line, mutated_line = (text.split("\n")[line].strip() for text in (source, changed))
        mutants[changed] = Mutant(
            file,
            line + 1,
            changed,
            original_line,
            mutated_line,
            _apply_edit(raw, coverage_probe) if coverage_probe else "",
        )
    return list(mutants.values())


def _apply_edit(raw: bytes, edit: Edit) -> str:
    start, end, text = edit
    return raw[:start].decode() + text + raw[end:].decode()


def _get_replacements(token: str, replacements: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    if re.fullmatch(r"[0-9]+", token):
        return str(int(token) + 1), *([str(int(token) - 1)] if int(token) else [])
    return (str(float(token) + 1),) if re.fullmatch(r"[0-9]*\.[0-9]+", token) else replacements.get(token, ())


def _generate_python_edits(raw: bytes) -> Iterator[tuple[Edit, Edit]]:
    line_starts = [0, 0, *(newline.end() for newline in re.finditer(b"\n", raw))]

    def get_span(node: ast.expr | ast.stmt) -> tuple[int, int]:
        return line_starts[node.lineno] + node.col_offset, line_starts[node.end_lineno or 0] + (
            node.end_col_offset or 0
        )

    for node in ast.walk(ast.parse(raw.decode())):
        if not isinstance(node, ast.expr | ast.stmt):
            continue
        start, end = get_span(node)
        text = raw[start:end].decode()
        is_statement = isinstance(node, ast.stmt)
        coverage_probe = (start, end, "exit(97)" if is_statement else f"(exit(97) or {text})")
        spans = [(start, end)] if isinstance(node, ast.Constant) and isinstance(node.value, int | float) else []
        operands = _get_operands(node)
        spans += [(get_span(left)[1], get_span(right)[0]) for left, right in pairwise(operands)]
        for left, right in spans:
            if token := re.search(rb"not\s+in|is\s+not|[^\s()\\]+", raw[left:right]):
                for change in _get_replacements(" ".join(token[0].decode().split()), PYTHON_REPLACEMENTS):
                    yield (left + token.start(), left + token.end(), change), coverage_probe
        if isinstance(node, DELETABLE_STATEMENTS) and not (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ):
            yield (start, end, "pass"), coverage_probe


def _get_operands(node: ast.AST) -> list[ast.expr]:
    """Return the operands of `node` if it is a comparison or an operation."""
    match node:
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.BinOp():
            return [node.left, node.right]
        case ast.BoolOp():
            return node.values
        case ast.AugAssign():
            return [node.target, node.value]
    return []


def _generate_token_edits(raw: bytes) -> Iterator[Edit]:
    """Yield token edits for Java, C, C++ and JavaScript. Mutants that do not compile are discarded later."""
    for match in _BRACE_TOKEN.finditer(raw):
        if match["token"]:
            yield from (
                (*match.span("token"), change) for change in _get_replacements(match["token"].decode(), REPLACEMENTS)
            )
    yield from ((*match.span("token"), ";") for match in _BRACE_STATEMENT.finditer(raw))
