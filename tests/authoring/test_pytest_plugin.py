import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-p", "grader.authoring.pytest_plugin", "-v", *arguments]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def test_each_criterion_is_an_item_with_a_readable_failure(course, write_file):
    write_file("sam/fare.py", "input('Age? ')\nprint('It costs 4')")
    write_file("sam/conftest.py", "raise SystemExit('the student’s code ran unconfined')")
    output = run_pytest("--submission=sam", ".")
    assert "specs/cs/fare.yaml::child PASSED" in output
    assert "specs/cs/fare.yaml::adult FAILED" in output
    assert all(text in output for text in ("The fare should be 9", "Hint: Adults pay 9.", "Age? «40»"))
    assert "Traceback" not in output


def test_without_a_submission_it_collects_and_imports_nothing(course, write_file):
    write_file(
        "test_other.py",
        "import sys\ndef test_light(): assert not {'grader.spec', 'msgspec', 'yaml'} & set(sys.modules)",
    )
    output = run_pytest()
    assert "collected 1 item" in output
    assert "1 passed" in output


def test_a_fault_in_a_spec_is_told_without_a_traceback(course, write_file):
    course.write_text(course.read_text().replace("hint:", "hnit:"))
    output = run_pytest(f"--submission={write_file('sam/fare.py', '')}", "specs")
    assert "Did you mean `hint`?" in output
    assert "load_specs" not in output


def test_a_submission_that_could_read_the_specs_is_refused(course, write_file, monkeypatch):
    monkeypatch.setenv("PLAYGRADE_LANDLOCK", "0")
    with tempfile.TemporaryDirectory() as public:
        os.chmod(public, 0o755)
        output = run_pytest(
            f"--submission={write_file('sam/fare.py', '')}", shutil.copytree("specs", f"{public}/specs")
        )
    assert "--submission-no-sandbox" in output
    assert "collected" not in output


def test_submission_as_a_separate_argument_is_rejected(course, write_file):
    assert "with the `=`" in run_pytest("--submission", str(write_file("sam/fare.py", "")), "specs")
