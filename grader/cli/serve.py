"""grade serve: the web arena."""

import argparse
import os
from contextlib import closing
from pathlib import Path

from grader.arena.entrants import add_house_players
from grader.cli.contest import (
    add_contest_options,
    add_field_options,
    get_game_count,
    load_contest_from_args,
    read_house_files,
)
from grader.cli.server_options import add_host_options, add_port_option, require_web_extra
lazy from grader.arena.web.app import create_app
lazy from grader.arena.web.service import Arena
lazy from grader.web.access import check_exposure
lazy from grader.web.server import exit_on_sigterm, serve_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_host_options(parser, "token")
    add_port_option(parser, 8000)
    add("--token", help="what visitors must type to get in; PLAYGRADE_TOKEN keeps it off the command line")
    add("--db", type=Path, default=Path("arena.db"), metavar="FILE", help="where entries and results are kept")
    add("--reset-key", metavar="ENTRY", help="print a new key for the author of this entry, who has lost theirs")
    add_contest_options(parser)
    add_field_options(parser)


def run(args: argparse.Namespace) -> int:
    require_web_extra()
    token = (args.token or os.environ.get("PLAYGRADE_TOKEN", "")).strip()
    host_names = [args.host, *args.allow_host]
    check_exposure(host_names, token, "access token", "in PLAYGRADE_TOKEN or with --token")
    contest = load_contest_from_args(args)
    contest.verify_sandbox(args.db)
    house = add_house_players([], [*contest.list_house_players(), *read_house_files(args, contest)])
    games, rank_house = get_game_count(args, contest), args.house
    exit_on_sigterm()
    with closing(Arena(contest, args.db, games=games, jobs=args.jobs, house=house, rank_house=rank_house)) as arena:
        if args.reset_key:
            print(f"The new key for {args.reset_key} is {arena.reset_key(args.reset_key)}")
        app = create_app(arena, host_names, token)
        title = contest.game.title
        serve_app(app, args.host, args.port, lambda url: print(f"The {title} arena is at {url} (Ctrl-C stops it)"))
    return 0
