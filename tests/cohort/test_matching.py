"""Which file answers which problem."""

import pytest

from grader.cohort import grade_path
from grader.spec import load_specs
from tests.cohort.workspace import ADD, ADD_THREE, ADD_TWO, DOUBLE, DOUBLE_SMALL, ROOT, SHOUT, write_tree

UNRELATED = "print('hello')\n"


@pytest.fixture
def grade(workspace):
    def grade(files, **options):
        workspace.add_students(sam=files)
        return grade_path(workspace.cohort / "sam", list(load_specs(workspace.specs).values()), **options)

    return grade


def summarize_problems(student):
    """Each problem's files and the initials of its verdicts, or its status."""
    return {
        p.id: (*p.files, "".join(c.verdict[0] for c in p.criteria)) if p.status == "graded" else p.status
        for work in student.assignments
        for p in work.problems
    }


@pytest.mark.parametrize(
    "name",
    ["double.py", "My Doubler v2.py", "doubleFinal.py", "q1.py", "Question 1.py", "q1/main.py", "src/double/run.py"],
)
def test_file_name_matches_even_if_the_program_fails(grade, name):
    assert summarize_problems(grade({name: "print(1 / 0)", "add.py": ADD}))["doubler"] == (name, "ff")


@pytest.mark.parametrize("name", ["double.PY", "double.py.txt", "double.txt", "double", "double.pyw"])
def test_altered_extension_is_normalized(grade, name):
    student = grade({name: "import math\n" + DOUBLE})
    assert summarize_problems(student) == {"doubler": ("double.py", "pp"), "adder": "missing"}
    assert student.notes == (f"{name} was read as double.py.",)


def test_contents_match_if_the_name_does_not(grade):
    assert summarize_problems(grade({"x.py": "# twice, doubled\nprint(1 / 0)"})) == {
        "doubler": ("x.py", "ff"),
        "adder": "missing",
    }


def test_contents_take_precedence_over_a_question_number(grade):
    assert summarize_problems(grade({"q1.py": SHOUT + "# loud volume"})) == {"shouter": ("q1.py", "pp")}


def test_unmatched_file_is_matched_by_running_it(grade):
    assert summarize_problems(grade({"a.py": ADD, "b.py": DOUBLE})) == {
        "doubler": ("b.py", "pp"),
        "adder": ("a.py", "pp"),
    }


def test_swapped_file_names_are_corrected(grade):
    student = grade({"add.py": DOUBLE + "# twice, doubled", "double.py": ADD + "# total of addends"})
    assert summarize_problems(student) == {"doubler": ("add.py", "pp"), "adder": ("double.py", "pp")}


def test_file_that_stays_unmatched_gives_review(grade):
    student = grade({"double.py": DOUBLE, "stuff.py": UNRELATED})
    assert summarize_problems(student) == {"doubler": ("double.py", "pp"), "adder": "unmatched"}
    (work,) = student.assignments
    assert (work.points, work.pending, student.unmatched) == (2, 2, ("stuff.py",))
    assert work.provisional == ("adder.two", "adder.three")
    assert work.problems[1].sources == {"stuff.py": UNRELATED}


def test_clues_alone_do_not_activate_a_second_assignment(grade):
    student = grade({"double.py": DOUBLE, "add.py": ADD, "radio.py": "# loud volume\n" + UNRELATED})
    assert ([work.id for work in student.assignments], student.unmatched) == (["sums"], ("radio.py",))


def test_submission_with_no_match_is_reported_and_not_scored(grade):
    student = grade({"stuff.py": UNRELATED})
    assert (student.assignments, student.unmatched) == ((), ("stuff.py",))
    assert "could be matched" in student.notes[0]


def test_helpers_tests_and_empty_files_are_not_entries(grade):
    files = {
        "double.py": "from maths import times\nprint('It is', times(int(input())))",
        "maths.py": "def times(n):\n    return 2 * n",
        "test_it.py": "import unittest, double",
        "blank.py": "",
        "random.py": UNRELATED,
    }
    student = grade(files)
    assert summarize_problems(student) == {"doubler": ("double.py", "pp"), "adder": "missing"}
    assert student.unmatched == ("random.py",)


def test_a_program_takes_the_name_of_the_module_that_it_starts(grade):
    files = {"main.py": "import doubler\ndoubler.run()", "doubler.py": f"def run():\n    {DOUBLE}"}
    assert summarize_problems(grade(files))["doubler"] == ("main.py", "pp")


def test_helper_or_image_name_does_not_activate_an_assignment(grade):
    student = grade({"double.py": "import shout\n" + DOUBLE, "shout.py": "X = 1", "shout.png": "", "add.py": ADD})
    assert summarize_problems(student) == {"doubler": ("double.py", "pp"), "adder": ("add.py", "pp")}


def test_a_menu_does_not_hide_the_programs_that_it_imports(grade):
    guard = "if __name__ == '__main__':\n    "
    student = grade({"menu.py": "import double, add", "double.py": guard + DOUBLE, "add.py": guard + ADD})
    assert summarize_problems(student) == {"doubler": ("double.py", "pp"), "adder": ("add.py", "pp")}


def test_the_best_single_file_is_graded(grade):
    only_large = "n = int(input())\nprint('It is', 2 * n if n > 9 else 0)"
    assert summarize_problems(grade({"double_a.py": DOUBLE_SMALL, "double_b.py": only_large}))["doubler"] == (
        "double_a.py",
        "pf",
    )
    student = grade({"double_c.py": DOUBLE})
    assert summarize_problems(student)["doubler"] == ("double_c.py", "pp")
    assert "double_a.py, double_b.py also looked like" in student.assignments[0].problems[0].advice[-1]


@pytest.mark.parametrize("second", ["add_more.py", "extension.py"])
def test_several_files_give_the_best_of_each_criterion(grade, second):
    student = grade({"add.py": ADD_TWO, second: ADD_THREE})
    assert summarize_problems(student) == {"doubler": "missing", "adder": ("add.py", second, "pp")}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("double.docx", b"", "a Word file"), ("Q1.pdf", b"%PDF-1", "a PDF"), ("double.py", b"PK\x03\x04", "a Word file")],
)
def test_a_document_is_named_as_the_cause(grade, name, content, cause):
    problem = grade({name: content, "add.py": ADD}).assignments[0].problems[0]
    assert (problem.status, problem.criteria[0].verdict) == ("unmatched", "review")
    assert problem.criteria[0].reason.startswith(f"{name} is {cause}")


def test_with_a_problem_given_the_program_is_the_answer_whatever_its_name(grade):
    (work,) = grade({"add.py": DOUBLE_SMALL}, problem="doubler").assignments
    assert (work.points, work.max, work.partial, work.placement) == (1, 2, True, "")


def test_problem_option_ignores_answers_to_other_problems(grade):
    assert summarize_problems(grade({"add.py": ADD, "shout.py": SHOUT}, problem="doubler")) == {"doubler": "missing"}
    assert summarize_problems(grade({"odd.py": UNRELATED}, problem="doubler")) == {"doubler": ("odd.py", "ff")}


def test_assignment_option_ignores_answers_to_other_assignments(grade):
    assert summarize_problems(grade({"shout.py": SHOUT}, assignment="sums")) == {
        "doubler": "missing",
        "adder": "missing",
    }


def test_single_file_includes_only_its_dependencies(workspace):
    files = {
        "x.py": "import maths\nprint('It is', maths.K * int(input()))",
        "maths.py": "K = int(open('data/k.txt').read())",
        "data/k.txt": "2",
        "add.py": ADD,
        "holiday.bin": bytes(17 << 20),
    }
    student = grade_path(write_tree(workspace.cohort, files) / "x.py", list(load_specs(workspace.specs).values()))
    assert summarize_problems(student) == {"doubler": ("x.py", "pp"), "adder": "missing"}


@pytest.mark.parametrize("assignment", ["games101", "module4b", "lowball"])
def test_reference_solutions_match_under_arbitrary_names(tmp_path, assignment):
    solutions = [min(problem.glob("right*.py")) for problem in sorted((ROOT / "reference" / assignment).iterdir())]
    write_tree(tmp_path, {f"file_{'abc'[n]}.py": path.read_bytes() for n, path in enumerate(solutions)})
    (work,) = grade_path(tmp_path, list(load_specs().values())).assignments
    assert (work.id, work.points) == (assignment, work.max)
    assert {p.id: p.files for p in work.problems} == {
        path.parent.name: (f"file_{'abc'[n]}.py",) for n, path in enumerate(solutions)
    }


@pytest.mark.parametrize(
    ("name", "options", "expected_ids"),
    [
        ("fizzbuzz.py", {}, ["games101"]),
        ("hangman.py", {}, ["classics"]),
        ("fizzbuzz.py", {"assignment": "classics"}, ["classics"]),
        ("attempt.py", {"problem": "atm"}, ["classics"]),
    ],
)
def test_bundled_assignment_is_graded_only_when_named_or_answered(tmp_path, name, options, expected_ids):
    student = grade_path(write_tree(tmp_path, {name: "print(1 / 0)"}), list(load_specs().values()), **options)
    assert [assignment.id for assignment in student.assignments] == expected_ids


class TestSimilarProblemsInTwoAssignments:
    """`repeater` is named like an answer to `doubler`, and shares one of its criteria."""

    @pytest.fixture(autouse=True)
    def add_assignment(self, workspace):
        problem = """
            title: Repeater
            files: [times two]
            clues: [twice]
            criteria:
              small: {cases: [{input: [4], expect: {contains: "is 8"}}]}
              echo: {cases: [{input: [5], expect: {contains: "was 5"}}]}
        """
        write_tree(
            workspace.specs,
            {"extra/assignment.yaml": "title: Extra\nproblems: [repeater]", "extra/repeater.yaml": problem},
        )

    @pytest.mark.parametrize("options", [{}, {"assignment": "sums"}])
    def test_file_moves_to_the_problem_that_it_fits_better(self, grade, options):
        student = grade({"times_two.py": DOUBLE + "# twice", "add.py": ADD}, **options)
        assert summarize_problems(student) == {"doubler": ("times_two.py", "pp"), "adder": ("add.py", "pp")}

    def test_file_stays_with_the_named_problem_if_it_passes_it(self, grade):
        source = "n = int(input())  # twice\nprint('It was', n, 'and is', 2 * n)"
        problems = summarize_problems(grade({"times_two.py": source, "add.py": ADD}))
        assert (problems["repeater"], problems["doubler"]) == (("times_two.py", "pp"), "missing")

    def test_failing_file_that_could_be_either_gives_review_and_not_a_zero(self, grade):
        student = grade({"times_two.py": "# twice, doubled\nprint(1 / 0)", "add.py": ADD}, assignment="sums")
        assert summarize_problems(student)["doubler"] == "unmatched"


def test_partial_credit_counts_and_manual_criteria_do_not_when_matching(workspace, grade):
    criteria = """
      main:
        partial: true
        cases: [{input: [3], expect: {contains: is 6}}, {input: [4], expect: {contains: is 8}},
                {input: [400], expect: {contains: is 800}}]
      style: {manual: true}
    """
    specs = {"sums/assignment.yaml": "title: Sums\nproblems: [doubler, adder]"}
    write_tree(workspace.specs, specs | {"sums/doubler.yaml": f"title: Doubler\ncriteria:{criteria}"})
    assert summarize_problems(grade({"x.py": DOUBLE_SMALL, "add.py": ADD}))["doubler"] == ("x.py", "fr")
