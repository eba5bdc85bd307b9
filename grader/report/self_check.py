"""A student's self-check: the summary that `grade check` and the portal share, and its terminal output."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.report.causes import find_earlier_duplicate
from grader.report.hidden import redact_hidden_cases
from grader.report.overview import CriterionItem, find_first_fix, get_ungraded_reason, iter_criterion_items
from grader.report.terminal import format_verdict_mark, print_evidence, print_line, print_paragraph
from grader.report.text import format_count, format_one_line
from grader.results import WITHHELD_REASON, ProblemResult, StudentResult
from grader.spec.model import Assignment

MAX_REMARKS = 12
MAX_OUTPUT_LINES = 20  # of a program's output; input is never truncated


class SelfCheck(NamedTuple):
    """What a student is told about one submission. It holds nothing of a hidden case."""

    items: list[CriterionItem]  # empty if no program matched a problem
    notes: list[str]
    withheld_case_count: int  # hidden cases that were removed from this copy of the specs

    @property
    def problems(self) -> list[ProblemResult]:
        return list({(item.assignment.id, item.problem.id): item.problem for item in self.items}.values())

    @property
    def automatic_items(self) -> list[CriterionItem]:
        """The items that this copy of the specs can decide."""
        return [item for item in self.items if not _is_manual(item) and item.criterion.reason != WITHHELD_REASON]

    @property
    def first_item(self) -> CriterionItem | None:
        """The item to explain: the first fail to fix, or else the first undecided one."""
        undecided = (item for item in self.automatic_items if item.criterion.undecided)
        return find_first_fix(self.items) or next(undecided, None)

    @property
    def first_item_heading(self) -> str:
        return "First thing to fix" if find_first_fix(self.items) else "The grader could not decide this one"

    @property
    def all_passed(self) -> bool:
        return all(item.criterion.verdict == "pass" for item in self.automatic_items)

    @property
    def outcome(self) -> str:
        if self.all_passed:
            return "Every check that could be run here passed." if self.tutor_notice else "Every check passed."
        pass_count = sum(item.criterion.verdict == "pass" for item in self.items)
        return f"{pass_count} of {format_count(len(self.automatic_items), 'check')} passed."

    @property
    def tutor_notice(self) -> str:
        """What the tutor's grading adds to this check, if anything."""
        notices = []
        if self.withheld_case_count:
            cases = format_count(self.withheld_case_count, "hidden case")
            notices.append(f"Your tutor will also run {cases}, so your mark may be lower. Try your own inputs too.")
        if manual_count := sum(map(_is_manual, self.items)):
            notices.append(f"Your tutor marks {format_count(manual_count, 'check')} by hand.")
        return " ".join(notices)


def _is_manual(item: CriterionItem) -> bool:
    return item.criterion.manual and item.problem.status != "missing"


def build_self_check(student: StudentResult, assignments: Sequence[Assignment], is_single_file: bool) -> SelfCheck:
    """With `is_single_file`, problems that the file does not answer are omitted."""
    items = list(iter_criterion_items([redact_hidden_cases(student)]))
    if not items:
        return SelfCheck([], [" ".join(student.notes) or get_ungraded_reason(student)], 0)
    if is_single_file:
        items = [item for item in items if item.problem.status != "missing"] or items
    checked = {(item.assignment.id, item.problem.id) for item in items}
    notes = [f"These files matched no problem: {', '.join(student.unmatched)}"] if student.unmatched else []
    withheld_case_count = sum(p.withheld for a in assignments for p in a.problems if (a.id, p.id) in checked)
    return SelfCheck(items, [*notes, *student.notes], withheld_case_count)


def print_check(check: SelfCheck) -> None:
    for problem in check.problems:
        _print_problem(problem)
    for note in check.notes:
        print_paragraph(note, 0, "yellow")
    if item := check.first_item:
        _print_explanation(check.first_item_heading, item)
    print_line((check.outcome, "bold green" if check.all_passed else "bold"))
    print_paragraph(check.tutor_notice, 0, "yellow")


def _print_problem(problem: ProblemResult) -> None:
    if problem.status == "missing":
        print_line((problem.title, "bold"), ("  no file found for this yet", "red"))
    else:
        print_line((problem.title, "bold"), ("  " + format_one_line(", ".join(problem.files)), "dim"))
        for criterion in problem.criteria:
            print_line("  ", format_verdict_mark(criterion.verdict), criterion.title or criterion.id)
            if criterion.undecided and not find_earlier_duplicate(problem, criterion):
                print_paragraph(format_one_line(criterion.reason), 4, "dim")
    for advice in problem.advice:
        print_paragraph(f"Advice: {advice}", style="cyan")
    print_line()


def _print_explanation(heading: str, item: CriterionItem) -> None:
    criterion = item.criterion
    print_paragraph(f"{heading}: {criterion.title or criterion.id} ({item.problem.title})", 0, "bold")
    print_paragraph(criterion.reason)
    for remark in criterion.remarks[:MAX_REMARKS]:
        print_paragraph(f"{remark.file}, line {remark.line}: {remark.message}", 4)
    if len(criterion.remarks) > MAX_REMARKS:
        print_line(f"    and {len(criterion.remarks) - MAX_REMARKS} more")
    if criterion.evidence:
        print_evidence(criterion.evidence, criterion.reason, MAX_OUTPUT_LINES)
    if criterion.hint:
        print_line()
        print_paragraph(f"Hint: {criterion.hint}", style="cyan")
    print_line()
