"""Judges one submission's files against problems, each (file, problem) pair at most once."""

from contextlib import ExitStack

from grader.cohort.plan import Plan
from grader.intake import SubmissionFiles
from grader.intake.matching import ProblemKey
from grader.judging import judge_problem
from grader.results import ProblemResult
from grader.runner import Host
from grader.spec.model import Limits
from grader.transcript import Ending


class ProblemRunner(ExitStack):
    def __init__(self, submission_files: SubmissionFiles, plan: Plan) -> None:
        super().__init__()
        self.submission_files = submission_files
        self.plan = plan
        self.problems = {(a.id, p.id): p for a in plan.assignments for p in a.problems}
        self.results: dict[tuple[str, ProblemKey], ProblemResult] = {}
        self.hosts: dict[tuple[Limits, tuple[str, ...]], Host] = {}

    def get_host(self, key: ProblemKey) -> Host:
        """Problems with the same limits share one warm interpreter."""
        host_key = (self.problems[key].limits, self.problems[key].allowed_packages)
        if host_key not in self.hosts:
            host = Host(self.submission_files.files, *host_key, self.plan.sandbox, self.submission_files.omitted)
            self.hosts[host_key] = self.enter_context(host)
        return self.hosts[host_key]

    def run_problem(self, path: str, key: ProblemKey) -> ProblemResult:
        if (path, key) not in self.results:
            self.results[path, key] = judge_problem(self.get_host(key), path, self.problems[key], self.plan.seed)
        return self.results[path, key]

    def has_timed_out(self, path: str) -> bool:
        """Return whether a run of `path` has timed out, which makes further trial runs expensive."""
        results = (result for (judged_path, _), result in self.results.items() if judged_path == path)
        return any(ending.timed_out for result in results for ending in _get_endings(result))

    def is_repeatable(self) -> bool:
        """Return whether no verdict so far was caused by this machine, so that the results may be cached."""
        return not any(
            any(criterion.verdict == "error" for criterion in result.criteria)
            or any(ending.missing_module or ending.cause in ("processes", "stuck") for ending in _get_endings(result))
            for result in self.results.values()
        )


def _get_endings(result: ProblemResult) -> list[Ending]:
    transcripts = (criterion.evidence.transcript for criterion in result.criteria if criterion.evidence)
    return [transcript.ending for transcript in transcripts if transcript and transcript.ending]
