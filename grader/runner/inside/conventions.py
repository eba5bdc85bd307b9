"""What both sides of the sandbox agree on: a run's directories, its clock and its shell commands."""

import os

SUBMISSION_DIRECTORY, TEMP_DIRECTORY = "submission", "tmp"

EPOCH, CLOCK_START_RANGE = 1_780_000_000, 30 * 24 * 3600  # a run's clock starts in the 30 days from late May 2026
ANSWER_SECONDS = 1.3  # each line of input advances the clock, so that a seed taken from it changes every round

CLEAR_SCREEN = "\x1b[H\x1b[2J"
# Shell commands that affect only the window or the pace. Most are from Windows.
CLEAR_COMMANDS = frozenset({"cls", "clear", "reset", "cmd"})
COSMETIC_COMMANDS = CLEAR_COMMANDS.union(
    {"tput", "color", "title", "mode", "pause", "chcp", "timeout", "sleep", "say", "afplay"}
)


def resolve_path(name: str, copy: str, entry: str) -> str:
    """Return the path within `copy` of the file that `entry` opens as `name`, even if `name` points outside it."""
    name, root = name.replace("\\", "/"), f"{copy}/{SUBMISSION_DIRECTORY}/"
    path = os.path.normpath(os.path.join(root, os.path.dirname(entry), name))
    if name[1:2] != ":" and f"{path}/".startswith(root):
        return path
    return f"{copy}/{TEMP_DIRECTORY}/external-" + name.replace("/", "%")[-200:]


def get_start_time(fraction: float, now: float | None) -> float:
    """Return where a run's clock starts, in seconds since the epoch: at `now`, or else by a random `fraction`."""
    return EPOCH + fraction * CLOCK_START_RANGE if now is None else now
