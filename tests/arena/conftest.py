from contextlib import closing
from pathlib import Path
from textwrap import dedent, indent

import pytest
from msgspec.structs import replace

from grader.arena.contest import Entrant, PlayerPool, load_contest
from grader.arena.match import play_match, play_pairing

ROOT = Path(__file__).parents[2]
SIGNATURE = "def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):\n"


def build_source(code):
    """A whole file as it is, or just the body of the contest's function."""
    code = dedent(code)
    whole = "def " in code or "strategy" in code
    return code if whole else "import os, random, sys, time\n" + SIGNATURE + indent(code, "    ") + "\n"


class MatchRunner:
    """Plays code, or house players by name, against each other."""

    def __init__(self, player_pool):
        self.player_pool, self.game = player_pool, player_pool.contest.game

    def create_player(self, code, **files):
        files = {f"{name}.py": text.encode() for name, text in files.items()}
        entrant = Entrant("entry", files | {"entry.py": build_source(code).encode()}, "entry.py")
        return self.player_pool.get_players([Entrant(code) if code in self.game.house else entrant])[0]

    def run_match(self, a, b="random", games=1, seed=0):
        return list(play_match(self.game, self.create_player(a), self.create_player(b), games, seed))

    def run_pairing(self, a, b, games, seed=0):
        return play_pairing(self.game, ("a", "b"), (self.create_player(a), self.create_player(b)), games, seed)


def create_match_runner(contest):
    with closing(PlayerPool(contest)) as player_pool:
        yield MatchRunner(player_pool)


@pytest.fixture(scope="session")
def contest():
    return load_contest(None, "lowball")


@pytest.fixture
def runner(contest):
    yield from create_match_runner(contest)


@pytest.fixture
def once_runner():
    yield from create_match_runner(load_contest(None, "lowball", "once"))


@pytest.fixture
def short_clock_runner(contest):
    """A table with a short clock, for entries that hang."""
    problem = replace(contest.problem, limits=replace(contest.problem.limits, cpu_seconds=0.15))
    yield from create_match_runner(replace(contest, assignment=replace(contest.assignment, problems=(problem,))))


@pytest.fixture(scope="session")
def source():
    return build_source


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def write_entries(tmp_path):
    """Writes entries as a folder of students."""

    def write(**entries):
        for name, code in entries.items():
            (tmp_path / "field" / name).mkdir(parents=True)
            (tmp_path / "field" / name / "strategy.py").write_text(build_source(code))
        return tmp_path / "field"

    return write
