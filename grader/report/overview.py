"""Views and statistics over a cohort's results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
lazy import statistics

from grader.report.text import format_number
from grader.results import AssignmentResult, CriterionResult, ProblemResult, StudentResult


class CriterionItem(NamedTuple):
    """One criterion's result, with the records that contain it."""

    student: StudentResult
    assignment: AssignmentResult
    problem: ProblemResult
    criterion: CriterionResult

    @property
    def name(self) -> str:
        return f"{self.problem.id}.{self.criterion.id}"


class StudentAssignment(NamedTuple):
    """One student's result for one assignment."""

    student: StudentResult
    assignment: AssignmentResult

    def iter_items(self) -> Iterator[CriterionItem]:
        return (CriterionItem(*self, problem, c) for problem in self.assignment.problems for c in problem.criteria)


def iter_criterion_items(students: Iterable[StudentResult]) -> Iterator[CriterionItem]:
    for student in students:
        for assignment in student.assignments:
            yield from StudentAssignment(student, assignment).iter_items()


def find_first_fix(items: Iterable[CriterionItem]) -> CriterionItem | None:
    """Return the fail in submitted work to fix first: one that costs points and can be shown, if there is one."""
    fails = (item for item in items if item.criterion.verdict == "fail" and item.problem.status != "missing")
    return min(fails, key=lambda item: (not item.criterion.worth, item.criterion.hidden), default=None)


def get_percentage(assignment: AssignmentResult) -> float:
    return 100 * assignment.points / assignment.max if assignment.max else 0


class CohortAssignment(NamedTuple):
    """Every student's result for one assignment."""

    id: str
    title: str
    entries: list[StudentAssignment]

    def group_by_placement(self) -> dict[str, list[StudentAssignment]]:
        """Return the students at each placement, in course order: the first topic or the lowest level first."""
        groups = defaultdict(list)
        for entry in self.entries:
            if entry.assignment.placement:
                groups[entry.assignment.placement].append(entry)
        return dict(sorted(groups.items(), key=lambda group: (group[1][0].assignment.placement_rank, group[0])))

    def get_median_percentage(self) -> float:
        return statistics.median(get_percentage(entry.assignment) for entry in self.entries)

    def get_score_histogram(self) -> list[int]:
        """Return the student count in each tenth of the score range. Full marks count in the last."""
        counts = [0] * 10
        for entry in self.entries:
            counts[min(int(get_percentage(entry.assignment) // 10), 9)] += 1
        return counts

    def list_columns(self) -> dict[tuple[str, str], dict[str, str]]:
        """Map each problem's (id, title) to its criteria's titles. Students graded with `--problem` may lack some."""
        columns: dict[tuple[str, str], dict[str, str]] = {}
        for entry in self.entries:
            for problem in entry.assignment.problems:
                columns.setdefault((problem.id, problem.title), {}).update((c.id, c.title) for c in problem.criteria)
        return columns


def group_by_assignment(students: Iterable[StudentResult]) -> list[CohortAssignment]:
    groups: dict[str, CohortAssignment] = {}
    for student in students:
        for assignment in student.assignments:
            group = groups.setdefault(assignment.id, CohortAssignment(assignment.id, assignment.title, []))
            group.entries.append(StudentAssignment(student, assignment))
    return list(groups.values())


def get_ungraded_reason(student: StudentResult) -> str:
    """Return why the latest submission has no results, or "". Results of earlier submissions may still stand."""
    return student.refused or ("" if student.assignments else "Nothing that was handed in answers a problem.")


def format_score(assignment: AssignmentResult) -> str:
    pending = f" (+{format_number(assignment.pending)} pending)" if assignment.pending else ""
    return f"{format_number(assignment.points)}/{format_number(assignment.max)}{pending}"


def format_placement(assignment: AssignmentResult) -> str:
    return assignment.placement + (" (provisional)" if assignment.placement and assignment.provisional else "")
