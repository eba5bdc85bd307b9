import shutil
import time

import pytest

from grader.errors import GraderError
from grader.runner import seatbelt, session
from grader.runner.process import Child
from grader.transcript import Launch


def test_turn_has_all_output_before_the_next_read(run_program):
    run = run_program("for n in range(40):\n    print('x' * 997 * (n % 9))\n    print(input(f'{n}? '))")
    for n in range(39):
        assert run.send(f"a{n}").text == f"a{n}\n" + "x" * 997 * ((n + 1) % 9) + f"\n{n + 1}? "
    assert run.send("last").text == "last\n"
    assert (run.waiting, run.ending.kind) == (False, "exited")
    assert run.send("too late").text == "" and len(run.turns) == 41


@pytest.mark.parametrize(
    "reading",
    [
        "input()",
        "getpass.getpass('')",
        "__import__('get' + 'pass').getpass('')",
        "sys.stdin.readline()",
        "next(sys.stdin)",
        "sys.stdin.buffer.readline().decode()",
        "next(fileinput.input())",
        "open(0, closefd=False).readline()",
        "open('/dev/stdin').readline()",
        "os.read(0, 99).decode()",
        "select.select([0], [], []) and input()",
        "subprocess.check_output('read x; echo $x', shell=True, text=True)",
    ],
)
def test_every_kind_of_read_is_detected(run_program, reading):
    imports = "import os, sys, select" + "".join(
        f", {name}" for name in ("getpass", "fileinput", "subprocess") if name in reading
    )
    run = run_program(f"{imports}\nprint('Go', flush=True)\nprint(({reading}).strip() * 2)", "né")
    assert run.text.split() == ["Go", "néné"]
    assert run.ending.kind == "exited"


def test_read_after_end_of_input(run_program):
    run = run_program("import sys\nprint(sys.stdin.read().split())\ninput('Enter')", "a", "b")
    assert run.end_input().text == "['a', 'b']\nEnter"
    run.end_input()
    assert run.ending.cause == "EOFError"


@pytest.mark.parametrize("line", ["", "x" * 1000, "é" * 6000, "a\x03b\x1a\x7f\x15\x13c"])
def test_a_line_arrives_as_typed(run_program, line):
    assert run_program("print(ascii(input()))", line).text == ascii(line) + "\n"


def test_computation_is_not_detected_as_a_read(run_program):
    assert run_program("print('a')\nsum(range(3_000_000))\ninput('b')").text == "a\nb"


@pytest.mark.skipif(not shutil.which("ps"), reason="ps is not installed")
@pytest.mark.slow
def test_without_procfs_only_a_sleeping_process_counts_as_reading(make_host, monkeypatch):
    host = make_host("import os\ninput()\nsum(range(9_000_000))\nprint('Go')\nprint(os.read(0, 9))", cpu_seconds=5)
    run, listen = host.start(Launch("main.py")), Child.receive_update
    monkeypatch.setattr(Child, "receive_update", lambda child: listen(child) and "asleep")
    monkeypatch.setattr(seatbelt, "MACOS", True)
    monkeypatch.setattr(session, "SLEEP_AS_INPUT_SECONDS", 0.005)
    assert run.send("").text == "Go\n" and run.waiting


def test_sleep_advances_the_clock_without_delay(run_program):
    source = """
        import asyncio, datetime, time
        from time import sleep
        start, day = time.perf_counter(), datetime.datetime.now()
        sleep(3600)
        asyncio.run(asyncio.sleep(2))
        end = time.time() + 5
        while time.time() < end:
            pass
        print(round(time.perf_counter() - start), (datetime.datetime.now() - day).seconds)
    """
    assert run_program(source).text == "3607 3607\n"


@pytest.mark.parametrize(
    "statement",
    [
        "os.system('clear')",
        "os.system('cls || clear')",
        "subprocess.run(['cmd', '/c', 'cls'])",
        "subprocess.call('clear', shell=True)",
        r"print('\033[2J\033[H', end='')",
        r"print('\033c', end='')",
    ],
)
def test_clearing_the_screen_loses_nothing(run_program, statement):
    source = (
        f"import os, subprocess\nprint('1', end='')\n{statement}\nos.system('pause')\nos.system('color 0a')\nprint(2)"
    )
    assert run_program(source).text == "1\n2\n"


@pytest.mark.parametrize(
    ("statement", "text", "status"), [("exit()", "", 0), ("quit(3)", "", 3), ("sys.exit('Bye')", "Bye\n", 1)]
)
def test_exit_is_not_a_crash(run_program, statement, text, status):
    run = run_program(f"import sys\n{statement}\nprint('no')")
    assert (run.text, run.ending.kind, run.ending.status) == (text, "exited", status)


def test_threads_and_exit_handlers_finish(run_program):
    source = """
        import atexit, threading, time
        def tick():
            while True: time.sleep(1)
        threading.Thread(target=tick, daemon=True).start()
        atexit.register(print, "bye")
        threading.Thread(target=lambda: (time.sleep(60), print(input("Name? ")))).start()
    """
    assert run_program(source, "Al").text == "Name? Al\nbye\n"


def test_input_site_is_stable_under_recursion_and_specialization(run_program):
    source = """
        def ask(): return input()
        def game():
            ask()
            if ask() == "y": again()
        def again(): game()
        game()
    """
    sites = [turn.input_site for turn in run_program(source, *["rock", "y"] * 40).turns]
    assert sites[0] != sites[1]
    assert sites == [*sites[:2] * 40, sites[0]]


def test_runs_are_independent_and_replay_identically(make_host):
    host = make_host(
        "import random\nprint(__file__, {'a', 'b', 'c', 'd'})\nwhile True: print(input(), random.random())"
    )
    first, second = host.start(Launch("main.py", seed=5)), host.start(Launch("main.py", seed=6))
    assert first.send("a").text != second.send("a").text
    first.end_input()
    assert host.replay(first.transcript()).transcript() == first.transcript()
    host.close()
    assert second.transcript().ending is None
    with pytest.raises(GraderError, match="closed"):
        second.send("b")


def test_launch_now_sets_the_clock(run_program):
    source = """
        import time
        from datetime import date, datetime
        print(repr(date.today()), f"{datetime.now():%F %R}", time.strftime("%Y"), type(datetime.today()) is datetime)
    """
    assert run_program(source, now=951782400).text == "datetime.date(2000, 2, 29) 2000-02-29 00:00 2000 True\n"


def test_the_clock_advances_with_each_line_and_an_idle_thread_waits_for_it(run_program):
    source = """
        import os, threading, time
        def give_up(): time.sleep(30); print("Too late"); os._exit(0)
        threading.Thread(target=give_up).start()
        start = time.time()
        input("Answer: ")
        print(int(time.time() - start), flush=True)
        os._exit(0)
    """
    run = run_program(source)
    time.sleep(0.05)
    assert run.send("a").text == "1\n"
