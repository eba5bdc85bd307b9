"""The options that the arena's commands share."""

import argparse

from grader.arena.contest import Contest, Entrant, load_contest
from grader.arena.entrants import read_entrant
from grader.cli.options import add_options, parse_positive_integer

DEFAULT_MATCH_COUNT = 10  # per pairing, unless --games says otherwise


def add_contest_options(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "specs", "assignment", "no-sandbox")
    parser.add_argument("--once", action="store_true", help="the variant in which no pick may be repeated in a game")


def add_field_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=parse_positive_integer,
        metavar="N",
        help=f"games a pairing ({DEFAULT_MATCH_COUNT} matches' worth)",
    )
    parser.add_argument("--house", action="store_true", help="rank the house players too")
    parser.add_argument(
        "--house-file", action="append", default=[], metavar="FILE", help="a strategy of yours, as a house player"
    )
    add_options(parser, "jobs")


def load_contest_from_args(args: argparse.Namespace) -> Contest:
    return load_contest(args.specs, args.assignment, "once" if args.once else "", args.sandbox)


def get_game_count(args: argparse.Namespace, contest: Contest) -> int:
    return int(args.games or DEFAULT_MATCH_COUNT * contest.game.format.match_games)


def read_house_files(args: argparse.Namespace, contest: Contest) -> list[Entrant]:
    return [read_entrant(contest, given) for given in args.house_file]
