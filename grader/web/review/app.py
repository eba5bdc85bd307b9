"""The review app's pages: the queue, one item, and the students."""

import math
import secrets
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Flask, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.cohort.store import MAX_COMMENT_CHARACTERS
from grader.errors import GraderError, InputError
from grader.report.causes import Fault
from grader.report.overview import get_ungraded_reason
from grader.report.source_listing import build_listings
from grader.report.text import format_number
from grader.scoring.overrides import LATE, Decision
from grader.web.base import create_base_app, render_page, render_refusal
from grader.web.errors import Refusal
from grader.web.review.highlight import highlight_lines
from grader.web.review.items import compute_item_version, format_item_key, list_pending_items
from grader.web.review.player import Player, needs_trace
from grader.web.review.session import Outcome, ReviewSession

PAGE_SIZE = 100
MAX_PLAYED_LINES = 1000
_CONFLICT_MESSAGE = (
    "Nothing was recorded: this was decided in another tab, or regraded, after you opened it. "
    "It is shown below as it now is."
)

pages = Blueprint("review", __name__)


class Page[T](NamedTuple):
    rows: Sequence[T]
    number: int
    page_count: int


def create_app(session: ReviewSession, player: Player, token: str) -> Flask:
    app = create_base_app(
        pages,
        [Path(__file__).with_name("templates")],
        secret=secrets.token_hex(),
        max_request_bytes=4_000_000,
        too_large_message="That is too large.",
        token=token,
    )
    app.extensions.update(session=session, player=player)
    app.extensions["template_environment"].globals.update(
        Fault=Fault,
        format_item_key=format_item_key,
        format_item_url=_format_item_url,
        compute_item_version=compute_item_version,
        list_pending_items=list_pending_items,
        get_ungraded_reason=get_ungraded_reason,
        MAX_COMMENT_CHARACTERS=MAX_COMMENT_CHARACTERS,
    )
    app.extensions["template_values"]["token_help"] = "Open the whole link that grade review printed in your terminal."
    return app


def _get_session() -> ReviewSession:
    session: ReviewSession = current_app.extensions["session"]
    return session


def _get_player() -> Player:
    player: Player = current_app.extensions["player"]
    return player


def _render_review_page(template_name: str, **values: object) -> str:
    session = _get_session()
    return render_page(template_name, session=session, queue=session.get_queue(), **values)


def _find_requested_item() -> Fault:
    return _get_session().get_queue().find_item(request.args.get("key", "")) or abort(404)


def _format_item_url(item: Fault) -> str:
    return url_for("review.show_item", key=format_item_key(item))


def _paginate[T](rows: Sequence[T]) -> Page[T]:
    page_count = max(1, math.ceil(len(rows) / PAGE_SIZE))
    number = min(max(1, request.args.get("page", 1, type=int)), page_count)
    return Page(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, page_count)


@pages.get("/")
def show_queue() -> str:
    session = _get_session()
    page = _paginate(session.get_queue().groups)
    return _render_review_page("queue.html", page=page, warnings=session.store.get_warnings())


@pages.get("/item")
def show_item() -> str:
    return _render_item(_find_requested_item())


def _render_item(item: Fault, refusal: str = "") -> str:
    session = _get_session()
    session.viewed_keys.add(key := format_item_key(item))
    queue = session.get_queue()
    pending_items = list(queue.iter_items())
    same_student = (index for index, other in enumerate(pending_items) if other.student is item.student)
    index = next((index for index in same_student if format_item_key(pending_items[index]) == key), -1)
    return _render_review_page(
        "item.html",
        item=item,
        refusal=refusal,
        form=request.form,
        position=index + 1,
        previous_item=pending_items[index - 1] if index > 0 else None,
        next_item=pending_items[index + 1] if index + 1 < len(pending_items) else None,
        similar_items=queue.list_similar_items(item),
        listings=build_listings(item.problem.sources, item.criterion, highlight_lines),
        loads_code=bool(item.problem.files) and (not item.problem.sources or needs_trace(item.criterion)),
    )


@pages.post("/item")
def decide_item() -> ResponseReturnValue:
    session, item = _get_session(), _find_requested_item()
    action, _, scope = request.form.get("action", "").partition(" ")
    versions_by_key = {format_item_key(item): request.form.get("version", "")}
    for member in request.form.getlist("member") if scope == "group" else ():
        version, _, key = member.partition(" ")
        versions_by_key.setdefault(key, version)
    similar_items = session.get_queue().list_similar_items(item)
    try:
        if not session.decide_items(versions_by_key, _read_outcome(action, item)):
            return _render_item(_find_requested_item(), _CONFLICT_MESSAGE), 409
    except InputError as error:
        return _render_item(item, f"Nothing was recorded: {error}"), 422
    if action == "undo" or not item.criterion.needs_decision:
        return redirect(_format_item_url(item), 303)
    next_item = session.find_next_item(similar_items)
    return redirect(_format_item_url(next_item) if next_item else "/", 303)


def _read_outcome(action: str, item: Fault) -> Outcome:
    comment = " ".join(request.form.get("comment", "").split())
    if action in ("pass", "fail"):
        return Outcome("pass" if action == "pass" else "fail", None, comment)
    if action == "undo":
        return Outcome("undo", None, "")
    if action != "points" or len(item.criteria) > 1:
        raise InputError("choose pass or fail.")
    return Outcome(None, _read_points(item.worth), comment)


def _read_points(max_points: float) -> float:
    text = request.form.get("points", "").strip()
    try:
        points = float(text.replace(",", "."))
    except ValueError:
        points = math.nan
    if not 0 <= points <= max_points:
        raise InputError(f"points must be a number from 0 to {format_number(max_points)}, not {text[:20]!r}.")
    return points


@pages.post("/undo")
def undo_action() -> ResponseReturnValue:
    if not (item := _get_session().undo_action(request.form.get("action_id", 0, type=int))):
        raise Refusal(409, "Nothing was undone: that decision has been changed or undone since.")
    return redirect(_format_item_url(item), 303)


@pages.get("/code")
def show_code() -> ResponseReturnValue:
    """The item's listings, with the lines that a traced replay marks."""
    if not (traced := _get_player().trace_evidence(_find_requested_item())):
        return "", 204
    return render_page("listings.html", listings=build_listings(*traced, highlight_lines))


@pages.post("/play")
def play_item() -> str:
    lines = request.form.getlist("line")
    if len(lines) > MAX_PLAYED_LINES:
        raise Refusal(413, f"A run takes up to {MAX_PLAYED_LINES:,} answers here. Start it again.")
    state = _get_player().play_lines(_find_requested_item(), request.form.get("start") == "fault", lines)
    return render_page("play.html", state=state)


@pages.get("/students")
def show_students() -> str:
    query = request.args.get("query", "")
    results = _get_session().get_queue().results
    words = _normalize_name(query).split()
    students = [s for s in results.students if all(word in _normalize_name(f"{s.name} {s.id}") for word in words)]
    return _render_review_page("students.html", page=_paginate(students), query=query)


def _normalize_name(name: str) -> str:
    if name.isascii():
        return name.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(letter)
    )


@pages.get("/student")
def show_student() -> str:
    student = _get_session().get_queue().students.get(request.args.get("id", "")) or abort(404)
    return _render_review_page("verdicts.html", student=student)


@pages.post("/student")
def set_late_penalty() -> ResponseReturnValue:
    session = _get_session()
    student = session.get_queue().students.get(request.args.get("id", "")) or abort(404)
    assignment = next((a for a in student.assignments if a.id == request.form.get("assignment")), None) or abort(404)
    name = f"{assignment.id}.{LATE}"
    if request.form.get("action") == "undo":
        decision = Decision(student=student.id, criterion=name, verdict="undo")
    else:
        comment = " ".join(request.form.get("comment", "").split())
        decision = Decision(student=student.id, criterion=name, points=_read_points(assignment.max), comment=comment)
    session.record_decisions([decision])
    return redirect(url_for(".show_student", id=student.id), 303)


@pages.errorhandler(InputError)
@pages.errorhandler(GraderError)
def _render_grader_error(error: Exception) -> ResponseReturnValue:
    return render_refusal(Refusal(422 if isinstance(error, InputError) else 500, str(error)))
