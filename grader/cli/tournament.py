"""grade tournament: the screen, the round robin, and their page."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace
lazy from rich.progress import track

from grader.arena.display import format_percent, format_places, format_record, list_flags, render_tournament_page
from grader.arena.entrants import add_house_players, find_entrants
from grader.arena.records import Tournament
from grader.arena.tournament import run_tournament
from grader.cli.contest import (
    add_contest_options,
    add_field_options,
    get_game_count,
    load_contest_from_args,
    read_house_files,
)
from grader.cli.options import add_options, parse_positive_integer
from grader.errors import InputError
from grader.files import write_atomically
from grader.report.terminal import print_line, print_paragraph

MAX_GAMES_FACTOR = 10  # times --games, where a prize is close
STYLES = {"fail": "red", "review": "yellow", "info": "dim"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="an entry, a student's folder, a folder of those, or a zip")
    add_contest_options(parser)
    add_field_options(parser)
    add(
        "--max-games",
        type=parse_positive_integer,
        metavar="N",
        help=f"games a pairing if a prize is close ({MAX_GAMES_FACTOR} x --games)",
    )
    layout = parser.add_mutually_exclusive_group()
    for name, meaning in (("student", "one student"), ("cohort", "a folder of students")):
        layout.add_argument(f"--{name}", dest="layout", action="store_const", const=name, help=f"a PATH is {meaning}")
    add_options(parser, "seed", "out")


def run(args: argparse.Namespace) -> int:
    contest = load_contest_from_args(args)
    games = get_game_count(args, contest)
    if args.max_games and args.max_games < games:
        raise InputError(f"--max-games {args.max_games} is less than the {games} games that every pairing plays")
    entrants, notes = find_entrants(contest, args.paths, args.layout, print_line)
    if not entrants:
        raise InputError(f"found no entry for {contest.game.title}. {' '.join(notes[:5])}")
    entrants = add_house_players(
        entrants, [*(contest.list_house_players() if args.house else ()), *read_house_files(args, contest)]
    )
    _check_writable(args.out)
    protections = contest.verify_sandbox(*args.paths, args.out, *map(Path, args.house_file))
    max_games = args.max_games or MAX_GAMES_FACTOR * games
    result = run_tournament(
        contest, entrants, games=games, max_games=max_games, seed=args.seed, jobs=args.jobs, track=_track_progress
    )
    result = replace(result, notes=(*notes, *result.notes), protections=protections)
    write_atomically(args.out / "tournament.json", msgspec.json.encode(result))
    write_atomically(args.out / "tournament.html", render_tournament_page(result, contest.game).encode())
    _print_standings(result)
    print_line()
    print_line("Standings, head to head and sample games: ", (str(args.out / "tournament.html"), "bold"))
    return 0


def _check_writable(out: Path) -> None:
    """Fail before any game is played if `out` cannot be written."""
    write_atomically(out / ".tournament", b"")
    (out / ".tournament").unlink(missing_ok=True)


def _track_progress[T](jobs: Sequence[T], stage: str) -> Iterable[T]:
    if not sys.stdout.isatty():
        return jobs
    return track(jobs, stage, transient=True)


def _print_standings(result: Tournament) -> None:
    places = format_places(result.entries)
    width = max(len(name) for name in ("entry", *(entry.name for entry in result.entries)))
    print_line()
    print_line(
        (f"{result.title}: {sum(pairing.games for pairing in result.pairings):,} games in the round robin", "bold")
    )
    print_line((f"place  {'entry':{width}}  {'share':>6}  {'95% interval':14}  screen", "dim"))
    for entry in result.entries:
        statistics = "no opponent" if entry.place else "failed the screen"
        if entry.share is not None and entry.interval:
            low, high = map(format_percent, entry.interval)
            statistics = f"{format_percent(entry.share):>6}  {low}–{high}"
        print_line(
            f"{places[entry.name]:>5}  ",
            (f"{entry.name:{width}}", "bold" if entry.place == 1 else ""),
            f"  {statistics:22}  {format_record(entry.screen):8}",
            *((f"  {flag.label}", STYLES[flag.tone]) for flag in list_flags(entry)),
        )
    forfeits_by_name = [(entry.name, entry.screen.forfeits) for entry in result.entries]
    for pairing in result.pairings:
        forfeits_by_name += zip((pairing.a, pairing.b), pairing.forfeits, strict=True)
    first_faults = {name: forfeits.first for name, forfeits in reversed(forfeits_by_name) if forfeits}
    for name, fault in sorted(first_faults.items()):
        print_paragraph(f"{name} {fault.detail}.", indent=0)
    for note in result.notes:
        print_paragraph(note, indent=0)
