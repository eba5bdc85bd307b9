"""The loader preserves scalars as typed, and reports each error with its file, line and cause."""

import json
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.spec import load_problem, load_specs, read_yaml
from grader.spec.dump import to_yaml
from grader.spec.loader import load_translations
from grader.spec.model import Case, Expect
from grader.spec.schema import build_spec_schema

ROOT = Path(__file__).parents[2]
PROBLEM_YAML = """\
title: Sum
criteria:
  total:
    points: 2
    cases:
      - input: [1, 2]
        expect: {contains: "3"}
"""


@pytest.fixture
def specs_directory(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/assignment.yaml").write_text("title: Course\nproblems: [sum]\n")
    (tmp_path / "course/sum.yaml").write_text(PROBLEM_YAML)
    return tmp_path


def test_scalars_get_no_implicit_type(tmp_path):
    (path := tmp_path / "case.yaml").write_text(
        "input: [no, 7.00, 010, 1:30, null, ~, 1e3, 2020-01-02, '']\nhidden: Yes\n"
        "given: {on: 0x1F}\nexpect: {contains: off, numbers: {mean: 7.00}, decimals: 010}"
    )
    case = read_yaml(path, Case)
    assert case.input == ("no", "7.00", "010", "1:30", "null", "~", "1e3", "2020-01-02", "")
    assert (case.hidden, case.given) == (True, {"on": "0x1F"})
    assert (case.expect.contains, str(case.expect.numbers["mean"]), case.expect.decimals) == (("off",), "7.00", 10)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_encodings_and_line_endings_load(specs_directory, encoding):
    expected = load_specs(specs_directory)
    (specs_directory / "course/sum.yaml").write_bytes(PROBLEM_YAML.replace("\n", "\r\n").encode(encoding))
    assert load_specs(specs_directory) == expected


def test_no_break_spaces_are_spaces(specs_directory):
    expected = load_specs(specs_directory)
    (specs_directory / "course/sum.yaml").write_bytes(PROBLEM_YAML.replace(" ", "\xa0").encode())
    assert load_specs(specs_directory) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points", "pionts", "line 4: unknown key `pionts`. Did you mean `points`?"),
        ("points: 2", "points: 2\n    points: 3", "line 5: duplicate key `points`, first given on line 4"),
        ("points: 2", "points: 2,5", "line 4: `points` takes a number"),
        ("points: 2", "points: nan", "line 4: `points` takes a number"),
        ("points: 2", "points: -1", "line 4: `points` does not fit"),
        ("    points", "\tpoints", "line 4: this line is indented with a tab"),
        ("title: Sum\n", "", "line 1: this file needs `title`"),
        ("title: Sum", "title: Sum\nfolder: /", "line 2: unknown key `folder`"),
        ("title: Sum", "title: Sum: of two", "line 1: mapping values are not allowed"),
        ("title: Sum", "title: Sum\nreferee: gone.py", "line 2: there is no gone.py"),
        ('"3"', "Hello, world", "line 7: unknown key `world`"),
        ('"3"', "!wow ", "line 7: a value that starts with `!`"),
        ('"3"', "&more ", "line 7: `&more` is a YAML anchor"),
        ('"3"', "*star ", "line 7: `*star` refers to no earlier"),
        ('"3"', "“3”", "line 7: this has curly quotes"),
        ('{contains: "3"}', "\n          contains: #3", "line 7: this expects nothing"),
        ('{contains: "3"}', "\n          contains: Item #3", "line 8: ` #` starts a comment"),
        ('{contains: "3"}', "{returns: 3}", "line 7: `returns` needs a `call`"),
        ('        expect: {contains: "3"}\n', "", "line 6: this case checks nothing"),
        ("[1, 2]", "[a: 1]", "line 6: item 1 of `input` takes a single value"),
        ("[1, 2]", "[1, 2", "begun on line 6"),
        ("input: [1, 2]", "files: {../x: y}", "line 6: `../x` must be a name inside"),
        ("input: [1, 2]", "generate: {keep: lines}", "line 6: these cases have not been made"),
        ("title: Sum\n", "title: Sum\n---\n", "line 3: a second YAML document"),
    ],
)
def test_error_names_file_line_and_cause(specs_directory, old, new, message):
    (specs_directory / "course/sum.yaml").write_text(PROBLEM_YAML.replace(old, new))
    with pytest.raises(InputError) as error:
        load_specs(specs_directory)
    assert "sum.yaml, line" in str(error.value)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("problems: [summ]", "line 2: there is no summ.yaml beside it. Did you mean `sum`"),
        ("problems: [sum, sum]", "line 2: `sum` is listed twice"),
        (
            "problems: [sum]\nplacement:\n  topics: [{title: A, shown_by: totl}]",
            "line 4: no criterion is called `totl`",
        ),
        ("", "needs `problems`"),
    ],
)
def test_assignment_rejects_unknown_ids(specs_directory, text, message):
    (specs_directory / "course/assignment.yaml").write_text(f"title: Course\n{text}\n")
    with pytest.raises(InputError, match=message):
        load_specs(specs_directory)


def test_invalid_assignment_does_not_block_the_selected_one(specs_directory):
    (specs_directory / "draft").mkdir()
    (specs_directory / "draft/assignment.yaml").write_text("[")
    assert list(load_specs(specs_directory, "course")) == list(load_specs(specs_directory / "course")) == ["course"]
    with pytest.raises(InputError, match="draft"):
        load_specs(specs_directory)


def test_misnamed_assignment_file_is_an_error(specs_directory):
    (specs_directory / "other").mkdir()
    (specs_directory / "other/assignment.yml").write_text("title: Other")
    with pytest.raises(InputError, match=r"assignment.yml: rename it assignment.yaml"):
        load_specs(specs_directory)


def test_vocabulary_files_become_translations(specs_directory):
    (specs_directory / "vocabulary").mkdir()
    (specs_directory / "vocabulary/nb.yaml").write_text("no: [nei]\nyes: ja")
    assert load_translations(str(specs_directory / "course")) == {"nb": {"no": ("nei",), "yes": ("ja",)}}


def test_aliases_and_merges(tmp_path):
    (path := tmp_path / "cases.yaml").write_text("- &first {input: [1], name: A}\n- {<<: *first, name: B}")
    assert read_yaml(path, list[Case]) == [Case(name="A", input=("1",)), Case(name="B", input=("1",))]


OVERSIZED_DOCUMENTS = {
    "wide": "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
    "long": f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 500}]",
    "deep": "[" * 100_000,
    "deep by aliases": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000)),
    "circular": "given: &a [*a]",
    "large": "#" * 5_000_000,
    "code": "given: !!python/object/apply:os.getcwd []",
}


@pytest.mark.parametrize("name", OVERSIZED_DOCUMENTS)
def test_oversized_or_unsafe_document_is_rejected(tmp_path, name):
    (path := tmp_path / "oversized.yaml").write_text(OVERSIZED_DOCUMENTS[name])
    with pytest.raises(InputError, match=r"\.yaml.*: .*(limit|deep|depth|anchor|tag)"):
        read_yaml(path, Case)


EXAMPLE = (ROOT / "docs/examples/specs/starters/word_count.yaml").read_bytes()
INSERTED_FRAGMENTS = [
    *(bytes([byte]) for byte in b"[]{}:,-?&*!|>'\"#\n\t \xff\0"),
    b"<<: ",
    b"*rhyme",
    b"---\n",
    b"returns: ",
    b"",
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.integers(0, len(EXAMPLE)), st.integers(0, 30), st.sampled_from(INSERTED_FRAGMENTS)), max_size=4
    )
)
def test_corrupted_spec_loads_or_raises_input_error(tmp_path_factory, edits):
    text = EXAMPLE
    for offset, deleted_count, fragment in edits:
        text = text[:offset] + fragment + text[offset + deleted_count :]
    (path := tmp_path_factory.getbasetemp() / "damaged.yaml").write_bytes(text)
    try:
        assert load_problem(path).criteria
    except InputError as error:
        assert str(error).startswith(f"{path}, line ")


TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=12) | st.sampled_from(
    ["None", "12", "(1,)", "“a”", "<<", "a\xa0b"]
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(TEXT, st.recursive(TEXT | st.integers() | st.booleans() | st.none(), st.lists, max_leaves=4))
def test_yaml_round_trip(tmp_path_factory, text, value):
    case = Case(input=(text,), data=text, expect=Expect(returns=value, numbers={"n": Decimal("-7.50")}))
    (path := tmp_path_factory.getbasetemp() / "written.yaml").write_text(to_yaml(case))
    assert read_yaml(path, Case) == case


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs/spec.schema.json").read_text())
    assert published == build_spec_schema(), "run: python grade.py schema > docs/spec.schema.json"
