"""The web arena, through Flask's test client: real workers and a real database, but no socket."""

import io
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.json import decode

from grader.arena.contest import Entrant, load_contest
from grader.arena.records import Pairing, Standing
from grader.arena.web.app import create_app
from grader.arena.web.service import Arena
from grader.arena.web.store import ArenaLimits, Store
from grader.arena.workers import Workers
from grader.cli import main
from grader.errors import InputError
from grader.web.errors import Refusal

TOKEN = "a-token-for-tests"


class Visitor:
    def __init__(self, app, source):
        self.client, self.source = app.test_client(), source
        self.get = self.client.get
        self.get("/")
        with self.client.session_transaction() as session:
            self.csrf, self.key = session["csrf"], session.get("key")

    def post(self, path, headers=None, **form):
        return self.client.post(path, data={"csrf": self.csrf, **form}, headers=headers)

    def add_entry(self, name, code, **form):
        return self.post("/new", name=name, source=self.source(code), **form)

    def edit_entry(self, name, code):
        return self.add_entry(name, code, editing=name)

    def run_entry(self, name):
        return self.post(f"/entries/{name}/run")


@pytest.fixture
def arena(contest, tmp_path):
    with closing(Arena(contest, tmp_path / "arena.db", games=100)) as arena:
        yield arena


@pytest.fixture
def create_visitor(arena, source):
    return lambda **options: Visitor(create_app(arena, **options), source)


def wait_for_rankings(arena):
    deadline = time.monotonic() + 120
    while arena.store.count_due_pairs():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return {entry.name: entry.place for entry in arena.leaderboard_cache.get_leaderboard().entries}


def test_only_new_pairings_are_played(arena, create_visitor, monkeypatch):
    played, pair = [], Workers.submit_pairing
    monkeypatch.setattr(
        Workers, "submit_pairing", lambda self, a, b, *rest: played.append(a.name + b.name) or pair(self, a, b, *rest)
    )
    ann = create_visitor()
    for name, code in {"a": "return 1", "b": "return 2", "x": "return 9"}.items():
        assert ann.add_entry(name, code).status_code == 303
    assert ann.run_entry("x").status_code == 409
    ann.run_entry("a")
    assert wait_for_rankings(arena) == {"b": 1, "a": 2, "x": None}

    ann.add_entry("c", "return 3")
    ann.edit_entry("a", "return 1")
    ann.run_entry("c")
    ann.run_entry("a")
    wait_for_rankings(arena)
    assert played == ["ab", "ac", "bc"]

    ann.edit_entry("a", "return 1 + len(player_answers) % 2")
    wait_for_rankings(arena)
    assert played[3:] == ["ba", "ca"]
    assert "c wins." in ann.get("/replays/c/b").text

    ann.post("/entries/c/withdraw")
    assert set(wait_for_rankings(arena)) == {"a", "b", "x"}


def test_an_illegal_entry_is_explained_and_loses_nothing(create_visitor):
    ann = create_visitor()
    ann.add_entry("mine", "return 2  # first")
    refused = ann.edit_entry("mine", "return 0  # </textarea><b>second")
    assert refused.status_code == 422
    assert "picked 0, which is not a whole number" in refused.text
    assert "# &lt;/textarea&gt;&lt;b&gt;second" in refused.text
    assert "# first" in ann.get("/entries/mine/edit").text
    assert ann.add_entry("<b>", "return 2").status_code == ann.add_entry("", "return 2").status_code == 422


def test_an_upload_as_windows_saves_it(create_visitor, source):
    ann, content = create_visitor(), source("return 2  # Zoë").replace("\n", "\r\n").encode("utf-8-sig")
    assert ann.post("/new", name="Zoë B.", source="ignored", file=(io.BytesIO(content), "My Bot.py")).status_code == 303
    assert "return 2  # Zoë" in ann.get("/entries/Zoë B./edit").text


def test_code_and_entries_are_private_to_their_owner(arena, create_visitor):
    ann, bob = create_visitor(), create_visitor()
    ann.add_entry("ann", "if player_answers[:4] == [2] * 4:\n    secret_recipe\nreturn 2")
    bob.add_entry("bob", "return 2")
    bob.run_entry("bob")
    wait_for_rankings(arena)
    assert "secret_recipe" in ann.get("/replays/ann/bob").text
    assert "It crashed at line 4: NameError." in bob.get("/replays/ann/bob").text
    for page in (
        "/",
        "/entries/ann",
        "/entries/ann/edit",
        "/entries/ann/versions/1",
        "/entries/bob",
        "/replays/ann/bob",
    ):
        assert "secret_recipe" not in bob.get(page).text
    attempts = [bob.add_entry(name, "return 1") for name in ("ann", "ANN", " ａnn ")]
    attempts += [
        bob.post("/entries/ann/withdraw"),
        bob.run_entry("ann"),
        bob.post("/entries/ann/versions/1/restore"),
        bob.post("/key", key="a guess"),
    ]
    assert {attempt.status_code for attempt in attempts} == {403}

    elsewhere = create_visitor()
    elsewhere.post("/key", key=ann.key)
    assert "secret_recipe" in elsewhere.get("/entries/ann/edit").text


def test_host_and_csrf_are_checked(arena, create_visitor, source):
    ann, entry = create_visitor(), {"name": "a", "source": source("return 2")}
    assert ann.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 400
    assert ann.get("/", headers={"Host": "[::1]:8000"}).status_code == 200
    assert ann.post("/new", csrf="wrông", **entry).status_code == 403
    assert ann.post("/new", csrf=create_visitor().csrf, **entry).status_code == 403
    assert ann.post("/new", headers={"Origin": "http://elsewhere.invalid"}, **entry).status_code == 403
    assert not arena.store.list_entries()


def test_a_token_guards_every_page(create_visitor):
    ann = create_visitor(token=TOKEN, host_names=["arena.invalid"])
    assert {ann.get(page).status_code for page in ("/", "/new", "/key", "/entries/x")} == {401}
    assert ann.add_entry("a", "return 2").status_code == ann.post("/enter", token="wrong").status_code == 401
    assert ann.get("/", headers={"Host": "arena.invalid"}).status_code == 401
    ann.post("/enter", token=TOKEN)
    assert ann.get("/new").status_code == 200


def test_any_address_but_loopback_needs_a_token(monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("PLAYGRADE_TOKEN", raising=False)
    monkeypatch.setattr("grader.web.server.create_server", lambda *_, **__: pytest.fail("it would have listened"))
    assert main(["serve", "--host", "0.0.0.0", "--db", str(tmp_path / "arena.db")]) == 2
    assert "PLAYGRADE_TOKEN" in capsys.readouterr().err


def test_exceeding_a_limit_is_refused_with_its_cause(arena, create_visitor):
    arena.store.limits = ArenaLimits(entries=3, entries_per_owner=2)
    ann, bob = create_visitor(), create_visitor()
    for size in (70_000, 900_000):
        refused = ann.add_entry("big", "return 2 #" + "x" * size)
        assert (refused.status_code, "up to 64 kB" in refused.text) == (413, True)
    assert [ann.add_entry(name, "return 2").status_code for name in "abc"] == [303, 303, 429]
    assert "The arena is full" in [bob.add_entry(name, "return 1").text for name in "de"][1]


def test_the_queue_is_bounded_and_keeps_its_order(arena, create_visitor, monkeypatch):
    arena.store.limits, store, ann = ArenaLimits(queued_runs=2), arena.store, create_visitor()
    for name in "abcd":
        ann.add_entry(name, "return 1")
    list_due_pairs = store.list_due_pairs
    monkeypatch.setattr(store, "list_due_pairs", lambda *_: [])  # so that nothing is played meanwhile
    assert [ann.run_entry(name).status_code for name in "cbb"] == [303] * 3
    refused = ann.run_entry("a")
    assert (refused.status_code, "The queue is full" in refused.text) == (429, True)
    assert list_due_pairs() == [(1, 3), (2, 3), (3, 4), (1, 2), (2, 4), (1, 4)]
    assert "Waiting behind 1 run." in ann.get("/entries/b").text


def test_a_result_for_a_replaced_entry_is_dropped(arena, create_visitor):
    ann = create_visitor()
    ann.add_entry("a", "return 1")
    ann.add_entry("b", "return 2")
    ann.run_entry("a")
    wait_for_rankings(arena)
    (late,) = arena.store.iterate_pairings()
    ann.edit_entry("b", "return 3")
    arena.store.record_pairing(1, 2, late)
    assert late not in arena.store.iterate_pairings()


def test_a_format_1_database_is_migrated_with_its_entries_results_and_queue(contest, tmp_path, source):
    path = Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM pairings WHERE (a, b) = (SELECT a, b FROM pairings LIMIT 1)")
        db.execute("UPDATE entries SET queued = 1 WHERE id = 1")
        rules, secret = db.execute("SELECT * FROM arena").fetchone()
        entries = db.execute("SELECT id, owner, entrant, standing FROM entries ORDER BY id").fetchall()
        pairings = [decode(row, type=Pairing) for (row,) in db.execute("SELECT pairing FROM pairings")]
        due_pairs = db.execute("SELECT a, b FROM due").fetchall()
    for _ in ("migrated", "reopened"):
        with closing(Store(path, rules, ArenaLimits())) as store:
            assert (store.secret, list(store.iterate_pairings())) == (secret, pairings)
            assert store.list_due_pairs() == due_pairs != []
            assert [(one.id, one.owner, store.get_entrant(one.id), one.standing) for one in store.list_entries()] == [
                (entry_id, owner, decode(entrant, type=Entrant), decode(standing, type=Standing))
                for entry_id, owner, entrant, standing in entries
            ]
    with closing(Arena(contest, path, games=100, house=contest.list_house_players())) as arena:
        assert wait_for_rankings(arena) == {"two": 1, "one": 2}
        assert "two wins." in Visitor(create_app(arena), source).get("/replays/one/two").text
        with pytest.raises(Refusal):
            arena.submit_entry("somebody", "champion", b"")


def test_the_ranked_version_stays_until_another_qualifies_and_can_be_restored(arena, create_visitor):
    ann = create_visitor()
    ann.add_entry("a", "return 2")
    ann.add_entry("b", "return 1")
    ann.run_entry("a")
    assert wait_for_rankings(arena) == {"a": 1, "b": 2}
    assert "Version 1 still plays for you" in ann.get(ann.edit_entry("a", "return 9").location).text
    assert wait_for_rankings(arena) == {"a": 1, "b": 2}
    assert "return 9" in ann.get("/entries/a/versions/2").text
    ann.edit_entry("a", "return 3")
    assert wait_for_rankings(arena) == {"b": 1, "a": 2}
    assert [ann.post(f"/entries/a/versions/{number}/restore").status_code for number in (2, 7, 1)] == [409, 404, 303]
    assert wait_for_rankings(arena) == {"a": 1, "b": 2}

    arena.store.limits = ArenaLimits(versions_per_entry=2)
    ann.edit_entry("a", "return 8")
    assert [version.number for version in arena.store.list_versions("a")] == [4, 1]
    ann.post("/entries/a/withdraw")
    assert not arena.store.list_versions("a")


def test_reusing_an_own_name_needs_confirmation(arena, create_visitor):
    ann = create_visitor()
    ann.add_entry("mine", "return 2")
    for form in ({}, {"editing": "other"}, {"replace": "other"}):
        response = ann.add_entry("Mine", "return 1  # typed", **form)
        assert (response.status_code, "# typed" in response.text) == (409, True)
    assert len(arena.store.list_versions("mine")) == 1
    assert ann.add_entry("Mine", "return 1", replace="Mine").status_code == 303
    assert arena.store.find_entry("mine").version == 2


def test_a_refusal_marks_the_line_of_the_error(create_visitor):
    visitor = create_visitor()
    expected_lines = {
        "x = 1\nreturn x +": 4,
        "x = 1\nreturn y": 4,
        "x = 1\n1 / 0\ndef strategy(seen): return 1": 2,
        "if not player_answers:\n    return 2\nreturn player_answers[-1] - 1": 5,
        "if player_answers:\n    return player_answers[-1]": 2,
        "strategy = lambda seen: 0": 0,
    }
    for code, line in expected_lines.items():
        assert f'data-error-line="{line}"' in visitor.add_entry("a", code).text, code


def test_the_only_entrant_sees_the_screen_result_and_that_it_has_no_opponent(create_visitor):
    ann = create_visitor()
    ann.add_entry("a", "return 2")
    assert re.search(r"Passed the screen, \d+–\d+\.\s+Waiting for an opponent", ann.get("/").text)
    assert "waiting for an opponent" in ann.get("/entries/a").text


def test_a_replay_keeps_the_requested_sides_and_shows_each_forfeit_cause(arena, create_visitor):
    ann = create_visitor()
    faults = "return -current_iteration if current_iteration < 7 else [][0] if current_iteration < 10 else 2"
    ann.add_entry("a", f"if player_answers and total_iterations == 20:\n    {faults}\nreturn 2")
    ann.add_entry("b", "return 1")
    arena.games = 20
    ann.run_entry("a")
    wait_for_rankings(arena)
    assert 'href="/replays/b/a" title="b against a: 10–10"' in ann.get("/").text
    for first, second in ("ab", "ba"):
        page = ann.get(f"/replays/{first}/{second}").text
        assert (
            re.findall(r"<tr><th>([ab])</th><td[^>]*>(\d)", page)
            == [(side, "21"[side == "b"]) for side in (first, second)] * 3
        )
        assert "a forfeited 7 games. It picked 0," in page
        assert "a forfeited 3 games. It crashed at line 4: IndexError" in page


def test_a_lost_key_can_be_reset(arena, create_visitor):
    ann, new_browser = create_visitor(), create_visitor()
    ann.add_entry("a", "return 2")
    new_browser.post("/key", key=arena.reset_key("A"))
    assert [visitor.get("/entries/a/edit").status_code for visitor in (ann, new_browser)] == [403, 200]
    with pytest.raises(InputError, match="no visitor's entry"):
        arena.reset_key("missing")


def test_a_database_that_cannot_be_used_is_not_modified(contest, tmp_path):
    def assert_refused(path, message, contest=contest):
        before = path.read_bytes()
        with pytest.raises(InputError, match=message):
            Arena(contest, path, games=100)
        assert path.read_bytes() == before

    path = tmp_path / "arena.db"
    with closing(Arena(contest, path, games=100)):
        assert_refused(path, "another arena")
    assert_refused(path, "results are for Lowball", load_contest(None, "lowball", "once"))
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 3")
    assert_refused(path, "in format 3")
    path.write_text("name,grade\n" * 20)
    assert_refused(path, "not a database")
