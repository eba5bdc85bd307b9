"""Finds the strategy in an entry's file, and determines its calling convention."""

import ast

from grader.arena import NoStrategy, Shape

Definition = ast.FunctionDef | ast.Lambda | None  # None: it is imported or computed, so its signature is unknown

STANDARD_NAMES = ("computer_strategy", "player_strategy", "strategy")
STOCK_OPPONENTS = ("randrange(1, 10)", "randint(1, 9)")
# The contest's five arguments, in order. An entry plays as `computer`, unless its name says `player`.
AS_COMPUTER = {
    "scores": "{'player': their_score, 'computer': my_score}",
    "player_answers": "theirs",
    "computer_answers": "mine",
    "total_iterations": "games",
    "current_iteration": "game",
}
AS_PLAYER = AS_COMPUTER | {
    "scores": "{'player': my_score, 'computer': their_score}",
    "player_answers": "mine",
    "computer_answers": "theirs",
}
SIGNATURE = f"computer_strategy({', '.join(AS_COMPUTER)})"


def find_shape(tree: ast.Module, requested_name: str) -> Shape:
    defined, aliases = _find_definitions(tree)
    if requested_name and requested_name not in defined:
        raise NoStrategy(f"defines no function called {requested_name}")
    candidates = [requested_name] if requested_name else _rank_candidates(defined)
    if not candidates:
        raise NoStrategy(f"has no strategy: it should define {SIGNATURE}")
    name = candidates[0]
    function = aliases.get(name, name)
    others = tuple(other for other in candidates[1:] if other != function and not _is_stock(defined[other]))
    return Shape(function, _format_arguments(name, defined[name]), modules=("random",), others=others)


def _find_definitions(tree: ast.Module) -> tuple[dict[str, Definition], dict[str, str]]:
    """Return the top-level callables by name, and the aliases of functions defined in `tree`."""
    defined: dict[str, Definition] = {}
    aliases: dict[str, str] = {}
    for node in tree.body:
        match node:
            case ast.FunctionDef(name=name):
                defined[name] = node
                aliases.pop(name, None)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                defined[name] = function
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)) if other in defined:
                defined[name], aliases[name] = defined[other], aliases.get(other, other)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() | ast.Attribute()) if name in STANDARD_NAMES:
                defined.setdefault(name, None)
            case ast.ImportFrom(names=names):
                defined |= {name: None for alias in names if (name := alias.asname or alias.name) in STANDARD_NAMES}
    return defined, aliases


def _rank_candidates(defined: dict[str, Definition]) -> list[str]:
    """Order the names in `defined`: standard names, then the last defined, then a runner's stock opponent."""
    counts = {name: len(_list_parameters(definition)) for name, definition in reversed(defined.items()) if definition}
    found = [name for name in STANDARD_NAMES if name in defined]
    found += [name for name in counts if "strat" in name.lower() and counts[name] in (1, 5) and name not in found]
    if not found:
        found = [name for name in counts if counts[name] == 5]
    if not found and list(counts.values()).count(1) == 1:
        found = [name for name in counts if counts[name] == 1]
    return sorted(found, key=lambda name: _is_stock(defined[name]))


def _is_stock(definition: Definition) -> bool:
    match definition:
        case ast.FunctionDef(body=[*statements, ast.Return(value=ast.Call() as call)]):
            is_trivial = all(isinstance(statement, ast.Expr | ast.Import) for statement in statements)
            return is_trivial and ast.unparse(call).removeprefix("random.") in STOCK_OPPONENTS
    return False


def _list_parameters(definition: ast.FunctionDef | ast.Lambda) -> list[str]:
    """Return the required parameters of `definition`, and the optional ones that have the contest's names."""
    names = [argument.arg for argument in (*definition.args.posonlyargs, *definition.args.args)]
    filled = len(names) - len(definition.args.defaults)
    while filled < len(names) and (names[filled] in AS_COMPUTER or not filled):
        filled += 1
    return list(AS_COMPUTER) if definition.args.vararg else names[:filled]


def _format_arguments(name: str, definition: Definition) -> str:
    argument_map = AS_PLAYER if name.lower().startswith("player") else AS_COMPUTER
    parameters = (
        _list_parameters(definition) if definition else ["history"] if name == "strategy" else list(argument_map)
    )
    if len(parameters) == 1 and parameters != ["scores"]:
        return "theirs"
    if set(parameters) <= set(argument_map):
        return ", ".join(argument_map[parameter] for parameter in parameters)
    if len(parameters) != len(argument_map):
        raise NoStrategy(f"has a function {name} whose arguments are not the contest's: it should be {SIGNATURE}")
    return ", ".join(argument_map.values())
