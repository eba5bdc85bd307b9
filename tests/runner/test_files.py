import os

import pytest

from grader.errors import InputError
from grader.runner.inside import landlock
from grader.runner.zygote import LANDLOCK_VERSION_VARIABLE
from grader.transcript import Launch


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("'./moves.txt'", "moves.txt"),
        ("os.path.join(os.path.dirname(os.path.abspath(__file__)), 'moves.txt')", "moves.txt"),
        ("Path(__file__).parent / 'data' / 'moves.txt'", "data/moves.txt"),
        (r"'data\\moves.txt'", "data/moves.txt"),
        ("'../moves.txt'", "../moves.txt"),
        ("'../../../moves.txt'", "../../../moves.txt"),
        ("'/Users/sam/Desktop/moves.txt'", "/Users/sam/Desktop/moves.txt"),
        (r"r'C:\Users\sam\moves.txt'", r"C:\Users\sam\moves.txt"),
    ],
)
def test_supplied_file_is_found_under_any_path(make_host, path, name):
    source = f"""
        import os
        from pathlib import Path
        p = {path}
        if os.path.exists(p) and Path(p).is_file(): print(open(p).read(), Path(p).read_text())
    """
    host = make_host({"q3/main.py": source})
    assert host.start(Launch("q3/main.py")).last.opened == (name,)
    run = host.start(Launch("q3/main.py", files={name: "up"}))
    assert (run.text, run.last.opened, run.read_file(name)) == ("up up\n", (name,), "up")


def test_each_run_gets_a_clean_copy_and_the_original_is_unchanged(make_host):
    source = """
        import os
        print(open("score.txt").read(), sorted(os.listdir()))
        exec(input())
    """
    host = make_host({"main.py": source, "score.txt": "0"})
    changes = [
        "open('score.txt', 'w').write('1')",
        "os.remove('score.txt')",
        "os.makedirs('a/b', 0)",
        "kept = open('new', 'w'); kept.write('x')",
    ]
    for change in [*changes, "open('score.txt', 'w').write('1'); os.utime('score.txt', (17e8, 17e8))", "pass", "pass"]:
        with host.start(Launch("main.py")) as run:
            assert run.text == "0 ['main.py', 'score.txt']\n"
            run.send(change)
            assert run.read_file("new") == ("x" if "new" in change else None)
    assert host.start(Launch("main.py", files={"score.txt": "9"})).text.startswith("9")
    assert (host.submission / "score.txt").read_text() == "0"


def test_reading_back_a_file_follows_no_link(make_host, tmp_path):
    (tmp_path / "secret").write_text("secret")
    run = make_host(f"import os\nos.symlink('{tmp_path}/secret', 'out')\nos.mkfifo('pipe')", sandbox=False).start(
        Launch("main.py")
    )
    assert run.ending.kind == "exited"
    assert run.read_file("out") is run.read_file("pipe") is run.read_file(f"{tmp_path}/secret") is None


def test_links_in_a_submission_are_not_copied(make_host, tmp_path):
    (tmp_path / "secret").write_text("secret")
    host = make_host("import os\nprint(os.listdir())")
    (host.submission / "link.py").symlink_to(tmp_path / "secret")
    assert host.start(Launch("main.py")).text == "['main.py']\n"
    with pytest.raises(InputError, match=r"link\.py"):
        host.read_source("link.py")


@pytest.mark.slow
def test_ordinary_library_use_works_in_the_sandbox(run_program):
    source = """
        import csv, json, logging, os, shutil, sqlite3, subprocess, sys, tempfile
        with tempfile.NamedTemporaryFile("w", delete=False) as file: json.dump([1], file)
        shutil.copy(file.name, "a"); os.mkdir("d"); os.replace("a", "b"); shutil.copy("b", "d/b")
        sqlite3.connect("scores.db").execute("create table t (n)")
        logging.basicConfig(filename="log", format="%(asctime)s"); logging.error(""); assert open("log").read()
        print(json.load(open("d/b")), flush=True)
        subprocess.run([sys.executable, "-S", "other.py"])
    """
    assert run_program({"main.py": source, "other.py": "print(input())"}, "hi").text == "[1]\nhi\n"


@pytest.mark.skipif(
    landlock.get_abi_version() == 1 or os.environ.get(LANDLOCK_VERSION_VARIABLE) == "1",
    reason="Landlock's first version forbids it",
)
def test_file_can_be_moved_into_another_directory(run_program):
    source = 'import os\nopen("a", "w").write("kept")\nos.mkdir("d"); os.replace("a", "d/b")\nprint(open("d/b").read())'
    assert run_program({"main.py": source}).text == "kept\n"


def test_names_ignore_case_and_a_directory_on_the_students_computer_is_writable(run_program):
    source = """
        with open("/Users/sam/Desktop/out.txt", "w") as file: file.write(open("data/Words.TXT").read())
        print(open("/Users/sam/Desktop/out.txt").read())
    """
    assert run_program({"main.py": source, "Data/words.txt": "pear"}).text == "pear\n"
