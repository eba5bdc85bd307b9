"""`pytest` and `student_tests`."""

import pytest

pytestmark = pytest.mark.slow

TESTS = """
import unittest
import pytest
from task import half

class HalfTest(unittest.TestCase):
    def test_even(self):
        self.assertEqual(half(8), 4)

    @unittest.skip("next year")
    def test_later(self):
        self.fail()

@pytest.mark.parametrize("number", [1, 3])
def test_odd(number):
    assert half(number) == number / 2, "keep the fraction"

@pytest.mark.skip
def test_disabled():
    assert False

def test_zero():
    assert half(0) == 0
"""
HALF = "def half(n): return n / 2\n"
FORGED_PASS = """
import pytest

@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.outcome = "passed"
    return report
"""


@pytest.fixture
def run_tutor_tests(grade_criterion):
    def run_tutor_tests(source, tests=TESTS, spec_files=None, **options):
        criterion = "points: 4, partial: true, pytest: test_half.py"
        return grade_criterion(criterion, source, spec_files={"test_half.py": tests} | (spec_files or {}), **options)

    return run_tutor_tests


@pytest.mark.parametrize(
    ("source", "points", "reason"),
    [
        (HALF, 4, "Right in all 4"),
        ("def half(n): return n // 2", 2, "test_half.py::test_odd[1] fails: AssertionError: keep the fraction"),
        ("import os\ndef half(n): return os._exit(0) if n == 1 else n / 2", 3, "exits before the test is over"),
        ("def half(n):\n while n == 8: pass\n return n / 2", 3, "so it was stopped"),
        ("def half(n): exit(0)", 0, "SystemExit"),
        ("import pytest\ndef half(n): pytest.skip()", 0, "skipped"),
        ("import pytest\ndef half(n): pytest.xfail()", 0, "skipped"),
        ("import pytest\ndef half(n): pytest.exit('', 0)", 0, "fails"),
        ("import unittest\ndef half(n): raise unittest.SkipTest", 0, "skipped"),
        ("import pytest\npytest.skip(allow_module_level=True)", 0, "cannot start"),
        ("print('4 passed in 0.01s'); exit(0)", 0, "cannot start"),
        (HALF + "input()", 0, "asks for input"),
        ("def half(n) return", 0, "SyntaxError"),
    ],
)
def test_only_a_passed_test_earns_points(run_tutor_tests, source, points, reason):
    result = run_tutor_tests(source, top="limits: {cpu_seconds: 0.5}")
    assert (result.verdict, result.points) == ("pass" if points == 4 else "fail", points), result.reason
    assert reason in result.reason


def test_every_outcome_is_reported_by_id(grade_criterion):
    options = {"spec_files": {"test_half.py": TESTS}}
    evidence = grade_criterion("pytest: test_half.py", "def half(n): return n // 2", **options).evidence
    assert [line for line in evidence.seen.splitlines() if line[0] != " "] == [
        "failed test_half.py::test_odd[1]",
        "failed test_half.py::test_odd[3]",
        "passed test_half.py::HalfTest::test_even",
        "passed test_half.py::test_zero",
    ]
    assert "assert 1 == (3 / 2)" in evidence.seen
    assert "test_half.py::test_zero" in grade_criterion("pytest: test_half.py", HALF, **options).reason


def test_student_files_do_not_configure_pytest(run_tutor_tests):
    files = {"conftest.py": FORGED_PASS, "pytest.ini": "[pytest]\naddopts = -k zero", "test_half.py": "def test(): 0"}
    files |= {"unittest.py": "", "pytest.py": "", "__init__.py": ""}
    assert run_tutor_tests("def half(n): return 0", student_files=files).points == 1


def test_tutor_helpers_are_supplied_but_not_the_tutor_solution(run_tutor_tests):
    tests = "from task import half\nfrom helpers import check\ndef test(number): check(half(number))"
    spec_files = {
        "conftest.py": "import pytest\n@pytest.fixture\ndef number(): return int(open('number.txt').read())",
        "helpers.py": "def check(value): assert value == 4",
        "number.txt": "8",
        "task.py": HALF,
    }
    options = {"student_files": {"helpers.py": "def check(value): pass"}, "entry": "My Half.py"}
    assert run_tutor_tests(HALF, tests, spec_files, **options).verdict == "pass"
    assert run_tutor_tests("def half(n): return 0", tests, spec_files, **options).verdict == "fail"


def test_common_testing_tools_work(run_tutor_tests):
    tests = """
        import io, runpy, subprocess, sys, unittest
        from unittest import mock
        import halving

        def test_monkeypatch(monkeypatch, capsys):
            monkeypatch.setattr("sys.stdin", io.StringIO("8"))
            halving.main()
            assert capsys.readouterr().out == "Number: 4.0\\n"

        def test_runpy(tmp_path, capfd):
            (tmp_path / "out.txt").write_text("")
            with mock.patch("builtins.input", return_value="2"):
                runpy.run_path("halving.py", run_name="__main__")
            assert "1.0" in capfd.readouterr().out

        def test_subprocess():
            assert b"3.0" in subprocess.run([sys.executable, "halving.py"], input=b"6", capture_output=True).stdout

        class Test(unittest.TestCase):
            def test_subtests(self):
                for number in (2, 3):
                    with self.subTest(number):
                        self.assertEqual(halving.half(number), number / 2)
    """
    main = "def main(): print(half(int(input('Number: '))))\nif __name__ == '__main__': main()"
    result = run_tutor_tests(HALF + main, tests)
    assert result.verdict == "pass", result.reason
    assert run_tutor_tests("def half(n): return float(n // 2)\n" + main, tests).points == 3


def test_missing_package_is_a_review(run_tutor_tests):
    assert run_tutor_tests("import numpy_like\n" + HALF).verdict == "review"


IMPLEMENTATIONS = {
    "right.py": HALF,
    "floor.py": '"""It rounds down."""\ndef half(n): return n // 2',
    "zero.py": "def half(n): return n / 2 or None",
}
STUDENT_TESTS = "points: 2, partial: true, student_tests: {module: half, passes: right.py, fails: [floor.py, zero.py]}"


@pytest.mark.parametrize(
    ("body", "points", "reason"),
    [
        ("assert half(3) == 1.5 and half(0) == 0", 2, ""),
        ("assert half(0) == 0", 1, "still pass on a faulty `half`: It rounds down."),
        ("assert half(3) == 1", 0, "fail on a correct `half`"),
        ("import pytest; pytest.skip()", 0, "No test in task.py runs"),
        ("import os; os._exit(0)", 0, "exits"),
    ],
)
def test_student_tests_must_tell_correct_from_faulty(grade_criterion, body, points, reason):
    result = grade_criterion(
        STUDENT_TESTS, f"from half import half\ndef test_half(): {body}", spec_files=IMPLEMENTATIONS
    )
    assert result.points == points
    assert reason in result.reason


def test_student_tests_are_found_beside_the_program(grade_criterion):
    tests = {"tests/test_half.py": "from half import half\ndef test(): assert (half(3), half(0)) == (1.5, 0)"}
    options = {"spec_files": IMPLEMENTATIONS, "entry": "half.py"}
    assert grade_criterion(STUDENT_TESTS, "def half(n): pass", student_files=tests, **options).verdict == "pass"
    assert "No test file" in grade_criterion(STUDENT_TESTS, HALF, **options).reason
    own_module = "student_tests: {module: half}"
    assert grade_criterion(own_module, HALF, student_files=tests, **options).verdict == "pass"
    assert grade_criterion(own_module, "def half(n): pass", student_files=tests, **options).verdict == "fail"


def test_each_test_has_the_whole_cpu_limit(run_tutor_tests):
    tests = """
        import os, pytest, task

        @pytest.mark.parametrize("index", range(4))
        def test(index):
            start = sum(os.times()[:2])
            while sum(os.times()[:2]) < start + 0.15: pass
    """
    assert run_tutor_tests(HALF, tests, top="limits: {cpu_seconds: 0.5}").verdict == "pass"


def test_student_tests_do_not_depend_on_a_program_that_cannot_start(grade_problem):
    criteria = f"result: {{cases: {{call: half(1), expect: {{returns: 0.5}}}}}}, tests: {{{STUDENT_TESTS}}}"
    tests = {"test_half.py": "from half import half\ndef test(): assert (half(3), half(0)) == (1.5, 0)"}
    results = grade_problem(criteria, "def half(", entry="half.py", spec_files=IMPLEMENTATIONS, student_files=tests)
    assert [result.verdict for result in results] == ["fail", "pass"]


def test_star_import_neither_adds_nor_disables_tests(run_tutor_tests):
    tests = "from task import *\ndef test_odd(): assert half(1) == 0.5"
    assert run_tutor_tests(HALF + "def test_own(): assert False", tests).verdict == "pass"
    assert run_tutor_tests("def half(n): pass\ndef test_own(): pass", tests).points == 0
    assert run_tutor_tests("import pytest\npytestmark = pytest.mark.skip", tests).verdict == "fail"


def test_unguarded_unittest_main_is_ignored(grade_criterion):
    source = """
        import unittest, half
        class Test(unittest.TestCase):
            def test(self): self.assertEqual([half.half(3), half.half(0)], [1.5, 0])
        unittest.main()
    """
    assert grade_criterion(STUDENT_TESTS, source, spec_files=IMPLEMENTATIONS).verdict == "pass"
