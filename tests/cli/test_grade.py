"""What the reports and `replay` make of real runs."""

import json
import re
import shlex
import shutil
import sys
from html import unescape
from xml.etree import ElementTree

import pytest

from tests.report.course import (
    CORRECT_SOURCE,
    ROOT,
    SMALL_INPUTS_ONLY_SOURCE,
    WRONG_SOURCE,
    build_command,
    find_leaks,
    run_cli,
    run_process,
    write_course,
    write_files,
)

STUDENTS = {
    "right": CORRECT_SOURCE,
    "small": SMALL_INPUTS_ONLY_SOURCE,
    "lucky": 'import random\ninput("Number? ")\nprint("Drew", random.getrandbits(60))\n',
    "bytes": 'import os\ninput("Number? ")\nos.write(1, b"\\xff 4\\x002 \\x1b[31mred\\x1b[0m\\n")\n',
    "legacy": '# coding: cp1252\ninput("Número? ")\n'.encode("cp1252"),
    "suits": 'input("Number? ")\nprint("A♠ K♥ 🂡")\n',
    "flood": "for n in range(1_000_000):\n    print(n)\n",
    "shout": 'raise ValueError("x" * 2_000_000)\n',
    "o'needy": "import some_package_that_is_not_installed\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A folder with specs/, class/ and out/."""
    home = tmp_path_factory.mktemp("graded")
    write_files(home / "class", {f"{name}/double.py": source for name, source in STUDENTS.items()})
    words = build_command("class", "--specs", write_course(home), "--out", "out", "--jobs", 1)
    done = run_process(*words, cwd=home, GITHUB_STEP_SUMMARY=str(home / "out" / "summary.md"))
    assert done.returncode == 0, done.stderr
    write_files(home / "out", {"printed.txt": done.stdout})
    return home


def read_page(graded, name):
    return (graded / "out" / f"{name}.html").read_text()


def test_hidden_cases_are_only_in_the_tutors_files(graded):
    leaking_files = {path.name for path in (graded / "out").glob("[!.]*") if find_leaks(path.read_text())}
    assert "results.json" in leaking_files
    assert leaking_files <= {"results.json", "index.html"}
    assert "keeps hidden" in read_page(graded, "small")


def test_undecodable_output_and_control_codes_leave_every_file_readable(graded):
    assert len(json.loads((graded / "out" / "results.json").read_text())["students"]) == len(STUDENTS)
    failure = ElementTree.parse(graded / "out" / "junit.xml").find(".//testcase[@classname='bytes.sums']/failure")
    assert "\ufffd" in failure.text
    assert "\x1b" not in (graded / "out" / "printed.txt").read_text()
    assert "Número? " in read_page(graded, "legacy")


def test_suit_symbols_are_shown_as_they_are(graded):
    assert "A♠ K♥ 🂡" in read_page(graded, "suits")


def test_a_million_lines_or_a_huge_error_leave_the_reports_small(graded):
    assert max(path.stat().st_size for path in (graded / "out").glob("[!.]*")) < 100_000


def test_a_transcript_shows_each_answer_once(graded):
    transcript = re.search(r'<pre class="transcript[^>]*>(.*?)</pre>', read_page(graded, "suits"), re.DOTALL)[1]
    assert transcript == "<span>Number? <kbd>21</kbd>\nA♠ K♥ 🂡\n</span>"


def test_the_override_command_in_the_queue_works_as_copied(graded, tmp_path, monkeypatch):
    shutil.copytree(graded / "out", tmp_path / "out")
    monkeypatch.chdir(tmp_path)
    _, *words = shlex.split(unescape(re.search(r"<pre>(grade override .*?)</pre>", read_page(graded, "index"))[1]))
    assert run_cli(*words) == 0
    assert "Set by the tutor" in read_page(tmp_path, "o'needy")
    assert "Nothing awaits review" in read_page(tmp_path, "index")


def test_replay_repeats_the_answers_and_the_draws(graded, capsys):
    assert run_cli("replay", "lucky", "double.twice", "--out", graded / "out") == 0
    printed = capsys.readouterr().out
    assert "Number? «21»" in printed
    assert re.search(r"│ (Drew \d+)", printed)[1] in read_page(graded, "lucky")
    assert "the same as the one that was graded" in printed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["right"], "no failing run"),
        (["lucky", "nope"], "double.twice"),
        (["lukcy"], "lucky"),
        (["lucky", "--specs", "gone"], "--specs"),
    ],
)
def test_replay_says_why_it_cannot(graded, capsys, words, cause):
    assert run_cli("replay", *words, "--out", graded / "out") == 2
    assert cause in capsys.readouterr().err


def test_replay_runs_the_code_as_it_now_is(tmp_path, capsys):
    options = "--out", tmp_path / "out", "--specs", write_course(tmp_path)
    assert (
        run_process(*build_command(write_files(tmp_path / "sam", {"double.py": WRONG_SOURCE}), *options)).returncode
        == 0
    )
    write_files(tmp_path / "sam", {"double.py": CORRECT_SOURCE})
    assert run_cli("replay", "sam", *options) == 0
    printed = capsys.readouterr().out
    assert "│ Twice: 42" in printed
    assert "code has changed" in printed


def test_every_answer_of_a_long_dialogue_is_shown(tmp_path):
    answers = [f"step{n}" for n in range(40)]
    spec = f"title: Doubling\ncriteria:\n  twice:\n    cases: [{{input: {answers}, expect: {{contains: Done}}}}]\n"
    submission_directory = write_files(tmp_path / "sam", {"double.py": 'for _ in range(40):\n    input(". " * 500)\n'})
    run_process(
        *build_command(submission_directory, "--out", tmp_path / "out", "--specs", write_course(tmp_path, spec))
    )
    assert (
        re.findall("<kbd>(.*?)</kbd>", read_page(tmp_path, "sam").partition('<pre class="print-only">')[0]) == answers
    )


def test_an_empty_folder_is_a_plain_error_with_nothing_on_standard_output(tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    assert run_cli(tmp_path / "empty", "--out", tmp_path / "out", "--specs", write_course(tmp_path)) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err) == ("", f"grade: {tmp_path}/empty is empty: there is nothing to grade\n")


def test_rich_is_not_imported_off_a_terminal():
    script = "import sys, grader.report.terminal as t; t.print_line(('x', 'red')); sys.exit('rich' in sys.modules)"
    assert run_process(sys.executable, "-c", script, cwd=ROOT).returncode == 0


def test_output_handles_an_ascii_terminal_and_a_closed_pipe(tmp_path):
    words = build_command(
        "check", write_files(tmp_path / "sam", {"double.py": WRONG_SOURCE}), "--specs", write_course(tmp_path)
    )
    assert "\n  x " in run_process(*words, PYTHONIOENCODING="ascii").stdout
    assert run_process("sh", "-c", f"{shlex.join(words)} | true").stderr == ""
