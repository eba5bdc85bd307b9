"""grade new: start a spec from a solution, by exploring it or from sample inputs."""

import argparse
import re
import shlex
import sys
from pathlib import Path

from grader.authoring.drafting.scaffold import SpecScaffolder
from grader.authoring.references import Solution
from grader.cli.options import add_options
from grader.dialogue import fold_text
from grader.errors import InputError
from grader.referee import Program
from grader.referee.program import AbortJudging
from grader.report.terminal import print_line
from grader.report.text import escape_invisible
from grader.spec.model import Case, Problem
from grader.spec.validation import is_statement

MAX_FILE_BYTES = 100_000  # of a sample file, which is copied into the spec


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("solution", type=Path, help="a right solution: its file, or its folder")
    add(
        "--input",
        nargs="+",
        action="append",
        default=[],
        metavar="LINE",
        help="the answers of one case; repeat for more",
    )
    add("--data", type=Path, action="append", default=[], metavar="FILE", help="the input file of one case")
    add("--call", action="append", default=[], metavar="CALL", help="the call of one case, such as 'area(3, 4)'")
    add("--play", action="store_true", help="play the solution yourself: each game becomes a case")
    add("--specs", type=Path, default=Path("specs"), metavar="DIR", help="where to write (specs)")
    add("--assignment", metavar="ID", help="a new or existing assignment (the problem's name)")
    add("--problem", metavar="ID", help="the problem's name (the solution's)")
    add_options(parser, "no-sandbox")
    parser.epilog = "Without --input, --data, --call or --play, it explores the solution and chooses the cases."


def run(args: argparse.Namespace) -> int:
    solution = Solution.load(args.solution)
    problem = args.problem or re.sub(r"\W+", "_", fold_text(args.solution.resolve().stem)).strip("_")
    assignment = args.assignment or problem
    for name in (assignment, problem):
        if not re.fullmatch(r"\w[\w-]{0,59}", name) or name in ("assignment", "vocabulary"):
            raise InputError(f"`{name}` will not do as a name. Give one word with --problem or --assignment")
    for call in (call for call in args.call if not is_statement(call)):
        raise InputError(f"--call {call}: write it as Python would, such as 'area(3, 4)'")
    scaffolder = SpecScaffolder(solution, args.specs, assignment, problem)
    samples = [Case(input=tuple(lines)) for lines in args.input]
    samples += [Case(data=_read_sample_file(path)) for path in args.data] + [Case(call=call) for call in args.call]
    blank = Problem(title=problem, criteria={})
    with solution.open_host(blank, args.sandbox) as host:
        program = Program(host, solution.entry, blank)
        samples += _record_cases(program, args.solution.parent) if args.play else []
        written, cause = scaffolder.write_spec(program, samples)
    for path in written:
        print_line(f"Wrote {path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}")
    specs = shlex.quote(str(args.specs))
    if cause:
        print_line(f"The solution does not pass this model yet: {cause} Write the rules in it, and check them:")
    else:
        print_line("The solution passes it. Read it against your handout, and see what the spec still misses:")
    print_line((f"  grade validate --specs {specs} --problem {problem} --mutants", "bold"))
    return 0


def _read_sample_file(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: a sample file may have up to {MAX_FILE_BYTES // 1000} kB")
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: cannot be read as UTF-8 text: {error}") from None


def _record_cases(program: Program, directory: Path) -> list[Case]:
    samples: list[Case] = []
    while True:
        print_line((f"Case {len(samples) + 1}: answer as a student would. Ctrl-D ends it early.", "bold"))
        sample = _record_case(program, directory)
        samples += [sample] * (sample not in samples and bool(sample.input or sample.data or not samples))
        if not any(len(run.turns) > 1 for run in program.runs):
            return samples  # it asks nothing, so another game would be the same
        again = _read_line("\nAnother case? Three or more different ones are best. [Y/n] ")
        if again is None or again.strip().lower().startswith("n"):
            return samples


def _record_case(program: Program, directory: Path) -> Case:
    """Record one interactive run. If the solution opens a file in `directory`, restart it silently with that file."""
    typed: list[str] = []
    files: dict[str, str] = {}
    while True:
        try:
            run = program.start(files=dict(files))
        except AbortJudging:
            return Case()
        for line in typed:
            run.send(line)
        while not (
            missing_files := [name for name in run.last.opened if name not in files and (directory / name).is_file()]
        ):
            print(escape_invisible(run.last.text), end="", flush=True)
            if not run.waiting or (answer := _read_line("")) is None:
                run.close()
                if len(files) == 1 and set(typed) <= set(files):
                    return Case(data=next(iter(files.values())))
                return Case(input=tuple(typed), files=files)
            typed.append(answer)
            run.send(answer)
        run.close()
        files |= {name: _read_sample_file(directory / name) for name in missing_files}


def _read_line(prompt: str) -> str | None:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline()
    return line.rstrip("\r\n") if line else None
