"""Applies the tutor's decisions, the roster and each assignment's rules to a student's verdicts."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grader.cohort.course import Course
from grader.cohort.fingerprints import compute_digest
from grader.cohort.identity import StudentIndex
from grader.intake.roster import Roster
from grader.intake.roster_matching import RosterMatch, Student, match_roster
from grader.results import AssignmentResult, CriterionResult, ProblemResult, StudentResult
from grader.scoring.facts import StudentFacts
from grader.scoring.overrides import LATE, Decision, apply_decision
from grader.scoring.points import score_assignment


class Scorer:
    """Scores one student at a time, in memory."""

    def __init__(self, course: Course, students: Sequence[Student], decisions: Iterable[Decision]) -> None:
        self.course = course
        self.unused_decisions: dict[Decision, str] = {}  # the reason for each; complete once all are scored
        self._students = students
        self._student_index = StudentIndex(students)
        self._decisions: dict[str, list[Decision]] = {}  # by student id
        self._first_seen: dict[str, str] = {}
        self._roster_matches: list[tuple[Roster, RosterMatch]] = []
        self.add_decisions(decisions)

    def add_decisions(self, decisions: Iterable[Decision]) -> None:
        for decision in decisions:
            student_ids = self._student_index.find_ids(decision.student)
            if len(student_ids) == 1:
                self._decisions.setdefault(student_ids[0], []).append(decision)
                self.unused_decisions[decision] = "their results have no such problem.criterion"
            elif student_ids:
                self.unused_decisions[decision] = f"that could be {' or '.join(student_ids)}"
            else:
                self.unused_decisions[decision] = "no student is called that"

    def match_roster(self, roster: Roster | None) -> RosterMatch:
        if not roster:
            return RosterMatch()
        for known_roster, roster_match in self._roster_matches:
            if known_roster is roster:  # hashing a roster for each student would be quadratic
                return roster_match
        self._roster_matches.append((roster, match_roster(roster, self._students)))
        return self._roster_matches[-1][1]

    def score_student(self, student: StudentResult, stored: StudentResult | None) -> StudentResult:
        """Return `student` rescored. A new decision with no `code` is taken to be about the `stored` result."""
        assignments = []
        for assignment in student.assignments:
            if scheme := self.course.schemes.get(assignment.id):
                problems = [self._apply_decisions(student, stored, assignment, p) for p in assignment.problems]
                assignment = score_assignment(scheme, problems, self._collect_facts(student, assignment))
            assignments.append(assignment)
        return (
            student if tuple(assignments) == student.assignments else replace(student, assignments=tuple(assignments))
        )

    def get_updated_course(self) -> Course:
        return replace(self.course, first_seen=dict(self._first_seen))

    def get_warnings(self) -> list[str]:
        unused = self.unused_decisions.items()
        return [
            f"the override of {each.criterion} for {each.student} is not used: {reason}." for each, reason in unused
        ]

    def _collect_facts(self, student: StudentResult, assignment: AssignmentResult) -> StudentFacts:
        options = self.course.get_roster_options(assignment.id)
        row = self.match_roster(options.roster).rows.get(student.id)
        submitted = [p for p in assignment.problems if p.status != "missing"] or assignment.problems
        dates = [problem.submitted_at.date() for problem in submitted if problem.submitted_at]
        # The roster wins over the LMS, since it is how a tutor records an extension.
        handed_in = (row and row.handed_in) or (max(dates) if dates and len(dates) == len(submitted) else None)
        late_decision = None
        for decision in self._decisions.get(student.id, ()):
            if decision.criterion == f"{assignment.id}.{LATE}" and self.course.schemes[assignment.id].late:
                self.unused_decisions.pop(decision, None)
                late_decision = decision if decision.verdict in (None, "pass") else None
        is_on_time = all(problem.is_late is False for problem in submitted)
        return StudentFacts(row.hours if row else None, handed_in, options.deadline, is_on_time, late_decision)

    def _apply_decisions(
        self, student: StudentResult, stored: StudentResult | None, assignment: AssignmentResult, problem: ProblemResult
    ) -> ProblemResult:
        decisions = self._decisions.get(student.id, ())
        if not decisions and not any(criterion.override for criterion in problem.criteria):
            return problem
        is_unique = sum(p.id == problem.id for each in student.assignments for p in each.problems) == 1
        stored_problems = (p for a in (stored or student).assignments if a.id == assignment.id for p in a.problems)
        stored_code = next((p for p in stored_problems if p.id == problem.id), problem).code_id

        def apply_to_criterion(criterion: CriterionResult) -> CriterionResult:
            short_name = f"{problem.id}.{criterion.id}"
            latest, code = None, ""
            for decision in decisions:
                is_own_short_name = decision.criterion == short_name and (is_unique or decision.code == problem.code_id)
                if not is_own_short_name and decision.criterion != f"{assignment.id}.{short_name}":
                    continue
                self.unused_decisions.pop(decision, None)
                latest, code = decision, decision.code or self._get_first_seen_code(decision, stored_code)
            if latest and (latest.points or 0) > criterion.worth:
                self.unused_decisions[latest] = f"points is {latest.points:g}, but the maximum is {criterion.worth:g}"
                code = ""
            return apply_decision(criterion, latest, stale=code != problem.code_id)

        return replace(problem, criteria=tuple(map(apply_to_criterion, problem.criteria)))

    def _get_first_seen_code(self, decision: Decision, stored_code: str) -> str:
        key = compute_digest(decision)[:16]
        return self._first_seen.setdefault(key, self.course.first_seen.get(key, stored_code))
