"""Placement and levels, by the bundled assignments' own rules."""

import random
from datetime import date
from itertools import combinations

import pytest
from msgspec.structs import replace

from grader.cohort.submission_result import build_unjudged_result
from grader.results import CriterionResult
from grader.scoring.facts import StudentFacts
from grader.scoring.pending import find_pivotal_criteria
from grader.scoring.points import build_scheme, score_assignment, select_problem
from grader.scoring.standards import build_standards_result
from grader.spec import load_specs
from grader.spec.model import Late

EVERY_GAME = "fizzbuzz rps grid"
ON_TIME, LATE = date(2030, 6, 28), date(2030, 6, 29)


@pytest.fixture(scope="module")
def specs():
    return load_specs()


def score_verdicts(assignment, fail="", review="", missing="", unmatched="", facts=None):
    """Score `assignment` with every criterion passed, except the named problems and `problem.criterion` keys."""
    problems = []
    for problem in assignment.problems:
        status = next((s for s, ids in (("missing", missing), ("unmatched", unmatched)) if problem.id in ids), "graded")
        default_verdict = {"missing": "fail", "unmatched": "review", "graded": "pass"}[status]
        result = build_unjudged_result(problem, status, default_verdict, "")
        criteria = [*result.criteria, *[build_standards_result(default_verdict, "")] * bool(assignment.standards)]
        for verdict, names in (("fail", fail.split()), ("review", review.split())):
            criteria = [
                replace(c, verdict=verdict) if {problem.id, f"{problem.id}.{c.id}"} & {*names} else c for c in criteria
            ]
        problems.append(replace(result, criteria=tuple(criteria)))
    return score_assignment(build_scheme(assignment), problems, facts)


@pytest.mark.parametrize(
    ("verdicts", "points", "placement"),
    [
        ({}, 60, "Skip the course"),
        ({"fail": "fizzbuzz.base"}, 56, "Skip the course"),
        ({"fail": "grid.edges"}, 54, "Skip the course"),
        ({"missing": "rps grid"}, 10, "Start at topic 2: Input, chance and game state"),
        ({"missing": "grid"}, 30, "Start at topic 4: Files and grids"),
        ({"fail": "grid.players grid.collisions"}, 46, "Start at topic 5: Several objects at once"),
        ({"fail": EVERY_GAME}, 0, "Start at topic 1: Loops and conditions"),
        ({"fail": "fizzbuzz.pairs rps.score"}, 53, "Start at topic 3: Functions and collections"),  # half is too few
        ({"fail": "fizzbuzz.base rps.score"}, 52, "Start at topic 5: Several objects at once"),  # all are shown
    ],
)
def test_placement_examples(specs, verdicts, points, placement):
    result = score_verdicts(specs["games101"], **verdicts)
    assert (result.points, result.max, result.placement, result.provisional) == (points, 60, placement, ())


def test_provisional_names_only_the_reviews_that_matter(specs):
    games = specs["games101"]
    assert score_verdicts(games, review="rps.score").provisional == ()
    result = score_verdicts(games, missing="grid", review="rps.score fizzbuzz.pairs")
    assert (result.pending, result.provisional) == (7, ("fizzbuzz.pairs",))
    assert score_verdicts(games, review="rps.score rps.replay").provisional == ("rps.score", "rps.replay")


def test_among_many_reviews_one_that_cannot_matter_is_not_named(specs):
    result = score_verdicts(
        specs["games101"],
        fail="fizzbuzz.range fizzbuzz.pairs grid.collisions",
        review="rps grid.moves grid.edges grid.players fizzbuzz.base",
    )
    assert {"fizzbuzz.base", "rps.choice"} <= {*result.provisional}
    assert not {"grid.moves", "grid.players"} & {*result.provisional}


def test_unmatched_file_does_not_lower_a_placement(specs):
    result = score_verdicts(specs["games101"], unmatched="rps grid")
    assert result.placement.startswith("Start at topic 2")
    assert len(result.provisional) == 9


def test_a_placement_that_is_not_provisional_holds_however_reviews_are_settled(specs):
    games, generator = specs["games101"], random.Random(1)
    names = [f"{problem.id}.{name}" for problem in games.problems for name in problem.criteria]
    for _ in range(200):
        chosen = generator.sample(names, generator.randint(1, 11))
        fails, reviews = chosen[: (cut := generator.randrange(len(chosen)))], chosen[cut:]
        result = score_verdicts(games, fail=" ".join(fails), review=" ".join(reviews))
        lost = [name for name in reviews if name in result.provisional or generator.random() < 0.5]
        assert score_verdicts(games, fail=" ".join(fails + lost)).placement == result.placement


@pytest.mark.parametrize(
    ("verdicts", "facts", "level"),
    [
        ({}, StudentFacts(50, LATE, ON_TIME), "5 (Excellence)"),
        ({"missing": "moving_target"}, StudentFacts(12), "5 (Excellence)"),
        ({}, StudentFacts(50.5, ON_TIME, ON_TIME), "4 (Advanced)"),
        ({}, StudentFacts(51, LATE, ON_TIME), "Not yet proficient"),
        ({"fail": "blackjack.standards"}, StudentFacts(1, ON_TIME, ON_TIME), "3 (Proficient)"),
        (
            {"missing": "blackjack", "fail": "really_mean_it.standards"},
            StudentFacts(1, ON_TIME, ON_TIME),
            "3 (Proficient)",
        ),
        ({"fail": "really_mean_it.format"}, StudentFacts(), "Not yet proficient"),
        ({}, StudentFacts(None, ON_TIME, ON_TIME), "5 (Excellence) if within 50 hours, else 4 (Advanced)"),
        ({}, StudentFacts(60, ON_TIME), "4 (Advanced) if handed in by the end of Cycle 4, else Not yet proficient"),
        (
            {},
            StudentFacts(),
            "5 (Excellence) if within 50 hours, else 4 (Advanced) if handed in by the end of Cycle 4, "
            "else Not yet proficient",
        ),
    ],
)
def test_levels(specs, verdicts, facts, level):
    assert score_verdicts(specs["module4b"], **verdicts, facts=facts).placement == level


def test_a_level_says_which_fact_is_missing(specs):
    why = score_verdicts(specs["module4b"], facts=StudentFacts(60, ON_TIME)).why
    assert "at most 50 hours, and 60 were spent" in why
    assert "No date is set for the end of Cycle 4." in why


def test_a_review_that_could_raise_the_level_is_named(specs):
    result = score_verdicts(
        specs["module4b"], review="blackjack.standards moving_target", facts=StudentFacts(1, ON_TIME, ON_TIME)
    )
    assert (result.placement, result.provisional) == ("3 (Proficient)", ("blackjack.standards",))


def test_a_criterion_worth_nothing_is_waived_and_the_deadline_may_be_a_setting(specs):
    module = specs["module4b"]
    mean, *others = module.problems
    mean = replace(mean, criteria=mean.criteria | {"format": replace(mean.criteria["format"], points=0)})
    module = replace(module, problems=(mean, *others), levels=replace(module.levels, deadline="2030-06-28"))
    assert (
        score_verdicts(module, fail="really_mean_it.format", facts=StudentFacts(60, ON_TIME)).placement
        == "4 (Advanced)"
    )


def test_pivotal_search_agrees_with_full_enumeration():
    generator = random.Random(2)
    for _ in range(100):
        worths = {f"p.c{index}": generator.randint(1, 9) for index in range(generator.randint(1, 6))}
        thresholds = generator.sample(range(1, 40), 2)

        def get_outcome(passed, worths=worths, thresholds=thresholds):
            return sum(sum(worths[key] for key in passed) >= threshold for threshold in thresholds)

        subsets = [set(subset) for size in range(len(worths)) for subset in combinations(worths, size)]
        expected = tuple(key for key in worths if any(get_outcome(s) != get_outcome(s | {key}) for s in subsets))
        criteria = {key: CriterionResult(key, "review", "", "", worth) for key, worth in worths.items()}
        assert find_pivotal_criteria(criteria, get_outcome) == expected


def test_partial_credit_and_lateness_reach_the_placement_and_a_single_problem(specs):
    games = replace(specs["games101"], late=Late(deadline=ON_TIME, percent_per_day=10))
    first, *others = score_verdicts(games).problems
    halved = tuple(replace(c, verdict="fail", earned=c.worth / 2) for c in first.criteria)
    problems = [replace(first, criteria=halved), *others]
    on_time, late = (
        score_assignment(build_scheme(games), problems, StudentFacts(handed_in=day)) for day in (ON_TIME, LATE)
    )
    assert (on_time.points, on_time.late, on_time.placement) == (55, None, "Skip the course")
    assert (late.points, late.late.days, late.topics) == (49, 1, on_time.topics)
    assert late.placement_rank < on_time.placement_rank
    assert sum(select_problem(late, problem.id).points for problem in problems) == pytest.approx(49)
