"""The schema of the arena's database, as one migration per format."""

import secrets
import sqlite3

APPLICATION_ID = int.from_bytes(b"PGAr")
UNQUEUED_TURN = 10**18  # the `turn` of a due pairing for which neither entry requested a run

MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE arena (rules TEXT NOT NULL, secret TEXT NOT NULL);
    CREATE TABLE entries (  -- the current version of each entry
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so a late result cannot be stored under a newer version
        name_key TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        entrant BLOB NOT NULL,
        standing BLOB NOT NULL,
        eligible INTEGER NOT NULL,
        in_field INTEGER NOT NULL DEFAULT 0,
        queued INTEGER
    );
    CREATE TABLE pairings (
        a INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        b INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        pairing BLOB NOT NULL,
        PRIMARY KEY (a, b)
    );
    CREATE INDEX pairings_by_b ON pairings (b);
    """,
    f"""
    CREATE TABLE versions (
        name_key TEXT NOT NULL,
        number INTEGER NOT NULL,
        entrant BLOB NOT NULL,
        standing BLOB NOT NULL,
        saved_at TEXT DEFAULT CURRENT_TIMESTAMP,  -- UTC; NULL if migrated from format 1
        PRIMARY KEY (name_key, number)
    );
    INSERT INTO versions SELECT name_key, 1, entrant, standing, NULL FROM entries;
    ALTER TABLE entries ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE entries DROP COLUMN entrant;

    DROP VIEW IF EXISTS due;
    CREATE TABLE due (  -- each pair of `in_field` entries is either here or in `pairings`
        a INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        b INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        turn INTEGER NOT NULL DEFAULT {UNQUEUED_TURN},
        PRIMARY KEY (a, b)
    );
    CREATE INDEX due_by_b ON due (b);
    CREATE INDEX due_by_turn ON due (turn, a, b);
    INSERT INTO due
        SELECT a.id, b.id, min(coalesce(a.queued, {UNQUEUED_TURN}), coalesce(b.queued, {UNQUEUED_TURN}))
        FROM entries a JOIN entries b ON a.id < b.id
        WHERE a.in_field AND b.in_field AND NOT EXISTS (SELECT 1 FROM pairings WHERE a = a.id AND b = b.id);
    ALTER TABLE entries DROP COLUMN queued;
    """,
)
FORMAT = len(MIGRATIONS)


def prepare_database(db: sqlite3.Connection, rules: str) -> str:
    """Create or migrate `db` in one transaction, and return its secret.

    Raise ValueError, with `db` unchanged, if it is not an arena's, has a later format, or has other `rules`.
    """
    version = 0
    if db.execute("SELECT 1 FROM sqlite_master").fetchone():
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise ValueError("this is not an arena's database")
        if not 1 <= (version := db.execute("PRAGMA user_version").fetchone()[0]) <= FORMAT:
            raise ValueError(f"it is in format {version}, and this version of playgrade reads formats 1 to {FORMAT}")
        if (stored_rules := db.execute("SELECT rules FROM arena").fetchone()[0]) != rules:
            raise ValueError(f"its results are for {stored_rules}, not for {rules}")
    if version < FORMAT:
        with db:
            db.executescript(f"BEGIN; {''.join(MIGRATIONS[version:])} PRAGMA user_version = {FORMAT};")
            if not version:
                db.execute("INSERT INTO arena VALUES (?, ?)", (rules, secrets.token_hex()))
    db.execute("PRAGMA foreign_keys = ON")
    return str(db.execute("SELECT secret FROM arena").fetchone()[0])
