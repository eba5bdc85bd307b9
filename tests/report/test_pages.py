"""The pages, in real Chromium."""

import pytest
from msgspec.structs import replace

from grader.report import write_reports
from grader.report.index import render_index
from grader.results import Evidence, LatePenalty, Override, Remark, StudentResult, TopicResult
from grader.transcript import Ending
from tests.browser import PHONE, get_page_width, launch_chromium, open_page
from tests.report.samples import (
    make_assignment,
    make_cohort,
    make_criterion,
    make_markup_student,
    make_problem,
    make_results,
    make_student,
    make_transcript,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Writes the reports and opens one page, which must request no other resource."""
    with open_page(browser, permissions=["clipboard-read", "clipboard-write"]) as page:
        requests = []
        page.on("request", lambda request: request.is_navigation_request() or requests.append(request.url))

        def open_report(results, name):
            write_reports(results, tmp_path)
            page.goto((tmp_path / name).as_uri())
            return page

        yield open_report
        assert not requests


def make_sam_results():
    row = "." * 10
    expected, seen = ("\n".join([row] * n + ["@" + row[1:]] + [row] * (9 - n)) for n in (2, 3))
    crash = Ending("crashed", "Crashed at line 7 of game.py", "ZeroDivisionError", "game.py", 7, "x = 1 / n")
    run = make_transcript(
        "File? ", "moves.txt", "a long line " * 40, seed=41, files={"moves.txt": "up\ndown"}, ending=crash
    )
    criteria = (
        make_criterion("map", evidence=Evidence(expected, seen, run), hint="Rows count down: `y < 9`."),
        make_criterion("edge", evidence=Evidence(expected, seen, run)),
        make_criterion("quit", "review", "Its quit word is never announced."),
        make_criterion("ties", "pass", override=Override("review", "Seen in class", stale=True)),
        make_criterion("style", "pass", worth=0, remarks=(Remark("game.py", 12, "This name is never used", "F841"),)),
    )
    assignment = make_assignment(
        make_problem(*criteria, advice=("Fix the main guard.",), sources={"game.py": "import sys\nsys.exit()"}),
        placement="Start at topic 2",
        why="Loops are shown, files are not.",
        provisional=("game.quit",),
        topics=(TopicResult("Loops", 4, 0, 4, True), TopicResult("Files", 0, 0, 4, False)),
        errata=("The sample total is misprinted.",),
    )
    return make_results(StudentResult("sam", "Sam Sample", (assignment,), unmatched=("scratch.py",)))


def test_the_student_page_shows_first_fix_placement_topics_and_criteria_in_order(visit):
    text = visit(make_sam_results(), "sam.html").inner_text("main")
    expected_texts = ["Rows count down", "Start at topic 2", "provisional", "Loops are shown", "Files", "scratch.py"]
    expected_texts += ["Crashed at line 7 of game.py", "x = 1 / n", "seed 41", "up\ndown", "The same cause as"]
    expected_texts += ["code has changed", "Seen in class", "game.py, line 12", "Fix the main guard"]
    rest = text
    for words in expected_texts:
        assert words in rest
        rest = rest.partition(words)[2]
    assert "misprinted" not in text


def test_grids_are_side_by_side_even_on_a_phone(visit):
    page = visit(make_sam_results(), "sam.html")
    page.set_viewport_size(PHONE)
    expected, seen = (pane.bounding_box() for pane in page.locator(".compare pre").all())
    assert expected["y"] == seen["y"]
    assert page.locator("mark").all_inner_texts() == ["@", ".", ".", "@"]
    assert page.inner_text(".first-fix code") == "y < 9"
    assert page.locator("kbd").all_inner_texts() == ["moves.txt"]


@pytest.mark.parametrize("name", ["sam.html", "index.html"])
def test_no_page_is_wider_than_a_phone(visit, name):
    page = visit(make_results(*make_sam_results().students, make_markup_student()), name)
    page.set_viewport_size(PHONE)
    assert get_page_width(page) <= PHONE["width"]


def make_long_run_results():
    rounds = [part for n in range(40) for part in (f"move{n}", f"Round {n} is over\nNext? ")]
    evidence = Evidence("You win", "You lose", make_transcript("Next? ", *rounds, "last", "You lose\nBye\n"))
    source = "x = 1\n" * 200 + 'print("You lose")\n' + "y = 2\n" * 200
    problem = make_problem(make_criterion(evidence=evidence), sources={"game.py": source})
    return make_results(StudentResult("sam", "Sam Sample", (make_assignment(problem),)))


def test_a_fail_shows_the_code_beside_the_evidence_scrolled_to_the_printing_line(visit):
    page = visit(make_long_run_results(), "sam.html")
    page.wait_for_function("document.querySelector('.source').scrollTop > 0")
    transcript, code, line = (page.locator(name).bounding_box() for name in (".transcript", ".source", ".printed"))
    assert transcript["x"] + transcript["width"] <= code["x"]
    assert code["y"] < line["y"] < code["y"] + code["height"]
    assert page.inner_text(".printed") == 'print("You lose")'


def test_print_shows_only_the_fault_and_the_answers_that_lead_to_it(visit):
    page = visit(make_long_run_results(), "sam.html")
    page.emulate_media(media="print")
    text = page.inner_text("main")
    assert "Next? last\nYou lose" in text
    assert "move0, move1" in text
    assert text.count("is over") == 1
    assert text.count("x = 1") == text.count("y = 2") == 1


def test_print_shows_a_run_that_two_fails_share_once(visit):
    evidence = Evidence(transcript=make_transcript("The only output"))
    student = make_student(*(make_criterion(name, reason=name, evidence=evidence) for name in ("total", "order")))
    page = visit(make_results(student), "sam.html")
    assert page.inner_text("main").count("The only output") == 2
    page.emulate_media(media="print")
    assert page.inner_text("main").count("The only output") == 1


def test_a_phone_shows_the_first_fix_without_scrolling_and_no_ids(visit):
    page = visit(make_sam_results(), "sam.html")
    page.set_viewport_size(PHONE)
    box = page.locator(".first-fix").bounding_box()
    assert box["y"] + box["height"] < PHONE["height"]
    assert page.inner_text(".first-fix h2") == "The map is right"
    assert "game.quit" not in page.inner_text("main")
    assert "F841" not in page.inner_text("main")


def test_partial_points_the_late_penalty_and_an_outdated_grade_are_shown(visit):
    student = make_student(make_criterion(earned=0.5, hidden=True))
    assignment = replace(student.assignments[0], late=LatePenalty(2, 0.25), outdated="the spec has changed")
    results = make_results(replace(student, assignments=(assignment,)))
    text = visit(results, "sam.html").inner_text("main")
    for expected in ("partly right 0.5 / 2", "2 days late", "penalty of 0.25", "not final: the spec has changed"):
        assert expected in text
    assert "the spec has changed" in visit(results, "index.html").inner_text("#attention")


def test_an_override_replaces_the_reason_and_is_marked_on_the_index(visit):
    results = make_results(make_student(make_criterion(verdict="pass", override=Override("fail", "Seen <in> class"))))
    text = visit(results, "sam.html").inner_text("main")
    assert "Seen <in> class" in text
    assert "The total is wrong" not in text
    page = visit(results, "index.html")
    assert page.get_attribute(".heat td.pass", "title") == "Set by you. Seen <in> class"
    assert "Seen <in> class" in page.inner_text(".decisions")


def test_the_index_lists_weak_and_provisional_students(visit):
    weak, pending = make_student(make_criterion(), id="weak"), make_student(make_criterion(verdict="review"), id="open")
    page = visit(make_results(weak, pending, *make_sam_results().students), "index.html")
    groups = page.locator("#attention .group")
    assert groups.filter(has_text="under 50%").locator("a").all_inner_texts() == ["weak"]
    assert groups.filter(has_text="provisional placement").locator("a").all_inner_texts() == ["Sam Sample"]


def test_students_text_stays_text(visit):
    page = visit(make_results(make_markup_student()), "index.html")
    for _ in ("the index", "the student's page, by its link"):
        assert page.evaluate("window.ran") is None
        assert page.locator("#injected").count() == 0
        assert "{{7*7}}␀␛[31m<U+DCFF>♠" in page.locator(".transcript").first.text_content()
        if page.url.endswith("index.html"):
            page.click(".heat a")
            page.wait_for_selector(".criterion")


def test_the_heat_map_sorts_filters_and_leads_to_the_evidence(visit):
    results = make_cohort(300)
    page = visit(results, "index.html")
    page.click("button:text-is('Points')")
    points = page.locator(".heat td.num").evaluate_all("cells => cells.map(cell => parseFloat(cell.textContent))")
    assert points == sorted(student.assignments[0].points for student in results.students)
    page.locator("button:text-is('ties')").first.click()
    column = page.locator(".heat tbody td:nth-child(6)").all_text_contents()
    assert column == sorted(column, key="✗?✓".index)
    page.fill("input[type=search]", "student 217")
    assert page.locator(".heat tbody tr:not([hidden]) th").all_text_contents() == ["Sample Student 217"]
    page.click(".heat tbody tr:not([hidden]) td:nth-child(6)")
    page.wait_for_url("**/s217.html#course.dice.ties")
    assert page.locator(":target h4").inner_text() == "The ties is right"


def test_the_index_counts_each_student_once_with_placements_in_course_order(visit):
    page = visit(make_cohort(70), "index.html")
    assert sum(map(int, page.locator(".placements summary b").all_text_contents())) == 70
    assert sum(int(bar.split("\n")[0]) for bar in page.locator(".histogram div").all_inner_texts() if "\n" in bar) == 70
    placements = [text.split(maxsplit=1)[1].strip() for text in page.locator(".placements summary").all_inner_texts()]
    assert placements == [*(f"Start at topic {n}" for n in range(1, 5)), "Skip the course"]
    counts = list(map(int, page.locator(".mistakes summary b").all_text_contents()))
    assert counts == sorted(counts, reverse=True) != []


def test_the_review_queue_has_the_code_and_a_command_to_copy(visit):
    page = visit(make_sam_results(), "index.html")
    assert "misprinted" in page.inner_text(".errata")
    assert "could change the placement" in page.inner_text(".queued > summary")
    assert "sys.exit()" in page.inner_text(".queued .source")
    page.click(".command button")
    page.wait_for_selector("button:text-is('Copied')")
    assert page.evaluate("navigator.clipboard.readText()").startswith("grade override sam game.quit pass")


def test_the_index_of_two_thousand_students_is_small_and_lists_every_review(tmp_path):
    results = make_cohort(2000)
    html = render_index(results, tmp_path)
    problems = [p for student in results.students for p in student.assignments[0].problems]
    assert html.count('class="card queued"') == sum(any(c.verdict == "review" for c in p.criteria) for p in problems)
    assert len(html.encode()) < 3_000_000
