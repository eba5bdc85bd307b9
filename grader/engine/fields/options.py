"""Words: one of a model's options, shown by name or by a picture, or a free word."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

from grader.dialogue import Vocabulary, fold_text, numbers_in
from grader.engine.records import ABSENT, Context, Observation, Play, Reading

MIN_PICTURE_COUNT = 2  # appearances of a line before it is taken for the picture of a value

_CLAUSE_END = re.compile(r"(?<=\w)[.!](?: |$)")


def read_words(observations: Sequence[Observation], context: Context) -> list[Reading]:
    lines = [_find_mention(observation, context) for observation in observations]
    pictures = {} if all(lines) or observations[0].is_hidden else _find_pictures(observations, context)
    if pictures is None:
        return [
            Reading("match" if line else "unclear", item.expected, line)
            for line, item in zip(lines, observations, strict=True)
        ]
    lines = [line or pictures.get(item.expected, "") for line, item in zip(lines, observations, strict=True)]
    return [
        Reading("match", item.expected, line) if line else _read_other_option(item, context)
        for line, item in zip(lines, observations, strict=True)
    ]


def _read_other_option(observation: Observation, context: Context) -> Reading:
    """Return the line that names another option than the expected and the typed ones, if there is one."""
    options = [option for option in context.option_names if option not in observation.step.inputs.values()]
    if observation.expected in options and not observation.is_hidden:
        for line in _list_news(observation.play, observation.step_index, context.option_names, context.words):
            if mentions := context.words.find(line, *options):
                return Reading("mismatch", mentions[0].concept, line)
    return ABSENT


def read_drawn_option(play: Play, step_index: int, options: Sequence[str], words: Vocabulary) -> str | None:
    """Return the option that the output names, other than in a menu or as an echo of the input."""
    lines = _list_news(play, step_index, options, words)
    named = list(dict.fromkeys(mention.concept for line in lines for mention in words.find(line, *options)))
    typed = play.steps[step_index].inputs.values()
    others = [option for option in named if option not in typed]
    if len(others) == 1:
        return others[0]
    # It is the same as the input if that is named twice, or the output says that they are equal.
    mention_count = sum(len(words.find(line, *options)) for line in lines)
    is_same = not others and (
        mention_count > 1 or any(words.has(line, "tie", "level", "nobody") for line in lines if not numbers_in(line))
    )
    return next((value for value in typed if value in options), None) if is_same else None


def _list_news(play: Play, step_index: int, options: Sequence[str], words: Vocabulary) -> list[str]:
    opening = play.steps[0].lines if step_index else ()
    lines = (line for line in play.steps[step_index].lines if line not in opening)
    return [line for line in lines if len({m.concept for m in words.find(line, *options)}) < max(len(options), 3)]


def _find_mention(observation: Observation, context: Context) -> str:
    word, words = observation.expected, context.words
    if word in context.option_names:
        lines = _list_news(observation.play, observation.step_index, context.option_names, words)
        return next((line for line in lines if words.has(line, word)), "")
    if words.words(word):
        return next((line for line in observation.step.lines if words.has(line, word)), "")
    pattern = re.compile(rf"(?<!\w){re.escape(fold_text(word))}(?!\w)")
    return next((line for line in observation.step.lines if pattern.search(fold_text(line))), "")


def _find_pictures(observations: Sequence[Observation], context: Context) -> dict[str, str] | None:
    """Return for each value a line, token or pair of tokens that comes whenever it does, but not always.

    Return None if there are too few observations to tell.
    """
    marks: defaultdict[str, list[set[str]]] = defaultdict(list)
    for observation in observations:
        clauses = (clause for line in observation.step.lines for clause in _CLAUSE_END.split(line))
        texts = [
            text
            for text in clauses
            if not context.words.has(text, "win", "lose", "tie", "score") and len(numbers_in(text)) < 2
        ]
        tokens = [text.split() for text in texts]
        marks[observation.expected].append(
            {*texts, *chain(*tokens), *(" ".join(pair) for own in tokens for pair in pairwise(own))}
        )
    if len(marks) < 2 or observations[0].expected not in context.option_names:
        return {}
    common = {value: set.intersection(*sets) for value, sets in marks.items()}
    everywhere = set.intersection(*common.values())
    pictures = {
        value: max(
            (mark for mark in own - everywhere if not context.words.has(mark, *context.option_names)), default=""
        )
        for value, own in common.items()
    }
    if not all(pictures.values()):
        return {}
    return pictures if all(len(sets) >= MIN_PICTURE_COUNT for sets in marks.values()) else None
