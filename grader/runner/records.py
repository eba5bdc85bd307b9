"""The records that the runner gives to later stages about a live run."""

from typing import Any, Literal

from msgspec import Struct

from grader.transcript import Pick, Step


class Draw(Struct, frozen=True):
    """One random draw, as a choice among `size` values. `choices(k=3)` is three draws; a shuffle is one."""

    index: int  # among the run's draws
    call: str  # randint, choice, shuffle, random ...
    site: str  # the innermost frame in the student's code
    size: int  # 0 for a real number, whose pick is a fraction
    pick: Pick
    low: int | None = None  # the least value, if the domain is consecutive integers
    options: tuple[str, ...] = ()  # the domain as text, with `Launch.describe_draws`
    own_seed: bool = False  # the program seeded this generator with a constant
    stack: str = ""  # the whole call chain, in the format of `Turn.input_site`
    value: str = ""  # the item that `choice` or `choices` picked, as text


class Write(Struct, frozen=True, array_like=True):
    """The text of one print(), write() or prompt. Consecutive writes from one site on one line are merged."""

    site: str  # in the format of `Turn.input_site`
    text: str


class InputUse(Struct, frozen=True, array_like=True):
    """One thing that a program did with a line of input."""

    kind: Literal["compare", "convert", "method"]
    value: str  # the other string; "int", "float" or "eval"; or the method's name


class Parameter(Struct, frozen=True):
    name: str
    kind: Literal["positional", "either", "keyword", "args", "kwargs"]
    default: str | None = None  # its repr


class Function(Struct, frozen=True):
    """A callable that the student defined."""

    name: str
    parameters: tuple[Parameter, ...]
    is_class: bool = False
    methods: tuple[Function, ...] = ()  # of a class or an object, without `self`


class Turn(Step, frozen=True):
    """A step, with its trace. The trace comes from inside the sandbox, so a program can forge it."""

    draws: tuple[Draw, ...] = ()
    opened: tuple[str, ...] = ()  # data files that it tried to read, found or not, as `Launch.files` names them
    # Where it now waits for input. A call chain, innermost first and with recursion folded, is
    # "file:line:offset < file:line:offset"; without one, it is "template:" and the line with "#" for each number.
    input_site: str = ""
    writes: tuple[Write, ...] = ()  # with `Launch.trace`; their texts concatenate to `text`
    input_uses: tuple[InputUse, ...] = ()  # with `Launch.probe`: of the latest line read
    earlier_input_uses: tuple[tuple[int, InputUse], ...] = ()  # those of other lines, each with the line's index
    returned: Any = None  # a finished call's value as plain data; a generator is exhausted into a list
    raised: str = ""  # the exception that ended a call, such as "TypeError: ..."
    raised_types: tuple[str, ...] = ()  # the names of that exception's class and of its bases
    returned_callable: Function | None = None  # what a call returned, if that is callable or has methods
