"""Exceptions that the CLI reports as a message instead of a traceback."""


class InputError(Exception):
    """Invalid usage, spec or input (exit status 2). The message names the file and the cause."""


class GraderError(Exception):
    """A failure of the grader or the host (exit status 3). It never reduces a student's points."""
