"""The behaviour of judge_problem that is common to all problems."""

import msgspec
import pytest

from grader.errors import InputError

TWO_CRITERIA = "criteria: {one: {hint: General., mistakes: {slip: Particular.}}, two: {}}"
UNSURE_REFEREE = """
    def judge(program):
        for seed in range(20):
            program.start(seed).send("1")
        yield unsure("one", "Cannot tell.")
"""
DOUBLING_SPEC = """
    criteria:
      it:
        cases:
          - {input: [7771], expect: {contains: "is 15542"}, hidden: true}
          - {input: [1], expect: {contains: "is 2"}, hint: Try one.}
          - {input: [2], expect: {contains: "is 4"}}
"""


def list_verdicts(result):
    return [criterion.verdict for criterion in result.criteria]


def test_correct_program_takes_one_run_per_case(judge):
    result = judge(DOUBLING_SPEC, "print('It is', 2 * int(input()))")
    assert (list_verdicts(result), len(judge.starts), result.hidden_cases) == (["pass"], 3, 1)


def test_a_criterion_stops_at_its_first_fail_and_prefers_one_that_can_be_shown(judge):
    (result,) = judge(DOUBLING_SPEC, "print('It is', 3 * int(input()))").criteria
    assert (result.verdict, result.hint, result.hidden, len(judge.starts)) == ("fail", "Try one.", False, 1)


def test_a_fail_on_a_hidden_case_is_marked_and_leaves_no_advice(judge):
    result = judge(DOUBLING_SPEC, "n = int(input())\nassert n < 9, n\nprint('It is', 2 * n)")
    assert (list_verdicts(result), result.criteria[0].hidden, result.advice) == (["fail"], True, ())


@pytest.mark.parametrize(
    ("source", "expected_text"),
    [("x = 1\nif x\n", "line 2"), ("print('Hi')\nprint(nope)", "NameError"), ("def main(): pass", "ends at once")],
)
def test_a_program_that_cannot_start_fails_everything(judge, source, expected_text):
    result = judge(TWO_CRITERIA, source, UNSURE_REFEREE)
    assert list_verdicts(result) == ["fail", "fail"]
    assert expected_text in result.criteria[1].reason


def test_missing_argument_or_late_crash_does_not_abort_judging(judge):
    referee = """
        def judge(program):
            program.start()
            if "hello" in program.start(args=("hello",)).text:
                yield passed("one", "It echoes.")
    """
    assert list_verdicts(judge(TWO_CRITERIA, "import sys\nprint(sys.argv[1])\n1 / 0", referee)) == ["pass", "review"]


def test_a_crash_after_the_right_result_is_only_advice(judge):
    result = judge(DOUBLING_SPEC, "print('It is', 2 * int(input()))\nmian()")
    assert list_verdicts(result) == ["pass"]
    assert "NameError" in result.advice[0]


def test_a_missing_module_is_for_review_and_named(judge):
    result = judge(TWO_CRITERIA, "import pyfiglet_not_here", UNSURE_REFEREE)
    assert list_verdicts(result) == ["review", "review"]
    assert "pyfiglet_not_here" in result.criteria[1].reason


@pytest.mark.parametrize("prefix", ["", "input()\n"])
def test_a_hanging_program_gets_one_full_run_and_three_short_ones(judge, prefix):
    result = judge(TWO_CRITERIA + "\nlimits: {cpu_seconds: 0.3}", prefix + "while True: pass", UNSURE_REFEREE)
    assert list_verdicts(result) == ["fail", "fail"]
    assert judge.starts == [1, 0.1, 0.1, 0.1]


def test_a_hang_in_one_case_costs_one_criterion(judge):
    spec = """
        limits: {cpu_seconds: 0.4}
        criteria:
          one: {cases: [{input: [0], expect: {contains: done}}]}
          two: {cases: [{input: [1], expect: {contains: done}}]}
    """
    assert list_verdicts(judge(spec, "n = input()\nwhile n == '0': pass\nprint('done')")) == ["fail", "pass"]


def test_referee_exception_is_an_error_with_its_line(judge):
    result = judge(TWO_CRITERIA, "input()", "def judge(program):\n    program.start()\n    yield {}['oops']")
    assert list_verdicts(result) == ["error", "error"]
    assert "task.py, line 4" in result.criteria[0].reason


def test_a_given_that_does_not_fit_the_referee_names_its_line(judge):
    referee = "from grader.spec.model import Model\nclass Given(Model):\n    count: int\ndef judge(program): return []"
    with pytest.raises(InputError, match=r"task.yaml, line 6: unknown key `cuont`. Did you mean `count`"):
        judge("criteria:\n  one:\n    cases:\n      - given: {cuont: 1}", "", referee)


def test_misspelled_main_guard_passes_with_advice(judge):
    result = judge(DOUBLING_SPEC, "def main(): print('It is', 2 * int(input()))\nif __name__ == 'main': main()")
    assert list_verdicts(result) == ["pass"]
    assert "__main__" in result.advice[0]


def test_mistake_selects_its_hint_and_random_fail_is_replayed(judge):
    referee = "def judge(program):\n    yield failed('one', 'No.', program.start(), mistake='slip')"
    result = judge(TWO_CRITERIA, "import random\nprint(random.random())", referee).criteria[0]
    assert (result.verdict, result.hint, len(judge.starts)) == ("fail", "Particular.", 2)


def test_unreproducible_fail_is_for_review(judge):
    referee = """
        from msgspec.structs import replace
        from grader.results import Evidence
        from grader.transcript import Step

        def judge(program):
            transcript = replace(program.start().transcript(), steps=(Step("start", "", "Something else"),))
            yield Finding("one", "fail", "No.", Evidence(transcript=transcript))
    """
    assert list_verdicts(judge(TWO_CRITERIA, "import random\nprint(random.random())", referee))[0] == "review"


def test_words_in_an_unknown_language_fail_nothing(judge):
    referee = """
        from msgspec.structs import replace

        def judge(program):
            run = program.start()
            if not program.words.has(run.text, "win"):
                yield failed("one", "No winner.", run)
            yield replace(failed("two", "No number.", run), certain=True)
    """
    assert list_verdicts(judge(TWO_CRITERIA, "input('Voitit pelin, onneksi olkoon ja kiitos')", referee)) == [
        "review",
        "fail",
    ]


def test_evidence_is_bounded_but_keeps_all_that_was_typed(judge):
    typed = [f"move{number}" for number in range(60)]
    spec = f"criteria: {{it: {{cases: [{{input: {typed}, expect: {{contains: never}}}}]}}}}"
    (result,) = judge(spec, "for _ in range(60): input('x' * 4000)").criteria
    assert [step.sent for step in result.evidence.transcript.steps[1:]] == typed
    assert len(msgspec.json.encode(result)) < 45_000


def test_cohort_seed_changes_the_draws(judge):
    referee = "def judge(program):\n    yield passed('one', program.start(1).text)"
    outputs = [
        judge(TWO_CRITERIA, "import random\nprint(random.random())", referee, seed).criteria[0].reason
        for seed in (0, 0, 1)
    ]
    assert outputs[0] == outputs[1] != outputs[2]
