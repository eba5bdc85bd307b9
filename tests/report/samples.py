"""Synthetic results, for testing reports with any verdict and at any size without grading."""

import random

from grader.results import (
    FORMAT,
    AssignmentResult,
    CriterionResult,
    Evidence,
    ProblemResult,
    Remark,
    Results,
    StudentResult,
    TopicResult,
)
from grader.transcript import Ending, Launch, Step, Transcript


def make_transcript(*steps, ending=None, **launch):
    """`steps` is the initial output, followed by alternating input and output."""
    first, *rest = steps
    typed = [Step("type", sent, text) for sent, text in zip(rest[::2], rest[1::2], strict=True)]
    return Transcript(Launch("game.py", **launch), (Step("start", "", first), *typed), ending)


def make_criterion(id="total", verdict="fail", reason="The total is wrong.", worth=2.0, **fields):
    return CriterionResult(id, verdict, reason, fields.pop("title", f"The {id} is right"), worth, **fields)


def make_problem(*criteria, id="game", status="graded", files=("game.py",), **fields):
    return ProblemResult(id, status, files, criteria, f"The {id}", **fields)


def make_assignment(*problems, id="course", **fields):
    def sum_points(*verdicts):
        return float(sum(c.worth for p in problems for c in p.criteria if c.verdict in verdicts))

    points, pending = sum_points("pass"), sum_points("review", "error")
    return AssignmentResult(id, id.title(), points, pending, points + pending + sum_points("fail"), problems, **fields)


def make_student(*criteria, id="sam", name=None, **fields):
    return StudentResult(id, name or id, (make_assignment(make_problem(*criteria)),), **fields)


def make_results(*students, **fields):
    return Results(FORMAT, 0, students, **fields)


def make_cohort(size):
    """Three problems of five criteria each; about a fifth of the verdicts fail, and one in fifty awaits review."""
    rng = random.Random(size)
    evidence = Evidence("You win", "You lose", make_transcript("Pick: ", *["a", "I pick b. You lose\nPick: "] * 8))

    def make_random_criterion(name, skill):
        verdict = "review" if rng.random() < 0.02 else "pass" if rng.random() < skill else "fail"
        return make_criterion(name, verdict, evidence=None if verdict == "pass" else evidence, hint="Look again.")

    def make_random_assignment(skill):
        names = ("input", "total", "order", "ties", "quit")
        code = {"game.py": "print('a line of the program')\n" * 80}
        problems = [
            make_problem(*(make_random_criterion(n, skill) for n in names), id=id, sources=code)
            for id in ("dice", "maze", "quiz")
        ]
        placement = "Skip the course" if skill > 0.9 else f"Start at topic {int(skill * 10) - 4}"
        return make_assignment(
            *problems,
            placement=placement,
            placement_rank=int(skill * 10),
            topics=(TopicResult("Loops", 2, 0, 4, False),),
        )

    return make_results(
        *(
            StudentResult(f"s{n}", f"Sample Student {n}", (make_random_assignment(rng.uniform(0.55, 1)),))
            for n in range(size)
        )
    )


MARKUP = "<script>window.ran=1</script><b id=injected>]]>|[x](y)[bold red]{{7*7}}\0\x1b[31m\udcff♠"


def make_markup_student():
    """A student with markup and control codes in every field that a student can influence."""
    ending = Ending("crashed", MARKUP, MARKUP, MARKUP, 3, MARKUP)
    run = make_transcript(MARKUP, MARKUP, MARKUP, ending=ending, args=(MARKUP,), files={MARKUP: MARKUP})
    shown = {"evidence": Evidence("x", MARKUP, run), "remarks": (Remark(MARKUP, 1, MARKUP),)}
    criteria = make_criterion("a", "fail", MARKUP, **shown), make_criterion("b", "review", MARKUP, **shown)
    work = make_assignment(make_problem(*criteria, files=(MARKUP,), advice=(MARKUP,), sources={MARKUP: MARKUP}))
    return StudentResult("o'neil #1", MARKUP, (work,), unmatched=(MARKUP,), notes=(MARKUP,))
