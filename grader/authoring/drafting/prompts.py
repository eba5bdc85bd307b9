"""Classifies a solution's prompts, and lists the answers to try at each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from grader.authoring.drafting.naming import Concept, extract_content_words, get_synonyms, load_thesaurus, name_options
from grader.dialogue import (
    CONTROL_ANSWER,
    NAMES,
    Dialect,
    find_string_literals,
    fold_text,
    get_prompt_line,
    numbers_in,
    parse_options,
    prompt_of,
    without_numbers,
)
from grader.referee import Program
from grader.runner import Run, Turn
from grader.runner.languages import PYTHON
from grader.runner.records import InputUse
from grader.spec.model import Words

PromptKind = Literal["integer", "decimal", "choice", "text", "name", "pause", "continue"]

INVALID_ANSWER = "abc"  # neither a number nor an option
DEFAULT_NUMBERS = ("12", "5", "9", "7", "25", "13")
MAX_CONSTANT_COUNT = 12  # of those in the source
MAX_OPTION_COUNT = 12
MAX_PROBE_STEP_COUNT = 6  # an input may be converted or compared only after later prompts
LISTED_OPTION_PATTERN = re.compile(r"""['"](\w+)['"]|\w+(?=/| or )|(?:(?<=/)|(?<= or ))\w+(?=\W*$)""")
CHARACTER_CLASSES = ("[A-Z]", "[a-z]", r"\d", r"[^\w\s]")


@dataclass
class Prompt:
    text: str
    kind: PromptKind
    values: list[str]  # realistic answers, the default first
    options: dict[str, Concept] = field(default_factory=dict)  # by the answer that selects each
    quit_answer: str | None = None
    hidden_commands: frozenset[str] = frozenset()  # options that the screen does not show, so the handout fixes them
    bounds: tuple[Decimal, Decimal] | None = None  # of realistic numbers
    repeats_until_valid: bool = False

    @property
    def subject(self) -> str:
        """The text to name it by, without the options that it lists."""
        listed = {word for concept in self.options.values() for word in concept.words}
        words = [word for word in extract_content_words(self.text.partition("(")[0]) if word not in listed]
        return " ".join(words or ["choice"]) if self.options else self.text

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "decimal")

    @property
    def is_incidental(self) -> bool:
        """Whether the grader answers it without a case."""
        return self.kind in ("name", "pause", "continue")

    def generalize_answer(self, text: str) -> str:
        """Return `text` as a `<concept>` if another program may offer it differently."""
        if text == self.quit_answer and text not in self.hidden_commands:
            return "<quit>"
        is_named_option = text in self.options and self.options[text].name != "option"
        return f"<{self.options[text].name}>" if is_named_option and text not in self.hidden_commands else text


def get_prompt_key(turn: Turn) -> str:
    """Return the identity of the prompt that ends `turn`: its wording, or its input site if it has none."""
    return without_numbers(get_prompt_line(turn.text)) or turn.input_site


class PromptTable(dict[str, Prompt]):
    """The prompts seen so far, by `get_prompt_key`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.words = program.words.add_phrases({"quit": get_synonyms("quit")})
        self.dialect = Dialect(self.words, program.source)
        self.literals = find_string_literals(program.source)
        constants = re.findall(r"(?<![\w.:])\d{1,6}(?:\.\d{1,4})?(?![\w.])", re.sub(r"(?m)#.*", "", program.source))
        self.constants = [*dict.fromkeys(map(Decimal, constants))][:MAX_CONSTANT_COUNT]

    def classify_prompt(self, run: Run, index: int = -1) -> Prompt:
        """Return the prompt that ends turn `index` of `run`. A new one is probed in separate runs."""
        turns = run.turns[: index % len(run.turns) + 1]
        if (key := get_prompt_key(turns[-1])) not in self:
            self[key] = self._create_prompt(run, turns)
        return self[key]

    def list_variations(self, prompt: Prompt, answer: str) -> list[str]:
        """Return the answers to try in place of `answer`: realistic ones, then those near the source's constants."""
        if prompt.kind == "text":
            lengths = [int(each) + step for each in self.constants if 3 < each < 25 for step in (0, -1, 1)]
            resized = [(answer + "mnpr" * length)[:length] for length in lengths if " " not in answer]
            reduced = [re.sub(pattern, "", answer) for pattern in CHARACTER_CLASSES]
            padded = [(text + text * len(answer))[: len(answer)] for text in reduced]
            variations = [*prompt.values, *resized, *padded]
        elif prompt.is_numeric:
            typical = Decimal(prompt.values[0])
            nearby = [constant + step for constant in self.constants for step in (0, -1, 1)]
            divisors = [each for each in self.constants if 1 < each < typical and each == int(each)]
            multiples = [(typical // divisor + step) * divisor for divisor in divisors for step in (0, 1, -1)]
            numbers = [*multiples, *nearby, *map(Decimal, (0, 1, 2, 4, 9, 15, 25, 49, 100, -4))]
            numbers += [typical + Decimal("0.5")] * (prompt.kind == "decimal")
            valid = (number for number in numbers if prompt.kind == "decimal" or number == int(number))
            variations = [*prompt.values, *map(format_number, valid), INVALID_ANSWER]
        else:
            variations = [*prompt.options, INVALID_ANSWER] * (prompt.kind == "choice")
        return [each for each in dict.fromkeys(variations) if each and each not in (answer, prompt.quit_answer)]

    def _create_prompt(self, run: Run, turns: Sequence[Turn]) -> Prompt:
        screen, words = turns[-1].text, self.words
        text, question_kind = get_prompt_line(screen), self.dialect.classify_screen(screen)
        if question_kind == "pause" or (question_kind == "name" and not words.has(text, "file")):
            return Prompt(text, question_kind, ["" if question_kind == "pause" else NAMES[0]])
        offered = dict(reversed(parse_options(screen, words)))
        conversion, compared = self._probe_input_uses(run, turns, offered)
        if question_kind == "whether" and words.has(text, "go_on", "quit", "start") and not conversion:
            with self._replay_turns(run, turns) as copy:
                go_on, stop = (self.dialect.list_decision_answers(copy, go_on)[0].text for go_on in (True, False))
            return Prompt(text, "continue", [go_on], quit_answer=stop)
        menu = dict(re.findall(r"(?m)^\W*(\w{1,2}) ?[-.):\]]+ *([^\W\d].*)$", prompt_of(screen)))
        is_menu = len(menu) > 1 or (bool(conversion) and question_kind == "menu" and len(offered) > 2)
        # An `else` branch takes an option that the input is never compared with.
        listed = [*menu, *(match[1] or match[0] for match in LISTED_OPTION_PATTERN.finditer(text))]
        listed = listed if {*map(fold_text, listed)} & {*map(fold_text, compared)} else []
        keys = [key for key in listed if key in compared or fold_text(key) not in map(fold_text, compared)] + compared
        keys = ([*menu] or [*offered][::-1]) if conversion and is_menu else keys
        options = {key: menu.get(key) or (offered.get(key, key) if _is_abbreviation(key) else key) for key in keys}
        # Of several spellings of one option, such as `e` and `encode`, keep the last.
        options = dict({get_synonyms(fold_text(label))[0]: (key, label) for key, label in options.items()}.values())
        quit_answers = [key for key, label in (offered | options).items() if key and words.has(label, "quit")]
        quit_answers = [key for key in quit_answers if key in options or (conversion and numbers_in(key))]
        options = {key: label for key, label in [*options.items()][:MAX_OPTION_COUNT] if key not in quit_answers}
        if options and (is_menu or not conversion):
            concepts = dict(zip(options, name_options([*options.values()]), strict=True))
            prompt = Prompt(
                text, "choice", sorted(options, key=lambda key: fold_text(key) not in fold_text(screen)), concepts
            )
        elif conversion:
            prompt = self._create_numeric_prompt(text, conversion)
        else:
            prompt = Prompt(text, "text", [*_find_topic(load_thesaurus().texts, text)])
        prompt.quit_answer = next(iter(quit_answers), None)
        shown = fold_text("".join(turn.text for turn in turns))
        commands = [*prompt.options, *quit_answers]
        prompt.hidden_commands = frozenset(
            key for key in commands if any(map(str.isalpha, key)) and fold_text(key) not in shown
        )
        if prompt.kind != "choice":
            self._choose_default_answer(prompt, run, turns)
        return prompt

    def _create_numeric_prompt(self, text: str, kind: PromptKind) -> Prompt:
        topic = _find_topic(load_thesaurus().numbers, text)
        topic = tuple(value for value in topic if kind == "decimal" or value.isdigit())
        # Each prompt gets another default, so that swapped inputs change the result.
        offset = sum(each.is_numeric for each in self.values()) % len(DEFAULT_NUMBERS)
        values = [*(topic or DEFAULT_NUMBERS[offset:] + DEFAULT_NUMBERS[:offset])]
        listed = [number.text for number in numbers_in(text) if kind == "decimal" or not number.decimal_places]
        if len(listed) > 2:  # "10, 12 or 15?"
            values, topic = listed, tuple(listed)
        bounds = (min(map(Decimal, topic)), max(map(Decimal, topic))) if topic else None
        return Prompt(text, kind, values, bounds=bounds)

    def _probe_input_uses(
        self, run: Run, turns: Sequence[Turn], offered: dict[str, str]
    ) -> tuple[PromptKind | None, list[str]]:
        """Return the numeric type that the input is converted to, and the literals that it is compared with."""
        if self.program.language is not PYTHON:  # no trace, so the wording and the source decide
            tokens = [*offered, *re.findall(r"[^\s\w(),:?]|\w+", get_prompt_line(turns[-1].text))]
            compared = [token for token in dict.fromkeys(tokens) if token in self.literals and token not in ":?"]
            subjects = {get_synonyms(word)[0] for word in extract_content_words(get_prompt_line(turns[-1].text))}
            if len(compared) > 1 or subjects & {"text", *load_thesaurus().texts}:
                return None, compared
            return "decimal" if re.search(r"double|[Ff]loat|Number\(", self.program.source) else "integer", compared
        uses: list[InputUse] = []
        for answer in (CONTROL_ANSWER, "2"):  # a check such as isdigit() may guard the conversion
            with self._replay_turns(run, turns, probe=True) as probe:
                uses += probe.send(answer).input_uses
                for _ in range(MAX_PROBE_STEP_COUNT):
                    known = self.get(get_prompt_key(probe.last))
                    turn = probe.send(known.values[0] if known else "2")
                    uses += (use for index, use in turn.earlier_input_uses if index == len(turns) - 1)
        conversions = {use.value for use in uses if use.kind == "convert"}
        compared = [use.value for use in uses if use.kind == "compare" and use.value in self.literals]
        if any(use.kind == "compare" for use in uses) and not compared:
            compared = [key for key in offered if key and key in {use.value for use in uses}]
        kind: PromptKind | None = "integer" if conversions == {"int"} else "decimal" if conversions else None
        return kind, [value for value in dict.fromkeys(compared) if value.strip()]

    def _choose_default_answer(self, prompt: Prompt, run: Run, turns: Sequence[Turn]) -> None:
        """Move the first answer that the solution accepts to the front of `prompt.values`."""
        for answer in [prompt.values[0], *self.list_variations(prompt, prompt.values[0])]:
            with self._replay_turns(run, turns) as trial:
                reply = trial.send(answer)
                is_repeated = trial.waiting and get_prompt_key(reply) == get_prompt_key(turns[-1])
                if is_repeated and len(reply.text.strip().splitlines()) <= 1:
                    return  # it collects a list
                has_crashed = trial.ending and trial.ending.kind != "exited"
                if not is_repeated and not has_crashed and answer != INVALID_ANSWER:
                    prompt.values = [*dict.fromkeys([answer, *prompt.values])]
                    prompt.repeats_until_valid = True
                    return

    def _replay_turns(self, run: Run, turns: Sequence[Turn], probe: bool = False) -> Run:
        copy = self.program.host.start(replace(run.launch, probe=probe))
        for _, turn in pairwise(turns):
            copy.send(turn.sent)
        return copy


def format_number(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _is_abbreviation(key: str) -> bool:
    return len(key) == 1 and key.isalnum()


def _find_topic(topics: Words, prompt: str) -> tuple[str, ...]:
    words = {*re.findall(r"\w+", fold_text(prompt))}
    words |= {get_synonyms(word)[0] for word in extract_content_words(prompt)}
    # "How many people split the bill?" asks for the first subject that it names.
    matches = [key for key in topics if words.issuperset(key.split())]
    order = [get_synonyms(word)[0] for word in extract_content_words(prompt)]
    matches.sort(key=lambda key: order.index(key.split()[0]) if key and key.split()[0] in order else len(order))
    return topics[matches[0]] if matches else ()
