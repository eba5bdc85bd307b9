"""Lists a module's functions, and evaluates the grader's calls in it."""

import sys
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NoReturn

from . import console, journal, sites, wire
from .describe import replace_surrogates, to_json_value

VARARGS, VARKEYWORDS = 0x04, 0x08


def serve(module: ModuleType, raised: str) -> NoReturn:
    """Evaluate the grader's calls in `module`. `raised` describes the exception that ended its import, if any."""
    outcome: dict[str, Any] = {"raised": raised, "functions": _list_functions(module)}
    while True:
        console.flush_streams()
        journal.send(event="idle", **outcome)
        source = wire.read_frame(wire.CHANNEL)
        if sys.stdin.closed:  # exit() does that
            console.open_streams()
        try:
            value = eval(_compile_call(source), vars(module))
            outcome = {"returned_callable": _describe_function("", value), "returned": to_json_value(value)}
        except BaseException as error:
            outcome = {
                "raised": summarize_error(error),
                "raised_types": [kind.__name__ for kind in type(error).__mro__[:-1]],
            }


def _compile_call(source: str) -> CodeType:
    """Compile `source` as an expression or, failing that, as statements."""
    try:
        return compile(source.strip(), "<string>", "eval", dont_inherit=True)
    except SyntaxError:
        return compile(source, "<string>", "exec", dont_inherit=True)


def summarize_error(error: BaseException) -> str:
    try:
        detail = str(error)[:500]
    except Exception:
        detail = ""
    return replace_surrogates(f"{type(error).__name__}: {detail}".removesuffix(": "))


def _list_functions(module: ModuleType) -> list[dict[str, Any]]:
    return [described for name, value in list(vars(module).items()) if (described := _describe_function(name, value))][
        :500
    ]


def _describe_function(name: str, value: Any) -> dict[str, Any] | None:
    """Return the fields of a `Function` if `value` is the student's and is callable or has methods."""
    try:
        is_class = isinstance(value, type)
        function, bound_count = _unwrap_callable(value)
        methods = _list_methods(value if is_class else type(value))
    except Exception:  # an object with a faulty __getattr__
        return None
    if not (methods or _is_student_function(function)):
        return None
    parameters = _list_parameters(function, bound_count) if function else []
    return {"name": name, "parameters": parameters, "is_class": is_class, "methods": methods}


def _list_methods(kind: type) -> list[dict[str, Any]]:
    described = []
    members = {name: member for base in reversed(kind.__mro__[:-1]) for name, member in vars(base).items()}
    for name, member in members.items():
        function: Any = member.__func__ if isinstance(member, staticmethod | classmethod) else member
        if _is_student_function(function) and (name in ("__call__", "__iter__") or not name.startswith("__")):
            described.append(
                {"name": name, "parameters": _list_parameters(function, not isinstance(member, staticmethod))}
            )
    return described


def _is_student_function(function: object) -> bool:
    return isinstance(function, FunctionType) and bool(sites.get_student_file(function.__code__.co_filename))


def _unwrap_callable(value: Any) -> tuple[FunctionType | None, int]:
    """Return the function that calling `value` runs, and the count of its parameters that are already bound."""
    bound_count = 1
    if isinstance(value, type):
        value = value.__init__  # type: ignore[misc]
    elif isinstance(value, MethodType):
        value = value.__func__
    elif isinstance(value, FunctionType) or (callable(value) and hasattr(value, "__wrapped__")):
        bound_count = 0
    elif callable(value):
        value = type(value).__call__
    for _ in range(10):  # through decorators
        value = getattr(value, "__wrapped__", value) if callable(value) else None
    return value if isinstance(value, FunctionType) else None, bound_count


def _list_parameters(function: FunctionType, bound_count: int) -> list[dict[str, Any]]:
    """Return what `inspect.signature` would, without its 10 ms of imports."""
    code = function.__code__
    count, end = code.co_argcount, code.co_argcount + code.co_kwonlyargcount
    names, starred = code.co_varnames[:count], iter(code.co_varnames[end:])
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    defaults |= function.__kwdefaults__ or {}
    kinds = [(name, "positional" if index < code.co_posonlyargcount else "either") for index, name in enumerate(names)]
    kinds = kinds[bound_count:]
    if code.co_flags & VARARGS:
        kinds.append((next(starred), "args"))
    kinds += [(name, "keyword") for name in code.co_varnames[count:end]]
    if code.co_flags & VARKEYWORDS:
        kinds.append((next(starred), "kwargs"))
    return [
        {
            "name": name,
            "kind": kind,
            "default": replace_surrogates(repr(defaults[name])[:500]) if name in defaults else None,
        }
        for name, kind in kinds
    ]
