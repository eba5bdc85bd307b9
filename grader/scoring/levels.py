"""Computes the level that a student has reached. An unknown fact stays in the result as a condition."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.results import AssignmentResult, CriterionResult, ProblemResult
from grader.scoring.facts import StudentFacts
from grader.scoring.pending import Keys, find_pivotal_criteria, get_passed_keys, index_criteria
from grader.spec.model import Level, Levels

STANDARDS = "standards"  # the id of the coding standards criterion


def apply_level(result: AssignmentResult, rule: Levels, facts: StudentFacts) -> AssignmentResult:
    """Set the placement fields of `result` to the best level of `rule` that is met."""
    criteria = index_criteria(result.problems)
    required = {key for level in rule.ladder for key in _select_required_criteria(level, result.problems)}

    def get_outcome(passed: Keys) -> str:
        return _decide_level(result.problems, rule, facts, passed)[0]

    level, rank, reason = _decide_level(result.problems, rule, facts, get_passed_keys(criteria))
    provisional = find_pivotal_criteria({key: c for key, c in criteria.items() if key in required}, get_outcome)
    return replace(result, placement=level, placement_rank=rank, why=reason, provisional=provisional)


def _select_required_criteria(level: Level, problems: Sequence[ProblemResult]) -> dict[str, CriterionResult]:
    criteria = index_criteria(problem for problem in problems if problem.id in level.complete)
    return {key: c for key, c in criteria.items() if c.worth or (level.standards and c.id == STANDARDS)}


def _decide_level(
    problems: Sequence[ProblemResult], rule: Levels, facts: StudentFacts, passed: Keys
) -> tuple[str, int, str]:
    """Return the level, the rank of the best reachable level, and the reason."""
    options: dict[tuple[str, ...], str] = {}  # the reachable levels, by their unknown conditions
    reasons: list[str] = []
    rank = 0
    for index, level in enumerate(rule.ladder):
        unmet, unknown = _check_time_conditions(level, rule, facts)
        for problem in problems:
            required = _select_required_criteria(level, [problem])
            unmet_criteria = [f"“{c.title or c.id}”" for key, c in required.items() if key not in passed]
            if unmet_criteria and problem.status == "missing":
                unmet.append(f"{problem.title}, which was not handed in")
            elif unmet_criteria:
                unmet.append(f"{problem.title} to pass {', '.join(unmet_criteria)}")
        if unmet:
            reasons.append(f"{level.title} needs {'; '.join(unmet)}.")
        elif not any(set(earlier) <= unknown.keys() for earlier in options):
            options[tuple(unknown)] = level.title
            rank = rank or len(rule.ladder) - index
            reasons += [f"The work meets {level.title}.", *unknown.values()]
        if () in options:
            break
    options.setdefault((), rule.otherwise)
    choices = (f"{title} if {' and '.join(unknown)}" if unknown else title for unknown, title in options.items())
    return ", else ".join(choices), rank, " ".join(dict.fromkeys(reasons))


def _check_time_conditions(level: Level, rule: Levels, facts: StudentFacts) -> tuple[list[str], dict[str, str]]:
    """Return the unmet conditions, and a map from each unknown condition to the missing fact."""
    unmet, unknown = [], {}
    if level.within_hours is not None:
        if facts.hours is None:
            unknown[f"within {level.within_hours:g} hours"] = "The hours spent are not known."
        elif facts.hours > level.within_hours:
            unmet.append(f"at most {level.within_hours:g} hours, and {facts.hours:g} were spent")
    if level.by_deadline:
        if facts.handed_in is None or facts.deadline is None:
            missing_facts = ["The date handed in is not known."] * (facts.handed_in is None)
            missing_facts += [f"No date is set for {rule.deadline_name}."] * (facts.deadline is None)
            unknown[f"handed in by {rule.deadline_name}"] = " ".join(missing_facts)
        elif facts.handed_in > facts.deadline:
            unmet.append(f"the work by {rule.deadline_name} ({facts.deadline}), and it came on {facts.handed_in}")
    return unmet, unknown
