"""From one file and one problem to a verdict for each criterion."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader.cases import judge_cases
from grader.referee.evidence import MAX_REASON_LENGTH, truncate_evidence, truncate_text
from grader.referee.finding import Advice, Finding
from grader.referee.loading import describe_fault, load_referee
from grader.referee.program import AbortJudging, Program
from grader.referee.run_errors import apply_run_errors, generate_advice
from grader.results import NOT_INSTALLED, WITHHELD_REASON, CriterionResult, ProblemResult
from grader.runner import Host, ToolchainNotInstalledError
from grader.runner.languages import PYTHON
from grader.spec.model import Criterion, Problem
from grader.transcript import Transcript
lazy from grader.engine import judge_model, load_model

Judge = Callable[[Program], Iterable[Finding | Advice]]

WORST_FIRST = ("fail", "error", "review", "pass")
PYTHON_CODE = re.compile(r'\b(?:input|print|range|float|open|strip|round|abs|randint)\(|\brandom\.\w|\bf"|\belif\b|//')
MAX_ADVICE = 10
MAX_UNCONFIRMED = 3  # replays for one criterion


def judge_problem(host: Host, entry: str, problem: Problem, seed: int = 0) -> ProblemResult:
    """Judge one file. Only a fault in the spec raises; a student's is a verdict, and our own is `error`."""
    return judge_program(Program(host, entry, problem, seed))


def judge_program(program: Program, until_first_fail: bool = False) -> ProblemResult:
    problem = program.problem
    judges: list[Judge] = [judge_cases, load_judge(problem)] if problem.referee else [judge_cases]
    findings: list[Finding] = []
    advice: list[Advice] = []
    try:
        gave_up = False
        try:
            for found in _confirmed(program, judges):
                findings.append(found) if isinstance(found, Finding) else advice.append(found)
                if until_first_fail and program.failed:
                    break
        except AbortJudging:
            gave_up = True
        findings = apply_run_errors(program, findings, gave_up)
    except ToolchainNotInstalledError as error:
        findings = [Finding(name, "error", str(error), mistake=NOT_INSTALLED) for name in problem.criteria]
    except Exception as error:
        findings = _after_fault(program, findings, error)
    finally:
        program.close()
    if program.has_unsupported_language:
        findings = [_in_unknown_language(finding) for finding in findings]
    texts = dict.fromkeys(truncate_text(item.text, MAX_REASON_LENGTH) for item in (*generate_advice(program), *advice))
    return ProblemResult(
        id=problem.id,
        status="graded",
        files=(program.entry,),
        criteria=tuple(_verdict(name, criterion, findings, program) for name, criterion in problem.criteria.items()),
        title=problem.title,
        advice=tuple(texts)[:MAX_ADVICE],
        hidden_cases=problem.hidden_cases,
    )


def load_judge(problem: Problem) -> Judge:
    """Return the problem's rules model as a judge, or else its `judge`. A mistake in either raises InputError."""
    module = load_referee(problem)
    if hasattr(module, "play_game") and (model := load_model(problem)):
        return partial(judge_model, model=model)
    judge: Judge = module.judge
    return judge


def _confirmed(program: Program, judges: list[Judge]) -> Iterator[Finding | Advice]:
    """What the judges find, less what adds nothing, with each fail confirmed."""
    unconfirmed: list[str] = []
    shown: set[str] = set()  # lost, with evidence that the student may see
    for found in (found for judge in judges for found in judge(program)):
        if isinstance(found, Advice):
            yield found
        elif found.criterion not in program.problem.criteria or found.criterion in shown:
            continue
        elif found.verdict != "fail":
            yield found
        elif unconfirmed.count(found.criterion) < MAX_UNCONFIRMED and _happens_again(program, found):
            program.failed.add(found.criterion)
            if not found.hidden:
                shown.add(found.criterion)
            yield found
        else:
            unconfirmed.append(found.criterion)
            reason = f"{found.reason} But it behaved differently when given the same answers again."
            yield replace(found, verdict="review", reason=reason)


def _happens_again(program: Program, finding: Finding) -> bool:
    transcript = finding.evidence and finding.evidence.transcript
    if not transcript:
        return True
    if program.language is not PYTHON:
        # It may have luck of a kind that we do not seed, which a short run can repeat by chance and a long one cannot.
        longest = max((run.transcript() for run in program.runs), key=lambda other: len(other.steps))
        return _repeats(program, transcript) and (bool(program.failed) or _repeats(program, longest))
    was_stopped = transcript.ending and transcript.ending.kind == "stopped"
    return not (was_stopped or any(run.draws for run in program.runs)) or _repeats(program, transcript)


def _repeats(program: Program, transcript: Transcript) -> bool:
    if transcript.ending and transcript.ending.kind == "stopped" and transcript.ending.cause != "processes":
        return True  # only that limit can be used up by a neighbour
    with program.host.replay(transcript) as again:
        return _outline(again.transcript()) == _outline(transcript)


def _outline(transcript: Transcript) -> tuple[object, ...]:
    """Return what must repeat: all but objects' addresses, times of day and measured durations."""
    texts = [
        re.sub(r"0x[0-9a-f]+|\d+(?::\d\d)+(?:\.\d+)?|[\d.]+ ?(?:ms|sec)", "0", step.text) for step in transcript.steps
    ]
    return (*texts, transcript.ending and transcript.ending.kind)


def _after_fault(program: Program, findings: list[Finding], error: Exception) -> list[Finding]:
    """A referee that trips over a program which never started has still shown that much."""
    problem = program.problem
    fails = [finding for finding in findings if finding.verdict == "fail"]
    reason = f"The grader failed here, not the program: {describe_fault(error, Path(problem.folder))}"
    errors = [Finding(name, "error", reason, hidden=problem.hidden_cases > 0) for name in problem.criteria]
    explained = apply_run_errors(program, findings, is_aborted=False)
    crashed = any(run.ending and run.ending.kind != "exited" for run in program.runs)
    return explained if crashed and explained is not findings else fails + errors


def _in_unknown_language(finding: Finding) -> Finding:
    if finding.verdict != "fail" or finding.certain:
        return finding
    reason = f"It speaks a language that the vocabulary lacks, so this may be a misreading: {finding.reason}"
    return replace(finding, verdict="review", reason=reason)


def _verdict(name: str, criterion: Criterion, findings: list[Finding], program: Program) -> CriterionResult:
    problem = program.problem
    own = [finding for finding in findings if finding.criterion == name]
    unseen = WITHHELD_REASON if problem.withheld else "Playing it never showed this."
    title = criterion.title or name.replace("_", " ").capitalize()
    if criterion.manual:
        return CriterionResult(name, "review", "Your tutor gives these points.", title, criterion.points, manual=True)
    credit = min((finding.credit for finding in own if finding.verdict != "pass"), default=0)
    worst = min(
        own,
        key=lambda finding: (WORST_FIRST.index(finding.verdict), finding.hidden),
        default=Finding(name, "review", unseen),
    )
    hint = worst.hint or criterion.mistakes.get(worst.mistake) or criterion.hint
    if program.language is not PYTHON and PYTHON_CODE.search(hint):
        hint = f"As it would be in Python: {hint}"
    return CriterionResult(
        id=name,
        verdict=worst.verdict,
        reason=truncate_text(worst.reason, MAX_REASON_LENGTH),
        title=title,
        worth=criterion.points,
        hint=hint if worst.verdict == "fail" else "",
        mistake=worst.mistake if worst.verdict != "review" else "",
        evidence=worst.evidence and truncate_evidence(worst.evidence),
        hidden=worst.hidden,
        earned=round(credit * criterion.points, 6) or None,
    )
