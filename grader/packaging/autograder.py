"""The entry point of `run_autograder` on Gradescope. Its stdout and stderr are visible to staff only."""

import argparse
import math
from datetime import date, datetime, timedelta
from pathlib import Path

import msgspec

from grader.cohort import grade_path
from grader.files import write_atomically
from grader.report.gradescope import render_gradescope_json
from grader.report.overview import iter_criterion_items
from grader.report.plain_text import explain_criterion
from grader.runner import require_protections
from grader.scoring.facts import StudentFacts
from grader.scoring.points import build_scheme, score_assignment
from grader.spec import load_specs

_DAY = timedelta(days=1)


class _AssignmentMetadata(msgspec.Struct):
    due_date: datetime | None = None


class _SubmissionMetadata(msgspec.Struct):
    """The fields that are used of Gradescope's `submission_metadata.json`."""

    created_at: datetime
    assignment: _AssignmentMetadata | None = None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--problem")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-sandbox", action="store_true")
    args = parser.parse_args()
    specs = args.root / "source" / "specs"
    (assignment,) = load_specs(specs).values()
    if not args.no_sandbox:
        require_protections(specs, args.root / "results")
    student = grade_path(
        args.root / "submission", [assignment], problem=args.problem, seed=args.seed, sandbox=not args.no_sandbox
    )
    if assignment.late:
        handed_in = read_submission_date(args.root / "submission_metadata.json", assignment.late.deadline)
        scheme, facts = build_scheme(assignment), StudentFacts(handed_in=handed_in)
        rescored = tuple(score_assignment(scheme, each.problems, facts) for each in student.assignments)
        student = msgspec.structs.replace(student, assignments=rescored)
    write_atomically(args.root / "results" / "results.json", render_gradescope_json(student))
    for item in iter_criterion_items([student]):
        criterion = item.criterion
        if (criterion.hidden and criterion.verdict != "pass") or (criterion.undecided and not criterion.manual):
            label = "Hidden case of" if criterion.hidden else "To settle:"
            print(f"{label} {item.name} ({criterion.verdict})\n{explain_criterion(criterion)}\n")


def read_submission_date(metadata_path: Path, deadline: date) -> date | None:
    """Return the date of submission, or None if `metadata_path` does not exist.

    The timestamps need not be in the course's time zone. So if Gradescope's due date is within a day of `deadline`,
    late days are counted from that instant.
    """
    if not metadata_path.exists():
        return None
    metadata = msgspec.json.decode(metadata_path.read_bytes(), type=_SubmissionMetadata)
    due_date = metadata.assignment.due_date if metadata.assignment else None
    if due_date and abs(due_date.date() - deadline) <= _DAY:
        return deadline + math.ceil((metadata.created_at - due_date) / _DAY) * _DAY
    return metadata.created_at.date()


if __name__ == "__main__":
    main()
