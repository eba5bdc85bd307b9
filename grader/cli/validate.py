"""grade validate: do the specs give each reference solution the verdicts that it declares?"""

import argparse
import multiprocessing
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

from grader.authoring.mutation_testing import EXPLANATIONS_FILE, MutantResult, grade_mutants
from grader.authoring.references import Reference, find_references, get_reference_directory
from grader.authoring.validation import ValidationResult, validate_reference
from grader.cli.options import add_options, parse_positive_integer
from grader.errors import InputError
from grader.judging import load_judge
from grader.report.terminal import format_verdict_mark, print_evidence, print_line, print_paragraph
from grader.report.text import format_count
from grader.runner.cpu_affinity import CoreAllocator
from grader.spec import load_specs
from grader.spec.convert import format_suggestion
from grader.spec.loader import load_translations
from grader.spec.model import Assignment, Problem
lazy from grader.authoring.case_generation import freeze_cases

SEEDS_WITH_MUTANTS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "specs", "assignment", "problem", "jobs", "seed", "no-sandbox")
    add = parser.add_argument
    add(
        "--mutants",
        action="store_true",
        help="also grade faulty versions of each right solution, and list those that pass",
    )
    add("--reference", metavar="NAME", default="*", help="only the solutions so named, such as right.py or 'wrong_*'")
    add(
        "--seeds",
        type=parse_positive_integer,
        metavar="N",
        help="warn if a verdict changes over N seeds (1, or 3 with --mutants)",
    )
    add("--freeze", action="store_true", help="first make the generated cases anew from the reference")


def run(args: argparse.Namespace) -> int:
    if args.freeze:
        for assignment, problem in _load_problems(args, frozen=False):
            if count := freeze_cases(assignment, problem, args.sandbox):
                print_line(f"Froze {format_count(count, 'generated case')} of {assignment.id}/{problem.id}.")
    problems = _load_problems(args, frozen=True)
    references = _load_references(problems, args.reference)
    unproven = [
        problem
        for assignment, problem in problems
        if not any(r.is_correct for r in find_references(assignment, problem))
    ]
    pool = ProcessPoolExecutor(
        args.jobs, initializer=CoreAllocator(multiprocessing.get_context(), args.jobs).pin_worker
    )
    try:
        checked = pool.map(partial(validate_reference, seed=args.seed, sandbox=args.sandbox), references)
        results = [
            (reference, _print_validation(reference, result))
            for reference, result in zip(references, checked, strict=True)
        ]
        ran = [(reference, result) for reference, result in results if not result.skipped]
        validated = [(reference, result) for reference, result in ran if not result.mismatches]
        for problem in unproven:
            print_line(format_verdict_mark("fail"), f"{get_reference_directory(problem)} holds no right solution")
        skipped = f", and {len(results) - len(ran)} skipped" * (len(ran) < len(results))
        print_line(
            (
                f"\n{len(validated)} of {format_count(len(ran), 'reference solution')} graded as declared{skipped}.",
                "bold",
            )
        )
        _warn_of_seed_dependence(pool, validated, args)
        unexplained = _run_mutants(pool, validated, args) if args.mutants else 0
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for all that is queued
    return int(not ran or len(validated) < len(ran) or bool(unproven) or unexplained > 0)


def _load_problems(args: argparse.Namespace, frozen: bool) -> list[tuple[Assignment, Problem]]:
    assignments = load_specs(args.specs, args.assignment, frozen=frozen).values()
    problems = [(assignment, problem) for assignment in assignments for problem in assignment.problems]
    if chosen := [(assignment, problem) for assignment, problem in problems if args.problem in (None, problem.id)]:
        return chosen
    raise InputError(
        f"there is no problem `{args.problem}`. {format_suggestion(args.problem, [p.id for _, p in problems])}"
    )


def _load_references(problems: list[tuple[Assignment, Problem]], pattern: str) -> list[Reference]:
    """Return the references that match `pattern`, after checking each referee, vocabulary and declaration."""
    references = [
        reference for each in problems for reference in find_references(*each) if reference.path.match(pattern)
    ]
    if not references:
        advice = "For specs of your own, give --specs DIR" if pattern == "*" else f"None is named {pattern}"
        raise InputError(f"{get_reference_directory(problems[0][1])}: found no reference solution. {advice}")
    for reference in references:
        reference.read_declared_verdicts()
    for _, problem in problems:
        load_translations(problem.folder)
        if problem.referee:
            load_judge(problem)
    return references


def _print_validation(reference: Reference, result: ValidationResult) -> ValidationResult:
    if result.skipped:
        print_line(format_verdict_mark("review"), f"{reference.name}: skipped. {result.skipped}")
        return result
    print_line(format_verdict_mark("fail" if result.mismatches else "pass"), reference.name)
    for mismatch in result.mismatches:
        print_paragraph(f"{mismatch}: {mismatch.result.reason}", indent=4)
        if mismatch is result.mismatches[0] and mismatch.result.evidence:
            print_evidence(mismatch.result.evidence, mismatch.result.reason)
            print_line()
    return result


def _warn_of_seed_dependence(
    pool: Executor, validated: list[tuple[Reference, ValidationResult]], args: argparse.Namespace
) -> None:
    seeds = range(args.seed + 1, args.seed + (args.seeds or (SEEDS_WITH_MUTANTS if args.mutants else 1)))
    jobs = [
        (ref, first, seed, pool.submit(validate_reference, ref, seed, args.sandbox))
        for ref, first in validated
        for seed in seeds
    ]
    for reference, first, seed, job in jobs:
        for result in (mismatch.result for mismatch in job.result().mismatches):
            change = (
                f"{result.id} is {first.verdicts[result.id]} at seed {args.seed}, but {result.verdict} at seed {seed}"
            )
            print_line(("Warning: ", "yellow"), f"a verdict depends on the seed. In {reference.name}, {change}.")


def _run_mutants(pool: Executor, validated: list[tuple[Reference, ValidationResult]], args: argparse.Namespace) -> int:
    """Print the surviving mutants, and return the number that have no explanation."""
    jobs = [
        (
            ref,
            [
                pool.submit(grade_mutants, ref, result.files, args.seed, args.sandbox, n, args.jobs)
                for n in range(args.jobs)
            ],
        )
        for ref, result in validated
        if ref.is_correct and not ref.problem.grades_only_tests
    ]
    all_results: list[MutantResult] = []
    for reference, parts in jobs:
        mutant_results = [mutant_result for part in parts for mutant_result in part.result()]
        mutant_results.sort(
            key=lambda mutant_result: (
                mutant_result.mutant.file,
                mutant_result.mutant.line,
                mutant_result.mutant.source,
            )
        )
        print_line((f"\n{reference.name}: ", "bold"), _summarize_mutants(mutant_results))
        for mutant_result in mutant_results:
            if mutant_result.status in ("survived", "error"):
                _print_survivor(mutant_result)
        all_results += mutant_results
    print_line((f"\nIn all, {_summarize_mutants(all_results)}", "bold"))
    if unexplained := sum(
        mutant_result.status in ("survived", "error") and not mutant_result.explanation for mutant_result in all_results
    ):
        print_line(
            f"{format_count(unexplained, 'survivor')} to go: "
            f"add a case that catches each, or explain it in {EXPLANATIONS_FILE}."
        )
    return unexplained


def _print_survivor(mutant_result: MutantResult) -> None:
    location = f"  {mutant_result.mutant.file}, line {mutant_result.mutant.line}"
    if mutant_result.explanation:
        print_line(
            (
                f"{location}: {'a known gap' if mutant_result.explanation.breaks_rule else 'explained'}. "
                f"{mutant_result.explanation.why}",
                "dim",
            )
        )
        return
    print_line(
        (f"\n{location}: {'the referee broke down' if mutant_result.status == 'error' else 'survived'}. ", "yellow"),
        mutant_result.note,
    )
    for line in mutant_result.diff.splitlines():
        print_line((f"    {line}", {"+": "green", "-": "red"}.get(line[:1], "dim")))


def _summarize_mutants(mutant_results: list[MutantResult]) -> str:
    outcome_counts = Counter(
        "harmless"
        if t.status in ("survived", "reviewed") and t.explanation and not t.explanation.breaks_rule
        else t.status
        for t in mutant_results
    )
    caught = outcome_counts["caught"] + outcome_counts["reviewed"]
    faulty = caught + outcome_counts["survived"] + outcome_counts["error"]
    return (
        f"caught {caught} of {format_count(faulty, 'mutant')} ({caught / faulty if faulty else 1:.1%}), "
        f"{outcome_counts['reviewed']} of them only as review. "
        f"Set aside: {outcome_counts['equivalent']} that behave like the reference, "
        f"{outcome_counts['harmless']} explained as breaking no rule."
    )
