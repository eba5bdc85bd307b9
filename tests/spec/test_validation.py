"""Invalid uses of the keys for steps, calls, tests and source rules are reported with file, line and cause."""

from datetime import date

import pytest

from grader.errors import InputError
from grader.spec import load_problem, load_specs
from grader.spec.convert import convert_value

FILES = {
    "test_sum.py": "from sum import add\ndef test_add(): assert add(1, 2) == 3",
    "test_solution.py": "from solution import add",
    "solution.py": "def add(a, b): return a + b",
    "broken.py": "def (",
}


@pytest.mark.parametrize(
    ("criterion", "message"),
    [
        ("cases: {steps: [{input: 1}]}", "checks nothing"),
        ("cases: {input: 1, steps: {input: 2, expect: {output: a}}}", "belongs in a step"),
        ("cases: {steps: [{input: 1}, {expect: {output: a}}]}", "this step needs `input`"),
        ("cases: {steps: {input: 1, expect: {exit_code: 0}}}", "belong in the `expect` of the case"),
        ("cases: {steps: {inptu: 1, expect: {output: a}}}", "Did you mean `input`?"),
        ("cases: {expect: {exit_code: error}}", "takes a whole number, not `error`. It also takes `nonzero`"),
        ("cases: {expect: {exit_code: 256}}", "`exit_code` does not fit"),
        ("cases: {call: f(), expect: {exit_code: 0}}", "Use `raises: SystemExit`"),
        ("cases: {expect: {matches: '(a'}}", "not a valid regular expression: missing )"),
        ("cases: {expect: {matches: '((a{999}){999}){999}'}}", "repeat counts multiply"),
        ("cases: {expect: {raises: ValueError}}", "`raises` needs a `call`"),
        ("cases: {call: f(), expect: {raises: an error}}", "the name of an exception class"),
        ("cases: {call: f(), expect: {raises: KeyError, returns: 1}}", "not both"),
        ("cases: {call: [a = 1, f(a, 2)], expect: {returns: 1}}", "`f(a` is not one Python statement"),
        ("cases: {now: 01/02/2030, expect: {output: a}}", "takes a date written as 2030-06-28"),
        ("cases: {now: 0001-01-01, expect: {output: a}}", "must lie in the years"),
        ("cases: {random: {from: 1..6, draws: 7}, expect: {output: a}}", "`7` is not one of the values"),
        ("cases: {random: {from: 6..1, draws: 3}, expect: {output: a}}", "`from` takes a range"),
        ("cases: {random: [3, 5], expect: {output: a}}", "takes `key: value` entries"),
        ("source: {requires: recursoin}", "Did you mean `recursion`?"),
        ("source: {forbids: sorted}", "Write a call as `sorted()`"),
        ("source: {requires: loop, forbids: loop}", "both required and forbidden"),
        ("source: {}", "needs `requires` or `forbids`"),
        ("source: {requires: loop}, partial: true", "`partial` needs `cases`"),
        ("source: {requires: loop}, manual: true", "has no checks"),
        ("pytest: test_gone.py", "there is no test_gone.py"),
        ("pytest: ../test_sum.py", "inside the assignment's folder"),
        ("pytest: broken.py", "cannot be read as Python"),
        ("pytest: 'test_sum.py::test_ad'", "has no `test_ad`"),
        ("pytest: test_solution.py", "would test your own solution.py"),
        ("pytest: test_sum.py, hidden: true}\n  other: {pytest: 'test_sum.py::test_add'", "also has public tests"),
        ("student_tests: {module: sum.py, passes: solution.py}", "without .py"),
        ("student_tests: {module: sum, fails: solution.py}", "needs a correct implementation"),
        ("student_tests: {module: sum, passes: solution.py, fails: solution.py}", "under both"),
    ],
)
def test_invalid_criterion(tmp_path, criterion, message):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "sum.yaml").write_text(f"title: Sum\ncriteria:\n  total: {{{criterion}}}\n")
    with pytest.raises(InputError, match=r"sum\.yaml, line 3: ") as error:
        load_problem(tmp_path / "sum.yaml")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("late", "message"),
    [("{deadline: 20/6/2030, percent_per_day: 5}", "takes a date"), ("{deadline: 2030-06-20}", "percent_per_day")],
)
def test_invalid_late_rule(tmp_path, late, message):
    (tmp_path / "assignment.yaml").write_text(f"title: Course\nproblems: []\nlate: {late}")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        load_specs(tmp_path)


@pytest.mark.parametrize("text", ["2030-6-20", "2030/06/20", "20 June 2030", "Jun 20th, 2030", "2030-06-20 23:59"])
def test_unambiguous_date_spellings(text):
    assert convert_value(text, date) == date(2030, 6, 20)
