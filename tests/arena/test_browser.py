"""`grade serve` on loopback, and the tournament's page, in real Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from grader.cli import main

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
LONG_TIMEOUT = {"timeout": 90_000}
SLOW_TWO = "sum(range(30_000))\nreturn 2"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(LONG_TIMEOUT["timeout"])
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


@pytest.fixture
def start_server(root, tmp_path):
    @contextmanager
    def run_server():
        command = [sys.executable, root / "grade.py", "serve", "--port=0", "--jobs=1", "--games=200"]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            finally:
                server.kill()
                server.communicate(timeout=60)  # its workers hold this pipe too, so they must all have gone

    return run_server


def read_standings(page):
    return [
        [cell.split()[0] for cell in row.locator("> *").all_inner_texts()[:3] if cell]
        for row in page.locator(".standings tbody tr").all()
    ]


def test_add_run_kill_restart_and_read_the_leaderboard(page, start_server, source, tmp_path):
    def add_entry(name, code=None, file=None):
        page.get_by_role("link", name="Add a strategy").click()
        page.get_by_label("Name", exact=True).fill(name)
        expect(page.locator("textarea")).to_have_value(re.compile(r"^import random\n"))
        page.locator("textarea").fill(code) if code else page.get_by_label("Or upload a file").set_input_files(file)
        page.get_by_role("button", name="Check and save").click()

    (tmp_path / "one.py").write_text(source("return 1"))
    with start_server() as address:
        page.goto(address)
        add_entry("one", file=tmp_path / "one.py")
        add_entry("two", source("return 0"))
        expect(page.get_by_role("alert")).to_contain_text("picked 0", **LONG_TIMEOUT)
        add_entry("two", source(SLOW_TWO))
        expect(page.get_by_text("passed the screen")).to_be_visible(**LONG_TIMEOUT)
        page.get_by_role("button", name="Run against all the others").click()
        expect(page.get_by_role("status")).to_contain_text("of 4 opponents…", **LONG_TIMEOUT)
    with start_server() as address:
        page.goto(f"{address}entries/two")
        expect(page.get_by_role("status")).to_have_text("Played all 4 opponents.", **LONG_TIMEOUT)
        expect(page.get_by_role("link", name="Edit")).to_be_visible()
        page.get_by_role("link", name="Leaderboard").click()
        assert read_standings(page) == [["1", "two", "100.0%"], ["2", "one", "0.0%"]]
        expect(page.get_by_text("No games are being played")).to_be_visible(**LONG_TIMEOUT)
        page.locator(".heat a").first.click()
        expect(page.locator(".outcome")).to_contain_text("two wins.")


def test_editing_by_keyboard_and_updates_on_a_phone(page, start_server, source):
    def submit_code(code):
        page.locator("textarea").fill(source(code))
        page.keyboard.press("Control+Enter")

    page.set_viewport_size({"width": 320, "height": 500})
    page.clock.install()
    names = ["W" * 30, "M" * 30, "three", "four", "five"]
    with start_server() as address:
        page.goto(f"{address}new")
        page.get_by_label("Name", exact=True).fill("three")
        submit_code("return missing")
        expect(page.get_by_role("button", name="Go to line 3")).to_be_visible(**LONG_TIMEOUT)
        expect(page.locator("textarea")).to_have_value(source("return missing"))
        for name in [*names, "three"]:
            page.goto(f"{address}new")
            page.get_by_label("Name", exact=True).fill(name)
            with page.expect_navigation():
                submit_code("return random.randint(1, 3)")
        with page.expect_navigation():
            page.get_by_label("Name", exact=True).press("Enter")
        page.get_by_role("button", name="Save as a new version of three").press("Enter")
        page.get_by_role("button", name="Run against all the others").press("Enter")
        expect(page.get_by_role("status")).to_have_text("Played all 7 opponents.", **LONG_TIMEOUT)
        page.goto(address)
        expect(page.get_by_text("No games are being played")).to_be_visible(**LONG_TIMEOUT)
        assert page.evaluate("document.documentElement.scrollWidth") == 320

        page.locator(".heat a").last.focus()
        get_positions = "[scrollY, document.querySelector('.heat').parentNode.scrollLeft, document.activeElement.title]"
        page.evaluate("document.querySelector('.heat').parentNode.scrollLeft = 5")
        positions = page.evaluate(get_positions)
        assert all(positions)
        page.evaluate("document.querySelector('.heat a').textContent = '?'")
        page.clock.fast_forward(10_000)
        expect(page.locator(".heat a").first).not_to_have_text("?", **LONG_TIMEOUT)
        assert page.evaluate(get_positions) == positions


def test_the_tournaments_page(page, write_entries, tmp_path):
    directory = write_entries(one="return 1", two="return 2", three="return 3", loud="raise ValueError('<img src=x>')")
    assert main(["tournament", str(directory), "--out", str(tmp_path), "--games=200", "--jobs=1"]) == 0
    page.goto((tmp_path / "tournament.html").as_uri())
    assert read_standings(page)[:3] == [["=1", name, "50.0%"] for name in ("one", "three", "two")]
    assert page.locator("img").count() == 0
    expect(page.get_by_text("crashed at line 3: ValueError.")).to_be_visible()
    assert "src=x" not in page.content()
    page.get_by_title("two against three: 0–200").click()
    expect(page.locator(".pairing:visible")).to_contain_text("three wins.")
    expect(page.locator(".pairing:visible h3")).to_have_text("two against three")
