"""The exception that rejects an HTTP request. Importing it does not import Flask."""


class Refusal(Exception):
    """A rejected request: `status` is the HTTP status, and `message` is shown to the visitor."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
