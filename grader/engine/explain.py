"""Describes what the engine has learned about a program, for the author of a model."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from grader.dialogue import get_prompt_line
from grader.engine.draws import FixedValue
from grader.engine.records import CONTINUE, Observation, Reading
from grader.engine.session import Session

MAX_ANSWER_COUNT = 8  # listed for one prompt


def explain_session(session: Session) -> Iterator[str]:
    """Yield the lines of the description. They hold the student's text, so the caller must escape them."""
    yield "Prompts"
    yield from _describe_prompts(session)
    if sources := session.decisions.list_chosen("source"):
        yield "Draws"
        for name, source in sources.items():
            origin = f"always {source.value!r}" if isinstance(source, FixedValue) else source or "read from the screen"
            yield f"  {name}: {origin}"
    if variants := session.decisions.list_chosen("variant"):
        yield "Variants"
        yield from (f"  {name}: {value}" for name, value in variants.items())
    yield "Fields"
    by_name: defaultdict[str, list[tuple[Observation, Reading]]] = defaultdict(list)
    for observation, reading in session.evaluate().readings:
        if not observation.is_hidden:
            by_name[observation.name].append((observation, reading))
    for name, pairs in by_name.items():
        yield from _describe_field(name, pairs)
    yield f"{len(session.program.runs)} runs"


def _describe_prompts(session: Session) -> Iterator[str]:
    texts: dict[str, str] = {}
    typed: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for play in session.plays:
        for asked, answered in pairwise(play.run.turns):
            texts.setdefault(asked.input_site, get_prompt_line(asked.text))
            typed[asked.input_site][answered.sent] = None
    for site, role in session.decisions.list_chosen("role").items():
        name = "go on or quit" if CONTINUE in role.names else " or ".join(sorted(role.names)) or "not in the model"
        yield f"  {texts.get(site, session.explorer.prompts.get(site, ''))!r}: {name}"
        if typed[site]:
            yield f"    answered with {', '.join(map(repr, list(typed[site])[:MAX_ANSWER_COUNT]))}"
        if (quit := session.habits.quits.get((site, False))) and quit.answer is not None:
            yield f"    quits on {quit.answer!r}"
    asked_names = {name for role in session.decisions.list_chosen("role").values() for name in role.names}
    for name, item in session.outline.inputs.items():
        if name not in asked_names and not item.is_optional:
            yield f"  {name}: unbound: no prompt has its words or accepts its options"


def _describe_field(name: str, pairs: list[tuple[Observation, Reading]]) -> Iterator[str]:
    counts = Counter(reading.status for _, reading in pairs)
    samples = {reading.status: reading.text for _, reading in reversed(pairs) if reading.text}
    if not samples:
        observation = pairs[0][0]
        cause = "no message has the words of its labels" if observation.kind == "label" else "nothing follows its value"
        yield f"  {name}: unbound: {cause}. Expected {observation.expected} in {observation.step.text.strip()[-200:]!r}"
        return
    yield f"  {name}: {', '.join(f'{count} {status}' for status, count in counts.most_common())}"
    yield from (f"    {status}: {text.strip()!r}" for status, text in samples.items())
