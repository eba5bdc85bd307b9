import pytest

from grader.scoring.standards import judge_standards, lint_sources
from grader.spec import load_specs

NONCONFORMING = f"""import os{{0}}
def addUp(Total):{{0}}
    spare = 1{{0}}
    return Total + {" + ".join("1" * 30)}{{0}}
"""
EXPECTED_REMARKS = [(1, "F401"), (1, "header"), (2, "N802"), (2, "N803"), (3, "F841"), (4, "E501")]


@pytest.fixture(scope="module")
def standards():
    return load_specs(only="module4b")["module4b"].standards


def judge_source(source, standards):
    return judge_standards(["a b.py"], lint_sources({"a b.py": source, "other.py": "import re"}, standards), standards)


@pytest.mark.parametrize("pragma", ["", "  # noqa", "  # NOQA: F401,N802,N803,F841,E501", "  # ruff: ignore[F401]"])
def test_findings_are_sorted_by_line_and_ignore_pragmas(standards, pragma):
    result = judge_source(NONCONFORMING.format(pragma), standards)
    assert (result.verdict, result.worth) == ("fail", 0)
    assert [(remark.line, remark.rule) for remark in result.remarks] == EXPECTED_REMARKS
    assert result.remarks[0].message == "This import is never used (os)"


@pytest.mark.parametrize(
    "first", ["# ruff: noqa", "# flake8: noqa", "# ruff: disable[F401]", "#!/bin/python", "# coding: utf-8"]
)
def test_file_level_pragma_disables_nothing_and_is_not_a_header(standards, first):
    remarks = judge_source(f"{first}\n{NONCONFORMING.format('')}", standards).remarks
    assert {remark.rule for remark in remarks} == {rule for _, rule in EXPECTED_REMARKS}


def test_no_config_is_read(standards, tmp_path, monkeypatch):
    (tmp_path / "ruff.toml").write_text('exclude = ["*.py"]\n[lint.per-file-ignores]\n"*" = ["ALL"]')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert len(judge_source(NONCONFORMING.format(""), standards).remarks) == len(EXPECTED_REMARKS)


@pytest.mark.parametrize(
    "header", ["# Adds up", '"""Adds up."""', "#!/bin/python\n\n#####\n# Adds up", "# Type a number"]
)
def test_a_comment_or_a_docstring_is_a_header(standards, header):
    assert judge_source(f"{header}\nprint(1)\n", standards).remarks == ()


def test_kinds_are_counted_and_not_findings(standards):
    three = "".join(f"def doIt{n}(X):\n    pass\n" for n in range(30))
    assert (judge_source(three, standards).verdict, len(judge_source(three, standards).remarks)) == ("pass", 21)
    assert judge_source(f"import os\n{three}", standards).verdict == "fail"


def test_syntax_error_fails(standards):
    result = judge_source("# Adds up\nif x\n    print(1)\n", standards)
    assert (result.verdict, result.remarks[0].line) == ("fail", 2)


def test_another_language_is_for_review(standards):
    assert judge_standards(["Main.java"], [], standards).verdict == "review"


@pytest.mark.parametrize(
    "source",
    [
        "lazy import json\nprint(json)",
        'print(t"{1}")',
        "try:\n    print(1)\nexcept KeyError, ValueError:\n    print(2)",
        "print([*row for row in [[1], [2]]])",
    ],
)
def test_current_python_syntax_is_accepted(standards, source):
    result = judge_source(f"# Prints\n{source}\n", standards)
    assert (result.verdict, result.remarks) == ("pass", ())
