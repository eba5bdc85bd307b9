"""`source` rules, and partial and manual points."""

import pytest


@pytest.mark.parametrize(
    ("rule", "source", "is_used"),
    [
        ("loop", "total = [n for n in range(3)]", True),
        ("loop", "# for\nprint('while x: for y in z')", False),
        ("for", "while False: pass", False),
        ("recursion", "def even(n): return not n or odd(n - 1)\ndef odd(n): return n and even(n - 1)", True),
        ("recursion", "class Tree:\n def size(self): return 1 + sum(child.size() for child in self.children)", True),
        ("recursion", "f = lambda n: n and f(n - 1)", True),
        ("recursion", "def sort(items): items.sort()", False),
        ("recursion", "import math\ndef factorial(n): return math.factorial(n)", False),
        ("recursion", "class A(list):\n def __init__(self): super().__init__()", False),
        ("recursion", "def total(v):\n total = 0\n return total", False),
        ("recursion", "def f(): pass\ndef g(): f()\ng()", False),
        ("sorted()", "order = sorted\norder([])", True),
        ("sorted()", "import builtins\ndef sorted(v): return builtins.sorted(v)", True),
        ("sum()", "sum = 0\nsum += 1\nprint(sum)", False),
        ("sum()", "def f():\n sum = 0\n return sum\ng = lambda v: sum(v)", True),
        ("list()", "def f(v: list) -> list: return v", False),
        ("sort()", "[2, 1].sort()", True),
        ("math.sqrt()", "from math import sqrt as root\nroot(4)", True),
        ("math.sqrt()", "import math as m\nm.sqrt(4)", True),
        ("math.sqrt()", "from math import *\nsqrt(4)", True),
        ("import os", "from os.path import join", True),
        ("import os", "__import__('os')", True),
        ("import re", "import readline", False),
        ("while or try", "try: pass\nfinally: pass", True),
    ],
)
def test_rule_reads_the_syntax_tree(grade_criterion, rule, source, is_used):
    verdicts = [grade_criterion(f"source: {{{key}: '{rule}'}}", source).verdict for key in ("requires", "forbids")]
    assert verdicts == (["pass", "fail"] if is_used else ["fail", "pass"])


def test_own_function_may_have_a_forbidden_name(grade_criterion):
    assert grade_criterion("source: {forbids: max()}", "def max(a, b): return a\nmax(1, 2)").verdict == "pass"


def test_violation_in_a_helper_module_is_quoted(grade_criterion):
    helper = {"tools.py": "import math\nimport os\n"}
    result = grade_criterion("source: {forbids: import, allows: import math}", "import tools", student_files=helper)
    assert result.reason == "It uses the module os at line 2 of tools.py, which is not allowed here."
    assert result.evidence.seen == "import os"


def test_function_limits_the_rules_to_it_and_its_callees(grade_criterion):
    criterion = "source: {function: get_total, forbids: loop}"
    source = "def helper():\n for _ in '': pass\ndef getTotal(): return BODY\nwhile False: pass"
    assert grade_criterion(criterion, source.replace("BODY", "1")).verdict == "pass"
    assert grade_criterion(criterion, source.replace("BODY", "helper()")).verdict == "fail"
    assert grade_criterion(criterion, "x = 1").reason == "It has no function `get_total`."


def test_unreadable_source_does_not_pass(grade_criterion):
    assert grade_criterion("source: {forbids: loop}", "print(").verdict == "fail"
    assert grade_criterion("source: {forbids: loop}", "for (;;) {}", entry="task.js").verdict == "review"


DOUBLES = ", ".join(f"{{call: double({n}), expect: {{returns: {2 * n}}}}}" for n in (1, 4, 0, -3))


@pytest.mark.parametrize(
    ("body", "verdict", "points"),
    [
        ("n * 2", "pass", 8),
        ("abs(n) * 2", "fail", 6),
        ("n * 2 * n // n", "fail", 6),
        ("n + 9", "fail", 0),
        ("sum([n, n])", "fail", 0),
    ],
)
def test_partial_shares_points_unless_a_source_rule_is_broken(grade_criterion, body, verdict, points):
    criterion = f"points: 8, partial: true, source: {{forbids: sum()}}, cases: [{DOUBLES}]"
    result = grade_criterion(criterion, f"def double(n): return {body}")
    assert (result.verdict, result.points) == (verdict, points)


def test_partial_counts_every_case_that_hangs(grade_criterion):
    cases = ", ".join(
        f"{{input: {n}, expect: {{numbers: {{double: {2 * n}}}}}}}" for n in (-1, -2, -3, -4, -5, 6, 7, 8)
    )
    source = "n = int(input())\nwhile n < 0: pass\nprint(2 * n)"
    result = grade_criterion(f"points: 8, partial: true, cases: [{cases}]", source, top="limits: {cpu_seconds: 0.1}")
    assert (result.verdict, result.points) == ("fail", 3)


def test_manual_points_are_pending_whatever_the_program_does(grade_criterion):
    result = grade_criterion("points: 2, manual: true", "print(")
    assert (result.verdict, result.manual, result.pending) == ("review", True, 2)
