"""The portal through Flask's test client, with real workers and the real sandbox."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from grader.errors import InputError
from grader.spec import load_specs
from grader.web.portal import app as portal_app
from grader.web.portal import rate_limit
from grader.web.portal.app import create_app
from grader.web.portal.workers import WorkerPool
from tests.report.course import CORRECT_SOURCE, SPEC, WRONG_SOURCE, run_cli, write_course
from tests.web.servers import read_fields, wait_until

# Its state keeps changing, so the runner cannot prove it endless and stop it before its CPU limit.
ENDLESS_SOURCE = "count = 0\nwhile count >= 0:\n    count += 1\n"
PUBLIC_SPEC = SPEC.partition("      # 8675309")[0] + "limits: {cpu_seconds: 600}\n"


@pytest.fixture(scope="module")
def temporary_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("workers")


@pytest.fixture(scope="module")
def pool(tmp_path_factory, temporary_directory):
    assignments = list(load_specs(write_course(tmp_path_factory.mktemp("course"), PUBLIC_SPEC)).values())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", str(temporary_directory))
        with closing(WorkerPool(assignments, worker_count=1, max_pending=1)) as pool:
            yield pool


class Visitor:
    def __init__(self, app):
        self.client = app.test_client()
        (self.csrf,) = read_fields(self.client.get("/").text, "csrf")

    def submit(self, source="", files=(), **fields):
        uploads = [(io.BytesIO(content), name) for name, content in files]
        return self.client.post("/", data={"csrf": self.csrf, "source": source, "files": uploads, **fields})


@pytest.fixture
def visitor(pool):
    return Visitor(create_app(pool))


def find_copies(directory, marker):
    return [path for path in directory.rglob("*") if path.is_file() and marker.encode() in path.read_bytes()]


@pytest.mark.slow
def test_pasted_code_gets_the_first_fix_above_the_checks_and_is_kept_in_the_editor(visitor):
    html = visitor.submit(WRONG_SOURCE.replace("\n", "\r\n") + "# </textarea>\u200b").text
    expected_texts = ["0 of 1 check passed", "First thing to fix", "Multiply by two", "Twice: 63", 'class="checks"']
    indexes = [html.rindex(text) if text.startswith("class") else html.index(text) for text in expected_texts]
    assert indexes == sorted(indexes)
    assert "# &lt;/textarea&gt;\u200b</textarea>" in html
    assert "Every check passed." in visitor.submit(CORRECT_SOURCE).text


@pytest.mark.slow
def test_files_directories_and_zips_are_checked_and_not_kept(visitor, temporary_directory):
    main = b'from factor import FACTOR\nprint("Twice:", FACTOR * int(input("Number? ")))  # marker-41\n'
    files = [("my work/double.py", main), ("my work/factor.py", b"FACTOR = 2\r\n")]
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zip_file:
        for name, content in files:
            zip_file.writestr(name, content)
    for upload in (files, [("Work.zip", archive.getvalue())], [("Zoë.PY.txt", CORRECT_SOURCE.encode("utf-8-sig"))]):
        assert "Every check passed." in visitor.submit(WRONG_SOURCE, upload).text
    assert find_copies(temporary_directory, "marker-41") == []
    descriptors = (path for child in psutil.Process().children() for path in child.open_files())
    assert [each.path for each in descriptors if "Work.zip" in each.path] == []


@pytest.mark.parametrize(
    ("files", "status", "message"),
    [
        ([], 422, "paste your code"),
        ([("../double.py", b"1")], 422, "cannot be used"),
        ([("/double.py", b"1")], 422, "cannot be used"),
        ([("x" * 300, b"1")], 422, "cannot be used"),
        ([("a.py", b"1"), ("A.py", b"1")], 422, "same name"),
        ([("a", b"1"), ("a/b.py", b"1")], 422, "same name"),
        ([("a.py", b"#" * 2_000_001)], 413, "2 MB"),
        ([("a.py", b"#" * 4_000_001)], 413, "2 MB"),
        ([(f"{n}.py", b"1") for n in range(101)], 413, "100 files"),
    ],
    ids=range(9),
)
def test_a_bad_upload_is_refused_with_its_cause(visitor, files, status, message):
    response = visitor.submit(files=files)
    assert response.status_code == status
    assert message in response.text.partition('role="alert">')[2].partition("</p>")[0]


def test_a_refusal_keeps_the_pasted_code(visitor):
    for fields in ({"csrf": "from before a restart"}, {"problem": "no.such"}):
        response = visitor.submit("my_only_copy = 1", **fields)
        assert (response.status_code >= 400, "my_only_copy = 1" in response.text) == (True, True)


@pytest.mark.slow
def test_the_rate_limit_is_per_visitor(pool, monkeypatch):
    monkeypatch.setattr(portal_app, "MAX_CHECKS_PER_VISITOR", 1)
    app = create_app(pool)
    ann, bob = Visitor(app), Visitor(app)
    responses = [each.submit(CORRECT_SOURCE) for each in (ann, ann, bob)]
    assert [response.status_code for response in responses] == [200, 429, 200]
    assert "too many checks in a minute" in responses[1].text


def test_the_rate_limit_window_slides(monkeypatch):
    limit, waits = rate_limit.RateLimit(2), []
    for now in (0, 10, 20, 60, 61):
        monkeypatch.setattr(rate_limit, "monotonic", lambda now=now: now)
        waits.append(limit.record_event("ann"))
    assert waits == [0, 0, 40, 0, 9]


@pytest.mark.slow
def test_a_full_queue_is_refused_and_a_killed_worker_is_replaced(pool, temporary_directory):
    app = create_app(pool)
    ann, bob = Visitor(app), Visitor(app)
    with ThreadPoolExecutor(1) as executor:
        endless = executor.submit(ann.submit, ENDLESS_SOURCE)
        wait_until(lambda: list(temporary_directory.rglob("main.py")))
        assert "still running" in ann.submit(CORRECT_SOURCE).text
        assert bob.submit(CORRECT_SOURCE).status_code == 503
        pool._workers[0]._process.kill()
        assert "no fault of yours" in endless.result().text
    assert bob.submit(CORRECT_SOURCE).status_code == 200
    wait_until(lambda: not list(temporary_directory.rglob("main.py")))


@pytest.mark.slow
def test_a_check_is_stopped_at_the_timeout(pool, visitor, monkeypatch):
    monkeypatch.setattr(pool, "timeout_seconds", 0.2)
    assert "stopped after 0.2 seconds" in visitor.submit(ENDLESS_SOURCE).text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--allow-host", "school.invalid"], "PLAYGRADE_CLASS_CODE"),
        (["--class-code", "short"], "at least 12"),
        ([], "does not start without the sandbox: no Landlock"),
    ],
)
def test_it_refuses_to_start_unprotected(tmp_path, monkeypatch, capsys, options, message):
    def refuse(*_):
        raise InputError("no Landlock. To run them unconfined, give --no-sandbox.")

    monkeypatch.delenv("PLAYGRADE_CLASS_CODE", raising=False)
    monkeypatch.setattr("grader.cli.portal.require_protections", refuse)
    assert run_cli("portal", "--specs", write_course(tmp_path), "--port", 0, *options) == 2
    error = capsys.readouterr().err
    assert message in error
    assert "--no-sandbox" not in error
