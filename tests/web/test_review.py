"""The review app through Flask's test client, on really graded programs."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from subprocess import PIPE, Popen
from sys import executable

import pytest
from msgspec.structs import replace

from grader.cohort.output import read_results
from grader.cohort.store import ResultStore
from grader.results import get_not_final_reason
from grader.web.review import session as review_session
from grader.web.review.app import create_app
from grader.web.review.highlight import highlight_lines
from grader.web.review.items import ReviewQueue, format_item_key
from grader.web.review.player import Player
from grader.web.review.session import ReviewSession
from tests.report.course import (
    CORRECT_SOURCE,
    SPEC,
    WRONG_SOURCE,
    build_command,
    run_cli,
    run_process,
    write_course,
    write_files,
)
from tests.report.samples import make_criterion, make_results, make_student
from tests.web.servers import read_fields, wait_until

TOKEN = "a-token-for-tests"
LATE_RULE = "late: {deadline: 2030-06-28, percent_per_day: 10}\n"


class Tab:
    """Submits each form with the values of the page that it last loaded, as a browser does."""

    def __init__(self, app):
        self.client = app.test_client()
        self.html = self.client.get(f"/?token={TOKEN}", follow_redirects=True).text

    def open_item(self, student_id, criterion_id="twice"):
        self.query = {"key": f"sums.double.{criterion_id}:{student_id}"}
        self.html = self.client.get("/item", query_string=self.query).text
        return self

    def post(self, path, **fields):
        hidden = {name: read_fields(self.html, name) for name in ("csrf", "version", "member", "action_id")}
        response = self.client.post(path, query_string=self.query, data=hidden | fields, follow_redirects=True)
        if path != "/play":
            self.html = response.text
        return response

    def decide(self, action, **fields):
        return self.post("/item", action=action, **fields)


@pytest.fixture
def start_app(monkeypatch):
    monkeypatch.setattr(review_session, "PUBLISH_DELAY_SECONDS", 0)
    with ExitStack() as stack:

        def start(output_directory):
            session = stack.enter_context(closing(ReviewSession(ResultStore(output_directory))))
            return create_app(session, stack.enter_context(closing(Player(output_directory, None, True))), TOKEN)

        yield start


@pytest.fixture
def app(start_app, output_directory):
    return start_app(output_directory)


def get_criterion(results, student_id):
    return next(s for s in results.students if s.id == student_id).assignments[0].problems[0].criteria[0]


def read_verdicts(output_directory):
    """Read the files afresh, as another process would."""
    results = ResultStore(output_directory).read_results()
    return " ".join(get_criterion(results, student.id).verdict for student in results.students)


def test_the_queue_groups_by_cause_and_puts_placement_then_points_first():
    def make_pending(student_id, reason, worth, provisional=()):
        student = make_student(make_criterion("total", "review", reason, worth), id=student_id)
        return replace(student, assignments=(replace(student.assignments[0], provisional=provisional),))

    students = [
        make_pending("a", "Typing `q` quits.", 2),
        make_pending("b", "It needs a window.", 5),
        make_pending("c", "Typing `exit` quits.", 2),
        make_pending("d.e:f", "It never tied.", 1, ("game.total",)),
    ]
    queue = ReviewQueue(make_results(*students))
    assert [[item.student.id for item in group] for group in queue.groups] == [["d.e:f"], ["b"], ["a", "c"]]
    assert all(queue.find_item(format_item_key(item)) == item for item in queue.iter_items())


@pytest.mark.parametrize("name", ["a.py", "A.java", "a.js", "a.c", "a.cpp", "a.txt"])
def test_highlighting_escapes_text_and_keeps_every_line(name):
    lines = highlight_lines(name, '\n\nx = """<b>\n/* y\n\n*/ </b>"""')
    assert len(lines) == 6
    assert all(line.count("<") == line.count("<span") * 2 for line in lines)


@pytest.mark.slow
def test_every_page_needs_the_token(app):
    paths = ("/", "/students", "/student?id=ann", "/item?key=sums.double.twice:ann", "/code?key=sums.double.twice:ann")
    assert {app.test_client().get(path).status_code for path in paths} == {401}
    assert {Tab(app).client.get(path).status_code for path in paths} == {200}


@pytest.mark.slow
def test_a_decision_is_stored_at_once_and_the_reports_follow(app, output_directory):
    tab = Tab(app).open_item("ann")
    response = tab.decide("points", points="1,5", comment='Half "right": <b>\n ♠')
    assert read_verdicts(output_directory) == "fail review review pass fail"
    assert response.request.args["key"].endswith(":bob")
    wait_until(lambda: "Half &#34;right&#34;: &lt;b&gt; ♠" in (output_directory / "ann.html").read_text())
    assert get_criterion(read_results(output_directory), "ann").points == 1.5


@pytest.mark.slow
@pytest.mark.parametrize("points", ["", "4.5", "-1", "nan", "many"])
def test_invalid_points_are_refused_and_the_comment_is_kept(app, output_directory, points):
    response = Tab(app).open_item("ann").decide("points", points=points, comment="Keep me")
    assert (response.status_code, read_fields(response.text, "comment")) == (422, ["Keep me"])
    assert read_verdicts(output_directory).startswith("review")


@pytest.mark.slow
def test_a_group_is_settled_and_undone_at_once_except_what_another_tab_decided(app, output_directory):
    first_tab = Tab(app).open_item("ann")
    Tab(app).open_item("bob").decide("fail")
    assert "1 left alone" in first_tab.decide("pass group").text
    assert read_verdicts(output_directory) == "pass fail pass pass fail"
    first_tab.post("/undo")
    assert read_verdicts(output_directory) == "review fail review pass fail"


@pytest.mark.slow
def test_undo_restores_the_earlier_decision_and_any_verdict_can_be_changed(app, output_directory):
    tab = Tab(app)
    tab.open_item("right").decide("points", points="3", comment="First")
    tab.decide("fail", comment="Second")
    tab.post("/undo")
    criterion = get_criterion(ResultStore(output_directory).read_results(), "right")
    assert (criterion.points, criterion.override.comment) == (3, "First")
    tab.decide("undo")
    assert get_criterion(ResultStore(output_directory).read_results(), "right").override is None


@pytest.mark.slow
def test_an_outdated_page_overwrites_no_decision(app, output_directory):
    tab = Tab(app).open_item("ann")
    assert run_cli("override", "ann", "double.twice", "fail", "--out", output_directory) == 0
    response = tab.decide("pass group", comment="Keep me")
    assert (response.status_code, read_fields(response.text, "comment")) == (409, ["Keep me"])
    assert read_verdicts(output_directory) == "fail review review pass fail"


@pytest.mark.slow
def test_concurrent_decisions_from_two_servers_are_all_stored(app, start_app, output_directory):
    apps = [app, start_app(output_directory)] * 2
    tabs = [Tab(each).open_item(name) for each, name in zip(apps, ("ann", "bob", "o'neil 1", "wrong"), strict=True)]
    with ThreadPoolExecutor(4) as executor:
        assert {response.status_code for response in executor.map(lambda tab: tab.decide("pass"), tabs)} == {200}
    assert read_verdicts(output_directory) == "pass pass pass pass pass"


@pytest.mark.slow
def test_a_decision_does_not_wait_for_a_regrade_and_is_published_after_it(start_app, output_directory):
    script = (
        "import sys, pathlib; from grader.cohort.output import lock_output_directory as lock\n"
        "with lock(pathlib.Path(sys.argv[1]), print): print(flush=True); sys.stdin.read()"
    )
    with Popen([executable, "-c", script, output_directory], stdin=PIPE, stdout=PIPE) as regrade:
        regrade.stdout.readline()
        assert Tab(start_app(output_directory)).open_item("ann").decide("pass").status_code == 200
        assert get_criterion(read_results(output_directory), "ann").verdict == "review"
    wait_until(lambda: get_criterion(read_results(output_directory), "ann").verdict == "pass")


@pytest.mark.slow
def test_a_decision_on_changed_code_is_queued_again_and_undo_keeps_it_stale(start_app, tmp_path):
    arguments = tmp_path / "sam", "--specs", write_course(tmp_path), "--out", tmp_path / "out", "--jobs", 1
    write_files(tmp_path / "sam", {"double.py": WRONG_SOURCE})
    run_cli(*arguments)
    run_cli("override", "sam", "double.twice", "pass", "--out", tmp_path / "out")
    write_files(tmp_path / "sam", {"double.py": CORRECT_SOURCE.replace("2 *", "5 *")})
    run_cli(*arguments)
    tab = Tab(start_app(tmp_path / "out"))
    assert "1 to settle" in tab.html
    assert "Nothing is left" in tab.open_item("sam").decide("pass").text
    tab.post("/undo")
    assert get_criterion(ResultStore(tmp_path / "out").read_results(), "sam").override.stale


@pytest.mark.slow
def test_manual_points_and_a_late_penalty_are_set(start_app, tmp_path):
    specs = write_course(tmp_path, SPEC + "  style: {title: It is readable, points: 2, manual: true}\n")
    write_files(specs, {"sums/assignment.yaml": "title: Sums\nproblems: [double]\n" + LATE_RULE})
    directory = write_files(tmp_path / "sam", {"double.py": CORRECT_SOURCE})
    assert run_cli(directory, "--specs", specs, "--out", tmp_path / "out", "--jobs", 1) == 0
    tab = Tab(start_app(tmp_path / "out"))
    assert "It is readable" in tab.html
    assert "Nothing is left" in tab.open_item("sam", "style").decide("points", points="1.5").text
    tab.query = {"id": "sam"}
    assert "Sums: 4.5 / 6" in tab.post("/student", assignment="sums", points="1", comment="One day").text
    student = ResultStore(tmp_path / "out").read_results().students[0]
    assert get_not_final_reason(student, student.assignments[0]) == ""


@pytest.mark.slow
def test_the_program_is_played_from_the_start_or_the_failing_step(app):
    tab = Tab(app).open_item("wrong")
    assert 'data-suggested-line="21"' in tab.post("/play", start="fault").text
    assert "Twice: 15" in tab.post("/play", start="start", line=["5"]).text
    assert "ValueError" in tab.post("/play", start="start", line=["<b>"]).text


@pytest.mark.slow
def test_the_code_of_a_pass_is_loaded_and_a_trace_marks_the_printing_line(app):
    client = Tab(app).client
    assert "Twice:" in client.get("/code?key=sums.double.twice:right").text
    assert "<li value=1 class=printed>" in client.get("/code?key=sums.double.twice:wrong").text


@pytest.mark.slow
def test_a_port_in_use_is_an_input_error(output_directory):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = run_process(*build_command("review", "--out", output_directory, "--port", listener.getsockname()[1]))
    assert (process.returncode, "Choose another with --port" in process.stderr) == (2, True)


def test_a_missing_output_directory_is_an_input_error(tmp_path, capsys):
    assert run_cli("review", "--out", tmp_path / "nowhere") == 2
    assert "grade first" in capsys.readouterr().err
    assert not (tmp_path / "nowhere").exists()
