"""Command-line options and argument parsers that several commands share."""

import argparse
import os
from pathlib import Path

NO_SANDBOX_NOTICE = "There is no sandbox here, so the code runs as if you had started it. Run only your own."


def parse_positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def parse_seed(text: str) -> int:
    if not text.removeprefix("-").isdecimal() or abs(int(text)) >= 2**63:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at most 18 digits")
    return int(text)


def parse_percentage(text: str) -> float:
    number = float(text.removesuffix("%"))
    if not 0 <= number <= 100:
        raise argparse.ArgumentTypeError(f"{text!r} is not from 0 to 100")
    return number


def add_options(parser: argparse.ArgumentParser, *names: str) -> None:
    """Add the options in `names`: specs, assignment, problem, out, jobs, seed, no-sandbox (read as `args.sandbox`)."""
    add = parser.add_argument
    for name in names:
        match name:
            case "specs":
                add("--specs", type=Path, metavar="DIR", help="your own specs, in place of the bundled ones")
            case "assignment" | "problem":
                add(f"--{name}", metavar="ID", help=f"only this {name}")
            case "out":
                add("--out", type=Path, default=Path("reports"), metavar="DIR", help="the output folder (reports)")
            case "jobs":
                add(
                    "--jobs",
                    type=parse_positive_integer,
                    default=os.process_cpu_count() or 1,
                    metavar="N",
                    help="how many at once (all cores)",
                )
            case "seed":
                add("--seed", type=parse_seed, default=0, metavar="N", help="the seed of all chance (0)")
            case "no-sandbox":
                add("--no-sandbox", dest="sandbox", action="store_false", help="run the programs unconfined")
            case _:
                raise ValueError(f"unknown shared option: {name!r}")
