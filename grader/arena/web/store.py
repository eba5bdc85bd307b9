"""SQLite storage of the web arena's entries, versions, queue and results. Each change is one transaction."""

import fcntl
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.arena.contest import Entrant
from grader.arena.records import Pairing, Standing
from grader.arena.web.schema import UNQUEUED_TURN, prepare_database
from grader.errors import InputError
from grader.web.errors import Refusal

HOUSE_OWNER = ""  # the owner of the house players


class ArenaLimits(Struct, frozen=True):
    upload_kb: int = 64
    entries: int = 500
    entries_per_owner: int = 10
    versions_per_entry: int = 100
    queued_runs: int = 20
    concurrent_screens: int = 4  # each holds a request's thread


class StoredEntry(Struct, frozen=True):
    id: int
    owner: str
    version: int  # the number of the current version
    standing: Standing


class Version(Struct, frozen=True):
    number: int
    saved_at: str | None
    standing: Standing


class Progress(Struct, frozen=True):
    played_count: int
    opponent_count: int
    is_running: bool
    runs_ahead: int


class Store:
    def __init__(self, path: Path, rules: str, limits: ArenaLimits) -> None:
        """Open or create the database at `path`. Raise InputError if it was created with different `rules`."""
        self.limits = limits
        self._connection_lock = threading.RLock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # it holds everyone's code
            self._lock_fd = os.open(f"{path}.lock", os.O_CREAT | os.O_RDWR, 0o600)
        except OSError as error:
            raise InputError(f"cannot open {path}: {error.strerror}") from None
        self._db = sqlite3.connect(path, check_same_thread=False)
        try:
            fcntl.flock(self._lock_fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self.secret = prepare_database(self._db, rules)
        except (BlockingIOError, sqlite3.Error, ValueError) as error:
            self.close()
            cause = "another arena is using it" if isinstance(error, BlockingIOError) else error
            raise InputError(f"{path}: {cause}. Choose another file with --db") from None

    def close(self) -> None:
        self._db.close()
        os.close(self._lock_fd)

    @property
    def revision(self) -> int:
        """A counter that increases with every change."""
        with self._connection_lock:
            return self._db.total_changes

    def list_entries(self) -> list[StoredEntry]:
        return self._select_entries("true")

    def list_owned_entries(self, owner: str) -> list[StoredEntry]:
        return self._select_entries("owner = ?", owner)

    def find_entry(self, name: str) -> StoredEntry | None:
        return next(iter(self._select_entries("name_key = ?", name.casefold())), None)

    def get_entrant(self, entry_id: int, version: int | None = None) -> Entrant | None:
        """Return the code of `version`, by default the current one."""
        query = """SELECT entrant FROM entries JOIN versions USING (name_key)
            WHERE id = ? AND number = coalesce(?, version)"""
        rows = self._fetch_rows(query, entry_id, version)
        return msgspec.json.decode(rows[0][0], type=Entrant) if rows else None

    def list_versions(self, name: str) -> list[Version]:
        """Return the versions of the entry `name`, newest first."""
        query = "SELECT number, saved_at, standing FROM versions WHERE name_key = ? ORDER BY number DESC"
        return [
            Version(number, saved_at, msgspec.json.decode(standing, type=Standing))
            for number, saved_at, standing in self._fetch_rows(query, name.casefold())
        ]

    def check_can_save(self, owner: str, name: str) -> StoredEntry | None:
        """Return the entry `name`, if any. Raise Refusal if it is not `owner`'s, or a new one would exceed a limit."""
        if current := self.find_entry(name):
            if current.owner != owner:
                raise Refusal(403, f"The name {name} belongs to someone else. Choose another.")
        elif owner != HOUSE_OWNER:
            query = "SELECT count(*) FILTER (WHERE owner = ?), count(*) FROM entries WHERE owner != ?"
            [(own_count, total_count)] = self._fetch_rows(query, owner, HOUSE_OWNER)
            if own_count >= self.limits.entries_per_owner:
                raise Refusal(429, f"You have {own_count} entries, which is the limit. Edit or withdraw one.")
            if total_count >= self.limits.entries:
                raise Refusal(429, f"The arena is full: it holds {total_count} entries.")
        return current

    def save_version(self, owner: str, entrant: Entrant, standing: Standing) -> int:
        """Store `entrant` and return its version number, which is the existing one for identical code.

        It becomes the current version, unless it failed the screen and the current version passed.
        """
        key, code = entrant.name.casefold(), msgspec.json.encode(entrant)
        with self._open_transaction() as db:
            current = self.check_can_save(owner, entrant.name)
            query = """SELECT coalesce(max(number) FILTER (WHERE entrant = ?), max(number) + 1, 1)
                FROM versions WHERE name_key = ?"""
            number: int = db.execute(query, (code, key)).fetchone()[0]
            query = "INSERT OR IGNORE INTO versions (name_key, number, entrant, standing) VALUES (?, ?, ?, ?)"
            db.execute(query, (key, number, code, msgspec.json.encode(standing)))
            if not current or standing.is_qualified or not current.standing.is_qualified:
                self._set_current_version(owner, number, standing)
            query = """DELETE FROM versions WHERE name_key = :key AND number IN (
                SELECT number FROM versions JOIN entries USING (name_key) WHERE name_key = :key AND number != version
                ORDER BY number DESC LIMIT -1 OFFSET :kept_count)"""
            db.execute(query, {"key": key, "kept_count": self.limits.versions_per_entry - 1})
        return number

    def restore_version(self, owner: str, name: str, number: int) -> None:
        with self._open_transaction():
            self.check_can_save(owner, name)
            version = next((version for version in self.list_versions(name) if version.number == number), None)
            if not version:
                raise Refusal(404, f"{name} has no version {number}.")
            if not version.standing.is_qualified:
                raise Refusal(409, f"Version {number} failed the screen, so it cannot be ranked.")
            self._set_current_version(owner, number, version.standing)

    def remove_entry(self, name: str) -> None:
        with self._open_transaction() as db:
            db.execute("DELETE FROM entries WHERE name_key = ?", (name.casefold(),))
            db.execute("DELETE FROM versions WHERE name_key = ?", (name.casefold(),))

    def transfer_entries(self, old_owner: str, new_owner: str) -> None:
        with self._open_transaction() as db:
            db.execute("UPDATE entries SET owner = ? WHERE owner = ?", (new_owner, old_owner))

    def enqueue_entry(self, entry_id: int) -> None:
        """Make all missing pairings due, with those of `entry_id` ahead of the unqueued ones."""
        with self._open_transaction() as db:
            self._add_due_pairings()
            turns = [turn for (turn,) in db.execute("SELECT DISTINCT turn FROM due WHERE turn < ?", (UNQUEUED_TURN,))]
            query = f"UPDATE due SET turn = :turn WHERE (a = :id OR b = :id) AND +turn = {UNQUEUED_TURN}"
            is_new_run = db.execute(query, {"turn": max(turns, default=0) + 1, "id": entry_id}).rowcount
            if is_new_run and len(turns) >= self.limits.queued_runs:
                raise Refusal(429, f"The queue is full: it holds {len(turns)}. Try again when a run has finished.")

    def list_due_pairs(self, limit: int = -1) -> list[tuple[int, int]]:
        return [(a, b) for a, b in self._fetch_rows("SELECT a, b FROM due ORDER BY turn, a, b LIMIT ?", limit)]

    def count_due_pairs(self) -> int:
        return int(self._fetch_rows("SELECT count(*) FROM due")[0][0])

    def get_progress(self, entry_id: int) -> Progress:
        query = f"""SELECT
            (SELECT count(*) FROM pairings WHERE a = :id OR b = :id),
            (SELECT count(*) FROM entries WHERE eligible AND id != :id),
            last_turn IS NOT NULL,
            (SELECT count(DISTINCT turn) FROM due WHERE turn < min(last_turn, {UNQUEUED_TURN}))
            FROM (SELECT max(+turn) AS last_turn FROM due WHERE a = :id OR b = :id)"""
        with self._connection_lock:
            played_count, opponent_count, is_running, runs_ahead = self._db.execute(query, {"id": entry_id}).fetchone()
        return Progress(played_count, opponent_count, bool(is_running), runs_ahead)

    def record_pairing(self, a: int, b: int, pairing: Pairing) -> None:
        """Store `pairing`, unless entry `a` or `b` was replaced or withdrawn while it was being played."""
        with self._open_transaction() as db:
            if db.execute("DELETE FROM due WHERE a = ? AND b = ?", (a, b)).rowcount:
                db.execute("INSERT INTO pairings VALUES (?, ?, ?)", (a, b, msgspec.json.encode(pairing)))

    def iterate_pairings(self, *entry_ids: int) -> Iterator[Pairing]:
        """Yield the pairings that involve every id in `entry_ids`."""
        condition = " AND ".join(["true", *["(a = ? OR b = ?)"] * len(entry_ids)])
        values = [value for entry_id in entry_ids for value in (entry_id, entry_id)]
        for (encoded,) in self._fetch_rows(f"SELECT pairing FROM pairings WHERE {condition}", *values):
            yield msgspec.json.decode(encoded, type=Pairing)

    def _set_current_version(self, owner: str, number: int, standing: Standing) -> None:
        """Replace the entry's row, which deletes its results. If it was in the field, its pairings become due."""
        key = standing.name.casefold()
        row = self._db.execute("SELECT version, in_field FROM entries WHERE name_key = ?", (key,)).fetchone()
        current_number, in_field = row or (None, False)
        if current_number == number:
            return
        self._db.execute("DELETE FROM entries WHERE name_key = ?", (key,))
        query = "INSERT INTO entries (name_key, owner, version, standing, eligible) VALUES (?, ?, ?, ?, ?)"
        self._db.execute(query, (key, owner, number, msgspec.json.encode(standing), standing.is_qualified))
        if in_field:
            self._add_due_pairings()

    def _add_due_pairings(self) -> None:
        self._db.execute(
            """INSERT OR IGNORE INTO due (a, b) SELECT min(new.id, other.id), max(new.id, other.id)
            FROM entries new CROSS JOIN entries other
            WHERE new.eligible AND NOT new.in_field AND other.eligible AND new.id != other.id"""
        )
        self._db.execute("UPDATE entries SET in_field = true WHERE eligible AND NOT in_field")

    def _select_entries(self, condition: str, *values: object) -> list[StoredEntry]:
        query = f"SELECT id, owner, version, standing FROM entries WHERE {condition} ORDER BY id"
        return [
            StoredEntry(entry_id, owner, version, msgspec.json.decode(standing, type=Standing))
            for entry_id, owner, version, standing in self._fetch_rows(query, *values)
        ]

    def _fetch_rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._connection_lock:
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _open_transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connection_lock, self._db:
            yield self._db
