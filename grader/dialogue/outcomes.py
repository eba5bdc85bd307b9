"""Parses statements about who won."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Literal, NamedTuple

from grader.dialogue.numbers import numbers_in
from grader.dialogue.phrases import Mention, fold_text
from grader.dialogue.vocabulary import Vocabulary

Side = Literal["player", "opponent"]
Outcome = Literal["player", "opponent", "tie"]

OTHER_SIDE: dict[Side, Side] = {"player": "opponent", "opponent": "player"}
SIDES: dict[str, Side] = {"player": "player", "opponent": "opponent", "speaker": "opponent"}

_VERBS = ("win_for", "win", "lose", "beat", "player_wins", "opponent_wins", "tie", "level", "cheer", "pity")
_CLAUSE = re.compile(r"(?:[^\n.!?;,|]|(?<=\d)[.,](?=\d))+\??")
_ELLIPSIS = re.compile(r"[\s.:…]+")
_MAX_SCREEN_LENGTH = 20_000
_MAX_CLAUSE_LENGTH = 300
_MAX_SUBJECT_DISTANCE = 4  # words between a subject and its verb


class Strength(IntEnum):
    """How explicitly a statement declares the outcome of the current round."""

    COUNTER = 0  # "Wins: 3"
    ITEM = 1  # names what won, not who
    SENTIMENT = 2  # "Well done!"
    IMPLIED = 3  # "Victory", or a winner with an unknown name
    OVERALL = 4  # may be about the whole match
    EXPLICIT = 5


# Concepts that determine the outcome without a subject.
_SELF_CONTAINED: dict[str, tuple[Outcome, Strength]] = {
    "tie": ("tie", Strength.EXPLICIT),
    "level": ("tie", Strength.SENTIMENT),
    "cheer": ("player", Strength.SENTIMENT),
    "pity": ("opponent", Strength.SENTIMENT),
    "player_wins": ("player", Strength.IMPLIED),
    "opponent_wins": ("opponent", Strength.IMPLIED),
}


class Statement(NamedTuple):
    outcome: Outcome
    strength: Strength
    clause: str


def split_clauses(text: str) -> list[str]:
    return [
        clause.strip()[:_MAX_CLAUSE_LENGTH] for clause in _CLAUSE.findall(text[-_MAX_SCREEN_LENGTH:]) if clause.strip()
    ]


def declared(text: str, words: Vocabulary, item_owners: Mapping[str, Side] | None = None) -> set[Outcome]:
    """The outcomes that the plainest statements declare: none, one, or several if they disagree."""
    statements = parse_statements(text, words, item_owners)
    strongest = max((statement.strength for statement in statements), default=None)
    return {statement.outcome for statement in statements if statement.strength == strongest}


def parse_statements(text: str, words: Vocabulary, item_owners: Mapping[str, Side] | None = None) -> list[Statement]:
    """Return the outcome statements in `text`. `item_owners` maps the concept of each item to the side that has it."""
    clauses = split_clauses(join_ellipses(text, words))
    return [statement for clause in clauses for statement in _parse_clause(clause, words, item_owners or {})]


def join_ellipses(text: str, words: Vocabulary) -> str:
    """Return `text` folded, with "The winner is..." joined to the line that completes it."""
    text = fold_text(text[-_MAX_SCREEN_LENGTH:])
    for mention in reversed(words.find(text, "win_for")):
        if not mention.text.isalpha() and (gap := _ELLIPSIS.match(text, mention.end)):
            text = f"{text[: mention.end]} {text[gap.end() :]}"
    return text


def _parse_clause(text: str, words: Vocabulary, item_owners: Mapping[str, Side]) -> Iterator[Statement]:
    mentions = words.find(text, *_VERBS, *SIDES, "nobody", "negation", "supposing", "passive", *item_owners)
    for index, verb in enumerate(mentions):
        if verb.concept == "supposing":
            return
        if verb.concept not in _VERBS:
            continue
        outcome, strength = _Clause(
            text, mentions[:index], verb, mentions[index + 1 :], words, item_owners
        ).parse_outcome()
        is_counter = re.match(r"\W*\d", text[verb.end :]) or re.search(r"(?<![a-z] )\d\W*$", text[: verb.start])
        if is_counter or len(numbers_in(text)) > 1:
            strength = Strength.COUNTER
        elif strength == Strength.EXPLICIT and words.has(text, "overall"):
            strength = Strength.OVERALL
        if outcome and (outcome == "tie" or not text.endswith("?")):
            yield Statement(outcome, strength, text)


class _Clause(NamedTuple):
    """A clause, split at one verb of winning or losing."""

    text: str
    before: list[Mention]
    verb: Mention
    after: list[Mention]
    words: Vocabulary
    item_owners: Mapping[str, Side]

    def parse_outcome(self) -> tuple[Outcome | None, Strength]:
        _, before, verb, after, _, item_owners = self
        previous, following = ("".join(mention.concept for mention in side) for side in (before[-1:], after[:1]))
        negated = previous == "negation" and self._count_words_between(before[-1], verb) < 2
        if verb.concept in ("win", "win_for", "lose") and {previous, following} & {"nobody", "tie"}:
            return "tie", Strength.EXPLICIT
        if verb.concept in ("cheer", "pity") and len(before + after) == 1 and previous + following in OTHER_SIDE:
            greeted = SIDES[previous + following]
            return greeted if verb.concept == "cheer" else OTHER_SIDE[greeted], Strength.SENTIMENT
        if verb.concept in _SELF_CONTAINED:
            # "It drew tea" is no tie.
            has_object = (
                verb.concept in ("tie", "level")
                and following in item_owners
                and not self._count_words_between(verb, after[0])
            )
            return (None, Strength.COUNTER) if negated or has_object else _SELF_CONTAINED[verb.concept]
        side, strength = self._find_subject_before() or self._find_subject_after()
        if side is None:
            return None, strength
        lost = (verb.concept == "lose") ^ (verb.concept == "beat" and following == "passive") ^ negated
        # "You did not win" allows a tie, so any more explicit statement overrides it.
        return OTHER_SIDE[side] if lost else side, min(strength, Strength.ITEM) if negated else strength

    def _find_subject_before(self) -> tuple[Side, Strength] | None:
        # Skip a subject that belongs to an earlier verb: "Computer wins - loser!"
        search_start = max((mention.end for mention in self.before if mention.concept in ("win", "lose")), default=0)
        earlier = [mention for mention in self._filter_subjects(self.before) if mention.start >= search_start]
        if not earlier or (self.verb.concept == "win_for" and self._filter_subjects(self.after)):
            return None
        subject, gap = earlier[-1], self._count_words_between(earlier[-1], self.verb)
        if subject.concept in SIDES:
            return SIDES[subject.concept], Strength.EXPLICIT if gap <= _MAX_SUBJECT_DISTANCE else Strength.IMPLIED
        # "It chose tea and won", "its tea won", "tea won"; but not "it chose tea, the result is a win".
        owner = next((mention for mention in reversed(earlier) if mention.concept in SIDES), None)
        joined = self.words.has(self.text[subject.end : self.verb.start], "both")
        if owner and (joined or self._count_words_between(owner, self.verb) == 1):
            return SIDES[owner.concept], Strength.IMPLIED
        return (self.item_owners[subject.concept], Strength.ITEM) if gap < 3 else None

    def _find_subject_after(self) -> tuple[Side | None, Strength]:
        text, _, verb, after, words, item_owners = self
        for named in self._filter_subjects(after)[:1]:
            link = text[verb.end : named.start]
            linked = verb.concept == "win" and (not re.search("[a-z]", link) or words.has(link, "key_link"))
            if verb.concept == "win_for" or linked:
                if named.concept in SIDES:
                    return SIDES[named.concept], Strength.EXPLICIT
                return item_owners[named.concept], Strength.ITEM
        if verb.concept == "beat":
            beaten = next((SIDES[mention.concept] for mention in after if mention.concept in SIDES), None)
            return beaten and OTHER_SIDE[beaten], Strength.IMPLIED
        # The player's name is in the vocabulary, so an unknown name is the opponent's.
        beside = text[verb.end :] if verb.concept == "win_for" else text[: verb.start]
        if any(not words.has_word(word) for word in re.findall(r"[^\W\d_]{3,}", beside)[-3:]):
            return "opponent", Strength.IMPLIED
        return None if verb.concept == "win_for" else "player", Strength.IMPLIED

    def _filter_subjects(self, mentions: list[Mention]) -> list[Mention]:
        return [mention for mention in mentions if mention.concept in SIDES or mention.concept in self.item_owners]

    def _count_words_between(self, first: Mention, second: Mention) -> int:
        return len(re.findall(r"[^\W\d_]{2,}", self.text[first.end : second.start]))
