import pytest

from grader.transcript import Launch

SOURCE = "import random\nprint('é', random.randint(4, 4))\n"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": SOURCE.encode("utf-8-sig")},
        {"a.py": SOURCE.replace("\n", "\r\n").encode()},
        {"a.py": f"# coding: cp1252\n{SOURCE}".encode("cp1252")},
        {"Zoë's q 1.PY": SOURCE},
        {"a.py.txt": SOURCE},
        {"random.py": SOURCE},
        {"a.py": SOURCE, "random.py": "import random\nprint('my old exercise')"},
        {"numbers.py": f"import fractions, code\n{SOURCE}", "code.py": "1 / 0"},
    ],
)
def test_source_as_students_save_it(make_host, files):
    host, entry = make_host(files), next(iter(files))
    assert host.start(Launch(entry)).text == host.start(Launch(entry, as_module=True)).text == "é 4\n"
    assert host.read_source(entry).endswith(SOURCE) and "\ufeff" not in host.read_source(entry)


def test_student_modules_import(run_program):
    files = {
        "q/main.py": """
            import Board, lib.tools
            from statistics import my_mean
            print(Board.SIZE, lib.tools.N, my_mean())
            lib.tools.fail()
        """,
        "q/Board.PY": "SIZE = 10",
        "q/statistics.py": "def my_mean(): return 3",
        "q/lib/tools.py": "N = 2\ndef fail(): return 1 / 0",
    }
    run = run_program(files)
    assert run.text == "10 2 3\n"
    assert (run.ending.file, run.ending.line, run.ending.code) == ("q/lib/tools.py", 2, "def fail(): return 1 / 0")


@pytest.mark.parametrize(
    ("source", "cause", "line", "words"),
    [
        ("x = 1\nif x = 1: pass", "compile", 2, "SyntaxError"),
        ("if True:\nprint(1)", "compile", 2, "IndentationError"),
        ("print 'hello'", "compile", 1, "Python 2"),
        ("name = raw_input()", "NameError", 1, "Python 2"),
        (b"PK\x03\x04word/document.xml", "compile", 0, "Word"),
        ("print(1)".encode("utf-16"), "compile", 0, "UTF-16"),
        ("print('é')".encode("cp1252"), "compile", 1, "UTF-8"),
        (b"x = 1\0", "compile", 0, "null"),
        ("x = " + "-" * 100_000 + "1", "compile", 0, "cannot start"),
        ("def f(): f()\nf()", "RecursionError", 1, "recursion"),
        ("eval('1 +')", "SyntaxError", 1, "crashed"),
    ],
    ids=range(11),
)
def test_the_cause_is_named(run_program, source, cause, line, words):
    ending = run_program(source).ending
    assert (ending.kind, ending.cause, ending.file) == ("crashed", cause, "main.py")
    assert ending.line == line or not line
    assert words in ending.message


def test_syntax_error_names_the_imported_file(run_program):
    ending = run_program({"main.py": "import board", "board.py": "\nx = 1\ndef f(:"}).ending
    assert (ending.cause, ending.file, ending.line) == ("compile", "board.py", 2)


@pytest.mark.slow
def test_only_the_packages_that_a_spec_allows_import(make_host):
    source = "import jinja2\nprint(jinja2.Template('{{ 6 * 7 }}').render())\nimport yaml.loader"
    assert make_host(source).start(Launch("main.py", as_module=True)).ending.missing_module == "jinja2"
    run = make_host(source, packages=("jinja2", "not_installed"), cpu_seconds=5).start(Launch("main.py"))
    assert (run.text, run.ending.missing_module) == ("42\n", "yaml")


@pytest.mark.parametrize(
    ("ending", "is_corrected"),
    [
        ('if __name__ == "main":\n    main()', True),
        ("if '_main_' == __name__: main()", True),
        ('banner()\nif __name__ == "main":\n    banner()\n    main()', True),
        ('if __name__ == "main":\n    main()\nmain()', False),
        ('main()\nif __name__ == "main":\n    main()', False),
        ('if __name__ == "main":\n    main()\nelse:\n    main()', False),
        ('if __name__ == "main":\n    main()\ngame()', False),
        ('if __name__ == "main":\n    main()\nif __name__ == "__main__":\n    main()', False),
        ('if __name__ == "main" or __name__ == "__main__":\n    main()', False),
    ],
)
def test_a_misspelt_guard_runs_main_once(run_program, ending, is_corrected):
    source = f"def banner(): pass\ndef game(): print('played')\ndef main():\n    banner()\n    game()\n{ending}"
    run = run_program(source)
    assert (run.text, run.has_misspelled_guard) == ("played\n", is_corrected)
    assert not is_corrected or run_program(source, as_module=True).text == ""


@pytest.mark.slow
def test_a_namespace_package_imports_with_its_shared_libraries(make_host, tmp_path, monkeypatch):
    for name, text in {"coursekit/maths.py": "SIZE = 2", "course_kit.libs/libdata.so": "data"}.items():
        (tmp_path / "library" / name).parent.mkdir(parents=True)
        (tmp_path / "library" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path / "library")
    source = (
        f"from coursekit import maths\nprint(maths.SIZE, open('{tmp_path}/library/course_kit.libs/libdata.so').read())"
    )
    assert make_host(source, packages=("coursekit",)).start(Launch("main.py")).text == "2 data\n"


def test_online_editors_clear_the_screen_and_their_other_parts_are_missing(run_program):
    source = """
        from replit import clear
        from IPython.display import clear_output
        print(1, end=""); clear(); print(2, end=""); clear_output(wait=True); print(3)
        from replit import db
    """
    run = run_program(source)
    assert (run.text, run.ending.missing_module) == ("1\n2\n3\n", "replit")
