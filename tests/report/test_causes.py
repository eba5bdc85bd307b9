from grader.report.causes import group_mistakes, iter_faults
from grader.results import Evidence, Override
from grader.transcript import Ending, Steer
from tests.report.samples import make_criterion, make_student, make_transcript


def group_ids(**criteria_by_student):
    students = [make_student(*criteria, id=name) for name, criteria in criteria_by_student.items()]
    groups = group_mistakes((student, student.assignments[0]) for student in students)
    return [[fault.student.id for fault in group] for group in groups]


def make_wrong_total(seen, expected="Total: 42", **launch):
    evidence = Evidence(expected, seen, make_transcript("? ", "21", seen, **launch))
    return [make_criterion(reason=f"It should print `{expected}`.", evidence=evidence)]


def make_crash(criterion_id, exception, variable, line):
    message = f"It crashed at line {line} of game.py: {exception}: '{variable}'"
    transcript = make_transcript(criterion_id, ending=Ending("crashed", message, exception, "game.py", line))
    return make_criterion(criterion_id, reason=f"{message}.", evidence=Evidence(transcript=transcript))


def test_different_reasons_under_one_criterion_are_different_causes():
    assert group_ids(
        a=[make_criterion(reason="After round 1 the total is not shown.")],
        b=[make_criterion(reason="It never asks for a number.")],
        c=[make_criterion(reason="After round 12 the total is not shown.")],
    ) == [["a", "c"], ["b"]]


def test_the_situation_that_starts_a_reason_does_not_split_a_cause():
    situations = {"a": "With the hand rock, after `r`, Enter,", "b": "After `paper`,", "c": "At the start,"}
    criteria = {name: [make_criterion(reason=f"{text} no score is shown.")] for name, text in situations.items()}
    assert group_ids(**criteria) == [["a", "b", "c"]]


def test_the_same_wrong_value_is_one_cause_in_any_wording():
    assert group_ids(
        a=make_wrong_total("Total: 63"),
        b=make_wrong_total("Total: 23"),
        c=make_wrong_total("That makes 63!"),
        d=make_wrong_total("Total: 63", expected="Total: 0"),
    ) == [["a", "c"], ["b"], ["d"]]


def test_values_from_steered_draws_do_not_split_a_cause():
    steering = (Steer((1,)),)
    assert group_ids(a=make_wrong_total("7", steering=steering), b=make_wrong_total("9", steering=steering)) == [
        ["a", "b"]
    ]


def test_a_crash_is_one_cause_across_criteria_and_counts_each_student_once():
    assert group_ids(
        a=[make_crash("total", "KeyError", "x", 3), make_crash("order", "KeyError", "x", 3)],
        b=[make_crash("order", "KeyError", "score", 40)],
        c=[make_crash("total", "NameError", "x", 3)],
    ) == [["a", "b"], ["c"]]


def test_a_labelled_mistake_is_one_cause_whatever_the_reason():
    assert group_ids(
        a=[make_criterion(reason="A tie is a win.", mistake="tie")],
        b=[make_criterion(reason="A tie is a loss.", mistake="tie")],
    ) == [["a", "b"]]


def test_only_criteria_with_identical_findings_are_merged():
    student = make_student(
        make_criterion("a", "review"),
        make_criterion("b", "review"),
        make_criterion("c", "review", override=Override("review", "", stale=True)),
        make_criterion("design", "review", "Marked by the tutor.", manual=True),
        make_criterion("comments", "review", "Marked by the tutor.", manual=True),
    )
    faults = iter_faults(student, student.assignments[0], lambda criterion: criterion.needs_decision)
    assert [[c.id for c in fault.criteria] for fault in faults] == [["a", "b"], ["c"], ["design"], ["comments"]]
