"""Helpers for testing the web apps, in a test client or as a real server on loopback."""

import re
import subprocess
import time
from contextlib import contextmanager
from html import unescape

from tests.report.course import build_command


@contextmanager
def run_server(*arguments, **options):
    """Yield the process and the URL that it prints. It is killed on exit, as by `kill -9`."""
    with subprocess.Popen(
        build_command(*arguments, "--port=0"), stdout=subprocess.PIPE, text=True, **options
    ) as server:
        try:
            urls = (match[0] for line in server.stdout if (match := re.search(r"http://127\.0\.0\.1:\S+", line)))
            yield server, next(urls)
        finally:
            server.kill()
            server.communicate(timeout=60)  # workers inherit the pipe, so this also waits for them


def read_fields(html, name):
    """Return the value of each input called `name`."""
    return [unescape(value) for value in re.findall(rf'name="{name}" value="([^"]*)"', html)]


def wait_until(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
