"""A contest's game, loaded from the specs, and the players who may enter it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from grader.arena.entry import Entry
from grader.arena.game import Format, Game
from grader.arena.player_process import House, Player
from grader.errors import InputError
from grader.intake.submission import stage_files
from grader.referee.loading import import_spec_file, load_referee
from grader.runner import Host, require_protections
from grader.runner.submission import decode_source
from grader.spec import load_specs
from grader.spec.convert import convert_value
from grader.spec.model import Assignment, Problem

MAX_CACHED_ENTRIES = 48  # loaded entries that one process keeps ready to fork


class Entrant(Struct, frozen=True, dict=True):
    """An entry and its files. With no `files`, it refers to the house player called `name`."""

    name: str
    files: dict[str, bytes] = {}
    file: str = ""
    function: str = ""
    house: bool = False

    @cached_property
    def digest(self) -> str:
        return sha256(ascii((self.name, sorted(self.files.items()), self.file, self.function)).encode()).hexdigest()

    @cached_property
    def salt(self) -> str:
        """A hash of the name and source for deriving seeds. It ignores file names, encoding and whitespace."""
        texts = (decode_source(content) for name, content in self.files.items() if name.endswith(".py"))
        return sha256(ascii((self.name, sorted(text.split() for text in texts))).encode()).hexdigest()


class Contest(Struct, frozen=True, dict=True):
    """A picklable description of a contest. Each worker process loads `game` itself."""

    assignment: Assignment
    variant: str = ""
    sandbox: bool = True

    @property
    def problem(self) -> Problem:
        return self.assignment.problems[0]

    @cached_property
    def game(self) -> Game:
        path = Path(self.assignment.folder, self.assignment.game)
        if self.problem.referee:
            load_referee(self.problem)  # reports an invalid setting with its line number
        build = getattr(import_spec_file(path), "build", None)
        game = build(convert_value(self.problem.settings, Format), self.variant) if callable(build) else None
        if not isinstance(game, Game):
            raise InputError(f"{path}: must define `build(format, variant)`, which returns a Game")
        return game

    def verify_sandbox(self, *private: Path) -> tuple[str, ...]:
        """Return the sandbox's protections. Raise InputError if it is missing or exposes a `private` path."""
        return require_protections(Path(self.assignment.folder), *private) if self.sandbox else ()

    def list_house_players(self) -> list[Entrant]:
        return [Entrant(name, house=True) for name in self.game.house]


def load_contest(specs: Path | None, assignment: str | None, variant: str = "", sandbox: bool = True) -> Contest:
    games = [found for found in load_specs(specs, assignment).values() if found.game]
    if not games:
        raise InputError(f"{assignment} has no `game` to play" if assignment else "no assignment has a `game` to play")
    if len(games) > 1:
        raise InputError(f"choose a game with --assignment: {', '.join(found.id for found in games)}")
    return Contest(games[0], variant, sandbox)


class PlayerPool:
    """Creates players from entrants, with an LRU cache of loaded entries."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self._cached_entries: dict[str, Entry] = {}

    def get_players(self, entrants: Iterable[Entrant]) -> Sequence[Player]:
        house = self.contest.game.house
        return [self.get_entry(entrant) if entrant.files else House(house[entrant.name]) for entrant in entrants]

    def get_entry(self, entrant: Entrant) -> Entry:
        entry = self._cached_entries.pop(entrant.digest, None) or self._load_entry(entrant)
        self._cached_entries[entrant.digest] = entry
        if len(self._cached_entries) > MAX_CACHED_ENTRIES:
            self._cached_entries.pop(next(iter(self._cached_entries))).host.close()
        return entry

    def close(self) -> None:
        while self._cached_entries:
            self._cached_entries.popitem()[1].host.close()

    def _load_entry(self, entrant: Entrant) -> Entry:
        problem = self.contest.problem
        with stage_files(entrant.files) as directory:  # the host caches the files, so the copy is deleted at once
            host = Host(directory, problem.limits, problem.packages, self.contest.sandbox)
            return Entry(self.contest.game, problem.limits, host, entrant.file, entrant.function)
