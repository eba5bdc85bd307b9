"""The web arena's pages."""

import re
import unicodedata
from collections.abc import Collection
from functools import partial
from typing import Any

from flask import Blueprint, Flask, abort, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.arena.display import TEMPLATE_DIRECTORY, TEMPLATE_GLOBALS, format_places
from grader.arena.web.keys import generate_key, hash_key
from grader.arena.web.service import Arena, IllegalEntry
from grader.arena.web.store import HOUSE_OWNER, StoredEntry
from grader.runner.submission import decode_source
from grader.web.base import create_base_app, render_page
from grader.web.errors import Refusal

NAME_PATTERN = re.compile(r"\w[\w .'-]{0,29}")

pages = Blueprint("arena", __name__)


def create_app(arena: Arena, host_names: Collection[str] = (), token: str = "") -> Flask:
    """`host_names` are the accepted Host headers besides loopback."""
    app = create_base_app(
        pages,
        [TEMPLATE_DIRECTORY / "web", TEMPLATE_DIRECTORY],
        secret=arena.store.secret,
        max_request_bytes=4 * 1024 * arena.store.limits.upload_kb,  # a file and the editor's text, or URL-encoded text
        too_large_message=f"That is too large: an entry may have up to {arena.store.limits.upload_kb} kB.",
        host_names=host_names,
        token=token,
    )
    app.config["PERMANENT_SESSION_LIFETIME"] = 365 * 24 * 3600
    app.extensions["arena"] = arena
    app.extensions["template_environment"].globals.update(TEMPLATE_GLOBALS)
    app.extensions["template_values"]["game"] = arena.contest.game
    return app


@pages.before_request
def _assign_key() -> None:
    if "key" not in session:
        session["key"] = generate_key()
        session.permanent = True


def _get_owner() -> str:
    return hash_key(session["key"])


def _get_arena() -> Arena:
    arena: Arena = current_app.extensions["arena"]
    return arena


def _find_entry(name: str, *, own: bool = False) -> StoredEntry:
    stored = _get_arena().store.find_entry(name) or abort(404)
    if own and stored.owner != _get_owner():
        raise Refusal(403, f"Only its author can do that with {stored.standing.name}.")
    return stored


def _redirect_to_entry(name: str, **query: Any) -> ResponseReturnValue:
    return redirect(url_for(".show_entry", name=name, **query), 303)


def _list_own_names() -> list[str]:
    return [stored.standing.name for stored in _get_arena().store.list_owned_entries(_get_owner())]


def _render_editor(name: str, source: str, editing: str, **values: object) -> str:
    """`editing` is the name of the entry that was opened in the editor, or "" for a new one."""
    defaults = {"illegal_entry": None, "existing_name": ""}
    return render_page("editor.html", name=name, source=source, editing=editing, **defaults | values)


@pages.get("/")
def show_leaderboard() -> str:
    arena = _get_arena()
    due_count = arena.store.count_due_pairs()
    leaderboard = arena.leaderboard_cache.get_leaderboard()
    return render_page(
        "leaderboard.html",
        leaderboard=leaderboard,
        own_names=_list_own_names(),
        due_count=due_count,
        is_stale=leaderboard.revision != arena.store.revision,
    )


@pages.get("/new")
def show_editor() -> str:
    return _render_editor("", _get_arena().contest.game.template, editing="")


@pages.post("/new")
def submit_entry() -> ResponseReturnValue:
    arena, editing = _get_arena(), request.form.get("editing", "")
    name = " ".join(unicodedata.normalize("NFKC", request.form.get("name", "")).split())
    upload = request.files.get("file")
    source = upload.read() if upload else request.form.get("source", "").replace("\r\n", "\n").encode()
    render_form = partial(_render_editor, name, decode_source(source), editing)
    try:
        if len(source) > 1024 * arena.store.limits.upload_kb:
            raise Refusal(413, current_app.config["TOO_LARGE_MESSAGE"])
        if not NAME_PATTERN.fullmatch(name):
            raise Refusal(422, "A name is a letter or digit, then up to 29 more, or spaces, dots and dashes.")
        existing = arena.store.check_can_save(_get_owner(), name)
        if existing and name.casefold() not in (editing.casefold(), request.form.get("replace", "").casefold()):
            return render_form(existing_name=existing.standing.name), 409
        return _redirect_to_entry(name, saved=arena.submit_entry(_get_owner(), name, source))
    except IllegalEntry as refusal:
        return render_form(refusal=str(refusal), illegal_entry=refusal), refusal.status
    except Refusal as refusal:
        return render_form(refusal=str(refusal)), refusal.status


@pages.get("/entries/<name>")
def show_entry(name: str) -> str:
    arena, stored = _get_arena(), _find_entry(name)
    entry, is_own = stored.standing, stored.owner == _get_owner()
    progress = arena.store.get_progress(stored.id)
    pairings = [pairing.orient_to(entry.name) for pairing in arena.store.iterate_pairings(stored.id)]
    versions = arena.store.list_versions(name) if is_own else []
    standings = arena.leaderboard_cache.get_leaderboard().entries
    return render_page(
        "entry.html",
        entry=entry,
        is_own=is_own,
        progress=progress,
        pairings=sorted(pairings, key=lambda pairing: pairing.b.casefold()),
        place=format_places(standings).get(entry.name, ""),
        has_opponent=any(other.is_qualified and other.name != entry.name for other in standings),
        house_names=[house.standing.name for house in arena.store.list_owned_entries(HOUSE_OWNER)],
        versions=versions,
        current_version=stored.version,
        saved_version=next((one for one in versions if one.number == request.args.get("saved", type=int)), None),
    )


@pages.get("/entries/<name>/edit")
@pages.get("/entries/<name>/versions/<int(max=1000000000):number>")
def edit_entry(name: str, number: int | None = None) -> str:
    """Open version `number`, by default the current one, in the editor."""
    entrant = _get_arena().store.get_entrant(_find_entry(name, own=True).id, number) or abort(404)
    return _render_editor(entrant.name, decode_source(entrant.files[entrant.file]), editing=entrant.name)


@pages.post("/entries/<name>/versions/<int:number>/restore")
def restore_version(name: str, number: int) -> ResponseReturnValue:
    _get_arena().store.restore_version(_get_owner(), _find_entry(name, own=True).standing.name, number)
    return _redirect_to_entry(name)


@pages.post("/entries/<name>/run")
def run_entry(name: str) -> ResponseReturnValue:
    stored = _find_entry(name, own=True)
    if not stored.standing.screen.passed:
        raise Refusal(409, "Only an entry that passes the screen can meet the others.")
    _get_arena().enqueue_entry(stored.id)
    return _redirect_to_entry(name)


@pages.post("/entries/<name>/withdraw")
def withdraw_entry(name: str) -> ResponseReturnValue:
    _get_arena().store.remove_entry(_find_entry(name, own=True).standing.name)
    return redirect(url_for(".show_leaderboard"), 303)


@pages.get("/replays/<a>/<b>")
def show_replay(a: str, b: str) -> str:
    first, second = _find_entry(a), _find_entry(b)
    pairing = next(_get_arena().store.iterate_pairings(first.id, second.id), None)
    if not pairing or first.id == second.id:
        raise Refusal(404, f"The current versions of {a} and {b} have not played each other.")
    return render_page("replay.html", pairing=pairing.orient_to(first.standing.name), own_names=_list_own_names())


@pages.get("/key")
def show_key() -> str:
    return render_page("key.html", key=session["key"])


@pages.post("/key")
def use_key() -> ResponseReturnValue:
    key = request.form.get("key", "").strip()
    if not _get_arena().store.list_owned_entries(hash_key(key)):
        return render_page("key.html", key=session["key"], refusal="No entry belongs to that key."), 403
    session["key"] = key
    return redirect(url_for(".show_leaderboard"), 303)
