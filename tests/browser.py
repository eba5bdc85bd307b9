"""Starts Chromium for the browser tests."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
TIMEOUT_MS = 60_000


@contextmanager
def launch_chromium():
    if not (executable := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-background-networking"])


@contextmanager
def open_page(browser, **options):
    """Yield a page in a new context, and assert on exit that no script raised an error."""
    with browser.new_context(**options) as context:
        context.set_default_timeout(TIMEOUT_MS)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


def get_page_width(page):
    return page.evaluate("document.documentElement.scrollWidth")
