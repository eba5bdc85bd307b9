"""Enumerates the bindings of test values to the parameters of a function with an unknown signature."""

import heapq
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from grader.dialogue import fold_text
from grader.runner.records import Parameter

Values = Mapping[str, Any]
Shape = Literal["number", "text", "list", "dict", "any"]

_MAX_STEP_COUNT = 6000
_SHAPES: dict[Shape, str] = {"number": r"-?\d", "text": "['\"]", "list": r"[\[(]|range", "dict": r"\{"}


class Argument(NamedTuple):
    """One representation of some of the values. No two arguments of a call contain the same value."""

    value_names: frozenset[str]
    format_source: Callable[[Values], str]  # as Python source
    shape: Shape = "any"
    names: Sequence[str] = ()  # words that identify its parameter
    by_name_only: bool = False


class Target(NamedTuple):
    """A chain of calls, such as `Game(...).play(...)`. Each link is a callee's name and its parameters."""

    links: tuple[tuple[str, tuple[Parameter, ...]], ...]

    @property
    def name(self) -> str:
        return "".join(name for name, _ in self.links)

    @property
    def parameters(self) -> list[Parameter]:
        return [parameter for _, parameters in self.links for parameter in parameters]


class Binding(NamedTuple):
    """An argument, or None for the default, for each of a target's parameters."""

    cost: float  # lower is more likely
    target: Target
    arguments: tuple[Argument | None, ...]

    @property
    def value_names(self) -> set[str]:
        return {value for argument in self.arguments if argument for value in argument.value_names}

    @property
    def name_matched_values(self) -> set[str]:
        """The values that are bound to a parameter with a matching name."""
        pairs = zip(self.target.parameters, self.arguments, strict=True)
        return {
            value
            for parameter, argument in pairs
            if argument and _count_name_matches(parameter, argument)
            for value in argument.value_names
        }

    def format_expression(self, values: Values) -> str:
        sources = (argument and argument.format_source(values) for argument in self.arguments)
        return "".join(
            f"{name}({_format_arguments([(parameter, next(sources)) for parameter in parameters])})"
            for name, parameters in self.target.links
        )


def build_plain_argument(value: str, names: Sequence[str] = (), shape: Shape = "any") -> Argument:
    """Return an argument that passes the value named `value` unchanged."""
    return Argument(frozenset([value]), lambda values: repr(values[value]), shape, names)


def build_constant_argument(value: object, names: Sequence[str] = (), shape: Shape = "any") -> Argument:
    """Return an argument that is `value` in every case."""
    return Argument(frozenset([repr(value)]), lambda _: repr(value), shape, names)


def build_pair_arguments(
    left: str, right: str, names: Sequence[str], records: Sequence[str] = (), keys: Sequence[str] = ()
) -> list[Argument]:
    """Return arguments that pass the lists `left` and `right` as pairs, in each common layout and both orders.

    `records` names classes that may hold one pair, and `keys` the possible keys of a pair that is a dict.
    """

    def build_argument(shape: Shape, first: str, second: str, item: str, container: str = "[{}]") -> Argument:
        def write(values: Values) -> str:
            pairs = zip(values[first], values[second], strict=True)
            return container.format(", ".join(item.format(*pair) for pair in pairs))

        return Argument(frozenset([left, right]), write, shape, names)

    def escape_braces(text: str) -> str:
        return repr(text).replace("{", "{{").replace("}", "}}")

    layouts: list[tuple[Shape, str, str]] = [
        ("list", "({!r}, {!r})", "[{}]"),
        ("dict", "{!r}: {!r}", "{{{}}}"),
        ("list", "{!r}, {!r}", "[{}]"),
        *(("list", record + "({!r}, {!r})", "[{}]") for record in records),
        *(
            ("list", f"{{{{{escape_braces(one)}: {{!r}}, {escape_braces(other)}: {{!r}}}}}}", "[{}]")
            for one, other in pairwise(keys)
        ),
        ("list", "{{{!r}: {!r}}}", "[{}]"),
        ("list", "'{}', '{}'", "[{}]"),
        *(("text", "{}" + separator + "{}", "'{}'") for separator in ":=,"),
    ]
    orders = ((left, right), (right, left))
    return [build_argument(shape, *order, item, container) for shape, item, container in layouts for order in orders]


# For a required parameter that matches none of the values.
_PLACEHOLDERS = [build_constant_argument(None), build_constant_argument(" "), build_constant_argument(True)]


def enumerate_bindings(target: Target, arguments: Sequence[Argument], required: Collection[str]) -> Iterator[Binding]:
    """Yield each binding of `target` that passes all `required` values, cheapest first."""
    options = [_list_options(parameter, arguments, required) for parameter in target.parameters]
    min_costs = [min(cost for cost, _ in parameter_options) for parameter_options in options]
    # Each inversion of the order of `arguments` has a small cost, so that the usual order is tried first.
    queue: list[tuple[float, tuple[int, ...], frozenset[str]]] = [(sum(min_costs), (), frozenset())]
    all_arguments = [*arguments, *_PLACEHOLDERS, None]
    for _ in range(_MAX_STEP_COUNT):
        if not queue:
            return
        cost, indexes, bound_names = heapq.heappop(queue)
        if len(indexes) == len(options):
            if bound_names.issuperset(required):
                yield Binding(cost, target, tuple(all_arguments[index] for index in indexes))
            continue
        for extra, index in options[len(indexes)]:
            value_names = arguments[index].value_names if index < len(arguments) else frozenset()
            if not value_names & bound_names:
                order_penalty = 0.01 * sum(index < earlier < len(arguments) for earlier in indexes)
                next_cost = cost + extra - min_costs[len(indexes)] + order_penalty
                heapq.heappush(queue, (next_cost, (*indexes, index), bound_names | value_names))


def _list_options(
    parameter: Parameter, arguments: Sequence[Argument], required: Collection[str]
) -> list[tuple[float, int]]:
    """Return the candidates for `parameter`, each as a cost and an index into `arguments`, placeholders and None."""
    is_variadic = parameter.kind in ("args", "kwargs")
    is_required = parameter.default is None and not is_variadic
    match_counts = [
        _count_name_matches(parameter, argument) if _accepts_shape(parameter, argument) else -1
        for argument in arguments
    ]
    options = []
    for index, (argument, match_count) in enumerate(zip(arguments, match_counts, strict=True)):
        has_required_value = not argument.value_names.isdisjoint(required)
        is_best = match_count == max(match_counts)
        if match_count < 0 or (argument.by_name_only and not match_count):
            continue
        if has_required_value or (match_count and is_best) or ((is_required or is_variadic) and is_best):
            cost = (-2 if match_count and is_best else 1 if is_best else 2) - has_required_value
            options.append((cost + 0.02 * index, index))
    if is_required:
        return options + [(3.0, len(arguments) + index) for index in range(len(_PLACEHOLDERS))]
    return [*options, (0.0, len(arguments) + len(_PLACEHOLDERS))]


def _accepts_shape(parameter: Parameter, argument: Argument) -> bool:
    if parameter.kind in ("args", "kwargs"):
        return argument.shape == "dict" or (argument.shape, parameter.kind) == ("list", "args")
    default = next((shape for shape, start in _SHAPES.items() if re.match(start, parameter.default or "")), None)
    if parameter.default in ("[]", "()", "{}"):
        return argument.shape in ("list", "dict", "any")
    return not default or argument.shape in (default, "any")


def _count_name_matches(parameter: Parameter, argument: Argument) -> int:
    """Count the words in the name of `parameter` that match `argument.names`."""
    words = re.findall(r"[^\W\d_]+|\d", fold_text(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", parameter.name)))
    return sum(
        any(word == name or (len(name) > 3 and word.startswith(name)) for name in argument.names) for word in words
    )


def _format_arguments(pairs: list[tuple[Parameter, str | None]]) -> str:
    """Format an argument list: positional until a parameter keeps its default, then by keyword."""
    has_varargs = any(parameter.kind == "args" and text for parameter, text in pairs)
    parts, by_keyword = [], False
    for parameter, text in pairs:
        if (
            text is None
            and parameter.kind in ("positional", "either")
            and (has_varargs or parameter.kind == "positional")
        ):
            text = parameter.default
        if text is None:
            by_keyword = True
        elif parameter.kind == "args":
            parts.append(text[1:-1] if text.startswith("[") else text)
        elif parameter.kind == "kwargs":
            parts.append(f"**{text}")
        else:
            parts.append(f"{parameter.name}={text}" if by_keyword or parameter.kind == "keyword" else text)
    return ", ".join(filter(None, parts))
