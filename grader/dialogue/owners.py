"""Assigns the numbers in output to the player or the opponent."""

from grader.dialogue.numbers import Number, numbers_in
from grader.dialogue.outcomes import OTHER_SIDE, SIDES, Side, split_clauses
from grader.dialogue.phrases import Mention, fold_text
from grader.dialogue.vocabulary import Vocabulary


def find_number_owners(text: str, words: Vocabulary) -> list[tuple[Number, Side | None]]:
    """Return each number in `text` with the side that its label names. Ordinals, as in "Round 2", are skipped.

    Labels may precede, follow or surround their numbers.
    """
    owned: list[tuple[Number, Side | None]] = []
    for clause in split_clauses(fold_text(text)):
        labels, numbers = _parse_clause(clause, words)
        owned += zip(numbers, labels if len(labels) == len(numbers) else [None] * len(numbers), strict=True)
    return owned


def _parse_clause(clause: str, words: Vocabulary) -> tuple[list[Side | None], list[Number]]:
    mentions = words.find(clause, *SIDES, "win", "lose", "tie")
    names = [range(mention.start, mention.end) for mention in mentions if mention.concept in SIDES]
    ordinals = [mention.end for mention in words.find(clause, "ordinal")]
    numbers = [
        number
        for number in numbers_in(clause)
        if not any(number.start in name for name in names)
        and not any(clause[end : number.start] in ("", " ", " #") for end in ordinals if end <= number.start)
    ]
    return _list_labels(mentions), numbers


def _list_labels(mentions: list[Mention]) -> list[Side | None]:
    """Return one label per side or counter in `mentions`. Losses count for the other side, and ties for neither."""
    labels: list[Side | None] = []
    current_side: Side = "player"
    follows_side = False
    for mention in mentions:
        if mention.concept in SIDES:
            current_side = SIDES[mention.concept]
            if not (follows_side and labels[-1] == current_side):
                labels.append(current_side)
        else:
            label = {"win": current_side, "lose": OTHER_SIDE[current_side]}.get(mention.concept)
            labels[len(labels) - follows_side :] = [label]
        follows_side = mention.concept in SIDES
    return labels
