"""`source`: rules on the syntax tree of a Python program and of the student's modules that it imports."""

import ast
import builtins
from collections.abc import Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from grader.cases.records import Mismatch
from grader.intake.programs import find_programs, find_reachable
from grader.referee.program import Program
from grader.runner.languages import PYTHON
from grader.spec.model import SourceRules
from grader.spec.source_rules import Feature, parse_rule

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

NODE_TYPES = {
    "loop": ast.For | ast.AsyncFor | ast.While | Comprehension,
    "for": ast.For | ast.AsyncFor,
    "while": ast.While,
    "comprehension": Comprehension,
    "if": ast.If | ast.IfExp,
    "try": ast.Try | ast.TryStar,
    "with": ast.With | ast.AsyncWith,
    "function": ast.FunctionDef | ast.AsyncFunctionDef,
    "class": ast.ClassDef,
    "lambda": ast.Lambda,
    "global": ast.Global,
}


class Usage(NamedTuple):
    feature: Feature
    file: str
    line: int
    functions: tuple[str, ...]  # the names of the functions that enclose it
    is_own: bool = False  # a call of the student's own function


def check_source(program: Program, rules: SourceRules) -> Mismatch | None:
    if program.language is not PYTHON:
        return Mismatch(f"Rules on the source cannot be checked in {program.language.name}.", verdict="review")
    helpers = (source.helpers for source in find_programs(program.host.files) if source.path == program.entry)
    sources = {name: program.host.read_source(name) for name in (program.entry, *next(helpers, ()))}
    trees = {}
    for name, source in sources.items():
        try:
            trees[name] = ast.parse(source)
        except SyntaxError as error:
            return Mismatch(
                f"The code cannot be read, because of a mistake at line {error.lineno} of {name}: {error.msg}"
            )
        except (ValueError, RecursionError, MemoryError) as error:
            return Mismatch(f"{name} cannot be read as Python: {error}", verdict="review")
    usages = _find_usages(trees)
    scope = "It"
    if rules.function:
        defined = {name for usage in usages for name in usage.functions}
        roots = {name for name in defined if _normalize_name(name) == _normalize_name(rules.function)}
        if not roots:
            return Mismatch(f"It has no function `{rules.function}`.")
        reachable = roots | find_reachable(roots, _build_call_graph(usages))
        usages, scope = [each for each in usages if reachable.intersection(each.functions)], f"`{min(roots)}`"
    allowed = [feature for rule in rules.allows for feature in parse_rule(rule)]
    for feature in (feature for rule in rules.forbids for feature in parse_rule(rule)):
        for usage in usages:
            if _is_usage_of(usage, feature) and not usage.is_own and not any(_is_usage_of(usage, a) for a in allowed):
                what = usage.feature if usage.feature.kind == "import" else feature
                reason = f"{scope} uses {what} at line {usage.line} of {usage.file}, which is not allowed here."
                return Mismatch(reason, f"code without {what}", sources[usage.file].split("\n")[usage.line - 1].strip())
    for features in map(parse_rule, rules.requires):
        if not any(_is_usage_of(usage, feature) for usage in usages for feature in features):
            return Mismatch(f"{scope} should use {' or '.join(map(str, features))}, but does not.")
    return None


def _is_usage_of(usage: Usage, feature: Feature) -> bool:
    kind, name = usage.feature
    if kind == "import":
        return feature == ("construct", "import") or (
            feature.kind == kind and f"{name}.".startswith(f"{feature.name}.")
        )
    return kind == feature.kind and f".{name}".endswith(f".{feature.name}")


def _find_usages(trees: Mapping[str, ast.Module]) -> list[Usage]:
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    own_names = {_get_defined_name(child, node) for node in nodes for child in ast.iter_child_nodes(node)} - {""}
    own_modules = {name.rpartition("/")[2].removesuffix(".py") for name in trees}
    usages = [usage for file, tree in trees.items() for usage in _iter_usages(file, tree, own_names, own_modules)]
    graph = _build_call_graph(usages)
    callers: dict[str, set[str]] = {}
    for caller, callee in ((caller, callee) for caller, callees in graph.items() for callee in callees):
        callers.setdefault(callee, set()).add(caller)
    cyclic = _find_leading_to_cycle(graph) & _find_leading_to_cycle(callers)
    for usage in [usage for usage in usages if usage.is_own and usage.functions]:
        if {usage.functions[-1], usage.feature.name.rpartition(".")[2]} <= cyclic:
            usages.append(usage._replace(feature=Feature("construct", "recursion"), is_own=False))
    return sorted(usages, key=lambda usage: usage.line)


def _iter_usages(file: str, tree: ast.Module, own_names: set[str], own_modules: set[str]) -> Iterator[Usage]:
    imports: dict[str, str] = {}  # the qualified name behind each imported name
    star_modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module not in own_modules:
            imports |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
            star_modules += [node.module] * (node.names[0].name == "*")
    stack: list[tuple[ast.AST, ast.AST, tuple[str, ...], frozenset[str]]] = [(tree, tree, (), _get_variables(tree))]
    while stack:
        node, parent, functions, variables = stack.pop()
        features = [(Feature("construct", name), False) for name, kind in NODE_TYPES.items() if isinstance(node, kind)]
        is_called = isinstance(parent, ast.Call) and parent.func is node
        match node:
            case ast.Import() | ast.ImportFrom():
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = (prefix + alias.name for alias in node.names)
                features += [(Feature("import", name), name.partition(".")[0] in own_modules) for name in names]
            case ast.Call(ast.Name("__import__") | ast.Attribute(attr="import_module"), [ast.Constant(str(name)), *_]):
                features.append((Feature("import", name), False))
            # A function that is passed on or renamed counts as called; a variable that shares its name does not.
            case ast.Name(name, ast.Load()) if is_called or name not in variables:
                is_own = name in own_names and name not in imports
                is_starred = star_modules and not (is_own or hasattr(builtins, name) or name in imports)
                qualified = [f"{module}.{name}" for module in star_modules] if is_starred else [imports.get(name, name)]
                features += [(Feature("call", each), is_own) for each in qualified]
            case ast.Attribute(value, name, ast.Load()):
                owner = value.id if isinstance(value, ast.Name) else ""
                if is_called or (owner and owner not in variables):
                    is_own = name in own_names and _may_be_own_object(node, functions, imports, own_names | own_modules)
                    features.append((Feature("call", f"{imports.get(owner, owner)}.{name}"), is_own))
        if isinstance(node, Function):
            name = _get_defined_name(node, parent)
            functions, variables = (*functions, name) if name else functions, variables | _get_variables(node)
        yield from (Usage(feature, file, getattr(node, "lineno", 1), functions, is_own) for feature, is_own in features)
        # In an annotation, `list` is not a call.
        annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
        stack += (
            (child, node, functions, variables) for child in ast.iter_child_nodes(node) if child not in annotations
        )


def _get_defined_name(node: ast.AST, parent: ast.AST) -> str:
    """Return the name of the function, class or assigned lambda that `node` is, or an empty string."""
    match node, parent:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name), _:
            return name
        case ast.Lambda(), ast.Assign([ast.Name(name)]):
            return name
    return ""


def _may_be_own_object(
    node: ast.Attribute, functions: tuple[str, ...], imports: Mapping[str, str], own_names: set[str]
) -> bool:
    """Whether the method in `node`, which has the name of one of the student's functions, can be that function."""
    owner = ast.unparse(node.value) if isinstance(node.value, ast.Name | ast.Call) else ""
    if owner in ("self", "cls") or imports.get(owner, owner) in own_names:
        return True
    # In `def sort(items): items.sort()` the method is the built-in one.
    is_builtin = any(hasattr(kind, node.attr) for kind in (str, list, dict, set))
    return not (owner == "super()" or owner in imports or (is_builtin and node.attr in functions))


def _get_variables(scope: ast.AST) -> frozenset[str]:
    """Return the parameters and variables that `scope` itself binds."""
    names, stack = set(), list(ast.iter_child_nodes(scope))
    while stack:
        node = stack.pop()
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        if not isinstance(node, Function):
            stack += ast.iter_child_nodes(node)
    return frozenset(names)


def _build_call_graph(usages: list[Usage]) -> dict[str, set[str]]:
    graph: dict[str, set[str]] = {}
    for usage in usages:
        if usage.is_own and usage.feature.kind == "call" and usage.functions:
            graph.setdefault(usage.functions[-1], set()).add(usage.feature.name.rpartition(".")[2])
    return graph


def _find_leading_to_cycle(graph: Mapping[str, set[str]]) -> set[str]:
    """Return the nodes from which a cycle can be reached: those that a topological sort never gets to."""
    sorter, remaining = TopologicalSorter(graph), set(graph)
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        remaining.difference_update(ready)
    return remaining


def _normalize_name(name: str) -> str:
    return name.replace("_", "").lower()
