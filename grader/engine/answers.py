"""The texts that may be typed at a prompt for a given purpose, likeliest first."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from grader.dialogue import (
    CONTROL_ANSWER,
    NAMES,
    Answer,
    find_string_literals,
    fold_text,
    get_prompt_line,
    parse_options,
    prompt_of,
)
from grader.dialogue.constants import list_constants
from grader.dialogue.dialect import deduplicate_answers
from grader.engine.explore import Explorer
from grader.rules import Cell
from grader.runner import Run

MAX_ANSWER_COUNT = 4  # spellings of one option
MAX_DECISION_COUNT = 9
MAX_FILLER_COUNT = 10
MIN_SPELLING_SIMILARITY = 0.75
SAMPLE_PINS = ("1234", "12345", "123456")  # for a program that lets the user create one
SYMBOLS = ("X", "O")  # for players who choose their marks
SAMPLE_AMOUNT = "1000"

_DICTIONARY_KEY = re.compile(r"""[{,]\s*["']([^"'\n]{1,14})["']\s*:""")
_RULE = re.compile(r"\W{3}")
_LONG_NUMBER = re.compile(r"(?<![\d.])\d{3,18}(?!\d|\.\d)")


class CellFormat(NamedTuple):
    """A notation for cells. `template` has a line for each prompt."""

    template: str
    base: int
    names: tuple[str, ...] = ()  # of each cell, in place of a template

    def format_cell(self, cell: Cell, column_count: int) -> list[str]:
        row, column = cell
        if self.names:
            return [*self.names[row * column_count + column :][:1]] or [CONTROL_ANSWER]
        return self.template.format(
            index=row * column_count + column + self.base,
            row=row + self.base,
            column=column + self.base,
            upper=chr(ord("A") + column),
            lower=chr(ord("a") + column),
        ).split("\n")


def list_cell_formats(explorer: Explorer, run: Run, cell_count: int) -> list[CellFormat]:
    """Rows and columns may be exchanged or reversed: a `Grid` is compared in each orientation."""
    question, profile, words = prompt_of(run.last.text), explorer.get_profile(run), explorer.words
    line = get_prompt_line(question)
    single, two_prompts = ["{index}"], ["{row}\n{column}"]
    pairs = ["{row} {column}", "{row},{column}", "{row}{column}", "{upper}{row}", "{lower}{row}", "{row}{lower}"]
    if re.search(r"\w,\s?\w\b", line) or words.has(line, "comma"):
        pairs.insert(0, pairs.pop(1))
    axis_count = sum(words.has(line, axis) for axis in ("row", "column"))
    if "split" in profile.methods or axis_count == 2:
        templates = pairs + two_prompts + single
    else:
        templates = two_prompts + single + pairs if axis_count else single + two_prompts + pairs
    bases = (0, 1) if re.search(r"(?<!\d)0(?!\d)", line) else (1, 0)
    formats = [CellFormat(template, base) for template in templates for base in bases]
    # Cells may be named by words: those that the answer is compared with, or the keys of a dictionary.
    keys = tuple(dict.fromkeys(_DICTIONARY_KEY.findall(explorer.program.source)))
    named = [names for names in (profile.compared, keys) if len(names) == cell_count and not "".join(names).isdigit()]
    return [CellFormat("", 0, names) for names in named if not profile.is_numeric] + formats


def list_option_answers(explorer: Explorer, run: Run, option: str, options: Iterable[str]) -> list[Answer]:
    """Return the ways to choose `option`, one of `options`, at the waiting prompt."""
    words, profile, question = explorer.words, explorer.get_profile(run), prompt_of(run.last.text)
    if option in ("go_on", "quit"):
        # Where the words do not say which key is which, the first key goes on.
        go_ons = list_decision_answers(explorer, run, go_on=True)
        quits = list_decision_answers(explorer, run, go_on=False)
        quits.sort(key=lambda answer: fold_text(answer.text) == fold_text(go_ons[0].text))
        return go_ons if option == "go_on" else quits
    answers = explorer.dialect.list_concept_answers(run, option)
    compared = [Answer(text, False) for text in profile.compared if words.has(text, option)]
    answers = [
        Answer(text, is_offered or _is_on_screen(text, run))
        for text, is_offered in answers + compared
        if is_offered or not text.isalpha() or profile.accepts(text) or text == answers[0].text
        if not _RULE.match(text)
        and not words.means(text, "key_link")
        and (words.has(text, option) or not words.has(text, *options))
    ]
    if not any(answer.offered for answer in answers):
        answers = [Answer(key, True) for key in _list_misspelt_keys(explorer, run, option)] + answers
    # A spelling that the screen never shows is of use only if the screen shows none.
    answers = (
        [answer for answer in answers if answer.offered or not answer.text.isalnum()]
        if any(answer.offered for answer in answers)
        else answers
    )
    listed = [other for other in options if words.has(question, other)]
    if len(listed) > 1 and option not in listed and not compared:
        answers = [Answer(text, is_offered and len(text) <= 2) for text, is_offered in answers]
    named = [other for other in options if words.has(get_prompt_line(question), other)]
    if explorer.dialect.kind(run) == "whether" and len(named) == 1:
        concept = "yes" if option in named else "no"
        texts = [*profile.compared, *(offer.key for offer in parse_options(question, words)), *words.words(concept)[:2]]
        answers = [Answer(text, True) for text in texts if words.means(text, concept)] + answers
    if profile.is_numeric and not compared:
        answers = [answer for answer in answers if answer.text.isdigit()] or answers
    literals = find_string_literals(explorer.program.source)
    answers.sort(
        key=lambda answer: (
            not (
                answer.text.isalpha()
                and answer.text in literals
                and words.means(answer.text, option)
                and f"'{answer.text}" in question
            )
        )
    )
    return _rank_answers(explorer, run, answers)[:MAX_ANSWER_COUNT]


def list_decision_answers(explorer: Explorer, run: Run, go_on: bool) -> list[Answer]:
    """Return the ways to go on, or to quit, at a question of its own."""
    answers = explorer.dialect.list_decision_answers(run, go_on)
    words, profile = explorer.words, explorer.get_profile(run)
    # Whatever else "Play again?" goes on to say, yes means another game.
    first_concept = [mention.concept for mention in words.find(prompt_of(run.last.text), "go_on", "quit")][:1]
    if (
        first_concept == ["go_on"]
        and "?" in prompt_of(run.last.text)
        and any(words.means(text, "yes") for text in profile.compared)
    ):
        concept, opposite = ("yes", "no") if go_on else ("no", "yes")
        plain = [text for text in (*profile.compared, *words.words(concept)[:2]) if words.means(text, concept)]
        answers = [answer for answer in answers if not words.means(answer.text, opposite)]
        answers += [Answer(text, True) for text in plain]
        answers.sort(key=lambda answer: not words.means(answer.text, concept))
    if profile.is_numeric:
        answers += explorer.dialect.list_concept_answers(run, "go_on" if go_on else "quit")
        answers.sort(key=lambda answer: not answer.text.isdigit())
    # Any other answer may quit as well, so one that is offered is tried before a string of the source.
    ranked = sorted(_rank_answers(explorer, run, answers), key=lambda answer: not (go_on or answer.offered))
    return ranked[:MAX_DECISION_COUNT]


def list_quit_words(explorer: Explorer, run: Run, option_names: Iterable[str]) -> list[Answer]:
    """Return the ways to quit at a prompt that asks for something else."""
    words, compared = explorer.words, explorer.get_profile(run).compared
    offered = [answer for answer in explorer.dialect.list_concept_answers(run, "quit") if answer.offered]
    unoffered = [
        text for text in compared if not words.has(text, *option_names) and (len(text) != 1 or text in "qx0QX")
    ]
    unoffered += [
        answer.text for answer in explorer.dialect.list_fallback_answers() if words.means(answer.text, "quit")
    ]
    answers = _rank_answers(explorer, run, offered)[:MAX_ANSWER_COUNT] + [
        Answer(text, explorer.dialect.is_announced(run, text)) for text in unoffered[:MAX_ANSWER_COUNT]
    ]
    return [answer for answer in deduplicate_answers(answers) if not words.has(answer.text, *option_names)]


def list_fillers(explorer: Explorer, run: Run) -> list[Answer]:
    """Return the answers that may get past a name, a PIN, a setting, a menu or a pause."""
    words, profile, line = explorer.words, explorer.get_profile(run), get_prompt_line(run.last.text)
    answers = explorer.dialect.list_default_answers(run)
    compared = [Answer(text, True) for text in profile.compared if not words.means(text, "quit")]
    if concept := find_credential(explorer, run):
        # What was typed at an earlier prompt of this kind may have created the account.
        typed = [
            turn.sent
            for asked, turn in zip(run.turns, run.turns[1:], strict=False)
            if _asks(explorer, asked.text, concept, run)
        ]
        typed = [text for text in typed if len(text) > 1]  # a menu may mention the PIN too
        printed = _LONG_NUMBER.findall(run.text)[::-1]
        constants = list_constants(explorer.program.source, words, concept)
        names = NAMES[:1] if concept == "asks_account" else ()
        if names and not profile.is_numeric:
            constants.sort(key=str.isdigit)
        texts = [*profile.compared, *constants[:3], *printed[:2], SAMPLE_PINS[0], *names, *constants[3:6]]
        answers = [Answer(text, True) for text in typed[-1:] or (*texts, *SAMPLE_PINS, *constants[6:])]
    elif explorer.dialect.kind(run) == "name":
        is_checked = any(words.has(control.text, "complaint") for control in profile.controls)
        answers = compared + answers if is_checked else answers + compared
        # With one user, a name that is asked for again later is the same name.
        if "player2" not in explorer.outline.players and run.last.sent not in NAMES:
            answers = [Answer(turn.sent, True) for turn in run.turns if turn.sent in NAMES][:1] + answers
    elif explorer.dialect.kind(run) != "pause":
        items = explorer.outline.inputs.values()
        if explorer.dialect.kind(run) == "count" and (
            count := sum(bool(item.group) and item.kind == "number" for item in items)
        ):
            answers.insert(0, Answer(str(count), True))  # "How many numbers?"
        if words.has(line, "size") and (
            cells := [cell for item in items if item.kind == "cell" for cell in item.options]
        ):
            answers.insert(0, Answer(str(max(cells).row + 1), True))
        if words.has(line, "symbol") and "player2" in explorer.outline.players and not profile.is_numeric:
            used_symbols = {turn.sent.upper() for turn in run.turns}
            symbols = [
                case(symbol) for symbol in SYMBOLS if symbol not in used_symbols for case in (str.upper, str.lower)
            ]
            answers[:0] = [Answer(symbol, True) for symbol in symbols]
        if words.has(line, "money"):
            answers.insert(0, Answer(SAMPLE_AMOUNT, True))
        answers = _rank_answers(explorer, run, answers + compared)
        if "player2" in explorer.outline.players:
            options = parse_options(prompt_of(run.last.text), words)
            lines = [text for text in run.last.text.splitlines() if _is_for_two_people(explorer, text)]
            keys = [found[1] for text in lines if (found := re.match(r"\W*(\w)\b", text))]
            keys += [option.key for option in options if _is_for_two_people(explorer, option.meaning)]
            keys += ["2"] * words.has(line, "asks_players")
            answers = _rank_answers(explorer, run, [Answer(key, True) for key in keys]) + answers
    if profile.is_numeric and "isalpha" not in profile.methods:
        answers.sort(key=lambda answer: not answer.text.isdigit())
    return deduplicate_answers(answers)[:MAX_FILLER_COUNT]


def find_credential(explorer: Explorer, run: Run) -> str:
    """Return the concept of the PIN or account that the waiting prompt asks for, if it asks for one."""
    line = get_prompt_line(run.last.text)
    return next((concept for concept in ("asks_pin", "asks_account") if explorer.words.has(line, concept)), "")


def format_line(inputs: Mapping[str, Any], separator: str, explorer: Explorer) -> str:
    """Return a group of inputs as one line, with each option as its first word."""
    texts = [
        next(iter(explorer.words.words(value)), value) if isinstance(value, str) else value for value in inputs.values()
    ]
    return separator.join(map(format_value, texts))


def format_value(value: Any) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _list_misspelt_keys(explorer: Explorer, run: Run, option: str) -> list[str]:
    """Return the keys of the menu items whose label is nearly a word for `option`."""
    offers = (offer for turn in run.turns[-1:] + run.turns[:1] for offer in parse_options(turn.text, explorer.words))
    spellings = [word for word in explorer.words.words(option) if word.isalpha()]
    return [
        offer.key
        for offer in offers
        if any(
            get_close_matches(word, spellings, cutoff=MIN_SPELLING_SIMILARITY)
            for word in fold_text(offer.meaning).split()
        )
    ]


def _is_on_screen(text: str, run: Run) -> bool:
    return bool(
        re.search(rf"(?i)(?<![\w{re.escape(text[:1])}-]){re.escape(text)}(?![\w{re.escape(text[:1])}])", run.text)
    )


def _asks(explorer: Explorer, screen: str, concept: str, run: Run) -> bool:
    """Whether `screen` ends in a prompt for `concept` other than the waiting one, whose earlier answer was refused."""
    line = get_prompt_line(screen)
    is_retry = line == get_prompt_line(run.last.text) and explorer.words.has(run.last.text, "complaint")
    return explorer.words.has(line, concept) and not is_retry


def _is_for_two_people(explorer: Explorer, text: str) -> bool:
    return explorer.words.has(text, "together") and not explorer.words.has(text, "alone")


def _rank_answers(explorer: Explorer, run: Run, answers: list[Answer]) -> list[Answer]:
    """Put first the answers that the prompt compares with. The nonsense answer is of use only where it is offered."""
    profile = explorer.get_profile(run)
    answers = [answer for answer in deduplicate_answers(answers) if answer.offered or answer.text != CONTROL_ANSWER]
    literals = find_string_literals(explorer.program.source) if profile.is_ignored else ()
    keys = [text for text, is_offered in answers if is_offered and text.isdigit()]
    keys = keys if any(answer.text in literals for answer in answers) else []
    return sorted(answers, key=lambda answer: not (profile.accepts(answer.text) or answer.text in (*literals, *keys)))
