"""`grade PATH...`: grades students and writes their reports."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

lazy from msgspec.structs import replace

from grader.cli.options import add_options, parse_percentage
from grader.errors import InputError
from grader.runner.zygote import start_default_zygote
lazy from grader import report
lazy from grader.cli.progress import show_progress_bar
lazy from grader.cohort.cluster import Cluster
lazy from grader.cohort.course import Course, RosterOptions, apply_roster_options, reload_schemes, update_schemes
lazy from grader.cohort.fingerprints import compute_digest
lazy from grader.cohort.grading import Executor, GradingRun
lazy from grader.cohort.output import (
    RESULTS_PATH,
    Reports,
    lock_output_directory,
    read_course,
    read_results,
    recover_overrides,
)
lazy from grader.cohort.plan import Plan
lazy from grader.cohort.pool import Pool
lazy from grader.intake import find_students
lazy from grader.intake.cells import parse_date
lazy from grader.intake.file_reader import is_tool_directory
lazy from grader.intake.names import make_printable
lazy from grader.intake.programs import is_program_name
lazy from grader.intake.roster import read_roster
lazy from grader.results import FORMAT, NOT_INSTALLED, Results, StudentResult
lazy from grader.scoring.points import select_problem
lazy from grader.spec import load_specs

_MAX_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a student's folder, a folder of those, or an LMS zip")
    add_options(parser, "assignment", "problem", "specs", "out", "jobs", "seed")
    layout = parser.add_mutually_exclusive_group().add_argument
    layout("--student", dest="layout", action="store_const", const="student", help="each PATH is one student")
    layout("--cohort", dest="layout", action="store_const", const="cohort", help="each PATH holds several students")
    add("--roster", type=Path, metavar="CSV", help="the class, with hours spent and dates handed in")
    add("--deadline", metavar="DATE", help="the last day for the levels that have one, as 2030-06-28")
    add("--date-order", choices=("dmy", "mdy"), help="how to read a date such as 03/04/2030")
    add("--overrides", type=Path, metavar="YAML", help="your own verdicts (overrides.yaml in the output folder)")
    add("--namesakes", choices=("same", "different"), help="whether a known name at a new path is the same student")
    add("--fail-under", type=parse_percentage, metavar="PERCENT", help="exit with status 1 if any student earns less")
    add("--no-cache", dest="cache", action="store_false", help="play every program again, even if unchanged")
    add("--cluster", metavar="ADDRESS", help="a Dask scheduler to run the jobs on")
    add_options(parser, "no-sandbox")


def run(args: argparse.Namespace) -> int:
    if args.sandbox and not args.cluster:
        start_default_zygote()  # it starts up while the lazy imports and the specs load
    plan = _build_plan(args)
    _check_output_directory(args.out, args.paths)
    with lock_output_directory(args.out, _print_warning) as output:
        stored_results = read_results(args.out) if (args.out / RESULTS_PATH).exists() else Results(FORMAT, 0, ())
        roster_options, course = _read_roster_options(args, read_course(args.out))
        course = _update_course(course, args, plan, stored_results)
        submissions = find_students(args.paths, plan.assignments, layout=args.layout, say=_print_info)
        grading = GradingRun(
            output, stored_results, course, roster_options, submissions, args.namesakes, _import_reports
        )
        for message in grading.scorer.match_roster(roster_options.roster or course.roster).messages:
            _print_warning(message)
        executor = _create_executor(plan, args)
        previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled CI job
        try:
            with show_progress_bar("Grading", len(submissions)) as advance:
                grading.grade_students(plan, executor, args.cache, advance)
        except KeyboardInterrupt:
            condition = "" if args.cache else " without --no-cache"
            _print_warning(f"What was graded is kept: run the same command{condition} to go on.")
            raise
        finally:
            signal.signal(signal.SIGTERM, previous_handler)
        results = grading.publish(args.paths)
    graded = [student for student in results.students if student.id in grading.submissions]
    for warning in grading.scorer.get_warnings():
        _print_warning(f"{course.get_overrides_path(args.out)}: {warning}")
    _print_run_notes(grading, results)
    report.print_summary(replace(results, students=tuple(graded)), args.out)
    return _get_exit_status(graded, plan, args.fail_under, grading.failed_ids)


def _import_reports() -> Reports:
    return report


def _print_info(message: str) -> None:
    print(make_printable(message), flush=True)


def _print_warning(message: str) -> None:
    print(make_printable(message), file=sys.stderr)


def _build_plan(args: argparse.Namespace) -> Plan:
    try:
        specs = load_specs(args.specs)
    except InputError:
        if not args.assignment:
            raise
        specs = load_specs(args.specs, only=args.assignment)  # an error in another assignment is ignored
    return Plan(tuple(specs.values()), args.assignment, args.problem, args.seed, args.sandbox)


def _read_roster_options(args: argparse.Namespace, course: Course) -> tuple[RosterOptions, Course]:
    """Read `--deadline` and `--roster`, or else the last roster if its file has changed. `course` records the file."""
    try:
        deadline = parse_date(args.deadline, args.date_order) if args.deadline else None
    except ValueError as error:
        raise InputError(f"--deadline {args.deadline!r} {error}") from None
    if course.deadline and not deadline:
        _print_info(f"Using the deadline given earlier, {course.deadline}.")
    path = args.roster
    if (
        not path
        and course.roster_file
        and _identify_file(Path(course.roster_file[0])) not in (None, course.roster_file)
    ):
        path = Path(course.roster_file[0])
        _print_info(f"Reading the roster {path} again, as it has changed.")
    if not path:
        if course.roster:
            _print_info(f"Using the roster given earlier, {course.roster.path}.")
        return RosterOptions(None, deadline), course
    roster = read_roster(path, args.date_order)
    if roster.unread:
        columns = ", ".join(roster.unread[:_MAX_LISTED])
        _print_warning(f"{roster.path}: hours or dates were not found. Columns not read: {columns}.")
    options = RosterOptions(roster, deadline, previous_roster=None if args.roster else course.roster)
    return options, replace(course, roster_file=_identify_file(path))


def _identify_file(path: Path) -> tuple[str, str] | None:
    """Return the absolute path and a digest of the content, or None if `path` is not a readable regular file."""
    with suppress(OSError):
        if path.is_file():
            return make_printable(str(path.resolve())), compute_digest(path.read_bytes())
    return None


def _update_course(course: Course, args: argparse.Namespace, plan: Plan, stored_results: Results) -> Course:
    """Return `course` with the present specs and `--overrides`."""
    if args.overrides:
        course = replace(course, overrides=str(args.overrides.resolve()))
    else:
        recover_overrides(args.out, stored_results)
    stored_ids = {each.id for student in stored_results.students for each in student.assignments}
    course = apply_roster_options(course, stored_ids & course.schemes.keys(), RosterOptions())
    course = reload_schemes(course, stored_ids - {assignment.id for assignment in plan.assignments})
    return update_schemes(course, plan.assignments)


def _check_output_directory(output_directory: Path, paths: Sequence[Path]) -> None:
    """Raise InputError if writing to `output_directory` would modify a submission."""
    real_path = Path(os.path.realpath(output_directory))
    ancestors = [path for path in map(os.path.realpath, paths) if real_path.is_relative_to(path)]
    if not ancestors or not os.path.isdir(real_path):
        return
    if str(real_path) in ancestors or (not is_tool_directory(real_path) and _contains_programs(real_path)):
        raise InputError(f"{output_directory} holds work that is being graded: choose another --out")


def _contains_programs(directory: Path) -> bool:
    return any(is_program_name(name) for _, _, names in os.walk(directory) for name in names)


def _create_executor(plan: Plan, args: argparse.Namespace) -> Executor:
    if not args.cluster:
        return Pool(plan, args.jobs, [*(Path(a.folder) for a in plan.assignments), args.out, *args.paths[:_MAX_LISTED]])
    return Cluster(plan, args.cluster)


def _print_run_notes(grading: GradingRun, results: Results) -> None:
    """Report how this run relates to the stored results."""
    stored = grading.stored_students
    stored_names = {student.name for student in stored.values() if not student.lms_id}
    non_lms_submissions = [each for each in grading.submissions.values() if not each.lms_id]
    moved_ids = [s.id for s in non_lms_submissions if s.id in stored and stored[s.id].origin != s.origin]
    namesake_ids = [s.id for s in non_lms_submissions if s.id not in stored and s.name in stored_names]
    _print_names("Last graded from another path, and taken to be the same student", moved_ids, _print_info)
    _print_names("Taken to be another student than the earlier one of that name", namesake_ids, _print_info)
    if grading.cache_hit_count:
        _print_info(f"{grading.cache_hit_count} of {len(grading.submissions)} unchanged since the last run.")
    if kept_count := len(results.students) - len(grading.submissions):
        _print_info(f"Kept the earlier results of {kept_count} other student{'s' * (kept_count > 1)}.")
    ids_by_reason: dict[str, list[str]] = {}
    for student in results.students:
        for assignment in student.assignments:
            if assignment.outdated:
                ids_by_reason.setdefault(assignment.outdated, []).append(student.id)
            elif assignment.late and assignment.late.days is None and not assignment.late.overridden:
                reason = f"{assignment.id} has a late penalty, and no --roster gives the date handed in"
                ids_by_reason.setdefault(reason, []).append(student.id)
    for reason, student_ids in ids_by_reason.items():
        _print_names(f"Not final, as {reason}", student_ids, _print_warning)


def _print_names(heading: str, names: Sequence[str], print_message: Callable[[str], None]) -> None:
    if names:
        remainder = f" and {len(names) - _MAX_LISTED} more" * (len(names) > _MAX_LISTED)
        print_message(f"{heading}: {', '.join(names[:_MAX_LISTED])}{remainder}")


def _get_exit_status(
    students: Sequence[StudentResult], plan: Plan, min_percent: float | None, failed_ids: set[str]
) -> int:
    keys = set(plan.get_problem_keys())
    failed_ids, below_minimum_ids = set(failed_ids), []
    install_hints: set[str] = set()
    for student in students:
        assignments = [
            select_problem(assignment, plan.problem) if plan.problem else assignment
            for assignment in student.assignments
            if any((assignment.id, problem.id) in keys for problem in assignment.problems)
        ]
        if errors := [c for a in assignments for p in a.problems for c in p.criteria if c.verdict == "error"]:
            failed_ids.add(student.id)
            install_hints |= {criterion.reason for criterion in errors if criterion.mistake == NOT_INSTALLED}
        if min_percent and (
            student.refused
            or not assignments
            or any(each.outdated or 100 * each.points < min_percent * each.max - 1e-9 for each in assignments)
        ):
            below_minimum_ids.append(student.id)
    _print_names(f"Under {min_percent or 0:g}%", below_minimum_ids, _print_warning)
    _print_names("The grader or this machine failed on", sorted(failed_ids), _print_warning)
    for hint in sorted(install_hints):
        _print_warning(hint)
    return 3 if failed_ids else 1 if below_minimum_ids else 0
