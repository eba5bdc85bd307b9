"""`grade explain`: print what the engine learns about one program from a rules model."""

import argparse
from contextlib import suppress
from pathlib import Path

from grader.cli.options import add_options
from grader.engine import Session, load_model
from grader.engine.explain import explain_session
from grader.errors import InputError
from grader.referee.finding import Finding
from grader.referee.program import AbortJudging, Program
from grader.report.terminal import format_verdict_mark, print_line
from grader.runner import Host, require_protections
from grader.spec import load_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the program")
    parser.add_argument("--problem", required=True, metavar="ID", help="a problem that has a rules model")
    add_options(parser, "specs", "assignment", "seed", "no-sandbox")


def run(args: argparse.Namespace) -> int:
    assignments = load_specs(args.specs, only=args.assignment).values()
    problems = {problem.id: problem for assignment in assignments for problem in assignment.problems}
    if not (problem := problems.get(args.problem)):
        raise InputError(f"there is no problem {args.problem!r}. The problems are: {', '.join(problems)}")
    if not (problem.referee and (model := load_model(problem))):
        raise InputError(f"the problem {problem.id!r} has no rules model: its referee must define `play_game(game)`")
    if not args.file.is_file():
        raise InputError(f"{args.file}: not a file")
    if args.sandbox:
        require_protections()
    with Host(args.file.parent, problem.limits, problem.allowed_packages, args.sandbox) as host:
        session = Session(Program(host, args.file.name, problem, args.seed), model)
        findings: list[Finding] = []
        with suppress(AbortJudging):
            findings.extend(session.judge())
        for line in explain_session(session):
            print_line((line, "" if line.startswith(" ") else "bold"))
    for finding in findings:
        print_line(format_verdict_mark(finding.verdict, finding.criterion), f"  {finding.reason}")
    return 0
