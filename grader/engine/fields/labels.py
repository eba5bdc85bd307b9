"""Outcomes. Messages form classes by their wording; words only say which way a class points."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.dialogue import (
    Strength,
    Vocabulary,
    fold_text,
    get_prompt_line,
    parse_statements,
    said_in,
    split_clauses,
    without_numbers,
)
from grader.dialogue.outcomes import join_ellipses
from grader.engine.fields.players import get_side, get_vocabulary
from grader.engine.records import ABSENT, MATCH, Context, Observation, Reading, Step

BANNER_SHARE = 0.8  # a clause that comes this often with every label says nothing about the outcome

_JOINED_NUMBER = re.compile(r"(?<=[a-zA-Z])_?(?=\d)")  # as in "Player1"


class _Statement(NamedTuple):
    label: str
    force: Strength
    clause: str
    wording: str


def read_labels(observations: Sequence[Observation], context: Context) -> list[Reading]:
    clauses = [_list_clauses(observation.step, context) for observation in observations]
    label_counts = Counter(observation.expected for observation in observations)
    wording_counts: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for observation, own in zip(observations, clauses, strict=True):
        for wording in set(own.values()):
            wording_counts[wording][observation.expected] += 1
    banner = {
        wording
        for wording, counts in wording_counts.items()
        if len(label_counts) > 1 and all(counts[label] >= BANNER_SHARE * count for label, count in label_counts.items())
    }
    statements = []
    for observation, own in zip(observations, clauses, strict=True):
        opening = _list_clauses(observation.play.steps[0], context) if observation.step_index else {}
        # Wordings hide which option is named, and a winner may be named by nothing else.
        news = {c: w for c, w in own.items() if c not in opening and (w not in banner or "@" in w)}
        statements.append(_list_statements(news, observation, context))
    if len({observation.play for observation in observations}) == len(observations):
        # The verdict on a whole game may follow that on its last part, whose wording has come before.
        earlier_steps = (step for item in observations for step in item.play.steps[1 : item.step_index])
        routine = {wording for step in earlier_steps for wording in _list_clauses(step, context).values()}
        statements = [[said for said in own if said.wording not in routine] or own[-1:] for own in statements]
    # A wording declares a label if it is read so where that label is right.
    declarations = {
        (statement.wording, statement.label)
        for observation, own in zip(observations, statements, strict=True)
        for statement in own
        if statement.label == observation.expected
    }
    # "You lose a life" declares nothing where the loss has a message of its own.
    exclusive = {(wording, label) for wording, label in declarations if wording_counts[wording].keys() == {label}}
    incidental = {pair for pair in declarations - exclusive if None in wording_counts[pair[0]]}
    incidental = {pair for pair in incidental if pair[1] in {label for _, label in exclusive}}
    readings = []
    for observation, own, said in zip(observations, clauses, statements, strict=True):
        specific = [
            clause for clause, wording in own.items() if wording_counts[wording].keys() == {observation.expected}
        ]
        count = label_counts[observation.expected]
        occasional = [s for s in said if wording_counts[s.wording][observation.expected] < count]
        if observation.game_index and said and said[0].label == observation.expected:
            # The verdict on a whole match may follow that on its last game.
            said = said[:1] + [s for s in said[1:] if s not in occasional]
        specific = [clause for clause in specific if not context.words.has(clause, "complaint", "farewell")]
        prompts = fold_text(
            "\n".join(
                get_prompt_line(turn.text)
                for turn in observation.step.turns
                if turn.input_site and not turn.text.endswith("\n")
            )
        )
        specific = [clause for clause in specific if not clause.endswith("?") and clause not in prompts]
        said = [statement for statement in said if (statement.wording, statement.label) not in incidental]
        if (
            None in label_counts
            and "tie" not in context.labels
            and any((s.wording, s.label) in exclusive for s in said)
        ):
            # "Game over" follows every win, and so takes nothing back.
            said = [s for s in said if s.label == observation.expected or s in occasional]
        ending = observation.play.run.ending
        has_crashed = ending and ending.kind != "exited" and observation.step is observation.play.steps[-1]
        if not observation.criterion:  # no verdict rests on it, so a weak statement will do
            said = [statement._replace(force=max(statement.force, Strength.OVERALL)) for statement in said]
        reading = _read_label(observation.expected, said, [] if has_crashed else specific, declarations)
        # "Higher than" may be said of either number, so such a message fails only if it is also used the other way.
        if reading.status == "mismatch" and reading.text in specific and context.words.has(reading.text, "comparison"):
            reading = Reading("unclear", observation.expected, reading.text)
        readings.append(reading)
    # A faint statement of the wrong label is believed once a plain one has shown that labels do go wrong.
    if any(reading.status == "mismatch" for reading in readings):
        readings = [
            Reading("mismatch", said[0].label, said[0].clause)
            if reading.status == "unclear" and said and said[0].force >= Strength.IMPLIED
            else reading
            for reading, said in zip(readings, statements, strict=True)
        ]
    # One label whose message has no known words is identified by elimination.
    unclear = {
        observation.expected for observation, r in zip(observations, readings, strict=True) if r.status == "unclear"
    }
    if len(unclear - {label for _, label in declarations}) <= 1 < len(label_counts):
        return [reading._replace(status="match") if reading.status == "unclear" else reading for reading in readings]
    return readings


def _read_label(
    expected: str | None, said: list[_Statement], specific: list[str], declarations: set[tuple[str, str]]
) -> Reading:
    strongest = max((statement.force for statement in said), default=Strength.COUNTER)
    right = [statement for statement in said if statement.label == expected and statement.force == strongest]
    for statement in said:
        if statement.label != expected and statement.force == strongest:
            is_plain = statement.force >= Strength.OVERALL and expected is not None and not right
            if is_plain or (statement.wording, statement.label) in declarations:
                return Reading("mismatch", statement.label, statement.clause)
    if expected is None:
        return MATCH
    if right:
        return Reading("match", expected, right[0].clause)
    return Reading("unclear", expected, specific[0]) if specific else ABSENT


def _list_clauses(step: Step, context: Context) -> dict[str, str]:
    """Return the wording of each clause: its text with `#` for each number and `@` for each option."""
    if "clauses" not in step.cache:
        clauses = split_clauses(join_ellipses(_JOINED_NUMBER.sub(" ", step.text), context.words))
        has_text = (clause for clause in clauses if sum(map(str.isalpha, clause)) > 2 or max(clause) > "\u25ff")
        step.cache["clauses"] = {c: _get_wording(c, context.words, context.option_names) for c in has_text}
    cached: dict[str, str] = step.cache["clauses"]
    return cached


@lru_cache(maxsize=4096)
def _get_wording(clause: str, words: Vocabulary, option_names: tuple[str, ...]) -> str:
    text = fold_text(clause)
    for mention in reversed(words.find(text, *option_names)):
        text = f"{text[: mention.start]}@{text[mention.end :]}"
    # A small number may name a player.
    return (
        text
        if words.has(text, "win", "lose") and words.has(text, "player") and ":" not in text
        else without_numbers(text)
    )


def _list_statements(news: dict[str, str], observation: Observation, context: Context) -> list[_Statement]:
    sides = {get_side(label, context.words) or label: label for label in context.labels}
    if not sides.keys() <= {"player", "opponent", "tie"}:
        return [
            _Statement(label, Strength.EXPLICIT, clause, wording)
            for clause, wording in news.items()
            for label in _list_concepts(without_numbers(clause).replace("#", ""), context.words, context.labels)
        ]
    if observation.player == "player2":
        sides |= {"player": "player2", "opponent": "player1"}
    words = get_vocabulary(observation.play, context.words, observation.player)
    typed = [value for value in observation.step.inputs.values() if value in context.option_names]
    drawn = [value for _, value in observation.drawn if value in context.option_names]
    # Where each side holds one option, a winner may be named by it.
    holdings = (
        ((typed[0], "player"), (drawn[0], "opponent")) if len(typed) == len(drawn) == 1 and typed != drawn else ()
    )
    return [
        _Statement(sides.get(outcome, outcome), force, clause, wording)
        for clause, wording in news.items()
        for outcome, force in _list_winners(clause, words, holdings)
    ]


@lru_cache(maxsize=4096)
def _list_concepts(clause: str, words: Vocabulary, labels: tuple[str, ...]) -> list[str]:
    for mention in reversed(words.find(clause, "incidental")):
        clause = clause[: mention.start] + clause[mention.end :]
    return list(said_in(clause, words, labels))


@lru_cache(maxsize=4096)
def _list_winners(clause: str, words: Vocabulary, holdings: tuple[tuple[str, str], ...]) -> list[tuple[str, Strength]]:
    statements = parse_statements(clause, words, dict(holdings))  # type: ignore[arg-type]
    winners: list[tuple[str, Strength]] = [
        (statement.outcome, statement.strength) for statement in statements if statement.strength > Strength.COUNTER
    ]
    if statements and not winners and ":" not in clause:
        # "You lose 3 coins" names its subject, which the tally "3 wins" does not.
        bare = parse_statements(without_numbers(clause).replace("#", ""), words)
        return [(statement.outcome, Strength.IMPLIED) for statement in bare if statement.strength == Strength.EXPLICIT]
    return winners
