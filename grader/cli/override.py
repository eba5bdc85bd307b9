"""`grade override`: records the tutor's decisions, and updates the reports."""

import argparse
import sys

from grader import report
from grader.cli.options import add_options
from grader.cohort.identity import find_student
from grader.cohort.store import ResultStore
from grader.errors import InputError
from grader.intake.names import make_printable
from grader.report.overview import CriterionItem, format_placement, format_score, iter_criterion_items
from grader.report.terminal import print_line
from grader.results import CriterionResult, ProblemResult, StudentResult, get_not_final_reason
from grader.scoring.overrides import LATE, Decision, DecisionVerdict, build_decision
from grader.spec.convert import format_suggestion

_ACTIONS = ("pass", "fail", "confirm", "undo")
_MAX_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("student", nargs="?", help="their id or name; with no arguments, the overrides file is applied as it stands")
    add(
        "criterion", nargs="?", help=f"problem.criterion; a problem or assignment, for all that awaits you; or `{LATE}`"
    )
    add("verdict", nargs="?", type=_parse_action, help=f"{', '.join(_ACTIONS)}, or a number of points")
    add("--comment", "-m", default="", metavar="TEXT", help="shown to the student")
    add("--remove", action="store_true", help="delete this student's results and page")
    add_options(parser, "out", "specs")


def run(args: argparse.Namespace) -> int:
    if args.remove and (not args.student or args.criterion):
        raise InputError("give only a student: grade override STUDENT --remove")
    if args.student and args.verdict is None and not args.remove:
        raise InputError("give a student, a criterion and a verdict: grade override STUDENT PROBLEM.CRITERION pass")
    store = ResultStore(args.out, args.specs)
    student = find_student(args.student, store.read_results()) if args.student else None
    if student and not args.remove:
        comment = make_printable(" ".join(args.comment.split()))
        decisions = _build_late_decisions(student, args.criterion, args.verdict, comment)
        decisions = decisions or _build_criterion_decisions(student, args.criterion, args.verdict, comment)
        store.record_decisions(decisions)
        for decision in decisions:
            outcome = "as graded" if decision.verdict == "undo" else decision.verdict or f"{decision.points:g} points"
            print_line(f"{decision.student}: {decision.criterion} is now {outcome}")
    changed = store.publish(report, print_line, removed_ids=[student.id] if student and args.remove else ())
    _print_scores(changed)
    print_line(f"The reports in {args.out} are up to date with {store.overrides_path}.")
    warnings = store.get_warnings()
    for warning in warnings:
        print(make_printable(warning), file=sys.stderr)
    return 2 if warnings and not student else 0


def _parse_action(text: str) -> str | float:
    try:
        return text.lower() if text.lower() in _ACTIONS else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not {', '.join(_ACTIONS)} or a number such as 1.5") from None


def _build_late_decisions(student: StudentResult, selector: str, action: str | float, comment: str) -> list[Decision]:
    names = [f"{a.id}.{LATE}" for a in student.assignments if a.late and selector in (LATE, f"{a.id}.{LATE}")]
    if len(names) > 1:
        raise InputError(f"{student.id} has several late penalties: name {' or '.join(names)}")
    if names and action in ("fail", "confirm"):
        raise InputError("for a late penalty, give the points to deduct (0 waives it), or undo")
    verdict, points = _split_action(0.0 if action == "pass" else action)
    return [Decision(student=student.id, criterion=n, verdict=verdict, points=points, comment=comment) for n in names]


def _build_criterion_decisions(
    student: StudentResult, selector: str, action: str | float, comment: str
) -> list[Decision]:
    items = list(iter_criterion_items([student]))
    suggestion = format_suggestion(selector, [item.name for item in items])
    named = [item for item in items if selector in (item.name, f"{item.assignment.id}.{item.name}")]
    selected = (
        named
        or [item for item in items if selector in (item.problem.id, f"{item.assignment.id}.{item.problem.id}")]
        or [item for item in items if selector == item.assignment.id]
    )
    if not selected:
        raise InputError(f"{student.id} has no criterion {make_printable(selector)}. {suggestion}")
    if len(qualified_names := sorted({f"{item.assignment.id}.{selector}" for item in selected})) > 1:
        raise InputError(f"{student.id} has {selector} in several assignments: name {' or '.join(qualified_names)}")
    if not named or action == "confirm":
        selected = [item for item in selected if _is_awaiting(item.problem, item.criterion, action)]
    if not selected:
        cause = {"confirm": "nothing to confirm", "undo": "no override"}.get(str(action), "nothing undecided")
        raise InputError(f"{student.id} has {cause} in {selector}. {suggestion}")
    if isinstance(action, float) and len(selected) > 1:
        raise InputError(f"points are given to one criterion: name {' or '.join(item.name for item in selected)}")
    return [_build_item_decision(item, action, comment) for item in selected]


def _build_item_decision(item: CriterionItem, action: str | float, comment: str) -> Decision:
    if action == "confirm" and (override := item.criterion.override):
        action, comment = override.points or override.verdict, comment or override.comment
    elif action == "confirm":
        action = item.criterion.earned or item.criterion.verdict
    verdict, points = _split_action(action)
    return build_decision(*item, verdict=verdict, points=points, comment=comment)


def _is_awaiting(problem: ProblemResult, criterion: CriterionResult, action: str | float) -> bool:
    """Return whether `action` on a whole problem applies to `criterion`."""
    if action == "undo":
        return bool(criterion.override)
    if action == "confirm" and criterion.undecided and not criterion.override:
        return False
    is_confirmed = criterion.override and not criterion.override.stale
    return criterion.needs_decision or (problem.has_outdated_files and not is_confirmed)


def _split_action(action: str | float) -> tuple[DecisionVerdict | None, float | None]:
    if not isinstance(action, str):
        return None, action
    return "undo" if action == "undo" else "pass" if action == "pass" else "fail", None


def _print_scores(students: list[StudentResult]) -> None:
    for student in students[:_MAX_LISTED]:
        for assignment in student.assignments:
            reason = get_not_final_reason(student, assignment)
            parts = student.id, assignment.title, format_score(assignment), format_placement(assignment)
            print_line(" · ".join(filter(None, (*parts, reason and f"not final: {reason}"))))
    if len(students) > _MAX_LISTED:
        print_line(f"The results of {len(students) - _MAX_LISTED} more students changed.")
