"""The results that a referee yields."""

from msgspec import Struct

from grader.results import Evidence, Verdict
from grader.runner import Run
from grader.transcript import Transcript


class Finding(Struct, frozen=True):
    """A criterion's verdict is the worst of its findings, and `review` if it has none."""

    criterion: str
    verdict: Verdict
    reason: str
    evidence: Evidence | None = None
    mistake: str = ""  # a key of the criterion's `mistakes`
    hint: str = ""  # overrides the criterion's hint
    hidden: bool = False
    certain: bool = False  # the fail does not depend on the program's human language
    credit: float = 0  # for a `partial` criterion: the share of its points that is earned despite this


class Advice(Struct, frozen=True):
    """A message for the student that does not affect points."""

    text: str


def passed(criterion: str, reason: str) -> Finding:
    return Finding(criterion, "pass", reason)


def failed(
    criterion: str, reason: str, run: Run, expected: str = "", seen: str = "", mistake: str = "", steps: int = 0
) -> Finding:
    """Return a fail with `run` as evidence. A positive `steps` truncates the transcript to that many turns."""
    transcript = run.transcript()
    if 0 < steps < len(transcript.steps):
        transcript = Transcript(transcript.launch, transcript.steps[:steps])
    return Finding(criterion, "fail", reason, Evidence(expected, seen, transcript), mistake)


def unsure(criterion: str, reason: str, run: Run | None = None) -> Finding:
    return Finding(criterion, "review", reason, Evidence(transcript=run.transcript()) if run else None)
