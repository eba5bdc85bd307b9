"""Grades one submission, which is the whole of a worker's job."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.cohort.file_matching import MAX_CANDIDATES, FileMatching
from grader.cohort.fingerprints import compute_code_fingerprint
from grader.cohort.plan import Plan
from grader.cohort.problem_runner import ProblemRunner
from grader.cohort.submission_result import (
    SubmissionResult,
    build_failure_result,
    build_unjudged_result,
)
from grader.errors import GraderError, InputError
from grader.intake.matching import Matcher, ProblemKey
from grader.intake.names import make_printable
from grader.intake.notebook import locate_line
from grader.intake.programs import Source, find_programs, include_helpers
from grader.intake.submission import SubmissionFiles
from grader.intake.unrunnable import find_unrunnable_files
from grader.referee.loading import describe_fault
from grader.results import ProblemResult, Remark
from grader.runner.submission import decode_source
from grader.scoring.standards import build_standards_result, judge_standards, lint_sources
from grader.spec.model import Assignment

_MAX_SOURCE_CHARACTERS = 20_000  # stored of each file, for display beside the verdicts


def grade_submission(submission_files: SubmissionFiles, plan: Plan) -> SubmissionResult:
    include_tests = any(problem.grades_only_tests for each in plan.assignments for problem in each.problems)
    sources = find_programs(submission_files.files, include_tests)
    if submission_files.entry:
        sources = [replace(source, is_helper=source.path != submission_files.entry) for source in sources]
    matcher = Matcher(plan.assignments)
    with ProblemRunner(submission_files, plan) as runner:
        return _SubmissionGrader(submission_files, sources, matcher, runner).build_result()


def grade_submission_to_json(submission_files: SubmissionFiles, plan: Plan) -> bytes:
    """Return the `SubmissionResult` as JSON. An exception becomes a result, so that it affects no other student."""
    try:
        return msgspec.json.encode(grade_submission(submission_files, plan))
    except InputError as error:  # a referee is imported, and its YAML checked, when it is first needed
        return msgspec.json.encode(SubmissionResult(spec_error=make_printable(str(error))))
    except Exception as error:
        return msgspec.json.encode(build_failure_result(make_printable(describe_fault(error, Path(__file__).parent))))


class _SubmissionGrader:
    def __init__(
        self, submission_files: SubmissionFiles, sources: Sequence[Source], matcher: Matcher, runner: ProblemRunner
    ) -> None:
        self.submission_files = submission_files
        self.runner = runner
        self.sources = sources
        self.matching = FileMatching(sources, matcher, runner, is_single_file=bool(submission_files.entry))
        self.unrunnable = find_unrunnable_files(submission_files, sources)
        self.reported_reasons = [file.reason for file in self.unrunnable.values() if file.is_reported]
        self.misfiled: dict[ProblemKey, list[str]] = {}  # unrunnable files that may be the answer
        active = self.matching.get_active_assignments()
        unanswered_keys = [
            key
            for key in self.matching.keys
            if key not in self.matching.candidates and (not active or key[0] in active)
        ]
        for path, file in self.unrunnable.items():
            keys = matcher.match_name(path) or (matcher.match_number(path) if active else ())
            for key in keys or (unanswered_keys if active and (not sources or file.may_answer_any) else ()):
                if key in unanswered_keys:
                    self.misfiled.setdefault(key, []).append(path)

    def build_result(self) -> SubmissionResult:
        plan = self.runner.plan
        active = self.matching.get_active_assignments() | {assignment for assignment, _ in self.misfiled}
        problems = {}
        for assignment in (each for each in plan.assignments if each.id in active):
            results = {
                key: self._build_problem_result(key) for key in plan.get_problem_keys() if key[0] == assignment.id
            }
            results = self._add_standards(results, assignment)
            problems[assignment.id] = tuple(self._add_sources(self._locate_remarks(each)) for each in results.values())
        unmatched = tuple(match.source.path for match in self.matching.unmatched)
        notes = []
        if not problems:
            notes += self.reported_reasons[:MAX_CANDIDATES]
            found = "No program here could be matched to a problem" if self.sources else "No program was handed in"
            notes.append(f"{found}, so nothing was graded. The option --assignment or --problem says what to look for.")
        has_error = any(c.verdict == "error" for results in problems.values() for r in results for c in r.criteria)
        return SubmissionResult(
            problems, unmatched, tuple(notes), repeatable=self.runner.is_repeatable() and not has_error
        )

    def _build_problem_result(self, key: ProblemKey) -> ProblemResult:
        problem = self.runner.problems[key]
        if candidates := self.matching.candidates.get(key):
            result = self.matching.get_best_result(key)
            if others := [s.path for s in candidates if s.path not in result.files and not s.is_helper]:
                advice = (
                    f"{_format_paths(others)} also looked like an answer; {_format_paths(result.files)} was graded."
                )
                result = replace(result, advice=(*result.advice, advice))
            return result
        if paths := self.misfiled.get(key):
            return build_unjudged_result(
                problem, "unmatched", "review", self.unrunnable[paths[0]].reason, paths[:MAX_CANDIDATES]
            )
        if paths := self.matching.uncertain_paths.get(key):
            reason = (
                f"No file is clearly the answer. It might be {_format_paths(paths)}, but playing did not settle that."
            )
            return build_unjudged_result(problem, "unmatched", "review", reason, paths[:MAX_CANDIDATES])
        unrunnable_note = f" ({self.reported_reasons[0]})" if self.reported_reasons else ""
        return build_unjudged_result(
            problem, "missing", "fail", f"Not handed in: no program answers this problem.{unrunnable_note}"
        )

    def _add_standards(
        self, results: dict[ProblemKey, ProblemResult], assignment: Assignment
    ) -> dict[ProblemKey, ProblemResult]:
        if not (standards := assignment.standards):
            return results
        code = {
            key: include_helpers(result.files, self.sources)
            for key, result in results.items()
            if result.status == "graded"
        }
        python = {
            p: decode_source(self.submission_files.files[p])
            for paths in code.values()
            for p in paths
            if p.endswith(".py")
        }
        try:
            remarks = lint_sources(python, standards)
            verdicts = {key: judge_standards(paths, remarks, standards) for key, paths in code.items()}
        except GraderError as error:
            verdicts = dict.fromkeys(code, build_standards_result("error", str(error)))
        for key, result in results.items():
            verdicts.setdefault(key, build_standards_result(result.criteria[0].verdict, result.criteria[0].reason))
        return {key: replace(r, criteria=(*r.criteria, verdicts[key])) for key, r in results.items()}

    def _locate_remarks(self, result: ProblemResult) -> ProblemResult:
        """Make each remark on a converted notebook refer to a cell and a line within it."""

        def locate_remark(remark: Remark) -> Remark:
            source = decode_source(self.submission_files.files.get(remark.file, b""))
            file, line, _ = locate_line(remark.file, source, remark.line)
            return replace(remark, file=file, line=line)

        criteria = (replace(c, remarks=tuple(map(locate_remark, c.remarks))) for c in result.criteria)
        return replace(result, criteria=tuple(criteria))

    def _add_sources(self, result: ProblemResult) -> ProblemResult:
        """Set `fingerprint` and, unless every criterion passed, `sources`."""
        code = include_helpers(result.files, self.sources)
        shown = code[:MAX_CANDIDATES] if any(c.verdict != "pass" for c in result.criteria) else []
        sources = {path: decode_source(self.submission_files.files[path])[:_MAX_SOURCE_CHARACTERS] for path in shown}
        return replace(
            result,
            fingerprint=compute_code_fingerprint(self.submission_files.files, result.files, self.sources),
            sources=sources,
        )


def _format_paths(paths: Sequence[str]) -> str:
    return ", ".join(paths[:MAX_CANDIDATES]) + " and others" * (len(paths) > MAX_CANDIDATES)
