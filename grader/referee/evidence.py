"""Truncates evidence for display. Input lines are never truncated, so a transcript can always be replayed."""

from msgspec.structs import replace

from grader.results import Evidence
from grader.transcript import Ending, Transcript

MAX_REASON_LENGTH = 700
MAX_TEXT_LENGTH = 4_000
MAX_TRANSCRIPT_LENGTH = 24_000
MIN_STEP_LENGTH = 80


def truncate_text(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]} [... {len(text) - 2 * half:,} characters left out ...] {text[-half:]}"


def truncate_evidence(evidence: Evidence) -> Evidence:
    transcript = evidence.transcript and _truncate_transcript(evidence.transcript)
    expected, seen = (truncate_text(text, MAX_TEXT_LENGTH) for text in (evidence.expected, evidence.seen))
    return Evidence(expected, seen, transcript)


def _truncate_transcript(transcript: Transcript) -> Transcript:
    remaining_length = MAX_TRANSCRIPT_LENGTH
    steps = []
    for step in reversed(transcript.steps):  # the fault is at the end
        text = truncate_text(step.text, max(MIN_STEP_LENGTH, min(2 * MAX_TEXT_LENGTH, remaining_length)))
        steps.append(replace(step, text=text))
        remaining_length -= len(text)
    ending = transcript.ending
    if ending:
        message, code = (truncate_text(text, MAX_REASON_LENGTH) for text in (ending.message, ending.code))
        ending = replace(ending, message=message, code=code)
    return Transcript(transcript.launch, tuple(reversed(steps)), ending)


def describe_ending(ending: Ending) -> str:
    """Return the message of `ending`, truncated to fit inside a reason."""
    return truncate_text(ending.message, MAX_REASON_LENGTH // 2).rstrip(". ") + "."
