"""Rewrites a syntax tree for probe runs, so that lookups pass through the hooks in `probe.py`."""

import _ast as ast
from collections.abc import Iterator
from types import CodeType
from typing import Any

from . import sites

LOOKUP_METHODS = ("get", "index", "find", "count")
ARGUMENT_HOOKS = {"eval": "__probe_eval__", "type": "__probe_type__"}
UNTOUCHED_FIELDS = ("annotation", "returns")


def compile_instrumented(tree: Any, original: CodeType) -> CodeType:
    """Return the instrumented form of `original`, whose syntax tree is `tree`."""
    try:
        code: CodeType = compile(_rewrite_tree(tree), original.co_filename, "exec", dont_inherit=True)
    except RecursionError:  # an expression that is nested too deeply to rewrite still runs
        return original
    _map_offsets(code, original)
    return code


def _rewrite_tree(node: Any) -> Any:
    """Rewrite the tree under `node` in place, and return the node that replaces it."""
    for name, field in vars(node).items():
        if isinstance(field, list):
            field[:] = [_rewrite_tree(item) if isinstance(item, ast.AST) else item for item in field]
        elif isinstance(field, ast.AST) and name not in UNTOUCHED_FIELDS:
            setattr(node, name, _rewrite_tree(field))
    match node:
        case ast.Compare(left=key, ops=[ast.In() | ast.NotIn() as operator], comparators=[container]):
            call = _make_call("__probe_contains__", node, key, container)
            return call if isinstance(operator, ast.In) else ast.UnaryOp(ast.Not(), call, **_get_position(node))
        case ast.Subscript(value=container, slice=ast.Name() | ast.Call() | ast.Attribute() as key, ctx=ast.Load()):
            return _make_call("__probe_item__", node, container, key)
        case ast.Call(func=ast.Attribute(value=container, attr=name), args=[first, *_]) if name in LOOKUP_METHODS:
            if not isinstance(first, ast.Starred):
                node.func = _make_call("__probe_method__", node, container, ast.Constant(name, **_get_position(node)))
        case ast.Call(func=ast.Name(id=name), args=[first]) if name in ARGUMENT_HOOKS:
            if not isinstance(first, ast.Starred):
                node.args[0] = _make_call(ARGUMENT_HOOKS[name], node, first)
    return node


def _map_offsets(instrumented: CodeType, original: CodeType) -> None:
    """Record the original offset of each instruction, so that a site has the same name in every kind of run."""
    offsets = dict(_list_instructions(original))
    sites.original_offsets[id(instrumented)] = {
        offset: offsets[key] for key, offset in _list_instructions(instrumented) if key in offsets
    }
    nested = {_identify_code(code): code for code in original.co_consts if isinstance(code, CodeType)}
    for code in instrumented.co_consts:
        if isinstance(code, CodeType) and _identify_code(code) in nested:
            _map_offsets(code, nested[_identify_code(code)])


def _identify_code(code: CodeType) -> tuple[str, int]:
    return code.co_name, code.co_firstlineno


def _list_instructions(code: CodeType) -> Iterator[tuple[object, int]]:
    """Yield each instruction's key (source position, opcode, occurrence) and its offset."""
    counts: dict[object, int] = {}
    for index, key in enumerate(zip(code.co_positions(), code.co_code[::2], strict=False)):
        if key[1]:
            counts[key] = counts.get(key, 0) + 1
            yield (key, counts[key]), 2 * index


def _make_call(name: str, node: Any, *args: Any) -> Any:
    position = _get_position(node)
    return ast.Call(ast.Name(name, ast.Load(), **position), list(args), [], **position)


def _get_position(node: Any) -> dict[str, Any]:
    """Return an empty span on the line of `node`, which no instruction of the original code has."""
    return {"lineno": node.lineno, "end_lineno": node.lineno, "col_offset": 0, "end_col_offset": 0}
