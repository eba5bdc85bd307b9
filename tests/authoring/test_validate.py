import pytest

from grader.authoring.mutants import generate_mutants
from grader.spec import load_specs

VALIDATE = ("validate", "--specs", "specs")


@pytest.mark.parametrize(
    ("comment", "status", "expected_message"),
    [
        ("# fails: adult", 0, "2 of 2 reference solutions graded as declared"),
        ("# fails: child, adult", 1, "child should be fail, but is pass"),
        ("# review: adult", 1, "adult should be review, but is fail"),
        ("# fails: adlut", 2, "wrong_flat.py, line 1: no criterion is called `adlut`. Did you mean `adult`?"),
        ("# A flat fare", 2, "starts with a comment such as `fails: child`"),
    ],
)
def test_a_wrong_solution_must_fail_exactly_what_it_declares(
    course, write_file, run_cli, comment, status, expected_message
):
    write_file("reference/cs/fare/wrong_flat.py", f"{comment}\ninput()\nprint(4)")
    result = run_cli(*VALIDATE)
    assert result[0] == status
    assert expected_message in result[1]


def test_a_problem_with_no_right_solution_is_not_valid(course, write_file, run_cli):
    write_file("specs/cs/assignment.yaml", "title: CS\nproblems: [fare, other]\n")
    write_file("specs/cs/other.yaml", course.read_text())
    status, output = run_cli(*VALIDATE)
    assert (status, "other holds no right solution" in output) == (1, True)
    assert run_cli(*VALIDATE, "--problem", "fare")[0] == 0


def test_survivors_are_shown_until_they_are_caught_or_explained(course, write_file, run_cli):
    status, output = run_cli(*VALIDATE, "--mutants")
    assert status == 1
    assert "-fare = 9 if age >= 18 else 4\n    +fare = 9 if age > 18 else 4" in output
    assert "'18', the reference gives 'Fare: 9' and this gives 'Fare: 4'" in output
    assert "+fare = 1" not in output
    assert "2 that behave like the reference" in output
    assert "3 survivors to go" in output

    write_file("reference/cs/fare/survivors.yaml", "- {why: Any fare will do.}")
    assert run_cli(*VALIDATE, "--mutants")[0] == 0

    course.write_text(course.read_text() + "      - {input: [18], expect: {numbers: {fare: 9}}}\n")
    write_file("reference/cs/fare/survivors.yaml", "- {lines: fare = 9, becomes: '17', why: Unclear in the handout.}")
    status, output = run_cli(*VALIDATE, "--mutants")
    assert (status, "Unclear in the handout." in output, "(100.0%)" in output) == (0, True, True)


def test_code_that_nothing_reaches_is_not_called_equivalent(course, write_file, run_cli):
    write_file(
        "reference/cs/fare/right.py",
        "age = input()\nif age == 'staff':\n    print('Free')\nprint({'10': 4}.get(age, 9))",
    )
    assert "line 3: survived. No run gets as far as this line." in run_cli(*VALIDATE, "--mutants")[1]


def test_a_verdict_that_depends_on_the_seed_is_warned_of(course, write_file, run_cli):
    # Correct only with the draw of seed 0.
    source = "import random\nprint((4 if input() == '10' else 9) * (random.random() == DRAWN_VALUE))"
    write_file("reference/cs/fare/right.py", "import random\ninput()\nprint(random.random())")
    drawn_value = next(line for line in run_cli(*VALIDATE)[1].splitlines() if "│ 0." in line).split()[-1]
    write_file("reference/cs/fare/right.py", source.replace("DRAWN_VALUE", drawn_value))
    status, output = run_cli(*VALIDATE, "--seeds", 2)
    assert (status, "child is pass at seed 0, but fail at seed 1" in output) == (0, True)


def test_generated_cases_are_frozen_and_go_stale_with_their_pattern(course, write_file, run_cli):
    course.write_text(
        course.read_text() + "      - {input: [<1..35>], generate: {count: 12, keep: fare}, hidden: true}\n"
    )
    assert "Run `grade validate --freeze`" in run_cli(*VALIDATE)[1]
    assert run_cli(*VALIDATE, "--freeze")[0] == 0
    first = course.with_name("fare.frozen.yaml").read_text()
    _, *generated_cases = load_specs(course.parent)["cs"].problems[0].criteria["adult"].cases
    assert len(generated_cases) == 12
    assert {(case.hidden, int(case.input[0]) >= 18, case.expect.numbers["fare"]) for case in generated_cases} == {
        (True, True, 9),
        (True, False, 4),
    }
    run_cli(*VALIDATE, "--freeze")
    assert course.with_name("fare.frozen.yaml").read_text() == first
    course.write_text(course.read_text().replace("35", "36"))
    assert run_cli(*VALIDATE)[0] == 2


def test_mutants_change_code_and_never_text():
    python = generate_mutants("a.py", 'é = "1 < 2"  # 3 + 4\nif (a) not in b: n += 1\n')
    assert {mutant.mutated_line for mutant in python} == {
        "pass  # 3 + 4",
        *(f"if (a) not in b: {rest}" for rest in ("pass", "n -= 1", "n += 2", "n += 0")),
        "if (a) in b: n += 1",
    }
    braces = generate_mutants("a.c", '#include <a1.h>\n  puts("1 < 2"); // 3\n  if (a == b) {\n  n++;\n')
    assert {mutant.mutated_line for mutant in braces} == {"if (a != b) {", ";"}


def test_a_call_may_be_a_pattern(course, write_file, run_cli):
    write_file(
        "specs/cs/fare.yaml",
        "title: Fare\ncriteria:\n  it:\n    cases:\n    - call: fare(<1..99>)\n      generate: {keep: returns}\n",
    )
    write_file("reference/cs/fare/right.py", "def fare(age): return age // 2")
    write_file("reference/cs/fare/wrong_flat.py", "# fails: it\ndef fare(age): return 9")
    status, output = run_cli("validate", "--specs", "specs", "--freeze")
    assert (status, "Froze 10" in output) == (0, True)


def test_a_fault_in_a_vocabulary_file_is_found_though_no_reference_needs_it(course, write_file, run_cli):
    write_file("specs/vocabulary/nb.yaml", "quit: [slutt]\nyes: {ja: 1}")
    status, output = run_cli(*VALIDATE)
    assert (status, "nb.yaml, line 2" in output) == (2, True)


def test_a_mistake_in_a_rules_model_is_reported_with_its_line(course, write_file, run_cli):
    course.write_text("title: Fare\nreferee: fare.py\ncriteria:\n  age: {}\n")
    write_file("specs/cs/fare.py", 'def play_game(game):\n    game.ask_input("age", [10], criterion="aeg")\n')
    status, output = run_cli(*VALIDATE)
    assert (status, "fare.py, line 2" in output) == (2, True), output
