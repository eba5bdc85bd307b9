"""Review items: their keys and versions, and the queue of those that need a decision."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from hashlib import blake2b

from grader.report.causes import Fault, iter_faults, mask_variable_text
from grader.results import Results, StudentResult


def format_item_key(item: Fault) -> str:
    criterion_ids = ",".join(criterion.id for criterion in item.criteria)
    return f"{item.assignment.id}.{item.problem.id}.{criterion_ids}:{item.student.id}"


def compute_item_version(item: Fault) -> str:
    """Return a hash that changes when the item's code, verdict or override does."""
    state = item.problem.code_id, [(c.verdict, c.earned, c.override) for c in item.criteria]
    return blake2b(ascii(state).encode(), digest_size=6).hexdigest()


def list_pending_items(student: StudentResult) -> list[Fault]:
    return [item for a in student.assignments for item in iter_faults(student, a, lambda c: c.needs_decision)]


class ReviewQueue:
    """An immutable index of `results`. `groups` holds the pending items by cause, most consequential first."""

    def __init__(self, results: Results, previous: ReviewQueue | None = None) -> None:
        """The items of each student who is unchanged since `previous` are reused."""
        self.results = results
        self.students = {student.id: student for student in results.students}
        self._entries: dict[str, list[tuple[Hashable, Fault]]] = {}
        groups = defaultdict(list)
        for student in results.students:
            if previous and previous.students.get(student.id) is student:
                entries = previous._entries[student.id]
            else:
                entries = [(_get_cause_key(item), item) for item in list_pending_items(student)]
            self._entries[student.id] = entries
            for cause_key, item in entries:
                groups[cause_key].append(item)
        self._groups = {
            key: sorted(group, key=lambda item: not item.affects_placement) for key, group in groups.items()
        }
        self.groups = sorted(self._groups.values(), key=_get_priority)
        self.item_count = sum(map(len, self.groups))

    @property
    def verdict_count(self) -> int:
        return sum(len(item.criteria) for item in self.iter_items())

    def iter_items(self) -> Iterator[Fault]:
        return (item for group in self.groups for item in group)

    def find_item(self, key: str) -> Fault | None:
        """Return the item for a key from `format_item_key`, whether or not it is pending."""
        path, _, student_id = key.partition(":")
        problem_path, _, criterion_ids = path.rpartition(".")
        student = self.students.get(student_id)
        for assignment in student.assignments if student else ():
            for problem in assignment.problems:
                criteria = tuple(c for c in problem.criteria if c.id in criterion_ids.split(","))
                if student and criteria and problem_path == f"{assignment.id}.{problem.id}":
                    return Fault(student, assignment, problem, criteria)
        return None

    def list_similar_items(self, item: Fault) -> list[Fault]:
        """Return the other students' pending items that have the same cause as `item`."""
        group = self._groups.get(_get_cause_key(item), []) if item.criterion.needs_decision else []
        return [other for other in group if other.student.id != item.student.id]


def _get_cause_key(item: Fault) -> Hashable:
    criterion = item.criterion
    earlier_decision = criterion.override and (criterion.override.verdict, criterion.override.points)
    criteria = tuple((each.id, each.worth) for each in item.criteria)
    reason = mask_variable_text(criterion.reason)
    return item.assignment.id, item.problem.id, criteria, criterion.verdict, earlier_decision, reason


def _get_priority(group: list[Fault]) -> tuple[bool, float, int]:
    return not group[0].affects_placement, -group[0].worth, -len(group)
