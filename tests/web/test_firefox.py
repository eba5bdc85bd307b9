"""The main path of each web app, in Firefox."""

import pytest

from grader.cohort.store import ResultStore
from tests.web.marionette import CONTROL, ENTER, ESCAPE, SHIFT, TAB, launch_firefox
from tests.web.servers import run_server, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("profile")) as firefox:
        yield firefox


def test_a_program_is_played_and_the_class_is_settled_by_keyboard(firefox, output_directory):
    with run_server("review", "--out", output_directory) as (_, url):
        firefox.send_command("Navigate", url=url)
        firefox.type_keys(f"j{ENTER}")
        firefox.wait_for_text("1 of 3")
        firefox.type_keys(f"r77{ENTER}")
        firefox.wait_for_text("Hello 77")
        firefox.type_keys(f"{ESCAPE}cClose{ENTER}3{ENTER}")
        firefox.wait_for_text("Saved: ann, 3 points")
        firefox.type_keys("F", SHIFT)
        firefox.wait_for_text("Nothing is left to settle")
    students = ResultStore(output_directory).read_results().students
    assert [student.assignments[0].points for student in students] == [3, 0, 0, 4, 0]
    assert students[0].assignments[0].problems[0].criteria[0].override.comment == "Close"


def test_code_is_typed_in_the_editor_and_checked(firefox, graded_class):
    with run_server("portal", "--specs", graded_class / "specs", "--jobs=1") as (_, url):
        firefox.send_command("Navigate", url=url)
        firefox.evaluate("document.querySelector('textarea').focus()")
        firefox.type_keys(f"if 1:{ENTER}{TAB}x=1{ENTER}oops")
        assert firefox.evaluate("document.querySelector('.gutter').textContent") == "1\n2\n3"
        firefox.type_keys(ENTER, CONTROL)
        firefox.wait_for_text("Go to line 3")
        assert firefox.evaluate("document.querySelector('textarea').value") == "if 1:\n    x=1\n    oops"
        firefox.evaluate("document.querySelector('textarea').focus()")
        firefox.type_keys(ESCAPE + TAB)
        wait_until(lambda: firefox.evaluate("document.activeElement.tagName") == "BUTTON")
