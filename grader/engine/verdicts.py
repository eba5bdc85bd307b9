"""The verdict policy: from checks to one finding for each criterion."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from grader.engine.check import Evaluation, describe_value
from grader.engine.generate import Outline
from grader.engine.records import CONTINUE, Case, Check, Observation, Play
from grader.referee.evidence import describe_ending
from grader.referee.finding import Finding, failed, passed, unsure
from grader.spec.model import Criterion, Problem
from grader.transcript import Ending

MAX_QUOTED_DRAWS = 6


def decide_findings(
    problem: Problem, outline: Outline, evaluation: Evaluation, plays: list[Play], attempted: set[Case]
) -> Iterator[Finding]:
    """`attempted` has the cases that were steered for. One that did not come about cannot occur in this program."""
    by_criterion = _group_checks(evaluation.checks, outline)
    failures = [check for check in evaluation.checks if check.verdict == "fail"]
    case_counts = Counter(name for name, _ in evaluation.trace.cases | attempted)
    for criterion, spec in problem.criteria.items():
        checks = by_criterion[criterion]
        if faults := [check for check in checks if check.verdict != "pass"]:
            # The shortest dialogue that shows a fault is the evidence.
            yield _build_finding(criterion, min(faults, key=_rank_fault), spec)
        elif checks:
            required = evaluation.trace.required_cases.items()
            unseen = [name for (owner, name), count in required if owner == criterion and case_counts[name] < count]
            if unseen and not failures:
                yield unsure(
                    criterion, f"Not every {unseen[0].replace('_', ' ')} could be brought about.", plays[-1].run
                )
            else:
                yield passed(criterion, f"It was right in all {len(checks)} checks." if checks[1:] else "It was right.")
        elif criterion in outline.observed_criteria and (obstacle := _find_obstacle(evaluation.checks, plays)):
            # A program that still asks for input might show this to someone who plays it differently.
            is_open = obstacle.observation.step.next_roles and not obstacle.observation.step.is_refused
            finding = _build_finding(
                criterion, obstacle._replace(verdict="review") if is_open else obstacle, Criterion()
            )
            yield replace(finding, reason=f"It never gets far enough to show this. {finding.reason}")


def doubt_absence(check: Check) -> Check:
    """Where little fits, a missing prompt or value may mean that the engine has misunderstood the dialogue."""
    observation = check.observation
    is_absence = observation.kind in ("flow", "input") and observation.name not in ("continuing", "rejection")
    is_absence |= observation.kind == "number" and check.mistake.startswith("no_") and bool(observation.step.next_roles)
    is_absence &= bool(observation.play.run.turns[0].input_site)  # it has a dialogue to misunderstand
    return (
        check._replace(verdict="review") if is_absence and check.verdict == "fail" and not _get_crash(check) else check
    )


def _group_checks(checks: list[Check], outline: Outline) -> defaultdict[str, list[Check]]:
    """Return the checks that count for each criterion."""
    faults = [check for check in checks if check.verdict != "pass"]
    ordinary_faults = {_get_signature(check) for check in faults if not check.observation.attributed_to}
    first_steps: dict[tuple[Play, int], int] = {}
    for check in sorted(faults, key=lambda check: check.observation.step_index):
        if check.observation.attributed_to and _get_signature(check) not in ordinary_faults:
            first_steps.setdefault((check.observation.play, check.observation.game_index), check.observation.step_index)
    groups: defaultdict[str, list[Check]] = defaultdict(list)
    for check in checks:
        observation = check.observation
        if observation.step_index > first_steps.get((observation.play, observation.game_index), inf):
            continue  # the model and the program are out of step
        if check.verdict != "pass":
            if not observation.attributed_to or _get_signature(check) not in ordinary_faults:
                groups[observation.attributed_to or observation.criterion].append(check)
        elif observation.kind != "input":
            for criterion in {observation.attributed_to, observation.criterion}:
                groups[criterion].append(check)
        elif observation.criterion not in outline.observed_criteria:
            groups[observation.criterion].append(check)
    # A criterion that fails wherever it is tested fails, whatever those failures were attributed to.
    unseen = {check.observation.criterion for check in faults} - {
        criterion for criterion in groups if groups[criterion]
    }
    for check in faults:
        if check.observation.criterion in unseen and check.observation.kind in ("rule", "label"):
            groups[check.observation.criterion].append(check)
    return groups


def _get_signature(check: Check) -> tuple[str, str, int]:
    """Faults with one signature are taken to have one cause."""
    ending = check.observation.play.run.ending
    return check.observation.name, check.observation.criterion, ending.line if ending and _get_crash(check) else 0


def _is_doubtful(check: Check) -> bool:
    """Whether the engine may have stopped the program itself, by a guess at a prompt that it did not understand."""
    observation = check.observation
    return observation.step.is_doubtful and not (observation.step.next_roles or check.run)


def _rank_fault(check: Check) -> tuple[bool, bool, bool, int]:
    is_absent = check.mistake.startswith("no_") and check.observation.kind not in ("flow", "rule")
    is_count = check.observation.kind == "count" and not check.observation.expected.value
    return check.verdict != "fail" or _is_doubtful(check), is_absent, is_count, check.observation.step.end


def _find_obstacle(checks: list[Check], plays: list[Play]) -> Check | None:
    """Return the fault that keeps a criterion from being seen: a missing prompt, or the crash that ends every run."""
    blocking = [
        c for c in checks if c.verdict != "pass" and (c.observation.kind in ("flow", "draw", "input") or _get_crash(c))
    ]
    blocking = [
        check for check in blocking if check.observation.name != "continuing" and not check.observation.attributed_to
    ]
    return min(blocking, key=_rank_fault, default=None)


def _get_crash(check: Check) -> str:
    run = check.run or check.observation.play.run
    is_last = check.run or check.observation.step.end == len(run.turns)
    return describe_ending(run.ending) if run.ending and run.ending.kind != "exited" and is_last else ""


def _build_finding(criterion: str, check: Check, spec: Criterion) -> Finding:
    observation, crash = check.observation, _get_crash(check)
    run = check.run or observation.play.run
    reason = check.reason if observation.kind == "rule" else f"{_describe_situation(observation)} {check.reason}"
    if observation.kind == "rule" and observation.drawn:
        reason = f"{reason} ({_describe_situation(observation).removesuffix(',')}.)"
    # A wrong value that is on the screen has its own cause, whatever follows it.
    if crash and (check.mistake != observation.name or check.mistake.startswith("no_")):
        reason = f"{reason} {crash}"
    else:
        crash = ""
    if check.verdict != "fail" or _is_doubtful(check):
        return unsure(criterion, reason, run)
    expected = describe_value(observation.expected) if check.shown and not observation.is_hidden else ""
    mistake = "crash" if crash else check.mistake if check.mistake in spec.mistakes else ""
    finding = failed(criterion, reason, run, expected, check.shown, mistake, 0 if check.run else observation.step.end)
    # Numbers, boards and masks mean the same in any human language.
    finding = replace(
        finding,
        certain=bool(crash)
        or (check.mistake == "no_more" and CONTINUE not in observation.step.inputs)
        or observation.kind in ("number", "total", "grid", "mask"),
    )
    if crash and run.ending:
        # Where the criterion is to survive bad input, its own hint is about this very crash.
        spec_hint = spec.hint if observation.name == "rejection" else ""
        return replace(finding, hint=_build_crash_hint(run.ending, spec_hint))
    return finding


def _build_crash_hint(ending: Ending, spec_hint: str) -> str:
    event = "crashes" if ending.kind == "crashed" else "has to be stopped"
    location = f" at line {ending.line}" if ending.line else ""
    return f"The program {event}{location}. Give it the same answers yourself, and fix that first. {spec_hint}".strip()


def _describe_situation(observation: Observation) -> str:
    """Return the start of a sentence, such as "With the secret 42, after `50`,"."""
    step, turns = observation.step, observation.play.run.turns
    previous_end = observation.play.steps[observation.step_index - 1].end if observation.step_index else 1
    typed = [
        f"`{turn.sent}`" if turn.sent else "Enter"
        for turn in turns[min(previous_end, step.start) : step.start + 1]
        if turn.action == "type"
    ]
    # The invalid input that a later fault is attributed to is part of the story.
    earlier = observation.play.steps[1 : observation.step_index] if observation.attributed_to else []
    typed[:0] = [f"`{other.turns[0].sent}`" for other in earlier if other.is_rejection][-1:]
    drawn: defaultdict[str, list[str]] = defaultdict(list)
    for name, value in observation.drawn[-MAX_QUOTED_DRAWS:]:
        if name != observation.name:
            drawn[name.replace("_", " ")].append(str(value))
    facts = " and ".join(f"the {name} {', '.join(values)}" for name, values in drawn.items())
    moment = f"after {', '.join(typed)}," if typed else "at the start,"
    return f"With {facts}, {moment}" if facts else moment[0].upper() + moment[1:]
