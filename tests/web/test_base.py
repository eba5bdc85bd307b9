import pytest
from flask import Blueprint

from grader.errors import InputError
from grader.web.access import check_exposure
from grader.web.base import create_base_app, render_page
from tests.web.servers import read_fields

TOKEN = "a-token-for-tests"


@pytest.fixture
def create_client(tmp_path):
    (tmp_path / "layout.html").write_text('{% extends "app.html" %}')
    (tmp_path / "form.html").write_text("{{ csrf_field() }}")
    pages = Blueprint("sample", __name__)
    pages.add_url_rule("/", "show_form", lambda: render_page("form.html"), methods=["GET", "POST"])

    def create(**options):
        limits = {"max_request_bytes": 1000, "too_large_message": "Up to 1 kB."}
        return create_base_app(pages, [tmp_path], secret="secret", **limits, **options).test_client()

    return create


def test_every_response_has_the_security_headers(create_client):
    client = create_client()
    for path in ("/", "/missing", "/base/editor.js"):
        with client.get(path) as response:
            assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
            assert response.headers["Cache-Control"] in ("no-store", "no-cache")


def test_a_post_needs_the_sessions_csrf_token_and_origin(create_client):
    client = create_client()
    (csrf,) = read_fields(client.get("/").text, "csrf")
    assert client.post("/", data={"csrf": csrf}).status_code == 200
    assert client.post("/").status_code == 403
    assert client.post("/", data={"csrf": csrf}, headers={"Origin": "http://localhost:9"}).status_code == 403
    assert create_client().post("/", data={"csrf": csrf}).status_code == 403


@pytest.mark.parametrize(
    ("host", "status"), [("[::1]:80", 200), ("School.invalid", 200), ("other.invalid", 400), ("192.0.2.1", 400)]
)
def test_the_host_header_must_be_loopback_or_allowed(create_client, host, status):
    assert create_client(host_names=["school.invalid"]).get("/", headers={"Host": host}).status_code == status


def test_a_token_is_entered_in_a_form_or_a_url(create_client):
    client = create_client(token=TOKEN)
    response = client.get("/")
    assert (response.status_code, client.get("/?token=wrông").status_code) == (401, 401)
    client.post("/enter", data={"csrf": read_fields(response.text, "csrf")[0], "token": f" {TOKEN} "})
    assert client.get("/").status_code == 200
    assert create_client(token=TOKEN).get(f"/?token={TOKEN}", follow_redirects=True).status_code == 200


def test_a_large_request_is_refused_with_the_apps_message(create_client):
    response = create_client().post("/", data={"text": "x" * 2000})
    assert (response.status_code, "Up to 1 kB." in response.text) == (413, True)


def test_any_name_but_loopback_needs_a_long_token():
    check_exposure(["127.0.0.1", "::1", "localhost"], "", "token", "")
    check_exposure(["school.invalid"], TOKEN, "token", "")
    for host_names, token in (([""], ""), (["localhost", "school.invalid"], ""), (["localhost"], "short")):
        with pytest.raises(InputError, match="token"):
            check_exposure(host_names, token, "token", "")
