"""Renders `junit.xml`: a suite for each student's assignment, and a test case for each criterion."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from msgspec.structs import replace

from grader.report.export_text import summarize_criterion, summarize_late_penalty
from grader.report.hidden import redact_hidden_cases
from grader.report.overview import StudentAssignment, get_ungraded_reason, iter_criterion_items
from grader.report.plain_text import explain_criterion
from grader.report.text import format_one_line, truncate_middle
from grader.results import Results, StudentResult, get_not_final_reason

_TAGS = {"fail": "failure", "review": "skipped", "error": "error"}
_EVIDENCE_BUDGET = 4_000_000  # characters in all bodies; GitLab rejects a file of 30 MB
_MIN_BODY_CHARACTERS = 1000  # with a smaller share of the budget, a body is only the message


def render_junit_xml(results: Results) -> Iterator[str]:
    """Yield the document in parts, so that a large cohort's tree is never in memory at once."""
    not_passed_count = sum(item.criterion.verdict != "pass" for item in iter_criterion_items(results.students))
    max_characters = _EVIDENCE_BUDGET // max(not_passed_count, 1)
    yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="playgrade">\n'
    for student in map(redact_hidden_cases, results.students):
        for suite in _build_suites(student, max_characters):
            suite.set("tests", str(len(suite)))
            for tag, attribute in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
                suite.set(attribute, str(sum(1 for _ in suite.iter(tag))))
            yield tostring(suite, "unicode") + "\n"
    yield "</testsuites>\n"


def _build_suites(student: StudentResult, max_characters: int) -> Iterator[Element]:
    student_id = format_one_line(student.id)
    if reason := format_one_line(get_ungraded_reason(student)):
        suite = Element("testsuite", name=student_id)
        _add_case(suite, "submission", "error", reason)
        yield suite
    for assignment in student.assignments:
        # GitLab drops a case whose class and name repeat, and two assignments may share a problem id.
        suite = Element("testsuite", name=f"{student_id}.{assignment.id}")
        for item in StudentAssignment(student, assignment).iter_items():
            tag = _TAGS.get(item.criterion.verdict, "")
            message = summarize_criterion(item.criterion) if tag else ""
            body = ""
            if tag and max_characters >= _MIN_BODY_CHARACTERS:
                body = truncate_middle(explain_criterion(item.criterion), max_characters, max_characters + 2)
            case = _add_case(suite, item.name, tag, message, body)
            if item.problem.files:
                case.set("file", format_one_line(item.problem.files[0]))
        if assignment.late and assignment.late.points:
            _add_case(suite, "late", "failure", summarize_late_penalty(assignment.late))
        # Pending points already show as skipped cases, and a run with `--problem` is partial on purpose.
        if reason := get_not_final_reason(student, replace(assignment, pending=0, partial=False)):
            _add_case(suite, "grade", "skipped", format_one_line(f"Not final: {reason}."))
        yield suite


def _add_case(suite: Element, name: str, tag: str, message: str, body: str = "") -> Element:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=name)
    if tag:
        SubElement(case, tag, message=message).text = body or message
    return case
