#!/usr/bin/env python3
"""Times a tournament beside a bare, unconfined pipe exchange over the same games, and then the arena's pages.

The entries think very little, so that the engine's own cost shows. The tournament's time is the whole command's:
start-up, screen, round robin and page. The bare exchange plays only the round robin, with no limits or checks, in
two long-lived processes to a worker. It is timed as the system schedules it, and kept to a core a worker as ours is.
Target: at most 1.3 times the bare exchange's wall time, either way.
"""

import json
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from common import CORE_COUNT, build_grade_command, create_parser, measure_command, measure_cost, measure_wall_time

from grader.arena.contest import load_contest
from grader.arena.web.app import create_app
from grader.arena.web.service import Arena
from grader.arena.web.store import ArenaLimits
from grader.runner.cpu_affinity import pin_to_core
from specs.lowball.rules import get_points

ENTRY = """\
import random
random.seed({seed})  # so that the bare exchange plays the very same games

def computer_strategy(scores, player_answers, computer_answers, total_iterations, current_iteration):
    if player_answers and player_answers[-1] < {threshold} and random.random() < {response_rate}:
        return player_answers[-1] + {step}
    return random.choice({choices})
"""
TARGET_RATIO = 1.3
Match = tuple[int, int, int]  # both entries, and the games


def write_entries(directory: Path, count: int) -> dict[str, str]:
    rng, sources = random.Random(0), {}
    directory.mkdir()
    for number in range(count):
        choices = [1, 2, *rng.choices(range(1, 5), k=3)]
        source = ENTRY.format(
            seed=number, threshold=rng.randint(2, 4), response_rate=rng.random(), step=number % 2, choices=choices
        )
        sources[f"entry{number:02}"] = source
        (directory / f"entry{number:02}.py").write_text(source)
    return sources


def run_bare_player(input_fd: int, output_fd: int, sources: list[str]) -> None:
    """Reads `p PICK SCORE SCORE` for a round, `g` for a new game, or `m ENTRY` for a new match."""
    codes = [compile(source, "entry", "exec") for source in sources]
    scope: dict[str, Any] = {}
    mine, theirs, pick, game = [], [], 0, 0
    while fields := os.read(input_fd, 99).split():
        if fields[0] == b"p":
            mine.append(pick)
            theirs.append(int(fields[1]))
            scores = {"computer": int(fields[2]), "player": int(fields[3])}
        else:
            game += 1
            if fields[0] == b"m":
                scope, game = {}, 0
                exec(codes[int(fields[1])], scope)
            mine, theirs, scores = [], [], {"computer": 0, "player": 0}
        pick = scope["computer_strategy"](scores, theirs, mine, 100, game)
        os.write(output_fd, b"%d" % pick)


def run_bare_worker(sources: list[str], pinned: bool, worker_index: int, matches: list[Match], results: Any) -> None:
    if pinned:
        pin_to_core(worker_index)
    descriptors = []
    for _ in "ab":
        (input_read_fd, input_write_fd), (output_read_fd, output_write_fd) = os.pipe(), os.pipe()
        if not os.fork():
            os.close(input_write_fd)
            run_bare_player(input_read_fd, output_write_fd, sources)
            os._exit(0)
        descriptors += [input_write_fd, output_read_fd]
    to_a, from_a, to_b, from_b = descriptors
    wins = rounds = 0
    for a, b, games in matches:
        for game in range(games):
            os.write(to_a, b"g" if game else b"m %d" % a)
            os.write(to_b, b"g" if game else b"m %d" % b)
            score_a = score_b = 0
            for number in range(1, 101):
                pick_a, pick_b = int(os.read(from_a, 99)), int(os.read(from_b, 99))
                gain_a, gain_b = get_points(pick_a, pick_b)
                score_a, score_b = score_a + gain_a, score_b + gain_b
                if score_a >= 5 or score_b >= 5 or number == 100:
                    break
                os.write(to_a, b"p %d %d %d" % (pick_b, score_a, score_b))
                os.write(to_b, b"p %d %d %d" % (pick_a, score_b, score_a))
            wins, rounds = wins + (score_a >= 5), rounds + number
    results.put((wins, rounds))


def run_bare_tournament(sources: list[str], matches: list[Match], jobs: int, pinned: bool) -> tuple[int, int]:
    """The first players' wins, and the rounds played."""
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    for worker_index in range(jobs):
        context.Process(
            target=run_bare_worker, args=(sources, pinned, worker_index, matches[worker_index::jobs], results)
        ).start()
    wins, rounds = zip(*(results.get() for _ in range(jobs)), strict=True)
    return sum(wins), sum(rounds)


def compare_tournaments(directory: Path, sources: dict[str, str], games: int, jobs: int) -> bool:
    """Prints the times, and says whether they meet the target."""
    options = (f"--games={games}", f"--max-games={games}", f"--jobs={jobs}")
    tournament_cost, meets_target = (
        measure_command(build_grade_command("tournament", directory / "entries", "--out", directory, *options)),
        True,
    )
    pairings = json.loads((directory / "tournament.json").read_text())["pairings"]
    matches = [
        (list(sources).index(pairing["a"]), list(sources).index(pairing["b"]), min(100, games - done))
        for pairing in pairings
        for done in range(0, games, 100)
    ]
    print(f"{len(sources)} entries, {len(pairings) * games:,} games, {jobs} jobs")
    print(f"  {'':24}{'wall s':>8}{'CPU s':>8}{'µs a round':>12}{'ours is x':>11}{'by CPU':>8}")
    print(f"  {'tournament, confined':24}{tournament_cost.wall:8.2f}{tournament_cost.cpu:8.2f}", flush=True)
    for label, pinned in (("bare pipes", False), ("bare pipes, on one core", True)):
        (wall, cpu), (wins, rounds) = measure_cost(
            partial(run_bare_tournament, list(sources.values()), matches, jobs, pinned)
        )
        assert wins == sum(pairing["wins"] for pairing in pairings), "the bare exchange played different games"
        microseconds_per_round = 1e6 * wall * jobs / rounds
        print(
            f"  {label:24}{wall:8.2f}{cpu:8.2f}{microseconds_per_round:12.1f}"
            f"{tournament_cost.wall / wall:11.2f}{tournament_cost.cpu / cpu:8.2f}"
        )
        meets_target &= tournament_cost.wall <= TARGET_RATIO * wall
    return meets_target


def time_pages(directory: Path, sources: dict[str, str], jobs: int) -> None:
    contest, first, second = load_contest(None, "lowball"), *list(sources)[:2]
    house, limits = contest.list_house_players(), ArenaLimits(entries_per_owner=len(sources))
    with closing(Arena(contest, directory / "arena.db", games=100, jobs=jobs, house=house, limits=limits)) as arena:
        client = create_app(arena).test_client()
        client.get("/")
        with client.session_transaction() as session:
            form = {"csrf": session["csrf"]}
        submissions = [
            measure_wall_time(partial(client.post, "/new", data=form | {"name": n, "source": s}))
            for n, s in sources.items()
        ]
        assert all(response.status_code == 303 for _, response in submissions)
        client.post(f"/entries/{first}/run", data=form)
        while arena.store.count_due_pairs():
            time.sleep(0.2)
        print(f"The arena with {len(sources)} entries (median)")
        print(
            f"  {'add and check an entry':32} {1000 * statistics.median(seconds for seconds, _ in submissions):7.1f} ms"
        )
        for page in ("/", "/new", f"/entries/{first}", f"/replays/{first}/{second}"):
            seconds = statistics.median(measure_wall_time(partial(client.get, page))[0] for _ in range(21))
            print(f"  {page:32} {1000 * seconds:7.1f} ms  {len(client.get(page).data) / 1000:6.1f} kB")


def main() -> int:
    parser = create_parser(__doc__)
    parser.add_argument("--entries", type=int, default=14, help="fixed costs weigh less with more (14)")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=CORE_COUNT)
    parser.add_argument("--only", choices=("race", "pages"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        sources = write_entries(directory / "entries", args.entries)
        meets_target = args.only == "pages" or compare_tournaments(directory, sources, args.games, args.jobs)
        if args.only != "race":
            time_pages(directory, sources, args.jobs)
    return int(not meets_target)


if __name__ == "__main__":
    sys.exit(main())
