"""Starts a `grade` server on loopback, and makes requests to it as a browser would."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
from common import build_grade_command


@contextmanager
def run_server(*arguments: object) -> Iterator[tuple[psutil.Process, str]]:
    """Yield the server's process and the URL that it prints."""
    with psutil.Popen(build_grade_command(*arguments, "--port=0"), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, next(match[0] for line in server.stdout if (match := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


class WebClient:
    """Keeps cookies, follows redirects, and sends the last page's CSRF token with each form."""

    def __init__(self, url: str) -> None:
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.url = url
        self.request(url)

    def request(self, path: str, **form: str | list[str]) -> str:
        """GET `path`, or POST `form` to it."""
        body = urlencode({"csrf": self.read_fields("csrf")[0], **form}, doseq=True).encode() if form else None
        try:
            response = self._opener.open(urljoin(self.url, path), body)
        except HTTPError as error:
            if error.code != 422:  # the portal's answer to a program that matches no problem
                raise
            response = error
        with response:
            self.url, self.html = response.url, response.read().decode()
        return self.html

    def read_fields(self, name: str) -> list[str]:
        return [unescape(value) for value in re.findall(rf'name="{name}" value="([^"]*)"', self.html)]
