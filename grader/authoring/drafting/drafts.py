"""Generates the files of a new spec from a solution, with or without the tutor's sample inputs."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.authoring.drafting.case_inference import infer_drafts
from grader.authoring.drafting.case_selection import find_passing_candidates, limit_candidates, select_candidates
from grader.authoring.drafting.exploration import Explorer
from grader.authoring.drafting.prompts import PromptTable
from grader.authoring.drafting.samples import Sample, SampleParser
from grader.authoring.drafting.starter_model import generate_model_files, is_game
from grader.authoring.drafting.templates import render_problem_yaml
from grader.authoring.references import Solution
from grader.cases.case_set import CaseSet
from grader.cases.checker import CaseChecker
from grader.cases.records import CaseRun
from grader.errors import InputError
from grader.referee import Program
from grader.referee.program import AbortJudging
from grader.runner.submission import decode_source
from grader.spec.model import Case, Expect

FILE_NAME_PATTERN = re.compile(r"\w[\w -]*\.[A-Za-z]\w{1,3}")
MIN_PASS_FRACTION = 0.5  # of a draft's explored candidates; with fewer, the draft misreads the solution


def generate_spec_files(
    solution: Solution, program: Program, problem_id: str, cases: Sequence[Case]
) -> Iterator[dict[str, str]]:
    """Yield alternative specs, best first, each as texts by file name. With no `cases`, explore the solution."""
    prompts = PromptTable(program)
    explorer = Explorer(prompts)
    samples = _run_cases(solution, prompts, cases) if cases else [explorer.run_script(())]
    if is_game(samples, prompts):
        yield from generate_model_files(problem_id, samples[0], prompts)
        return
    if not cases:
        samples = explorer.explore_solution()
        valid_samples = [sample for sample in samples if not sample.has_crashed]
        if not valid_samples:
            raise _create_sample_error(
                samples[0].case_run, " Give answers that it takes with --input, --data or --play."
            )
        file_samples = _run_cases(solution, prompts, [each.case_run.case for each in valid_samples[:1]], False)
        if any(file_samples[0].case_run.output_files.values()):
            samples = _run_cases(solution, prompts, [each.case_run.case for each in valid_samples[:3]], False)
    for draft in infer_drafts(samples, prompts):
        problem = replace(program.problem, words=draft.words)
        reference = Program(program.host, program.entry, problem)
        candidates = draft.candidates if cases else limit_candidates(draft.candidates)
        passing = find_passing_candidates(reference, candidates)
        if passing and len(passing) >= len(candidates) * (1 if cases else MIN_PASS_FRACTION):
            selected = passing if cases else select_candidates(solution, reference, passing)
            if not cases or all(any(each.sample is sample for each in selected) for sample in samples):
                yield {f"{problem_id}.yaml": render_problem_yaml(problem_id, selected, draft.words)}


def _run_cases(solution: Solution, prompts: PromptTable, cases: Sequence[Case], must_exit: bool = True) -> list[Sample]:
    """Run `cases`, and record each file that the solution writes and that its source or an answer names."""
    program = prompts.program
    texts = [*prompts.literals, *(text for case in cases for text in case.input)]
    watched_files = Expect(files={text: "" for text in texts if FILE_NAME_PATTERN.fullmatch(text)})
    cases = [replace(case, expect=watched_files) for case in cases]
    runner = CaseChecker(CaseSet(program, cases)).runner
    try:
        case_runs = [runner.run_case(case) for case in cases]
    except AbortJudging:
        case_runs = [CaseRun(cases[0], program.runs[-1])]
    original_files = {name: decode_source(content) for name, content in solution.files.items()}
    for case_run in case_runs:
        run = case_run.run
        has_failed = run.ending and run.ending.kind != "exited" and not (run.draws and run.last.action == "end_input")
        if must_exit and (case_run.mismatch or has_failed):
            raise _create_sample_error(case_run, " It may need more answers." * (run.last.action == "end_input"))
        before = original_files | run.launch.files
        case_run.output_files = {name: text for name, text in case_run.output_files.items() if text != before.get(name)}
    return [*map(SampleParser(prompts).parse_run, case_runs)]


def _create_sample_error(case_run: CaseRun, advice: str) -> InputError:
    run = case_run.run
    cause = case_run.mismatch.reason if case_run.mismatch else run.ending and run.ending.message
    typed = [turn.sent for turn in run.turns[1:] if turn.action != "end_input"]
    return InputError(f"{run.launch.entry}, given {typed or 'nothing'}: {cause}{advice}")
