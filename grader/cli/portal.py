"""`grade portal`: hosts the page on which students check their work."""

import argparse
import os
from contextlib import closing
from pathlib import Path

from grader.authoring.public_specs import write_public_specs
from grader.cli.options import add_options
from grader.cli.server_options import add_host_options, add_port_option, require_web_extra
from grader.cohort.temporary_directory import use_temporary_directory
from grader.errors import InputError
from grader.runner import require_protections
from grader.spec import load_specs
from grader.spec.model import Assignment
lazy from grader.web.access import check_exposure
lazy from grader.web.portal.app import create_app
lazy from grader.web.portal.workers import WorkerPool
lazy from grader.web.server import exit_on_sigterm, serve_app

WORKERS_PER_JOB = 2  # so that a program in an endless loop shares a core instead of occupying it
SPARE_THREAD_COUNT = 8  # serve pages and refusals while every queue slot holds a thread


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_host_options(parser, "class code")
    add_port_option(parser, 8080)
    parser.add_argument(
        "--class-code",
        metavar="CODE",
        help="what students must type to get in; PLAYGRADE_CLASS_CODE keeps it off the command line",
    )
    add_options(parser, "specs", "assignment", "jobs", "seed")


def run(args: argparse.Namespace) -> int:
    require_web_extra()
    class_code = (args.class_code or os.environ.get("PLAYGRADE_CLASS_CODE", "")).strip()
    host_names = [args.host, *args.allow_host]
    check_exposure(host_names, class_code, "class code", "in PLAYGRADE_CLASS_CODE or with --class-code")
    assignments = list(load_specs(args.specs, only=args.assignment).values())
    _require_sandbox(assignments)
    exit_on_sigterm()
    with use_temporary_directory() as directory:
        # Hidden cases are not run at all: even a verdict on one would let a student probe its input.
        write_public_specs(assignments, directory / "specs")
        public_assignments = list(load_specs(directory / "specs", only=args.assignment).values())
        with closing(WorkerPool(public_assignments, worker_count=WORKERS_PER_JOB * args.jobs, seed=args.seed)) as pool:
            serve_app(
                create_app(pool, host_names, class_code),
                args.host,
                args.port,
                lambda url: print(f"The portal is at {url} (Ctrl-C stops it)"),
                thread_count=pool.max_pending + SPARE_THREAD_COUNT,
            )
    return 0


def _require_sandbox(assignments: list[Assignment]) -> None:
    try:
        require_protections(*(Path(assignment.folder) for assignment in assignments))
    except InputError as error:
        cause = str(error).removesuffix("To run them unconfined, give --no-sandbox.").rstrip()
        raise InputError(f"the portal does not start without the sandbox: {cause}") from None
