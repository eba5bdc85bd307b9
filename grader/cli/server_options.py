"""The options shared by the commands that start a web server. Importing this does not import Flask."""

import argparse
from importlib.util import find_spec

from grader.errors import InputError


def require_web_extra() -> None:
    if not (find_spec("flask") and find_spec("waitress")):
        raise InputError(
            "this command needs Flask and waitress: install playgrade with its `web` extra, "
            "as with pip install '.[web]' in its folder"
        )


def add_port_option(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument("--port", type=_parse_port, default=default, help=f"0 for any free one ({default})")


def add_host_options(parser: argparse.ArgumentParser, token_name: str) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help=f"the address to listen on (127.0.0.1); others need the {token_name}")
    add("--allow-host", action="append", default=[], metavar="NAME", help="a host name that visitors use")


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
