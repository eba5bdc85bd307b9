"""The portal's one page: a form, and the result of checking what was sent with it."""

import re
import secrets
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from flask import Blueprint, Flask, current_app, request, session
from flask.typing import ResponseReturnValue

from grader.report.self_check import SelfCheck
from grader.report.text import format_count
from grader.runner.languages import LANGUAGES, PYTHON
from grader.web.base import create_base_app, render_page, render_refusal
from grader.web.errors import Refusal
from grader.web.portal.rate_limit import RateLimit
from grader.web.portal.workers import Upload, WorkerPool

MAX_UPLOAD_BYTES = 2_000_000
MAX_FILE_COUNT = 100
MAX_PATH_BYTES = 200
MAX_CHECKS_PER_VISITOR = 12  # per minute
MAX_CHECKS_PER_ADDRESS = 240  # per minute; a class may share one address
_TOO_LARGE_MESSAGE = (
    f"That is too much: send up to {MAX_FILE_COUNT} files and {MAX_UPLOAD_BYTES // 10**6} MB. "
    "Only your programs and the files that they open are needed."
)
_COMMAND_LINE_ADVICE = re.compile(r"(?<=\. )[^.]* --\w[^.]*\.")  # a sentence that names an option

pages = Blueprint("portal", __name__)


class _VisitorLimits:
    def __init__(self) -> None:
        self._visitor_rate, self._address_rate = RateLimit(MAX_CHECKS_PER_VISITOR), RateLimit(MAX_CHECKS_PER_ADDRESS)
        self._active_visitors: set[str] = set()
        self._lock = threading.Lock()

    @contextmanager
    def admit_check(self, visitor: str, address: str) -> Iterator[None]:
        """Raise Refusal if `visitor` has a check in progress, or if `visitor` or `address` exceeds its rate."""
        with self._lock:
            if visitor in self._active_visitors:
                raise Refusal(429, "Your last check is still running. Try again in a few seconds.")
            if seconds := self._visitor_rate.record_event(visitor) or self._address_rate.record_event(address):
                raise Refusal(
                    429, f"That is too many checks in a minute. Try again in {format_count(seconds, 'second')}."
                )
            self._active_visitors.add(visitor)
        try:
            yield
        finally:
            self._active_visitors.remove(visitor)


def create_app(pool: WorkerPool, host_names: Collection[str] = (), class_code: str = "") -> Flask:
    """`pool` must hold specs with no hidden cases. `host_names` are the accepted Host headers besides loopback."""
    app = create_base_app(
        pages,
        [Path(__file__).with_name("templates")],
        secret=secrets.token_hex(),
        max_request_bytes=2 * MAX_UPLOAD_BYTES,  # the editor's text is sent along with the files
        too_large_message=_TOO_LARGE_MESSAGE,
        host_names=host_names,
        token=class_code,
        token_name="class code",
    )
    app.extensions.update(pool=pool, visitor_limits=_VisitorLimits())
    app.extensions["template_values"].update(
        assignments=pool.assignments,
        languages=LANGUAGES,
        max_upload_bytes=MAX_UPLOAD_BYTES,
        max_file_count=MAX_FILE_COUNT,
        too_large_message=_TOO_LARGE_MESSAGE,
    )
    return app


@pages.get("/")
def show_form() -> str:
    return _render_form()


@pages.post("/")
def check_upload() -> str:
    upload = Upload(_read_files(), *_read_scope())
    with current_app.extensions["visitor_limits"].admit_check(session["csrf"], request.remote_addr or ""):
        check: SelfCheck = current_app.extensions["pool"].grade_upload(upload)
    if not check.items:
        cause = _COMMAND_LINE_ADVICE.sub("", " ".join(check.notes)).strip()
        raise Refusal(422, cause if upload.problem_id else f"{cause} Choosing the problem below may help.")
    return _render_form(check=check)


@pages.errorhandler(Refusal)
def _render_refused_form(refusal: Refusal) -> ResponseReturnValue:
    """Show the form again with its values, so that pasted code is not lost."""
    if refusal.status in (400, 401):
        return render_refusal(refusal)
    return _render_form(refusal=str(refusal)), refusal.status


def _render_form(check: SelfCheck | None = None, refusal: str = "") -> str:
    is_pasted = not any(request.files.getlist("files"))
    return render_page("check.html", check=check, refusal=refusal, form=request.form, is_pasted=is_pasted)


def _read_scope() -> tuple[str | None, str | None]:
    """Return the chosen assignment and problem ids."""
    assignments = current_app.extensions["pool"].assignments
    scopes: dict[str, tuple[str | None, str | None]] = {"": (None, None)}
    scopes |= {a.id: (a.id, None) for a in assignments}
    scopes |= {f"{a.id}.{problem.id}": (a.id, problem.id) for a in assignments for problem in a.problems}
    if not (scope := scopes.get(request.form.get("problem", ""))):
        raise Refusal(422, "That problem is not on this portal. Choose one from the list.")
    return scope


def _read_files() -> dict[str, bytes]:
    """Return the uploaded files by path or, if there are none, the pasted code as one file."""
    uploads = [upload for upload in request.files.getlist("files") if upload]
    files = {_validate_path(upload.filename or ""): upload.read() for upload in uploads}
    if len(uploads) > MAX_FILE_COUNT:
        raise Refusal(413, _TOO_LARGE_MESSAGE)
    folded_paths = {PurePosixPath(path.casefold()) for path in files}  # the server's disk may ignore case
    if len(folded_paths) < len(uploads) or any(folded_paths.intersection(path.parents) for path in folded_paths):
        raise Refusal(422, "Two of those files have the same name. Send only one of them.")
    if not files and (source := request.form.get("source", "")).strip():
        language = next((each for each in LANGUAGES if each.name == request.form.get("language")), PYTHON)
        files = {f"main{language.suffixes[0]}": source.replace("\r\n", "\n").encode()}
    if not files:
        raise Refusal(422, "Choose your files, or paste your code.")
    if sum(map(len, files.values())) > MAX_UPLOAD_BYTES:
        raise Refusal(413, _TOO_LARGE_MESSAGE)
    return files


def _validate_path(file_name: str) -> str:
    """Return `file_name` as a relative path that cannot leave the directory it is written to."""
    path = file_name.replace("\\", "/")
    if {"", ".", ".."}.intersection(path.split("/")) or "\0" in path or len(path.encode()) > MAX_PATH_BYTES:
        raise Refusal(422, f"The file name {file_name[:80]!r} cannot be used. Rename it, and try again.")
    return path
