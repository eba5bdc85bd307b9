"""The words by which a run refers to each side."""

import re
from collections.abc import Sequence
from functools import lru_cache

from grader.dialogue import NAMES, Side, Vocabulary, fold_text, get_prompt_line, parse_statements, prompt_of
from grader.engine.fields.grids import find_symbols
from grader.engine.records import ABSENT, Context, Observation, Play, Reading

PLAYERS: dict[str, Side] = {"player1": "player", "player2": "opponent"}
QUESTION_LINE_COUNT = 3  # above a prompt, in which it may say whose turn it is


def get_side(label: str, words: Vocabulary) -> Side | None:
    """Return the side that a model's label or name prefix stands for."""
    if label == "player" or label in PLAYERS:
        return PLAYERS.get(label, "player")
    return "opponent" if words.means(label, "opponent") else None


def read_addressees(observations: Sequence[Observation], context: Context) -> list[Reading]:
    readings = []
    for observation in observations:
        words, step = get_vocabulary(observation.play, context.words), observation.step
        question = prompt_of(step.text)
        # A line above may hand the question to a player, unless it only reports what happened.
        above = step.lines[: -len(question.splitlines())][-1:]
        lines = [
            question,
            *(line for line in above if not parse_statements(line, words) and not re.search(r"\d\d", line)),
        ]
        named = ((line, {m.concept for m in words.find(line, *PLAYERS.values())}) for line in lines)
        line, sides = next((pair for pair in named if pair[1]), ("", set()))
        if len(sides) != 1 or not _has_two_people(observation.play):
            readings.append(ABSENT)
        else:
            readings.append(
                Reading("match" if PLAYERS[observation.expected.player] in sides else "mismatch", None, line)
            )
    return readings


def _has_two_people(play: Play) -> bool:
    return any(step.cache.get("player") == "player2" for step in play.steps)


@lru_cache(maxsize=64)
def get_vocabulary(play: Play, words: Vocabulary, addressed: str = "") -> Vocabulary:
    """Return `words` with the names that `play` uses as `player` and `opponent`.

    In a game for two people, "you" means the one `addressed`, who then counts as `player`.
    """
    typed = [name for name in NAMES if any(name in turn.sent for turn in play.run.turns)]
    if not _has_two_people(play):
        return _extend_vocabulary(words, tuple(typed[:1]), tuple(typed[1:2]))
    is_named = all(
        _is_named_in_prompts(play, player, (*words.words(player), *typed[index : index + 1]))
        for index, player in enumerate(PLAYERS)
    )
    learned = {
        player: {name for name in _learn_names(play, player) if not is_named and not words.means(name, "ordinal")}
        | find_symbols(play, player)
        for player in PLAYERS
    }
    defaults = [(*words.words(player), *typed[index : index + 1]) for index, player in enumerate(PLAYERS)]
    # A random first player makes the numbering differ from the order of play.
    tokens = [set(fold_text(" ".join(own)).split()) for own in defaults]
    has_only_symbols = all(own and own == find_symbols(play, player) for player, own in learned.items())
    if tokens[0] & learned["player2"] or tokens[1] & learned["player1"]:
        defaults.reverse()
    elif has_only_symbols and not is_named and any(turn.draws for turn in play.steps[0].turns):
        defaults = [(), ()]  # nothing says which of them chance has put first
    names = {
        player: (*sorted(learned[player] - learned[other]), *own)
        for player, other, own in zip(PLAYERS, reversed(PLAYERS), defaults, strict=True)
    }
    first, second = ("player2", "player1") if addressed == "player2" else PLAYERS
    return _replace_vocabulary(words, (*names[first], *["you"] * bool(addressed)), names[second])


@lru_cache(maxsize=64)
def _extend_vocabulary(words: Vocabulary, player: tuple[str, ...], opponent: tuple[str, ...]) -> Vocabulary:
    return words.add_phrases({"player": player, "opponent": opponent}) if player else words


@lru_cache(maxsize=64)
def _replace_vocabulary(words: Vocabulary, player: tuple[str, ...], opponent: tuple[str, ...]) -> Vocabulary:
    return words.replace_phrases({"player": player, "opponent": opponent, "speaker": ()})


def _is_named_in_prompts(play: Play, player: str, names: tuple[str, ...]) -> bool:
    """Whether each prompt for a number from `player` has one of `names`, so that there is no other name to learn."""
    return all(
        all(isinstance(value, int) for value in step.inputs.values())
        and any(fold_text(name) in fold_text(get_prompt_line(before.text)) for name in names)
        for before, step in zip(play.steps, play.steps[1:], strict=False)
        if step.cache.get("player") == player
    )


def _learn_names(play: Play, player: str) -> set[str]:
    """Return the tokens that stand before each input of `player`, and before no other input."""
    own, others = [], set[str]()
    for before, step in zip(play.steps, play.steps[1:], strict=False):
        if step.cache.get("player") and not step.is_rejection and not before.is_rejection:
            lines = [line for line in before.lines if re.search(r"[^\W\d_]{3}", line)][-QUESTION_LINE_COUNT:]
            tokens = set(re.findall(r"[^\W\d_]+|\d+|[^\x00-\u25ff]", fold_text(" ".join(lines))))
            if step.cache["player"] == player:
                own.append(tokens)
            elif before is not play.steps[0]:
                others |= tokens
    return set.intersection(*own) - others if len(own) > 1 else set()
