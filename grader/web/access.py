"""Access control: the Host check, the access token and the CSRF check."""

import hmac
import secrets
from collections.abc import Collection
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, redirect, request, session
from flask.typing import ResponseReturnValue

from grader.errors import InputError
from grader.web.errors import Refusal

MIN_TOKEN_LENGTH = 12  # failed attempts are not throttled, so the token must be too long to enumerate
_PUBLIC_ENDPOINTS = ("enter", "static", "base.static")


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (_is_ip_address(host) and ip_address(host).is_loopback)


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def check_exposure(host_names: Collection[str], token: str, token_name: str, token_source: str) -> None:
    """Raise InputError if any of `host_names` is not loopback and `token` is empty, or if `token` is too short.

    `token_name` is the user's word for the token, and `token_source` says how to set it.
    """
    if not token and (exposed := [name for name in host_names if not is_loopback(name)]):
        raise InputError(f"others can reach {exposed[0]!r}, so set the {token_name} {token_source}")
    if token and len(token) < MIN_TOKEN_LENGTH:
        raise InputError(f"the {token_name} is too easy to guess: it needs at least {MIN_TOKEN_LENGTH} characters")


def compare_secrets(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


class AccessControl:
    """Checks each request to `app`. With a `token`, a visitor enters it once, in a form or as `?token=` in a URL."""

    def __init__(self, app: Flask, secret: str, host_names: Collection[str], token: str, token_name: str) -> None:
        self._host_names = {name.lower() for name in host_names}
        self._token, self._token_name = token, token_name
        self._token_digest = hmac.new(secret.encode(), token.encode(), sha256).hexdigest()
        app.before_request(self._check_request)
        app.add_url_rule("/enter", "enter", self._enter_token, methods=["POST"])

    def _enter_token(self) -> ResponseReturnValue:
        if not compare_secrets(request.values.get("token", "").strip(), self._token):
            raise Refusal(401, f"That is not the {self._token_name}.")
        session["admitted"] = self._token_digest
        return redirect("/", 303)  # which also removes a token from the address bar

    def _check_request(self) -> ResponseReturnValue | None:
        # DNS rebinding can point a foreign name at this machine, but it cannot make the Host header an IP address.
        host = urlsplit(f"//{request.host}").hostname or ""
        if not (is_loopback(host) or host in self._host_names or (self._token and _is_ip_address(host))):
            raise Refusal(400, "This server does not answer to that host name. Use the address that it printed.")
        if "csrf" not in session:
            session["csrf"] = secrets.token_urlsafe()
        if self._token and request.method == "GET" and "token" in request.args:
            return self._enter_token()
        is_admitted = not self._token or session.get("admitted") == self._token_digest
        if not is_admitted and request.endpoint not in _PUBLIC_ENDPOINTS:
            raise Refusal(401, "")
        if request.method == "POST":
            is_cross_origin = request.origin is not None and request.origin.partition("://")[2] != request.host
            if is_cross_origin or not compare_secrets(request.form.get("csrf", ""), session["csrf"]):
                raise Refusal(403, "That form was out of date, or cookies are off. Please try again.")
        return None
