"""A student's strategy file. It is compiled once in this process, and executed only in the sandbox."""

import __future__

import ast
import marshal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.arena import sandbox_adapter
from grader.arena.game import Game, NoStrategy, Shape
from grader.arena.player_process import Clock, EntrySession, FailedSession, PlayerSession
from grader.arena.records import Fault
from grader.runner import Host
from grader.spec.model import Limits
from grader.transcript import Launch

MAX_SOURCE_CHARACTERS = 200_000
ADAPTER_SOURCE = Path(sandbox_adapter.__file__).read_text(encoding="utf-8")


class Entry:
    def __init__(self, game: Game, limits: Limits, host: Host, file: str, function: str = "") -> None:
        self.game, self.limits, self.host, self.file = game, limits, host, file
        self.shape: Shape | None = None
        self.fault: Fault | None = None  # set if the entry cannot be loaded
        self.compiles = True
        try:
            self._payload = self._build_payload(function)
        except NoStrategy as error:
            self.fault = Fault("start", str(error))
        except SyntaxError as error:
            self.compiles = False
            self.fault = Fault("start", f"cannot be compiled: {self._describe_compile_error(error)}")

    def start_session(self, seed: int) -> PlayerSession:
        """Start a new sandboxed process whose random generator is seeded with `seed`."""
        if self.fault:
            return FailedSession(self.fault)
        rules = self.game.format
        clock = Clock(self.limits.cpu_seconds, rules.ms_per_pick / 1000)
        cpu_limit_seconds = 2 * (clock.capacity + clock.refill * rules.match_games * rules.round_limit)
        service = self.host.start_service(Launch(self.file, seed), ADAPTER_SOURCE, cpu_seconds=cpu_limit_seconds)
        return EntrySession(service, self._payload, clock, self.game)

    @property
    def notes(self) -> tuple[str, ...]:
        if not (self.shape and self.shape.others):
            return ()
        return (f"The file holds several strategies: {self.shape.function} plays, not {', '.join(self.shape.others)}.",)

    def _build_payload(self, function: str) -> bytes:
        if not self.host.get_language(self.file).callable:
            raise NoStrategy("is not in Python, and only Python can play here")
        source = self.host.read_source(self.file)
        if len(source) > MAX_SOURCE_CHARACTERS:
            raise NoStrategy(f"is longer than the limit of {MAX_SOURCE_CHARACTERS:,} characters")
        with _normalize_compile_errors():
            flags = compile(source, self.file, "exec").co_flags & __future__.annotations.compiler_flag
            tree = ast.parse(source)
            self.shape = shape = self.game.shape_of(tree, function)
            statements = [
                compile(ast.Module([_insert_loading_hook(node, shape.function)], []), self.file, "exec", flags)
                for node in tree.body
            ]
        call = f"lambda mine, theirs, my_score, their_score, game, games: {shape.function}({shape.arguments})"
        payload = (self.file, shape.modules, statements, compile(call, "<arena>", "eval"))
        return marshal.dumps(payload)

    def _describe_compile_error(self, error: Exception) -> str:
        """Describe `error` with the runner's diagnosis, which recognises common causes such as Python 2 syntax."""
        with self.host.start(Launch(self.file, as_module=True)) as run:
            ending = run.ending
        if not ending or ending.cause != "compile":
            return str(error)
        return f"line {ending.line}: {ending.message}" if ending.line else ending.message


def parse_source(source: str) -> ast.Module:
    with _normalize_compile_errors():
        return ast.parse(source)


def locate_fault(game: Game, source: str, fault: Fault) -> int:
    """Return the line of `source` that caused `fault`, or 0 if it is unknown.

    For an illegal pick, that is the only `return` that can have produced it, or else the strategy's `def`.
    """
    if fault.kind != "illegal":
        return fault.line
    tree = parse_source(source)
    name = game.shape_of(tree, "").function
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == name]
    if not functions:
        return 0
    lines = [
        node.lineno
        for node in ast.walk(functions[-1])
        if isinstance(node, ast.Return)
        and (not isinstance(node.value, ast.Constant) or fault.detail.startswith(f"picked {node.value.value!r},"))
    ]
    may_lack_return = fault.detail.startswith("picked None,")
    return lines[0] if len(lines) == 1 and not may_lack_return else functions[-1].lineno


@contextmanager
def _normalize_compile_errors() -> Iterator[None]:
    """Suppress compiler warnings, and convert every compilation failure to SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "it is nested too deeply") from error


def _insert_loading_hook(node: ast.stmt, function: str) -> ast.stmt:
    """If `node` defines `function`, make it call the loading hook when the file's top level calls it."""
    if isinstance(node, ast.FunctionDef) and node.name == function:
        hook = ast.parse(f"{sandbox_adapter.LOADING_HOOK} and {sandbox_adapter.LOADING_HOOK}()").body[0]
        node.body.insert(ast.get_docstring(node) is not None, ast.increment_lineno(hook, node.lineno - 1))
    return node
