"""What the sandbox, a limit or a toolchain causes is never the student's fail."""

import json

import pytest

from grader.cli import main
from grader.judging import judge_problem
from grader.runner import session
from grader.runner.loops import find_endless_loop
from grader.spec.convert import convert_value
from grader.spec.model import Criterion, Problem
from grader.transcript import Launch

DOUBLE = "print('Result:', int(input()) * 2)"
CASE = {"input": ["7"], "expect": {"contains": ["Result: 14"]}}


def judge_host(host, entry="main.py"):
    problem = Problem(id="double", title="Double", criteria={"main": convert_value({"cases": [CASE]}, Criterion)})
    return judge_problem(host, entry, problem).criteria[0]


@pytest.mark.parametrize(
    ("source", "limits", "verdict", "reason"),
    [
        (f"import socket\nsocket.socket()\n{DOUBLE}", {}, "review", "sandbox refused"),
        (f"import multiprocessing\nmultiprocessing.Manager()\n{DOUBLE}", {}, "review", "sandbox refused"),
        (f"try: open('/etc/passwd'); {DOUBLE}\nexcept: print('Oops')", {}, "review", "sandbox refused"),
        (f"try: open('/etc/passwd')\nexcept OSError: {DOUBLE}", {}, "pass", ""),
        (f"import locale\nlocale.setlocale(locale.LC_ALL, 'xx_YY')\n{DOUBLE}", {}, "review", "locale"),
        (f"import threading\nthreading.Event().wait(9)\n{DOUBLE}", {}, "review", "long pause"),
        (f"import os\nwhile sum(os.times()[:2]) < 0.3: pass\n{DOUBLE}", {"cpu_seconds": 0.1}, "review", "0.1 s"),
        (f"for _ in range(10**12): pass\n{DOUBLE}", {"cpu_seconds": 0.05}, "review", "0.05 s"),
        (f"table = bytearray(48 << 20)\n{DOUBLE}", {"memory_mb": 40}, "review", "40 MB"),
        (f"print('.' * 3000)\n{DOUBLE}", {"output_kb": 1}, "review", "1 kB"),
        (f"open('.config/rate').read()\n{DOUBLE}", {}, "review", ".config/rate, which was left out"),
        (f"open('absent.txt').read()\n{DOUBLE}", {}, "fail", "FileNotFoundError"),
        ("raise PermissionError('Wrong PIN')", {}, "fail", "Wrong PIN"),
        ("count = 1\nwhile count != 0: count += 2", {"cpu_seconds": 0.05}, "fail", "still running"),
        ("count = 0\nwhile True: count += 1", {"cpu_seconds": 60}, "fail", "loop at line 2 of main.py never ends"),
        ("while True: print('again')", {"output_kb": 8}, "fail", "8 kB"),
    ],
)
@pytest.mark.slow
def test_verdict_names_the_cause(make_host, monkeypatch, source, limits, verdict, reason):
    monkeypatch.setattr(session, "IDLE_TIMEOUT_SECONDS", 0.2 if "wait" in source else 3)
    criterion = judge_host(make_host({"main.py": source, ".config/rate": "2"}, **limits))
    assert criterion.verdict == verdict, criterion.reason
    assert reason in criterion.reason


@pytest.mark.parametrize(
    ("loop", "is_endless"),
    [
        ("while True: pass", True),
        ("while count < 10: total += count", True),
        ("while answer.lower() != 'q': time.sleep(1)", True),
        ("while True:\n    if guess == secret: break\n    tries += 1", True),
        ("while count < 10: count += 1", False),
        ("while True:\n    if tries > 9: break\n    tries += 1", False),
        ("while True: total += items[(index := index + 1)]", False),
        ("while True:\n    share = 1 / count\n    count -= 1", False),
        ("while True: play_round()", False),
        ("while items: items.pop()", False),
        ("while game.is_on: game.is_on = count < 3", False),
        ("while True:\n    for item in items: pass", False),
        ("while True:\n    size = len(items)\n    break", False),
        ("while True: yield 1", False),
        ("while not is_done: pass\nimport threading", False),
        ("for index in range(10**9): pass", False),
    ],
)
def test_only_a_loop_that_cannot_end_is_endless(loop, is_endless):
    assert find_endless_loop(loop, 1) == is_endless


def test_a_loop_that_prints_is_stopped_at_the_output_limit(make_host):
    run = make_host("while True: print(1)", cpu_seconds=20, output_kb=64).start(Launch("main.py"))
    assert run.ending.cause == "output"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "is_single_file"), [("rate.txt", True), ("rate.html", False), (".rate", False)])
def test_a_file_that_intake_leaves_out_gives_review(tmp_path, name, is_single_file):
    name_expression = repr(name) if name[0] == "." else " + ".join(map(repr, name))
    files = {
        "specs/unit/assignment.yaml": "title: Unit\nproblems: [double]",
        "specs/unit/double.yaml": json.dumps({"title": "Double", "criteria": {"main": {"cases": [CASE]}}}),
        "ada/double.py": f"print('Result:', int(input()) * int(open({name_expression}).read()))",
        f"ada/{name}": "2",
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    submission = tmp_path / ("ada/double.py" if is_single_file else "ada")
    main([str(submission), "--specs", str(tmp_path / "specs"), "--problem", "double", "--out", str(tmp_path / "out")])
    [student] = json.loads((tmp_path / "out/results.json").read_text())["students"]
    criterion = student["assignments"][0]["problems"][0]["criteria"][0]
    assert (criterion["verdict"], name in criterion["reason"]) == ("review", True)
