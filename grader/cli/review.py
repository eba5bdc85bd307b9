"""`grade review`: serves the review app on loopback."""

import argparse
import gc
import secrets
import sys
from contextlib import closing

from grader.cli.options import add_options
from grader.cli.server_options import add_port_option, require_web_extra
from grader.cohort.store import ResultStore
from grader.errors import InputError
from grader.report.terminal import print_line
lazy from grader.web.review.app import create_app
lazy from grader.web.review.player import Player
lazy from grader.web.review.session import ReviewSession
lazy from grader.web.server import exit_on_sigterm, serve_app

# While the reports are being written, a request waits this long for the GIL after each system call (default: 5 ms).
SWITCH_INTERVAL_SECONDS = 0.0005


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "out")
    add_port_option(parser, 0)
    add_options(parser, "specs", "no-sandbox")


def run(args: argparse.Namespace) -> int:
    require_web_extra()
    token = secrets.token_urlsafe(24)
    exit_on_sigterm()
    with (
        closing(ReviewSession(ResultStore(args.out, args.specs), print_line)) as session,
        closing(Player(args.out, args.specs, args.sandbox)) as player,
    ):
        app = create_app(session, player, token)
        gc.freeze()  # a full collection over a large cohort's results would stall a request
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        summary = f"{session.get_queue().item_count} to settle. Open this link, and keep it to yourself (Ctrl-C stops):"
        serve_app(app, "127.0.0.1", args.port, lambda url: print(f"{summary}\n{url}?token={token}"))
    if session.publish_error:
        raise InputError(f"the decisions are saved, but the reports were not updated: {session.publish_error}")
    return 0
