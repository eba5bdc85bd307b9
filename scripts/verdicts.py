#!/usr/bin/env python3
"""Record the verdict and reason of every criterion of every sample program, and compare two records.

Record before and after a change. Each difference is either a fix or a regression.
"""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from grader.cohort import grade_path
from grader.intake.submission import stage_files
from grader.spec import load_specs
from grader.spec.model import Assignment

ROOT = Path(__file__).resolve().parents[1]
ABSENT = {"verdict": "absent", "reason": ""}

type Record = dict[str, dict[str, dict[str, str]]]  # sample name -> criterion id -> verdict and reason


class Sample(NamedTuple):
    name: str
    problem_id: str
    files: dict[str, bytes]


@cache
def load_assignments() -> list[Assignment]:
    return list(load_specs().values())


def read_sample(path: Path) -> Sample:
    """Read the file or directory at `path`, whose parent directory is named after its problem."""
    base, paths = (path, sorted(path.rglob("*"))) if path.is_dir() else (path.parent, [path])
    files = {
        file.relative_to(base).as_posix(): file.read_bytes()
        for file in paths
        if file.is_file() and "__pycache__" not in file.parts
    }
    return Sample(path.relative_to(ROOT).as_posix(), path.parent.name, files)


def read_yaml_samples(path: Path) -> Iterator[Sample]:
    """Read the samples in `path`: each is a `source`, or is `like` a reference solution, with `edits` applied."""
    for name, fields in yaml.load(path.read_bytes(), yaml.CSafeLoader).items():
        problem_id, entry = name.split("/") if path.stem == "languages" else (path.stem, "main.py")
        source = fields.get("source") or next(ROOT.glob(f"reference/*/{problem_id}/{fields['like']}")).read_text()
        for old, new in fields.get("edits", {}).items():
            source = source.replace(old, new)
        files = {file_name: text.encode() for file_name, text in {entry: source, **fields.get("files", {})}.items()}
        yield Sample(f"{path.relative_to(ROOT).as_posix()}: {name}", problem_id, files)


def find_samples() -> Iterator[Sample]:
    patterns = ["tests/corpus/*/*/", "reference/*/*/right*", "reference/*/*/wrong*"]
    for pattern in patterns:
        yield from map(read_sample, sorted(ROOT.glob(pattern)))
    for path in sorted(ROOT.glob("tests/specs/programs/*.yaml")):
        yield from read_yaml_samples(path)


def grade_sample(sample: Sample) -> dict[str, dict[str, str]]:
    with stage_files(sample.files) as directory:
        student = grade_path(directory, load_assignments(), problem=sample.problem_id, seed=0)
    return {
        criterion.id: {"verdict": criterion.verdict, "reason": criterion.reason}
        for assignment in student.assignments
        for problem in assignment.problems
        for criterion in problem.criteria
    }


def record_verdicts(output_path: Path, problem_ids: list[str], job_count: int) -> None:
    samples = [sample for sample in find_samples() if not problem_ids or sample.problem_id in problem_ids]
    if unknown_ids := set(problem_ids) - {sample.problem_id for sample in samples}:
        sys.exit(f"No sample program has the problem id: {', '.join(sorted(unknown_ids))}")
    output_path.parent.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(job_count) as executor:
        record = dict(zip((sample.name for sample in samples), executor.map(grade_sample, samples), strict=True))
    output_path.write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n")
    print(f"Recorded {sum(map(len, record.values()))} verdicts of {len(record)} programs in {output_path}")


def print_differences(before: Record, after: Record, verdicts_only: bool) -> int:
    """Print each changed criterion of the samples that are in both records, and return how many changed."""
    names = sorted(before.keys() & after.keys())
    counts = Counter[str]()
    for name in names:
        for criterion_id in before[name] | after[name]:
            old, new = before[name].get(criterion_id, ABSENT), after[name].get(criterion_id, ABSENT)
            same_verdict = old["verdict"] == new["verdict"]
            if old == new or (same_verdict and verdicts_only):
                continue
            change = "reason" if same_verdict else f"{old['verdict']} -> {new['verdict']}"
            counts[change] += 1
            print(f"{name} [{criterion_id}] {change}\n  - {old['reason']}\n  + {new['reason']}")
    summary = ", ".join(f"{change}: {count}" for change, count in counts.most_common()) or "no differences"
    print(f"{len(names)} programs compared ({len(before.keys() ^ after.keys())} in one record only): {summary}")
    return counts.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    record = commands.add_parser("record", help="grade the sample programs and write a record")
    record.add_argument("output", type=Path, metavar="OUT.json")
    record.add_argument("--problem", action="append", default=[], metavar="ID", help="only this problem (repeatable)")
    record.add_argument("--jobs", type=int, default=os.process_cpu_count(), metavar="N")
    diff = commands.add_parser("diff", help="compare two records; the exit status is 1 if they differ")
    diff.add_argument("before", type=Path)
    diff.add_argument("after", type=Path)
    diff.add_argument("--verdicts-only", action="store_true", help="ignore changed reasons")
    arguments = parser.parse_args()
    if arguments.command == "record":
        record_verdicts(arguments.output, arguments.problem, arguments.jobs)
        return 0
    before, after = (json.loads(path.read_bytes()) for path in (arguments.before, arguments.after))
    return 1 if print_differences(before, after, arguments.verdicts_only) else 0


if __name__ == "__main__":
    sys.exit(main())
