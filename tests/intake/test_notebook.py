"""Jupyter notebooks as submissions."""

import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.intake import find_students
from grader.intake.notebook import convert_notebook, locate_line
from tests.cohort.workspace import write_tree
from tests.report.course import CORRECT_SOURCE, run_cli, run_process, write_course


def build_notebook(*sources, language="python"):
    """A source that starts with `## ` becomes a Markdown cell."""
    cells = [
        {"cell_type": "markdown" if source.startswith("## ") else "code", "source": source.splitlines(keepends=True)}
        for source in sources
    ]
    return json.dumps({"nbformat": 4, "metadata": {"kernelspec": {"language": language}}, "cells": cells}).encode()


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["## Title\nprint(0)", "x = 1", "", "print(x)"], "1\n"),
        (["%pip install x\n!echo (a \\\n b\npip install y\nlen?\nfiles = !ls\nprint(1)"], "1\n"),
        (["if True:\n    !ls\n    %cd ..\n%time print(1)"], "1\n"),
        (["x = (7\n% 4\n!= 3)\ny = 7 \\\n% 4\nprint(x, y)"], "False 3\n"),
        (["print('''it's (\n%d\n!x''')  # it's (\n!ls"], "it's (\n%d\n!x\n"),
        (["%%time\nprint(1)", "%%bash\necho 2", "%%html\n<b>"], "1\n"),
        (["  x = 2\r\n  print(x)\r\n"], "2\n"),
        (["1 + len('a')", "'a', 'b'", "abs(3);", "[].sort()", "(\n  5 + 1\n)  # total"], "2\n('a', 'b')\n6\n"),
        (["display(1)", "from IPython.display import clear_output\nclear_output(wait=True)"], "1\n"),
    ],
)
def test_script_prints_what_the_notebook_shows(capsys, sources, expected):
    script, _ = convert_notebook("a.ipynb", build_notebook(*sources))
    exec(script, {})
    assert capsys.readouterr().out == expected


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(["", "!ls", "x = 1", "f(x)", "# '"]), max_size=4), min_size=1, max_size=4))
def test_each_line_maps_back_to_its_cell(cells):
    sources = ["\n".join([*lines, f"end({index})"]) for index, lines in enumerate(cells)]
    script, _ = convert_notebook("a.ipynb", build_notebook("## Title", *sources))
    locations = [locate_line("a.py", script, n) for n, line in enumerate(script.split("\n"), 1) if "end(" in line]
    assert locations == [(f"cell {n + 2} of a.ipynb", len(lines) + 1, f"end({n})") for n, lines in enumerate(cells)]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.ipynb": build_notebook("x")}, ["a.py"]),
        ({"a.IPYNB": b"\xef\xbb\xbf" + build_notebook("x"), "b.ipynb.txt": build_notebook("x")}, ["a.py", "b.py"]),
        ({"a.ipynb": build_notebook("x"), "a.py": "x"}, ["a.py", "a_notebook.py"]),
        ({"a.py": build_notebook("x")}, ["a.py"]),
        ({"a.ipynb": build_notebook("%%writefile b.py\nx", "%%writefile ../c.py\nx")}, ["a.py", "b.py"]),
        ({"a.ipynb": build_notebook("x", language="R"), "b.ipynb": "{", "c.ipynb": "[" * 10**5}, None),
    ],
)
def test_converted_file_names(tmp_path, files, expected):
    (student,) = find_students([write_tree(tmp_path / "ann", files)], layout="student")
    converted = student.read_files().files
    assert list(converted) == (expected or list(files))
    assert not expected or not any(b"nbformat" in content for content in converted.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = 1\nprint(x / 0)", "crashed at line 2 of cell 3 of double.ipynb: ZeroDivisionError"),
        ("if True:\nx = 1", "line 2 of cell 3 of double.ipynb: IndentationError: expected an indented block"),
        ("if True:\nx = 1", "statement on line 1"),
    ],
)
def test_check_reports_the_cell_and_line(tmp_path, capsys, source, expected):
    files = {"double.ipynb": build_notebook("## Doubling", "!pip install x\nimport helper", source), "helper.py": ""}
    assert run_cli("check", write_tree(tmp_path, files) / "double.ipynb", "--specs", write_course(tmp_path)) == 1
    assert expected in " ".join(capsys.readouterr().out.split())


@pytest.mark.slow
def test_pytest_plugin_grades_a_notebook(tmp_path):
    path = write_tree(tmp_path, {"double.ipynb": build_notebook("%pip install x", CORRECT_SOURCE)}) / "double.ipynb"
    plugin = ("-p", "no:cacheprovider", "-p", "grader.authoring.pytest_plugin", f"--submission={path}")
    process = run_process(sys.executable, "-m", "pytest", *plugin, write_course(tmp_path) / "sums")
    assert "1 passed" in process.stdout
