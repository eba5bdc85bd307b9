"""Static checks of the line where a busy Python program was sampled: is it in a loop that can never end?"""

import ast
import warnings

PURE_FUNCTIONS = frozenset(
    {"abs", "float", "int", "len", "max", "min", "round", "str", "sum", "lower", "upper", "strip"}
)
# With one of these, something other than the loop's own statements could change its variables or end it.
CONCURRENCY_WORDS = ("hread", "signal", "multiprocessing", "property", "keyboard")


def find_while_loop(source: str, line: int) -> ast.While | None:
    """Return the innermost `while` statement of `source` that contains `line`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.walk(ast.parse(source))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return None
    loops = [node for node in nodes if isinstance(node, ast.While) and node.lineno <= line <= _get_last_line(node)]
    return loops[-1] if loops else None


def find_endless_loop(source: str, line: int) -> int:
    """Return the first line of the loop at `line` if it can never end, otherwise zero.

    The caller has seen the program run at `line` for some time without printing. If no condition in the loop depends
    on a variable that the loop assigns, every iteration takes the same path as those.
    """
    loop = find_while_loop(source, line)
    if not loop or any(word in source for word in CONCURRENCY_WORDS):
        return 0
    nodes = [node for part in (loop.test, *loop.body) for node in ast.walk(part)]
    simple_statements = (ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.Pass, ast.Continue)
    exits = (ast.Break, ast.Return, ast.Raise)
    has_exit = any(isinstance(node, exits) for node in nodes)
    # Samples are taken at calls and at backward jumps. Only the latter show that no exit was taken.
    allowed_calls = {"print"} if has_exit else {"print", "sleep", *PURE_FUNCTIONS}
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    conditions = [loop.test]
    for node in nodes:
        match node:
            case ast.stmt() if not isinstance(node, simple_statements + exits):
                return 0
            case ast.Yield() | ast.YieldFrom() | ast.Await() | ast.comprehension():
                return 0
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return 0
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in allowed_calls:
                if f"def {name}" in source:
                    return 0
            case ast.Call():
                return 0
            case ast.If(test=test) if has_exit:
                conditions.append(test)
            case ast.Subscript() | ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Mod() | ast.Pow()):
                conditions.append(node)  # an exception can end the loop too
    tested = {node.id for condition in conditions for node in ast.walk(condition) if isinstance(node, ast.Name)}
    return 0 if tested & assigned else loop.lineno


def _get_last_line(loop: ast.While) -> int:
    return loop.body[-1].end_lineno or loop.lineno
