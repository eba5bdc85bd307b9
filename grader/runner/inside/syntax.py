"""Analyses that need a syntax tree: misspelled main guards, and files named like standard modules. Both are rare."""

import _ast as ast  # the nodes alone: the ast module would cost every zygote 3 ms
from collections.abc import Iterable, Iterator
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def is_misspelled_main(value: object) -> bool:
    return isinstance(value, str) and value != "__main__" and value.strip("_ ").lower() == "main"


def fix_main_guard(source: bytes) -> Any:
    """Return the tree of `source` with its misspelled main guard corrected, or None if it starts some other way."""
    tree = parse_source(source)
    guards = [
        (node, string) for node in tree.body if isinstance(node, ast.If) and (string := _get_guard_string(node.test))
    ]
    misspelled_guards = [node for node, string in guards if is_misspelled_main(string)]
    if not misspelled_guards or any(string == "__main__" for _, string in guards):
        return None
    guard = misspelled_guards[0]
    defined = {node.name: node for node in tree.body if isinstance(node, DEFINITIONS)}
    other_statements = [
        node for node in tree.body if node not in misspelled_guards and not isinstance(node, DEFINITIONS)
    ]
    running, guarded = (
        _find_reachable_names([*other_statements, *guard.orelse], defined),
        _find_reachable_names(guard.body, defined),
    )
    # Most of the guarded code may run already, as when the student calls the game that main only wraps.
    node_counts = {
        name: len(list(_walk_tree(defined[name]))) for name in guarded if not _is_wrapper(defined[name], defined)
    }
    reads_more_input = "input" in _find_called_names(defined[name] for name in guarded - running)
    if guarded and guarded <= running:
        return None
    if not reads_more_input and 2 * sum(node_counts[name] for name in running & node_counts.keys()) > sum(
        node_counts.values()
    ):
        return None
    fixed_test = parse_source(b"original or __name__ == '__main__'").body[0].value
    fixed_test.values[0], guard.test = guard.test, fixed_test
    return tree


def _find_reachable_names(statements: Iterable[ast.AST], defined: dict[str, Any]) -> set[str]:
    names = list(_find_called_names(statements) & defined.keys())
    for name in names:
        names += _find_called_names([defined[name]]) & defined.keys() - set(names)
    return set(names)


def _is_wrapper(function: Any, defined: dict[str, Any]) -> bool:
    return all(isinstance(node, ast.Expr) for node in function.body) and bool(
        _find_called_names(function.body) & defined.keys()
    )


def _get_guard_string(test: ast.expr) -> str:
    """Return the string that `test` compares `__name__` with: `__main__`, if that is one of several."""
    nodes = list(_walk_tree(test))
    if not any(isinstance(node, ast.Name) and node.id == "__name__" for node in nodes):
        return ""
    if any(isinstance(node, ast.NotEq | ast.NotIn | ast.Not) for node in nodes):
        return ""
    strings = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return "__main__" if "__main__" in strings else "".join(strings[:1])


def _find_called_names(statements: Iterable[ast.AST]) -> set[str]:
    calls = [node.func for statement in statements for node in _walk_tree(statement) if isinstance(node, ast.Call)]
    return {function.id for function in calls if isinstance(function, ast.Name)}


def provides_imported_names(own_source: bytes, name: str, importer: bytes) -> bool:
    """Return whether `own_source`, named like the standard module `name`, defines all that `importer` uses of it."""
    try:
        own_tree = parse_source(own_source)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return False
    defined = {node.name for node in own_tree.body if isinstance(node, DEFINITIONS)}
    defined |= {
        node.id for node in _walk_tree(own_tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    nodes = list(_walk_tree(parse_source(importer)))
    imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    aliases = {alias.asname or name for alias in imports if alias.name == name}
    used_names = {
        node.attr for node in nodes if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in aliases
    }
    used_names |= {
        imported.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module == name
        for imported in node.names
    }
    if "*" in used_names:
        used_names = (used_names - {"*"}) | (_find_called_names(nodes[:1]) & defined)
    return bool(used_names) and used_names <= defined


def parse_source(source: bytes) -> Any:
    return compile(source, "", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def _walk_tree(root: ast.AST) -> Iterator[ast.AST]:
    nodes = [root]
    for node in nodes:
        yield node
        for field in vars(node).values():
            nodes += [child for child in (field if isinstance(field, list) else [field]) if isinstance(child, ast.AST)]
