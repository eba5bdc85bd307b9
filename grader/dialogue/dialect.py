"""Candidate answers for one program's prompts, derived from its output, its source and the vocabulary."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from grader.dialogue.numbers import numbers_in
from grader.dialogue.phrases import fold_text
from grader.dialogue.prompts import CONTROL_ANSWER, get_prompt_line, is_same_question, parse_options, prompt_of
from grader.dialogue.questions import Kind, find_offered_answers, parse_question
from grader.dialogue.vocabulary import Vocabulary, find_string_literals
from grader.runner import Run, Turn

# Player names: none is a word of any game, or starts with a letter that menus use for quitting.
NAMES = ("Mabel", "Tobias", "Jolene", "Ivor")

RunPredicate = Callable[[Run], bool]

_MAX_STEP_COUNT = 8
_MAX_SOURCE_WORD_COUNT = 16
_COUNT_ANSWERS = ("9", "5", "3")  # for "how many?": the longest game first


class Answer(NamedTuple):
    text: str
    offered: bool  # the program's output suggests it, ignoring case


class Dialect:
    def __init__(self, words: Vocabulary, source: str) -> None:
        self.words = words
        self._literals = [text for text in find_string_literals(source) if re.fullmatch(r"\S{1,12}", text)]
        self._find_offered = cache(lambda screen, concept: tuple(find_offered_answers(screen, concept, self.words)))

    def list_concept_answers(self, run: Run, concept: str) -> list[Answer]:
        """Return answers that mean `concept`: from the prompt, then earlier output, the source and the vocabulary."""
        screens = dict.fromkeys(
            [prompt_of(run.last.text), *(turn.text for turn in [run.last, *run.turns[:_MAX_STEP_COUNT]])]
        )
        offered = [key for screen in screens for key in self._find_offered(screen, concept)]
        known = [text for text in self._literals if self.words.means(text, concept)] + [*self.words.words(concept)[:2]]
        return self._rank_answers(offered, [*known, *(word[0] for word in offered + known if word[:1].isalpha())])

    def list_decision_answers(self, run: Run, go_on: bool) -> list[Answer]:
        """Return answers that continue (`go_on`) or quit at a yes/no prompt or a menu. None means the opposite."""
        kind, intents, yes_continues = parse_question(run.last.text, self.words)
        options = [(option.key, intent) for option, intent in intents]
        matching = [key for key, intent in options if intent is go_on]
        matching.sort(key=lambda key: not self.words.has(key, "yes", "no"))  # "Go for more? (y/n)" has no key "Go"
        opposing = [key for key, intent in options if intent is (not go_on) and key not in matching]
        reply = "yes" if go_on == yes_continues else "no"
        generic = [*self.words.words(reply)[:2], *(text for text in self._literals if self.words.means(text, reply))]
        if kind == "whether" and not any(len(key) == 1 or self.words.has(key, "yes", "no") for key, _ in options):
            matching = matching + generic if opposing else generic + matching  # the prompt lists no keys
        if not matching:
            # No option has this intent, so whatever a user would type counts as offered.
            neutral_keys = [key for key, intent in options if intent is None and len(key) == 1]
            matching = [*neutral_keys, *generic, "", CONTROL_ANSWER]
        if kind == "whether" and not self.words.has(prompt_of(run.last.text), "go_on", "quit", "start", "asks_whether"):
            matching += opposing  # the intent of "Flee? (y/n)" is unknown
        others = [answer.text for answer in self.list_concept_answers(run, "go_on" if go_on else "quit")]
        opposite = {*map(fold_text, opposing), *self.words.words("no" if reply == "yes" else "yes")}
        opposite -= {*map(fold_text, matching)}
        answers = self._rank_answers(matching, generic + others)
        return [answer for answer in answers if fold_text(answer.text) not in opposite]

    def list_fallback_answers(self) -> list[Answer]:
        """Return answers that the program may accept unannounced: its string literals, a blank line, 0 and -1."""
        words = [text for text in self._literals if text.lstrip("-").isalnum()]
        words.sort(key=lambda text: not self.words.has(text, "quit", "no"))
        return [Answer(text, False) for text in [*words[:_MAX_SOURCE_WORD_COUNT], "", "0", "-1"]]

    def kind(self, run: Run) -> Kind | None:
        """Return the kind of the pending prompt of `run`, or None if it is not a generic one."""
        return "pause" if self._has_skipped_blank(run) else self.classify_screen(run.last.text)

    def _has_skipped_blank(self, run: Run) -> bool:
        """Return whether a pause is still waiting after Enter, as with scanf, cin or Scanner.next."""
        last = run.last
        unanswered = last.action == "type" and not (last.sent or last.text) and last.input_site.startswith("template:")
        return unanswered and self.classify_screen(run.turns[-2].text) == "pause"

    def classify_screen(self, screen: str) -> Kind | None:
        return parse_question(screen, self.words).kind

    def is_pause_or_confirmation(self, run: Run) -> bool:
        """Return whether the pending prompt of `run` is a pause or an "are you sure?"."""
        kind = self.kind(run)
        return kind == "pause" or (kind == "whether" and self.words.has(get_prompt_line(run.last.text), "confirm"))

    def list_default_answers(self, run: Run) -> list[Answer]:
        """Return answers that may advance `run` past its pending prompt, most likely first."""
        kind, prompt = self.kind(run), prompt_of(run.last.text)
        unused = [name for name in NAMES if not any(name in turn.sent for turn in run.turns)] or [*NAMES]
        if kind == "name":
            names = (unused[0], ",".join(unused[:2]), " ".join(unused[:2]))
            return deduplicate_answers([Answer(text, True) for text in (*names, "1", "")])
        question = parse_question(run.last.text, self.words)
        options = [option for option, intent in question.options if intent is not False]
        continuing = self.list_decision_answers(run, go_on=True)
        # Of a game's modes, the one against the program comes first.
        options.sort(key=lambda option: (not self.words.has(option.meaning, "alone"), option.key != "1"))
        keys = [option.key for option in options]
        if self.words.has(get_prompt_line(prompt), "asks_players"):
            candidates = self._rank_answers(["1", "2"])
        elif kind in (None, "menu") and options and self.words.has(options[0].meaning, "alone"):
            candidates = self._rank_answers(keys)
        elif kind == "count":
            limits = sorted((number.text for number in numbers_in(prompt) if 1 < number.value < 100), key=len)
            candidates = self._rank_answers([*_COUNT_ANSWERS, *limits[::-1], *keys])
        elif kind == "pause":
            candidates = [Answer("1" if self._has_skipped_blank(run) else "", True)]
        elif kind == "whether" and self.words.has(get_prompt_line(prompt), "help"):
            candidates = self.list_decision_answers(run, go_on=False)[:4] + continuing[:4]
        elif kind:
            candidates = continuing[:8] + self._rank_answers(keys)
        else:
            candidates = self._rank_answers(keys[:4] if len(keys) > 1 else [])
        # The classification may be wrong, so answers for other kinds follow.
        others = [Answer(text, kind is None) for text in (unused[0], _COUNT_ANSWERS[0], "", "1")]
        return deduplicate_answers(candidates[:6] + others + candidates[6:] + continuing[:4])

    def is_announced(self, run: Run, answer: str) -> bool:
        """Return whether any output of `run` has listed the word or letter `answer` as an option."""
        keys = {fold_text(option.key) for turn in run.turns for option in parse_options(turn.text, self.words)}
        return answer.isalpha() and fold_text(answer) in keys

    def get_past(self, run: Run, is_done: RunPredicate) -> bool:
        """Answer names, menus, pauses and replay prompts until `is_done(run)`. Return whether that was reached."""
        return self._answer_until(run, is_done, self.list_default_answers)

    def finish_run(self, run: Run, is_playing: RunPredicate) -> bool:
        """After a quit answer, answer the remaining prompts until `is_playing(run)`. Return whether `run` ended."""

        def list_exit_answers(run: Run) -> list[Answer]:
            if self.kind(run) not in ("whether", "menu"):
                return self.list_default_answers(run)
            # "Are you sure?" needs a yes, although it does not mention quitting.
            yes_continues = parse_question(run.last.text, self.words).yes_continues
            return self.list_decision_answers(run, self.is_pause_or_confirmation(run) and yes_continues)

        self._answer_until(run, is_playing, list_exit_answers)
        return not run.waiting

    def _answer_until(self, run: Run, is_done: RunPredicate, list_answers: Callable[[Run], list[Answer]]) -> bool:
        rejected: list[str] = []
        for _ in range(_MAX_STEP_COUNT):
            if not run.waiting or is_done(run):
                return run.waiting
            asked, candidates = run.last, [answer.text for answer in list_answers(run)]
            answer = next((text for text in candidates if text not in rejected), candidates[0])
            run.send(answer)
            rejected = [*rejected, answer] if self._is_repeated(asked, run.last) else []
        return run.waiting and is_done(run)

    def _is_repeated(self, before: Turn, now: Turn) -> bool:
        """Return whether the answer was rejected, or led back to the same prompt."""
        question = get_prompt_line(now.text)
        if self.words.has(question, "asks_name", "enter_key"):
            return False
        # One line of code may ask several questions: "Player 1?", then "Player 2?".
        repeated = is_same_question(before, now) and get_prompt_line(before.text) == question
        return repeated or self.words.has(question, "complaint")

    def _rank_answers(self, offered: Iterable[str], others: Iterable[str] = ()) -> list[Answer]:
        """Return the case variants of `offered` and `others`, with those that occur in the source first."""
        answers = []
        offers = dict.fromkeys(offered, True)
        for text, is_offered in (offers | {text: False for text in others if text not in offers}).items():
            spellings = [text] if text == CONTROL_ANSWER else [text, text.lower(), text.capitalize(), text.upper()]
            spellings.sort(key=lambda spelling: spelling not in self._literals)
            answers += [Answer(spelling, is_offered) for spelling in spellings]
        return deduplicate_answers(answers)


def deduplicate_answers(answers: Iterable[Answer]) -> list[Answer]:
    """Return the first of `answers` with each text, in order."""
    first: dict[str, Answer] = {}
    for answer in answers:
        first.setdefault(answer.text, answer)
    return list(first.values())
