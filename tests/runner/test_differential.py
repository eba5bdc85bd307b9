"""Small programs that use what beginners use print the same in the sandbox as outside it."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

from grader.runner.screen import render_plain_text
from grader.transcript import Launch

pytestmark = pytest.mark.slow

FILES = {"words.txt": "pear\napple\n", "data/scores.csv": "name,score\nAda,3\n", "helper.py": "SIZE = 3\n"}
PROGRAMS = {
    "reconfigure": """
        import sys
        for stream in (sys.stdin, sys.stdout, sys.stderr): stream.reconfigure(encoding="utf-8")
        print("♠", input(), sys.stdout.encoding, sys.stdout.isatty(), sys.stdout.seekable())
    """,
    "wrapped_stdout": """
        import io, sys
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        print("é" + input("Name? "))
    """,
    "redirected_streams": """
        import contextlib, io, sys
        with contextlib.redirect_stdout(io.StringIO()) as text: print("hidden")
        sys.stdin = io.StringIO("a\\nb")
        print(repr(text.getvalue()), input(), input())
    """,
    "terminal": """
        import os, shutil, sys, termios, tty
        print(tuple(os.get_terminal_size()), tuple(shutil.get_terminal_size()), os.isatty(0), os.name)
        modes = termios.tcgetattr(0)
        tty.setcbreak(0)
        termios.tcsetattr(0, termios.TCSADRAIN, modes)
        termios.tcdrain(1)
    """,
    "readline": "import readline\nprint(int(input('Number: ')) * 2)",
    "numbers": """
        import cmath, decimal, fractions, math, statistics
        print(math.comb(9, 4), cmath.sqrt(-4), decimal.Decimal(1) / 7, fractions.Fraction(3, 9))
        print(statistics.stdev([1, 4]))
    """,
    "text": """
        import difflib, pprint, re, string, textwrap, unicodedata
        pprint.pp([string.capwords("a b"), re.sub("a+", "-", "caat"), textwrap.wrap("one two", 3)])
        print(unicodedata.name("♠"), "\\N{BLACK HEART SUIT}", difflib.get_close_matches("rok", ["rock"]))
        print("é".encode("cp1252"))
    """,
    "classes": """
        import collections, copy, dataclasses, enum, pickle, typing
        @dataclasses.dataclass(order=True)
        class Card:
            rank: int
            suits: list[str] = dataclasses.field(default_factory=list)
        Suit = enum.Enum("Suit", "CLUBS HEARTS")
        print(pickle.loads(pickle.dumps(copy.deepcopy(Card(2)))), Suit(2), collections.Counter("aab"))
        print(typing.get_type_hints(Card))
    """,
    "destructor": """
        class Account:
            def __del__(self): print("closed", LABEL)
        LABEL = "account"
        account = Account()
        print("open")
    """,
    "dates": """
        import calendar, datetime, time, zoneinfo
        day = datetime.datetime.strptime("2024-02-29", "%Y-%m-%d")
        print(repr(day), calendar.monthrange(2024, 2), day.replace(tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo")).utcoffset())
        print(type(datetime.datetime.now()), datetime.date.today() > day.date(), time.strftime("%d", time.gmtime(0)))
    """,
    "seeded_draws": """
        import random
        random.seed(3)
        deck = list(range(9)); random.shuffle(deck)
        print(deck, random.randint(1, 6), random.sample("abcd", 2), random.triangular(), random.randbytes(2))
    """,
    "data_files": """
        import csv, glob, json, os, pathlib, sys
        print(open(os.path.join(sys.path[0], "words.txt")).read().split(), sorted(glob.glob("*.txt")))
        print(list(csv.DictReader(open("data/scores.csv"))), pathlib.Path(__file__).name, os.path.getsize("words.txt"))
        def save(): open("saved.json", "w").write(json.dumps({"a": 1}))
        save()
        print(json.load(open("saved.json")))
    """,
    "databases": """
        import configparser, shelve, sqlite3, tomllib
        with sqlite3.connect("scores.db") as database:
            database.execute("create table scores (value)")
            database.execute("insert into scores values (?)", (input(),))
        with shelve.open("shelf") as shelf: shelf["a"] = [1]
        with shelve.open("shelf") as shelf: print(shelf["a"], database.execute("select * from scores").fetchall())
    """,
    "archives_and_hashes": """
        import base64, gzip, hashlib, os, shutil, tempfile, uuid, zipfile
        with tempfile.TemporaryDirectory() as directory:
            shutil.copytree("data", directory + "/copy"); shutil.copy2("words.txt", directory)
            print(zipfile.ZipFile(shutil.make_archive("backup", "zip", directory, "copy")).namelist())
        print(hashlib.sha256(b"a").hexdigest(), gzip.decompress(gzip.compress(b"a")), uuid.uuid4().version)
    """,
    "own_modules": """
        import importlib
        lazy from helper import SIZE
        print(SIZE, importlib.import_module("hel" + "per").__name__, __name__, __doc__, __builtins__.abs(-1))
    """,
    "threads": """
        import threading, time
        def report(delay): time.sleep(delay); print(delay)
        threads = [threading.Thread(target=report, args=(delay,)) for delay in (0.3, 0.1)]
        for thread in threads: thread.start()
        time.sleep(0.2); print("main")
        for thread in threads: thread.join()
    """,
    "thread_pool_and_queue": """
        import concurrent.futures, queue, threading
        with concurrent.futures.ThreadPoolExecutor() as pool: print(list(pool.map(abs, range(-20, 0))))
        items = queue.Queue(); threading.Timer(0.01, items.put, [1]).start(); print(items.get())
    """,
    "asyncio": """
        import asyncio
        async def report(delay): await asyncio.sleep(delay); print(delay)
        async def main(): await asyncio.gather(report(0.02), asyncio.to_thread(abs, 1))
        asyncio.run(main())
    """,
    "processes": """
        import concurrent.futures, multiprocessing as mp
        def put(items, total): items.put(7); total.value += 2
        if __name__ == "__main__":
            items, total = mp.Queue(), mp.Value("i", 1)
            worker = mp.Process(target=put, args=(items, total)); worker.start(); worker.join()
            with mp.Pool() as pool: print(items.get(), total.value, pool.map(abs, [-1, -2]))
            with concurrent.futures.ProcessPoolExecutor(2) as pool: print(list(pool.map(abs, [-3])))
    """,
    "subprocesses": """
        import os, subprocess, sys
        os.system("echo shell")
        print(subprocess.run([sys.executable, "-c", "import helper; print(helper.SIZE)"], capture_output=True).stdout)
    """,
    "signals": """
        import signal
        def stop(*_): raise TimeoutError
        signal.signal(signal.SIGALRM, stop); signal.setitimer(signal.ITIMER_REAL, 0.01)
        try: signal.pause()
        except TimeoutError: print("late")
    """,
    "tests_and_logging": '''
        import argparse, doctest, logging, platform, sys, timeit, unittest
        def double(value):
            """
            >>> double(2)
            4
            """
            return value * 2
        class Tests(unittest.TestCase):
            def test_double(self): self.assertEqual(double(1), 2)
        logging.warning("%s", doctest.testmod())
        print(unittest.defaultTestLoader.loadTestsFromTestCase(Tests).run(unittest.TestResult()), platform.system())
        print(argparse.ArgumentParser().prog, timeit.timeit("1", number=1) >= 0)
    ''',
    "recursion": "def count(depth): return depth and count(depth - 1) + 1\nprint(count(995))",
    "package_with_shared_libraries": """
        import importlib.metadata, markupsafe, msgspec
        print(importlib.metadata.version('MarkupSafe'))
        print(markupsafe.escape("<"), msgspec.json.encode([1]))
    """,
}


def run_outside_sandbox(directory):
    master, slave = os.openpty()
    with open(master, "r+b", buffering=0) as terminal:
        subprocess.run(["stty", "-echo", "rows", "24", "cols", "80"], stdin=slave, check=True)
        terminal.write(b"21\n")
        environment = {"PATH": "/usr/bin:/bin", "TERM": "dumb"}
        process = subprocess.Popen(
            [sys.executable, "main.py"], cwd=directory, env=environment, stdin=slave, stdout=slave, stderr=slave
        )
        status = process.wait(60)
        os.set_blocking(master, False)
        output = terminal.read(1 << 16)
        os.close(slave)
    assert status == 0, output
    return render_plain_text(output.decode())


@pytest.mark.parametrize("name", PROGRAMS)
def test_output_is_the_same_as_outside_the_sandbox(make_host, name):
    packages = ("markupsafe", "msgspec") if name.startswith("package") else ()
    host = make_host({"main.py": dedent(PROGRAMS[name]), **FILES}, packages=packages, cpu_seconds=5)
    run = host.start(Launch("main.py"))
    run.send("21")
    assert (run.ending.kind, run.environment_issue) == ("exited", ""), run.ending
    assert run.text == run_outside_sandbox(host.submission)
