"""A verdict and its evidence as plain text, for CI and Gradescope."""

from grader.report.evidence import (
    build_bracketed_spans,
    describe_abnormal_ending,
    format_run_caption,
    list_supplied_files,
)
from grader.report.text import escape_invisible, truncate_middle
from grader.results import CriterionResult
from grader.transcript import Transcript


def explain_criterion(criterion: CriterionResult) -> str:
    parts = [truncate_middle(criterion.reason)]
    if (override := criterion.override) and override.stale:
        parts.append("The code has changed since the tutor's decision, which does not count until it is confirmed.")
    elif override:
        decision = f"Changed by the tutor from {override.was}: {override.comment}"
        if "pass" in (criterion.verdict, override.was) or criterion.manual:  # the grader's reason would contradict it
            return escape_invisible(decision)
        parts = [decision, f"The grader's earlier finding: {parts[0]}"]
    if criterion.verdict != "pass":
        parts.append(criterion.hint and f"Hint: {criterion.hint}")
        parts.append(truncate_middle("\n".join(f"{r.file}, line {r.line}: {r.message}" for r in criterion.remarks)))
        if evidence := criterion.evidence:
            if evidence.expected or evidence.seen:
                parts += [
                    f"Expected:\n{truncate_middle(evidence.expected)}",
                    f"Seen:\n{truncate_middle(evidence.seen)}",
                ]
            if evidence.transcript:
                parts += _format_run(evidence.transcript, criterion.reason)
    return escape_invisible("\n\n".join(part.rstrip() for part in parts if part))


def _format_run(transcript: Transcript, reason: str) -> list[str]:
    ending = transcript.ending
    return [
        *(f"{caption}:\n{content}" for caption, content in list_supplied_files(transcript)),
        f"{format_run_caption(transcript)}:\n" + "".join(text for text, _ in build_bracketed_spans(transcript)),
        describe_abnormal_ending(transcript, reason)
        + (f"\n    {truncate_middle(ending.code, 300)}" if ending and ending.code else ""),
    ]
