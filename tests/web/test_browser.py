"""`grade review` and `grade portal` as real servers on loopback, in a real browser."""

import pytest
from playwright.sync_api import expect

from grader.cohort.output import read_results
from tests.browser import PHONE, TIMEOUT_MS, get_page_width, launch_chromium, open_page
from tests.report.course import CORRECT_SOURCE, SMALL_INPUTS_ONLY_SOURCE, find_leaks
from tests.web.servers import run_server, wait_until

pytestmark = pytest.mark.slow
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with open_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def portal_url(graded_class):
    with run_server("portal", "--specs", graded_class / "specs", "--jobs=1") as (_, url):
        yield url


def press_and_load(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def read_criteria(output_directory):
    return {s.id: s.assignments[0].problems[0].criteria[0] for s in read_results(output_directory).students}


def test_a_class_is_settled_by_keyboard_and_a_kill_loses_no_decision(page, output_directory):
    with run_server("review", "--out", output_directory) as (_, url):
        page.goto(url)
        assert "token" not in page.url
        expect(page.locator("[data-row]")).to_be_focused()
        press_and_load(page, "Enter")
        assert page.locator("#injected").count() == 0
        page.keyboard.type("cPlease fix: ♠\n2.5")
        press_and_load(page, "Enter")
        press_and_load(page, "f")
        expect(page.get_by_role("status")).to_contain_text("bob, failed")
        press_and_load(page, "u")
        press_and_load(page, "Shift+P")
        expect(page.locator("h1")).to_have_text("Nothing is left to settle")
    with run_server("review", "--out", output_directory) as (server, _):
        server.terminate()
        assert server.wait(60) == 0
    criteria = read_criteria(output_directory)
    assert [criterion.points for criterion in criteria.values()] == [2.5, 4, 4, 4, 0]
    assert "Please fix: ♠" in (output_directory / "ann.html").read_text()


def test_a_tutor_finds_a_student_plays_the_program_and_changes_a_fail(page, output_directory):
    with run_server("review", "--out", output_directory) as (_, url):
        page.goto(url)
        press_and_load(page, "/")
        page.get_by_label("Name or id").fill("WRÖNG")
        press_and_load(page, "Enter")
        expect(page.locator("[data-row]")).to_be_focused()
        press_and_load(page, "Enter")
        page.keyboard.press("j")
        press_and_load(page, "Enter")
        expect(page.locator(".source .printed")).to_contain_text("Twice")
        page.keyboard.press("s")
        expect(page.get_by_label("Your answer")).to_have_value("21")
        page.keyboard.type("7\n")
        expect(page.locator("#play-output")).to_contain_text("Twice: 21")
        page.keyboard.type("f")  # after the program's end, this must not act as a decision
        page.set_viewport_size(PHONE)
        assert get_page_width(page) <= PHONE["width"]
        page.click("button[value=pass]")
        wait_until(lambda: read_criteria(output_directory)["wrong"].verdict == "pass")
        assert (output_directory / "overrides.yaml").read_text().count("student:") == 1


def test_the_editor_indents_numbers_lines_and_releases_tab(page, portal_url):
    page.goto(portal_url)
    editor = page.get_by_label("Or paste your code")
    editor.focus()
    page.keyboard.type("if x:\n")
    page.keyboard.press("Tab")
    page.keyboard.type("a\nb")
    assert editor.input_value() == "if x:\n    a\n    b"
    assert page.inner_text(".gutter") == "1\n2\n3"
    for key in ("Control+a", "Tab", "Shift+Tab", "Shift+Tab"):
        page.keyboard.press(key)
    assert editor.input_value() == "if x:\na\nb"
    page.keyboard.press("Control+z")
    assert editor.input_value() == "if x:\n    a\n    b"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("[name=problem]")).to_be_focused()


def test_pasted_code_with_an_error_is_kept_and_scrolled_to_its_line(page, portal_url):
    source = "\n" * 70 + "print('<b id=injected>'\n"
    page.goto(portal_url)
    page.get_by_label("Or paste your code").fill(source)
    press_and_load(page, "Control+Enter")
    assert page.input_value("textarea") == source
    assert page.locator("#injected").count() == 0
    editor, marker = (page.locator(name).bounding_box() for name in (".editor", ".error-line"))
    assert editor["y"] < marker["y"] < editor["y"] + editor["height"]
    page.get_by_role("button", name="Go to line 71").click()
    assert page.evaluate("document.activeElement.selectionStart") == 70
    page.set_viewport_size(PHONE)
    assert get_page_width(page) <= PHONE["width"]


@pytest.mark.parametrize("source", [CORRECT_SOURCE, SMALL_INPUTS_ONLY_SOURCE], ids=["correct", "fails a hidden case"])
def test_a_dropped_file_is_checked_and_a_hidden_case_has_no_effect(page, portal_url, source):
    page.goto(portal_url)
    drop = """source => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([source], "double.py"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, source)
    expect(page.get_by_role("status")).to_have_text("To check: double.py")
    press_and_load(page, "Enter")
    assert page.inner_text("h1") == "Every check that could be run here passed."
    assert "1 hidden case" in page.inner_text("main")
    assert not find_leaks(page.content())
