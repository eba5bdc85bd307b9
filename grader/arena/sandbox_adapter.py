"""An entry's side of a match. This runs in the sandbox, so it imports only what is built in.

The arena sends marshalled tuples: (None, game, games) opens a game, and (mine, theirs, my score, their score)
reports a round. Each is answered by one message: a letter for its kind, then text.
"""

import builtins
import marshal
import os
import sys
from _socket import CMSG_SPACE, MSG_WAITALL, socket
from io import FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any, NoReturn

MAX_MESSAGE_BYTES = 4096
MAX_TEXT_CHARACTERS = 200
MAX_DIGITS = 300
READY, NUMBER, WORD, OTHER, CRASH = b"r", b"n", b"w", b"o", b"c"
SMALL_NUMBERS = [NUMBER + b"%d" % number for number in range(100)]
LOADING_HOOK = "__loading__"  # the global that the strategy calls if the file's top level starts a game


class StdinStub:
    """Replaces `input` and `sys.stdin`."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader

    def read(self, *_: object) -> str:
        if self.loader.scope.get(LOADING_HOOK):
            self.loader.abort_own_game()
        raise EOFError("it waits for the keyboard, but a strategy must return its pick")

    readline = readlines = __iter__ = read


class Loader:
    """Runs an entry's top level, one statement at a time, and then serves its picks.

    Many entries are whole runners. A statement that calls the strategy or reads the keyboard is the file's own game,
    so it is left where it stands. It is never unwound, as a catch-all handler could prevent that.
    """

    def __init__(self, pipes: tuple[int, int], file: str, statements: Iterator[CodeType], caller: CodeType) -> None:
        self.pipes, self.file, self.statements, self.caller = pipes, file, statements, caller
        self.own_game_aborted = False
        module = sys.modules["__entry__"] = type(sys)("__entry__")
        self.scope = module.__dict__
        self.scope[LOADING_HOOK] = self.abort_own_game

    def abort_own_game(self) -> NoReturn:
        self.own_game_aborted = True
        self.run_remaining_statements()

    def run_remaining_statements(self) -> NoReturn:
        for statement in self.statements:
            try:
                exec(statement, self.scope)
            except SystemExit:
                self.own_game_aborted = True
            except BaseException as error:
                if not self.own_game_aborted:  # later errors may be caused by the aborted game's missing results
                    os.write(self.pipes[1], encode_error(error, self.file))
                    os._exit(0)
        self.scope[LOADING_HOOK] = None
        serve_picks(*self.pipes, self.file, eval(self.caller, self.scope))
        os._exit(0)


def serve_picks(request_fd: int, response_fd: int, file: str, strategy: Any) -> None:
    read_into, write, loads = FileIO(request_fd).readinto, os.write, marshal.loads
    data = bytearray(MAX_MESSAGE_BYTES)  # marshal ignores what an earlier, longer message left behind
    mine: list[object] = []
    theirs: list[object] = []
    my_score = their_score = game = games = 0
    write(response_fd, READY)
    while read_into(data):
        request = loads(data)
        if request[0] is None:
            _, game, games = request
            mine, theirs, my_score, their_score = [], [], 0, 0
        else:
            my_pick, their_pick, my_score, their_score = request
            mine.append(my_pick)
            theirs.append(their_pick)
        try:
            pick = strategy(mine[:], theirs[:], my_score, their_score, game, games)
            answer = SMALL_NUMBERS[pick] if type(pick) is int and 0 <= pick < 100 else encode_pick(pick)
        except BaseException as error:
            answer = encode_error(error, file)
        write(response_fd, answer)


def encode_pick(pick: Any) -> bytes:
    if isinstance(pick, str):
        return WORD + encode_text(pick[:MAX_TEXT_CHARACTERS])
    # Accept integral floats and integer-like library types, but not bool.
    if pick.is_integer() if isinstance(pick, float) else hasattr(pick, "__index__") and not isinstance(pick, bool):
        if abs(int(pick)) >= 10**MAX_DIGITS:
            return OTHER + encode_text(f"a number of over {MAX_DIGITS} digits")
        return NUMBER + b"%d" % int(pick)
    plain = pick is None or isinstance(pick, bool | float | list | tuple)
    return OTHER + encode_text(
        repr(pick)[:MAX_TEXT_CHARACTERS] if plain else f"something of type {type(pick).__name__}"
    )


def encode_error(error: BaseException, file: str) -> bytes:
    """Encode `error` as the missing module's name (if any), a newline, and the message with its line in `file`."""
    location, trace = "", error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == file:
            location = f" at line {trace.tb_lineno}"
        trace = trace.tb_next
    missing = error.name or "" if isinstance(error, ModuleNotFoundError) else ""
    return CRASH + encode_text(
        f"{missing[:MAX_TEXT_CHARACTERS]}\n{location}: {type(error).__name__}: {str(error)[:MAX_TEXT_CHARACTERS]}"
    )


def encode_text(text: str) -> bytes:
    return text.encode(errors="replace")


def main(path: str, channel: int) -> None:
    """Receive the pipes and payload that an EntrySession sends on `channel`, then load the entry."""
    connection = socket(fileno=channel)
    size, [(_, _, pipes)], *_ = connection.recvmsg(4, CMSG_SPACE(8))
    file, modules, statements, caller = marshal.loads(connection.recv(int.from_bytes(size), MSG_WAITALL))
    request_fd, response_fd = memoryview(pipes).cast("i")
    loader = Loader((request_fd, response_fd), file, iter(statements), caller)
    loader.scope.update({name: __import__(name) for name in modules}, __file__=path)
    keyboard: Any = StdinStub(loader)
    sys.stdin, builtins.input = keyboard, keyboard.read
    loader.run_remaining_statements()
