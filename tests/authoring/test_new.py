from pathlib import Path

import pytest

from grader.cohort import grade_path
from grader.spec import load_specs

pytestmark = pytest.mark.slow

PAINT = """
    print("Paint planner, version 2")
    width = float(input("Enter the width of the wall: "))
    height = float(input("And its height? "))
    print(f"A wall of {width} by {height} has an area of {width * height:.1f}")
    print(f"You need {width * height / 8:.2f} litres")
    input("Press Enter to close")
"""


def get_verdict(path):
    student = grade_path(path, list(load_specs(Path("specs")).values()), problem="paint")
    return student.assignments[0].problems[0].criteria[0].verdict


def test_recorded_play_becomes_a_commented_spec_that_is_fair_to_other_wordings(write_file, run_cli):
    status, output = run_cli("new", write_file("paint.py", PAINT), "--play", stdin_text="4\n2.5\n\ny\n3\n7\n\nn\n")
    assert (status, "And its height?" in output) == (0, True)
    assert "# `answers` go to the questions" in Path("specs/paint/paint.yaml").read_text()
    assert run_cli("validate", "--specs", "specs")[0] == 0
    other = "h = float(input('Height: ')); w = float(input('Width: ')); print('Litres', h * w / 8, 'Area', h * w)"
    assert get_verdict(write_file("a/x.py", other)) == "pass"
    assert get_verdict(write_file("b/x.py", other.replace("/ 8", "/ 9"))) == "fail"


@pytest.mark.parametrize(
    ("source", "options", "stdin_text", "expected_text"),
    [
        ("print(input()[::-1])", ["--input", "no", "--input", "a: b"], "", "contains: 'b :a'"),
        ("for n in range(int(input('Rows: '))): print(n, 'm is', n / 2)", ["--input", "2"], "", "table:"),
        ("print('It is', 'odd' if int(input()) % 2 else 'even')", ["--input", "1", "--input", "2"], "", "says: odd"),
        ("print('Sum', sum(range(int(input('End value: ')))))", ["--input", "5"], "", "answers: {end:"),
        ("for n in range(9): print('*' * n)", [], "", "'********'"),
        ("import sys; print('Size', len(open(sys.argv[1]).read()))", ["--data", "notes.txt"], "", "size: 6"),
        ("print('Size', len(open(input('File: ')).read()))", ["--play"], "notes.txt\n", "data: |"),
        ("def half(n): return [n / 2, str(n)]", ["--call", "half(3)"], "", 'returns: [1.5, "3"]'),
        ("open('out.txt', 'w').write(input('Word: ') * 2)", ["--input", "ab"], "", "out.txt: abab"),
        (
            "import random; print(int(input('Guess: ')) == random.randint(1, 6))",
            ["--input", "1"],
            "",
            "referee: task.py",
        ),
        (
            "t = 0\nwhile (s := input('Score (q to quit): ')) != 'q': t += int(s)\nprint('Sum', t)",
            ["--input", "1", "-3", "q"],
            "",
            "<quit>",
        ),
    ],
)
def test_each_kind_of_solution_gets_a_spec_that_validates(
    write_file, run_cli, source, options, stdin_text, expected_text
):
    write_file("notes.txt", "hello\n")
    status, output = run_cli("new", write_file("task.py", source), *options, stdin_text=stdin_text)
    assert status == 0, output
    assert expected_text in Path("specs/task/task.yaml").read_text()
    assert run_cli("validate", "--specs", "specs")[0] == 0


@pytest.mark.parametrize("listed", ["[fare]  # mine", "\n  - fare  # mine", "fare  # mine"])
def test_it_adds_to_an_assignment_and_overwrites_nothing(course, write_file, run_cli, listed):
    listing = write_file("specs/cs/assignment.yaml", f"problems: {listed}\ntitle: CS\n")
    command = ("new", write_file("paint.py", PAINT), "--assignment", "cs", "--input", 2, 3, "")
    assert run_cli(*command)[0] == 0
    assert [problem.id for problem in load_specs(Path("specs"))["cs"].problems] == ["fare", "paint"]
    assert "# mine" in listing.read_text()
    status, output = run_cli(*command)
    assert (status, "is already there" in output) == (2, True)


def test_a_sample_that_crashes_the_solution_writes_nothing(write_file, run_cli):
    status, output = run_cli("new", write_file("paint.py", PAINT), "--input", "wide")
    assert (status, "ValueError" in output, Path("specs").exists()) == (2, True, False)


def test_a_model_that_the_solution_does_not_pass_is_still_written_with_the_reason(write_file, run_cli):
    status, output = run_cli("new", write_file("task.py", "import random; input('Call: '); print(random.random())"))
    assert (status, "does not pass this model yet" in output) == (0, True), output
    assert "def play_game" in Path("specs/task/task.py").read_text()
