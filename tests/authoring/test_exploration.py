"""`grade new` with no sample input."""

from pathlib import Path

import pytest

from grader.authoring.drafting.naming import name_fields, name_options, name_outcomes
from grader.cohort import grade_path
from grader.spec import load_specs

FARE = """
    age = int(input("Age: "))
    if age < 0:
        print("Invalid age.")
    elif age >= 66:
        print("Senior ticket")
    else:
        print("Standard ticket")
"""
LOCKER = """
    stock = 3
    while (command := input("Command (take/count): ")) != "quit":
        if command == "take":
            stock -= 1
            print("Taken.")
        elif command == "count":
            print("Stock:", stock)
"""
SIGN = """
    sign = input("Operator: ")
    a, b = int(input("First number: ")), int(input("Second number: "))
    print("Result:", a + b if sign == "+" else a - b if sign == "-" else 0)
"""
DICE = """
    import random
    secret = random.randint(1, 20)
    while (guess := int(input("Guess (1 to 20): "))) != secret:
        print("Higher" if guess < secret else "Lower")
    print("Correct")
"""


@pytest.fixture
def create_spec(write_file, run_cli):
    def create_spec(source):
        status, output = run_cli("new", write_file("task.py", source))
        assert status == 0, output
        return Path("specs/task/task.yaml").read_text()

    return create_spec


@pytest.fixture
def get_failed_criteria(write_file):
    def get_failed_criteria(source):
        student = grade_path(write_file("student/x.py", source), [*load_specs(Path("specs")).values()], problem="task")
        return {each.id for each in student.assignments[0].problems[0].criteria if each.verdict != "pass"}

    return get_failed_criteria


@pytest.mark.slow
def test_both_sides_of_each_boundary_become_cases(create_spec, get_failed_criteria):
    assert "rejects: {age: -1}" in create_spec(FARE)
    reworded = FARE.replace("Age: ", "How old are you? ").replace(" ticket", " fare applies")
    assert get_failed_criteria(reworded) == set()
    assert get_failed_criteria(FARE.replace(">= 66", "> 66")) == {"outcome"}
    assert get_failed_criteria(FARE.replace(">= 66", ">= 65")) == {"outcome"}
    assert get_failed_criteria(FARE.replace("< 0", "< -9")) == {"invalid_input"}


@pytest.mark.slow
def test_state_between_rounds_becomes_steps(create_spec, get_failed_criteria):
    assert "steps:" in create_spec(LOCKER)
    assert get_failed_criteria(LOCKER.replace("-= 1", "-= 0")) == {"repeat"}
    assert "quit" in get_failed_criteria(LOCKER.replace('!= "quit"', '!= "never"'))


@pytest.mark.slow
def test_an_option_compared_after_later_prompts_is_found_and_typed_as_a_menu_offers_it(
    create_spec, get_failed_criteria
):
    assert "operation: <subtract>" in create_spec(SIGN)
    menu = """
        a, b = int(input("Number 1: ")), int(input("Number 2: "))
        choice = input("1. Subtract\\n2. Add\\nChoice: ")
        print(a - b if choice == "1" else a + b)
    """
    assert get_failed_criteria(menu) == set()
    assert get_failed_criteria(menu.replace("a - b", "b - a")) == {"result"}


@pytest.mark.slow
def test_a_game_gets_a_model_whose_mutants_are_graded(create_spec, run_cli):
    assert "referee: task.py" in create_spec(DICE)
    assert 'game.draw_value("secret", range(1, 21)' in Path("specs/task/task.py").read_text()
    status, output = run_cli("validate", "--specs", "specs", "--mutants", "--seeds", 1, "--jobs", 1)
    assert (status, '+    print("Higher" if guess >= secret' in output) == (1, True)
    assert "+secret = random.randint(1, 21)" not in output


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [("day, month = input('Date: ').split('/')", "--input"), ("def half(n): return n / 2", "--call")],
)
def test_a_solution_that_cannot_be_explored_gets_advice_and_no_files(write_file, run_cli, source, expected_message):
    status, output = run_cli("new", write_file("task.py", source))
    assert (status, expected_message in output, Path("specs").exists()) == (2, True, False), output


def test_names_are_distinct_and_come_from_the_distinctive_words():
    def get_names(concepts):
        return [concept.name for concept in concepts]

    assert get_names(name_fields(["Enter the wall's width:", "Enter the wall's height:"], "x")) == ["width", "height"]
    assert get_names(name_fields(["", ""], "value")) == ["value", "value_2"]
    assert get_names(name_options(["miles to km", "km to miles"])) == ["miles_to_km", "km_to_miles"]
    assert get_names(name_outcomes(["is a perfect square", "is not a perfect square"], "")) == [
        "perfect",
        "not_perfect",
    ]
    assert get_names(name_outcomes(["very hot", "hot", "very cold", "cold"], "")) == [
        "very_hot",
        "hot",
        "very_cold",
        "cold",
    ]
