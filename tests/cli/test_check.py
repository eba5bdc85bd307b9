import signal
from functools import partial

import pexpect
import pytest

from grader.errors import InputError
from tests.report.course import (
    CORRECT_SOURCE,
    SMALL_INPUTS_ONLY_SOURCE,
    SPEC,
    WRONG_SOURCE,
    build_command,
    find_leaks,
    run_cli,
    write_course,
    write_files,
)


@pytest.fixture
def check(tmp_path, capsys):
    def check_source(source, *options, spec=SPEC):
        submission_directory = write_files(tmp_path / "work", {"double.py": source})
        return run_cli(
            "check", submission_directory / "double.py", "--specs", write_course(tmp_path, spec), *options
        ), capsys.readouterr().out

    return check_source


def test_a_correct_submission_passes(check):
    status, printed = check(CORRECT_SOURCE)
    assert status == 0
    assert "✓ The number is doubled" in printed
    assert printed.endswith("Every check passed.\n")


def test_a_failure_shows_the_answers_the_seed_and_a_hint(check):
    status, printed = check(WRONG_SOURCE, "--seed", "5")
    assert status == 1
    for words in ("First thing to fix", "Number? «21»", "Twice: 63", "Twice: 42", "(seed ", "Hint: Multiply by two."):
        assert words in printed
    assert "\x1b" not in printed


def test_a_hidden_case_fails_without_being_shown(check):
    status, printed = check(SMALL_INPUTS_ONLY_SOURCE)
    assert status == 1
    assert "keeps hidden" in printed
    assert not find_leaks(printed)


def test_manual_and_withheld_criteria_are_left_to_the_tutor(check):
    status, printed = check(CORRECT_SOURCE, spec=SPEC + "  style: {points: 2, manual: true}\n  big: {}\nwithheld: 1\n")
    assert status == 0
    assert "Every check that could be run here passed." in printed
    assert "1 check by hand" in " ".join(printed.split())
    assert "could not decide" not in printed


def test_a_syntax_error_shows_its_file_and_line(check):
    _, printed = check("\n" * 6 + "if True\n    pass\n")
    assert "line 7 of double.py" in printed
    assert "7 │ if True" in printed


def test_end_of_input_is_described_without_jargon(check):
    status, printed = check('while True:\n    input("Number? ")\n')
    assert status == 1
    assert printed.count("│ Number?") == 2
    assert "EOF" not in printed


def test_check_runs_without_a_sandbox(check, monkeypatch):
    def refuse():
        raise InputError("no sandbox")

    monkeypatch.setattr("grader.cli.check.require_protections", refuse)
    status, printed = check(CORRECT_SOURCE)
    assert status == 0
    assert "no sandbox here" in printed


def test_one_file_does_not_fail_the_other_problems(tmp_path, capsys):
    specs = write_course(tmp_path)
    other = {
        "assignment.yaml": "title: Sums\nproblems: [double, halve]\n",
        "halve.yaml": SPEC.replace("Doubling", "Halving"),
    }
    write_files(specs / "sums", other)
    submission_directory = write_files(tmp_path / "work", {"double.py": CORRECT_SOURCE})
    assert run_cli("check", submission_directory / "double.py", "--specs", specs) == 0
    assert run_cli("check", submission_directory, "--specs", specs) == 1
    assert "Halving  no file found" in capsys.readouterr().out


def test_watch_checks_again_when_an_imported_file_is_saved(tmp_path):
    main = 'from factor import FACTOR\nprint("Twice:", FACTOR * int(input("Number? ")))\n'
    submission_directory = write_files(tmp_path / "work", {"double.py": main, "factor.py": "FACTOR = 3"})
    program, *words = build_command(
        "check", submission_directory / "double.py", "--watch", "--specs", write_course(tmp_path)
    )
    restore_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a suite run in the background ignores it
    with pexpect.spawn(program, words, encoding="utf-8", timeout=60, preexec_fn=restore_sigint) as terminal:
        terminal.expect("First thing to fix")
        terminal.expect("Watching")
        write_files(submission_directory, {"factor.py": "FACTOR = 2"})
        terminal.expect("Every check passed")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
