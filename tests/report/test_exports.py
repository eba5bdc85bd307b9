import csv
import json
from datetime import date
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from grader.report import print_summary, write_reports
from grader.report.gradescope import render_gradescope_json
from grader.report.step_summary import MAX_SUMMARY_BYTES, append_step_summary
from grader.results import Evidence, Override, Remark, StudentResult
from grader.scoring.facts import StudentFacts
from grader.scoring.points import Scheme, score_assignment
from grader.spec.model import Late
from grader.transcript import Ending
from tests.report.samples import (
    make_cohort,
    make_criterion,
    make_markup_student,
    make_problem,
    make_results,
    make_student,
    make_transcript,
)


def read_gradebook(output_directory):
    with (output_directory / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_grade_with_points_pending_is_not_exported_as_final(tmp_path):
    done = make_student(make_criterion("a", "pass"), make_criterion("b"), id="done")
    waiting = make_student(make_criterion("a", "pass"), make_criterion("b", "review"), id="waiting")
    unlucky = make_student(make_criterion("a", "error"), id="unlucky")
    refused = StudentResult("big", "Zoë", (), refused="The archive is too large.")
    write_reports(make_results(done, waiting, unlucky, refused, absent=("Away",)), tmp_path)
    assert [(row["name"], row["status"], row["grade"], row["percent"]) for row in read_gradebook(tmp_path)] == [
        ("done", "final", "2", "50"),
        ("waiting", "pending", "", ""),
        ("unlucky", "pending", "", ""),
        ("Zoë", "not graded", "", ""),
        ("Away", "not handed in", "", ""),
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("a;=1+1", "a;'=1+1"),
        ('Ann-Marie "Jo", Jr', 'Ann-Marie "Jo", Jr'),
    ],
)
def test_a_name_is_never_a_formula(tmp_path, name, cell):
    write_reports(make_results(make_student(make_criterion(), name=name)), tmp_path)
    assert read_gradebook(tmp_path)[0]["name"] == cell


def test_junit_has_a_distinct_case_for_each_verdict(tmp_path):
    verdicts = [make_criterion(verdict, verdict, f"Why {verdict}") for verdict in ("pass", "fail", "review", "error")]
    write_reports(make_results(make_student(*verdicts), StudentResult("big", "big", (), refused="Too large")), tmp_path)
    suite, refused = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [suite.get(total) for total in ("tests", "failures", "skipped", "errors")] == ["4", "1", "1", "1"]
    assert {case.get("name"): [(e.tag, e.get("message"), e.text) for e in case] for case in suite} == {
        "game.pass": [],
        "game.fail": [("failure", "Why fail", "Why fail")],
        "game.review": [("skipped", "Why review", "Why review")],
        "game.error": [("error", "Why error", "Why error")],
    }
    assert refused.find("testcase/error").text == "Too large"


def test_junit_parses_whatever_was_printed(tmp_path):
    write_reports(make_results(make_markup_student()), tmp_path)
    body = ElementTree.parse(tmp_path / "junit.xml").findtext(".//failure")
    assert "<script>" in body
    assert "␀␛[31m<U+DCFF>♠" in body


def test_the_step_summary_shows_students_text_as_text(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    write_reports(make_results(make_markup_student()), tmp_path)
    html = MarkdownIt("commonmark").enable("table").render((tmp_path / "summary.md").read_text())
    assert html.count("<td>") == 9
    assert html.count("&lt;script&gt;window.ran=1&lt;/script&gt;&lt;b id=injected&gt;]]&gt;|[x](y)") == 5


def test_the_step_summary_fits_its_limit_and_keeps_every_score(tmp_path):
    path = tmp_path / "summary.md"
    path.write_text("Written earlier in the step\n" * 1000)
    fails = [make_criterion(f"c{n}", reason="♠" * 2_000_000) for n in range(4)]
    append_step_summary(make_results(*(make_student(*fails, id=f"s{n}") for n in range(500))), path)
    assert MAX_SUMMARY_BYTES - 2000 < path.stat().st_size <= MAX_SUMMARY_BYTES
    text = path.read_text()
    assert text.startswith("Written earlier")
    assert "| s499 | 0" in text
    assert "The rest is left out" in text


def test_a_huge_message_leaves_every_output_small(tmp_path, capsys):
    huge = "x" * 2_000_000
    run = make_transcript(huge, ending=Ending("crashed", huge, line=1, code=huge))
    sam = make_student(
        make_criterion(reason=huge, evidence=Evidence("1", huge, run), remarks=(Remark("a.py", 1, huge),))
    )
    write_reports(make_results(sam), tmp_path)
    print_summary(make_results(sam), tmp_path)
    assert max(path.stat().st_size for path in tmp_path.iterdir()) < 60_000
    assert len(render_gradescope_json(sam)) < 60_000
    assert len(capsys.readouterr().out) < 1000


@pytest.mark.parametrize("verdict", ["review", "error"])
def test_gradescope_gets_no_score_while_points_are_pending(verdict):
    student = make_student(make_criterion("a", "pass"), make_criterion("b", verdict))
    document = json.loads(render_gradescope_json(student))
    assert [entry for entry in (document, *document["tests"]) if "score" in entry] == []
    assert document["output"].startswith("No score yet: 2 points pending.")
    assert [test["name"] for test in document["tests"]] == [
        "The game: The a is right (2/2)",
        "Pending: The game: The b is right (0/2)",
    ]


def test_gradescope_gets_no_score_for_a_refused_submission():
    document = json.loads(render_gradescope_json(StudentResult("big", "big", (), refused="Too large.")))
    assert ("score" in document, document["output"].startswith("Not graded: Too large.")) == (False, True)


def make_scored_student(*criteria, days_late=0):
    late = Late(deadline=date(2030, 6, 20), percent_per_day=10)
    scheme = Scheme("course", "Course", ("game",), None, None, None, (), late=late)
    facts = StudentFacts(handed_in=None if days_late is None else date(2030, 6, 20 + days_late))
    return StudentResult("sam", "sam", (score_assignment(scheme, [make_problem(*criteria)], facts),))


def test_gradescope_scores_partial_and_late_work_and_leaves_out_manual_points():
    criteria = make_criterion("a", worth=8.0, earned=6.0), make_criterion("b", "review", manual=True)
    document = json.loads(render_gradescope_json(make_scored_student(*criteria, days_late=1)))
    assert (document["score"], [test.get("score") for test in document["tests"]]) == (5, [6, None])
    assert "Course: 5/8\nYour tutor gives up to 2 points more.\n1 day late: 1 point deducted." in document["output"]


@pytest.mark.parametrize(
    ("days_late", "expected"), [(2, "2 days late: 2 points deducted"), (None, "Not final: the date handed in")]
)
def test_ci_exports_show_partial_points_and_lateness(tmp_path, monkeypatch, days_late, expected):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    student = make_scored_student(make_criterion(worth=10.0, earned=7.5), days_late=days_late)
    write_reports(make_results(student), tmp_path)
    for name in ("junit.xml", "summary.md"):
        text = (tmp_path / name).read_text().replace("\\", "")
        assert "7.5/10 points. The total is wrong." in text
        assert expected in text


def test_ci_exports_give_the_tutors_reason_for_an_overridden_pass(tmp_path):
    criterion = make_criterion(reason="It is right.", override=Override("pass", "Copied", verdict="fail"))
    write_reports(make_results(make_student(criterion)), tmp_path)
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//failure").get("message") == "Decided by the tutor. Copied"


@pytest.mark.parametrize("verdict", ["pass", "fail", "review", "error"])
@pytest.mark.parametrize("override", [None, Override("fail", "Seen in class")])
def test_nothing_from_a_hidden_case_reaches_a_student(tmp_path, monkeypatch, capsys, verdict, override):
    planted = "8675309"
    evidence = Evidence(planted, planted, make_transcript(planted, planted, planted, files={"f": planted}))
    fields = {"hint": planted, "mistake": planted, "evidence": evidence, "remarks": (Remark("a.py", 1, planted),)}
    sam = make_student(make_criterion("a", verdict, planted, hidden=True, override=override, **fields))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    write_reports(make_results(sam), tmp_path)
    print_summary(make_results(sam), tmp_path)
    print_summary(make_results(sam, sam), tmp_path)
    holders = {path.name for path in tmp_path.iterdir() if planted in path.read_text()}
    assert holders == (set() if verdict == "pass" else {"index.html"})
    assert planted not in capsys.readouterr().out + render_gradescope_json(sam).decode()


def test_only_changed_and_missing_pages_are_written(tmp_path):
    write_reports(make_cohort(3), tmp_path)
    (tmp_path / "s0.html").write_text("old")
    (tmp_path / "s1.html").write_text("old")
    (tmp_path / "s2.html").unlink()
    write_reports(make_cohort(3), tmp_path, changed=["s1"])
    assert [(tmp_path / f"s{n}.html").read_text() == "old" for n in range(3)] == [True, False, False]


def test_the_summary_of_a_large_cohort_is_short(tmp_path, capsys):
    print_summary(make_cohort(500), tmp_path)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("Course · 500 students")
    assert len(lines) < 20


def test_the_summary_is_plain_off_a_terminal(tmp_path, capsys):
    print_summary(make_results(make_markup_student()), tmp_path)
    printed = capsys.readouterr().out
    assert "[bold red]{{7*7}}␀␛[31m" in printed
    assert "\x1b" not in printed
