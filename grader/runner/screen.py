"""Renders terminal output as the plain text that a person would have read."""

import re

ESCAPE = re.compile(
    r"""\x1b(?: \[ [0-?]* [ -/]* [@-~]?                  # colour, cursor, erase
              | [\]P^_X] [^\x07\x1b\n]* (?:\x07|\x1b\\)?  # a window title or the like
              | [ -/]* [0-~]? )""",
    re.VERBOSE,
)
UNPRINTABLE = re.compile(r"[\x00-\x07\x0e-\x1f\x7f-\x9f]")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

# Placeholders for the escape sequences that matter. A lone surrogate cannot come from decoding.
NEW_SCREEN, ERASE_REST, ERASE_LINE = "\ud800", "\ud801", "\ud802"
CURSOR_MOVE = re.compile(f"(\b+|[\r{ERASE_REST}{ERASE_LINE}])")


def render_plain_text(text: str) -> str:
    """Clearing the screen or moving up starts a new line and loses nothing. Within a line, overwriting applies."""
    if not CONTROL_CHARACTER.search(text):
        return text
    text = UNPRINTABLE.sub("", ESCAPE.sub(_translate_escape, text)).replace("\f", NEW_SCREEN).replace("\v", "\n")
    screens = ["\n".join(map(_apply_cursor_moves, screen.split("\n"))) for screen in text.split(NEW_SCREEN)]
    return "".join(screen + "\n" * (screen[-1:] not in "\n") for screen in screens[:-1]) + screens[-1]


def _translate_escape(escape: re.Match[str]) -> str:
    code = escape[0][1:]
    if not code.startswith("["):
        return NEW_SCREEN if code == "c" else ""
    argument, command = code[1:-1], code[-1]
    count = min(int(argument), 80) if argument.isdecimal() and len(argument) < 6 else 1
    if command == "K":
        return ERASE_REST if argument in ("", "0") else ERASE_LINE
    if command in "HfJABEFd":
        return NEW_SCREEN
    return {"G": "\r", "D": "\b" * count, "C": " " * min(count, 8)}.get(command, "")


def _apply_cursor_moves(line: str) -> str:
    if not CURSOR_MOVE.search(line):
        return line
    cells: list[str] = []
    column = 0
    for piece in CURSOR_MOVE.split(line):
        if piece == "\r":
            column = 0
        elif piece.startswith("\b"):
            column = max(column - len(piece), 0)
        elif piece == ERASE_REST:
            del cells[column:]
        elif piece == ERASE_LINE:
            cells, column = [], 0
        else:
            cells[column : column + len(piece)] = piece
            column += len(piece)
    return "".join(cells)
