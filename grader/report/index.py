"""`index.html`: the tutor's view of the cohort, and the only static page that shows hidden cases."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from grader.report.causes import Fault, group_mistakes, iter_faults
from grader.report.html import get_environment
from grader.report.overview import (
    StudentAssignment,
    format_score,
    get_percentage,
    get_ungraded_reason,
    group_by_assignment,
    iter_criterion_items,
)
from grader.report.text import VERDICT_MARKS, format_one_line
from grader.results import CriterionResult, ProblemResult, Results, StudentResult, get_not_final_reason

MAX_QUEUE_CHARACTERS = 1_500_000  # later items of the review queue omit their evidence and code
LOW_SCORE_PERCENT = 50
_CELLS = {state: f"<td class={state}>{sign}" for state, sign in (VERDICT_MARKS | {"missing": "–"}).items()}


def render_index(results: Results, output_directory: Path) -> str:
    links = _build_student_links(results.students)
    out_option = [] if output_directory == Path("reports") else ["--out", str(output_directory)]
    page = get_environment().get_template("index.html")
    return page.render(
        results=results,
        cohort_assignments=group_by_assignment(results.students),
        links=links,
        attention_groups=_group_students_needing_attention(results.students),
        overridden_items=[item for item in iter_criterion_items(results.students) if item.criterion.override],
        queue=list(_render_review_queue(results.students, links, out_option)),
        review_command=shlex.join(["grade", "review", *out_option]),
        group_mistakes=group_mistakes,
        render_heat_cells=_render_heat_cells,
    )


def _build_student_links(students: Sequence[StudentResult]) -> dict[str, Markup]:
    name_counts = Counter(student.name for student in students)
    return {
        s.id: Markup('<a href="./{}.html">{}</a>').format(
            quote(s.id, errors="surrogateescape"),
            format_one_line(s.name if name_counts[s.name] == 1 else f"{s.name} ({s.id})"),
        )
        for s in students
    }


def _group_students_needing_attention(students: Sequence[StudentResult]) -> dict[str, list[tuple[StudentResult, str]]]:
    """Map the title of each non-empty group to its students, each with a detail."""
    entries = sorted(((s, a) for s in students for a in s.assignments), key=lambda entry: get_percentage(entry[1]))
    groups = {
        "not graded": [(s, reason) for s in students if (reason := get_ungraded_reason(s))],
        f"scoring under {LOW_SCORE_PERCENT}%": [
            (s, f"{format_score(a)} in {a.title}")
            for s, a in entries
            if 100 * (a.points + a.pending) < LOW_SCORE_PERCENT * a.max
        ],
        "with a provisional placement": [(s, f"{a.placement}, in {a.title}") for s, a in entries if a.provisional],
        "with a grade that is not final": [
            (s, f"{a.title}: {reason}") for s, a in entries if not s.refused and (reason := get_not_final_reason(s, a))
        ],
        "with a late penalty": [
            (s, f"−{a.late.points:g} in {a.title}") for s, a in entries if a.late and a.late.points
        ],
        "with programs that matched no problem": [(s, ", ".join(s.unmatched)) for s in students if s.unmatched],
        "with notes on the submission": [(s, " ".join(s.notes)) for s in students if s.notes],
    }
    return {title: members for title, members in groups.items() if members}


def _render_heat_cells(entry: StudentAssignment, columns: dict[tuple[str, str], dict[str, str]]) -> Markup:
    """Join a row's cells here, because a template loop takes ten times as long."""
    cells = {(p.id, c.id): _render_heat_cell(p, c) for p in entry.assignment.problems for c in p.criteria}
    return Markup("".join(cells.get((problem, c), "<td>") for (problem, _), ids in columns.items() for c in ids))


def _render_heat_cell(problem: ProblemResult, criterion: CriterionResult) -> str:
    if criterion.override and not criterion.override.stale:
        title = f"Set by you. {format_one_line(criterion.override.comment)}"
        sign = f"{criterion.earned:g}" if criterion.earned else VERDICT_MARKS[criterion.verdict]
        return Markup('<td class={} title="{}">{}').format(criterion.verdict, title, sign)
    if criterion.earned and criterion.verdict == "fail":
        return f"<td class=fail>{criterion.earned:g}"
    return _CELLS["missing" if problem.status == "missing" else criterion.verdict]


def _render_review_queue(
    students: Sequence[StudentResult], links: dict[str, Markup], out_option: list[str]
) -> Iterator[Markup]:
    faults = [f for s in students for a in s.assignments for f in iter_faults(s, a, lambda c: c.needs_decision)]
    template = get_environment().get_template("queue_item.html")
    character_count = 0
    for fault in sorted(faults, key=lambda fault: (not fault.affects_placement, -fault.worth)):
        html = template.render(
            fault=fault,
            link=links[fault.student.id],
            is_open=len(faults) <= 3,
            is_brief=character_count > MAX_QUEUE_CHARACTERS,
            commands=[_format_override_command(fault, verdict, out_option) for verdict in ("pass", "fail")],
        )
        character_count += len(html)
        yield Markup(html)


def _format_override_command(fault: Fault, verdict: str, out_option: list[str]) -> str:
    student, assignment, problem, criteria = fault
    is_ambiguous = sum(other.id == problem.id for each in student.assignments for other in each.problems) > 1
    prefix = f"{assignment.id}.{problem.id}" if is_ambiguous else problem.id
    covers_problem = len(criteria) > 1 and criteria == tuple(c for c in problem.criteria if c.undecided)
    names = [prefix] if covers_problem else [f"{prefix}.{criterion.id}" for criterion in criteria]
    options = ["--comment", "Checked by your tutor.", *out_option]
    return "\n".join(shlex.join(["grade", "override", student.id, name, verdict, *options]) for name in names)
