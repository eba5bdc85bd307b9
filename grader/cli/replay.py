"""`grade replay`: reruns a failure with the same answers and draws."""

import argparse

from msgspec.structs import replace

from grader.cli.options import add_options
from grader.cohort.identity import find_student
from grader.cohort.output import read_results
from grader.cohort.replay import open_graded_program
from grader.errors import InputError
from grader.judging import judge_problem
from grader.referee.evidence import truncate_evidence
from grader.report.overview import CriterionItem, iter_criterion_items
from grader.report.terminal import format_verdict_mark, print_evidence, print_line, print_paragraph
from grader.results import Evidence, StudentResult


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("student", help="their id or name")
    parser.add_argument("criterion", nargs="?", help="problem.criterion, or a problem (their first failure)")
    add_options(parser, "out", "specs", "no-sandbox")


def run(args: argparse.Namespace) -> int:
    student = find_student(args.student, read_results(args.out))
    item, evidence = _find_failure(student, args.criterion)
    entry = evidence.transcript.launch.entry if evidence.transcript else item.problem.files[0]
    with open_graded_program(*item[:3], args.out, args.specs, args.sandbox) as (host, problem, has_changed):
        replayed = evidence.transcript and host.replay(evidence.transcript).transcript()
        # A source rule has no run, and the outcome of a test is not in its transcript.
        rejudged = judge_problem(host, entry, problem, student.seed).criteria if has_changed or not replayed else ()
    label = format_verdict_mark(item.criterion.verdict, item.name)
    print_line((student.name, "bold"), " · ", label, " · hidden case" * item.criterion.hidden)
    print_paragraph(item.criterion.reason)
    print_evidence(replace(evidence, transcript=replayed), item.criterion.reason)
    print_line()
    if has_changed:
        print_line(("The code has changed since it was graded.", "yellow"))
    if truncate_evidence(Evidence(transcript=replayed)).transcript != evidence.transcript:
        print_line(("This run differs from the one that was graded, which the reason above describes.", "yellow"))
    elif replayed and not has_changed:
        print_line("This run is the same as the one that was graded.")
    for criterion in (each for each in rejudged if each.id == item.criterion.id):
        print_paragraph(f"Judged again now, the verdict is {criterion.verdict}: {criterion.reason}", 0)
    return 0


def _find_failure(student: StudentResult, requested: str | None) -> tuple[CriterionItem, Evidence]:
    """Return the first criterion that matches `requested` and has evidence, preferring a `fail`."""
    failures = [(item, evidence) for item in iter_criterion_items([student]) if (evidence := item.criterion.evidence)]
    for item, evidence in sorted(failures, key=lambda failure: failure[0].criterion.verdict != "fail"):
        if requested in (None, item.problem.id, item.criterion.id, item.name, f"{item.assignment.id}.{item.name}"):
            return item, evidence
    others = f". There is one for: {', '.join(item.name for item, _ in failures)}" if failures else ""
    raise InputError(f"{student.id} has no failing run to replay{f' for {requested}' if requested else ''}{others}")
