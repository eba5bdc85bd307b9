"""Builds a Flask app with the shared security headers, session cookie, templates and error pages."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Flask, Response, current_app, request, send_file, session, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from grader.report.html import TEMPLATE_DIRECTORY as REPORT_TEMPLATE_DIRECTORY
from grader.report.html import get_environment
from grader.web.access import AccessControl
from grader.web.errors import Refusal

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")

_base = Blueprint("base", __name__, static_folder="static", static_url_path="/base")


def create_base_app(
    pages: Blueprint,
    template_directories: Sequence[Path],
    *,
    secret: str,
    max_request_bytes: int,
    too_large_message: str,
    host_names: Collection[str] = (),
    token: str = "",
    token_name: str = "access token",
) -> Flask:
    """Return an app that serves `pages`, and the `static` directory beside the module that defines them.

    `template_directories` must hold a `layout.html` that extends `app.html`; error pages extend it in turn.
    `secret` signs the session cookie. `host_names` are the accepted Host headers besides loopback.
    """
    app = Flask(pages.import_name)
    app.secret_key = secret
    app.config.update(
        # Cookies are shared between ports, so two servers on one machine need distinct cookie names.
        SESSION_COOKIE_NAME=f"{pages.name}-{sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        MAX_CONTENT_LENGTH=max_request_bytes,
        MAX_FORM_MEMORY_SIZE=max_request_bytes,
        TOO_LARGE_MESSAGE=too_large_message,
    )
    environment = get_environment(*template_directories, _TEMPLATE_DIRECTORY)
    environment.globals.update(url_for=url_for, csrf_field=_render_csrf_field)
    app.extensions.update(template_environment=environment, template_values={"refusal": "", "token_name": token_name})
    AccessControl(app, secret, host_names, token, token_name)
    app.register_blueprint(_base)
    app.register_blueprint(pages)
    return app


def render_page(template_name: str, /, **values: object) -> str:
    """Render `template_name` with `values` and the app's `extensions["template_values"]`."""
    template = current_app.extensions["template_environment"].get_template(template_name)
    return str(template.render(current_app.extensions["template_values"] | values))


def _render_csrf_field() -> Markup:
    return Markup('<input type="hidden" name="csrf" value="{}">').format(session.get("csrf", ""))


@_base.get("/evidence.js")
def send_evidence_script() -> Response:
    """The static reports inline this script, which the Content-Security-Policy forbids here."""
    return send_file(REPORT_TEMPLATE_DIRECTORY / "evidence.js")


@_base.after_app_request
def _add_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")  # static files set their own, and are revalidated
    return response


@_base.app_errorhandler(Refusal)
def render_refusal(refusal: Refusal) -> ResponseReturnValue:
    """An error page, or only the message for a script's request and for a Host header that cannot be trusted."""
    if refusal.status == 400 or request.accept_mimetypes.best == "text/plain":
        message = str(refusal) or "The server was restarted. Reload this page."
        return message, refusal.status, {"Content-Type": "text/plain; charset=utf-8"}
    return render_page("token.html" if refusal.status == 401 else "error.html", refusal=str(refusal)), refusal.status


@_base.app_errorhandler(HTTPException)
def _render_http_error(error: HTTPException) -> ResponseReturnValue:
    messages = {
        404: "There is no such page.",
        413: current_app.config["TOO_LARGE_MESSAGE"],
        500: "The grader failed, through no fault of yours. The cause is in the server's terminal.",
    }
    status = error.code or 500
    return render_refusal(Refusal(status, messages.get(status) or error.description or error.name))
