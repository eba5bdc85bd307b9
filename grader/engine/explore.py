"""Learns what each prompt of a program accepts, and which of the model's inputs it asks for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from grader.dialogue import (
    CONTROL_ANSWER,
    Dialect,
    Vocabulary,
    fold_text,
    get_prompt_line,
    numbers_in,
    parse_options,
    prompt_of,
)
from grader.dialogue.questions import find_offered_answers, parse_question
from grader.engine.generate import Input, Outline
from grader.engine.records import CONTINUE
from grader.referee.program import Program
from grader.runner import Run, Turn
from grader.runner.languages import PYTHON

# The strength of the evidence for a role. The strongest is tried first, and calibration overrules it.
CERTAIN, LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY = 5, 4, 3, 2, 1

MAX_FILE_COUNT = 20
RECENT_LINE_COUNT = 3  # above and at a prompt, in which its keys may stand
UNKNOWN_KEY = "99"  # at a numbered menu

_NUMERIC_METHODS = frozenset({"int", "float", "isdigit", "isnumeric", "isdecimal"})
_MENU_ITEM = re.compile(
    r"(?mi)^\W*(?:enter |press |type )?\d\d?\s*[-.):\]=>]*\s*[^\W\d_]{3}|[(\[]\d\d?[)\]]\s*[^\W\d_]{3}"
)


class Profile(NamedTuple):
    """What a prompt did with a nonsense answer, in a probe run."""

    compared: tuple[str, ...] = ()  # the strings that the answer was compared with
    methods: frozenset[str] = frozenset()  # the string methods and conversions applied to it
    controls: tuple[Turn, ...] = ()  # its replies
    is_ignored: bool = False  # the program did nothing with the answer before its next prompt

    @property
    def is_numeric(self) -> bool:
        return bool(self.methods & _NUMERIC_METHODS)

    def accepts(self, answer: str) -> bool:
        """Whether `answer` equals a compared string, once the program has changed its case."""
        if self.methods & {"lower", "upper", "casefold", "title", "capitalize"}:
            return answer.lower() in map(str.lower, self.compared)
        return answer in self.compared


class Role(NamedTuple):
    """The inputs that a prompt may be asking for. With none, the engine answers it with a filler."""

    names: frozenset[str] = frozenset()
    is_line: bool = False  # it takes a whole group of inputs on one line
    is_named: bool = False  # its words or the strings that it compares with say so


class Explorer:
    def __init__(self, program: Program, outline: Outline, words: Vocabulary | None = None) -> None:
        self.program, self.outline, self.words = program, outline, words or program.words
        self.dialect = Dialect(self.words, program.source)
        self.profiles: dict[str, Profile] = {}
        self.prompts: dict[str, str] = {}  # a sample of each site's text

    def list_texts(self) -> list[str]:
        """Return the text of the submission's files, in which the lists that it draws from may stand."""
        host = self.program.host
        return [self.program.source, *map(host.read_source, list(host.files)[:MAX_FILE_COUNT])]

    def get_profile(self, run: Run) -> Profile:
        """Return the profile of the waiting prompt, probing it the first time."""
        site = run.last.input_site
        if site not in self.profiles:
            self.prompts[site] = prompt_of(run.last.text)
            is_probed = self.program.language is PYTHON and (
                self.dialect.kind(run) != "pause" or self.words.has(get_prompt_line(run.last.text), "quit")
            )
            self.profiles[site] = self._probe_prompt(run) if is_probed else Profile()
        return self.profiles[site]

    def _probe_prompt(self, run: Run) -> Profile:
        profile = self._send_nonsense(run, CONTROL_ANSWER)
        # A menu that converts its answer to a number shows how it refuses only if it is given one.
        if profile.is_numeric and (
            self.is_menu(run) or len(parse_options(get_prompt_line(run.last.text), self.words)) > 2
        ):
            return profile._replace(controls=profile.controls + self._send_nonsense(run, UNKNOWN_KEY).controls)
        return profile

    def _send_nonsense(self, run: Run, answer: str) -> Profile:
        transcript = run.transcript()
        launch = replace(transcript.launch, probe=True, trace=False, describe_draws=False)
        with self.program.replay(replace(transcript, launch=launch)) as probe:
            if not probe.waiting or probe.last.input_site != run.last.input_site:
                return Profile()
            reply = probe.send(answer)
        compared = [use.value for use in reply.input_uses if use.kind == "compare" and answer not in use.value.lower()]
        methods = frozenset(use.value for use in reply.input_uses if use.kind != "compare")
        return Profile(tuple(compared), methods, (reply,), is_ignored=not reply.input_uses)

    def list_roles(self, run: Run, expected: set[str]) -> list[Role]:
        """Return the roles that the waiting prompt may have, likeliest first. `expected` can come next in the model."""
        scores = {name: self._score_input(run, item, name in expected) for name, item in self.outline.inputs.items()}
        candidates = [
            (score, Role(frozenset(name for name in scores if scores[name] == score), is_named=score >= LIKELY))
            for score in set(scores.values())
            if score
        ]
        candidates += [
            (score - 0.5, Role(frozenset({name})))
            for name, score in scores.items()
            if score and [*scores.values()].count(score) > 1 and not self.outline.inputs[name].group
        ]
        for group in {item.group for name, item in self.outline.inputs.items() if item.group and name in expected}:
            methods = self.get_profile(run).methods
            is_line = self.words.has(get_prompt_line(run.last.text), "expression") or "split" in methods
            is_line &= max(scores.values()) < LIKELY + 0.7
            candidates.append((CERTAIN + 1 if is_line else UNLIKELY - 0.5, Role(frozenset(group), is_line=True)))
        continue_score, filler_score = self._score_small_talk(
            run, CONTINUE in expected and not self.words.has(get_prompt_line(run.last.text), "help", "confirm")
        )
        if decision := next((item for item in self.outline.inputs.values() if item.is_decision), None):
            # The model has a question of its own about going on, so only one about a whole game ends the game.
            line = get_prompt_line(run.last.text)
            is_other = decision.name not in expected and self.words.has(line, "go_on")
            is_other &= not self.words.has(line, decision.name, *self.outline.inputs)
            continue_score = CERTAIN + 1 if self.words.has(line, "whole_game") else continue_score * is_other
        candidates += [(continue_score + 0.2, Role(frozenset({CONTINUE}))), (filler_score + 0.1, Role())]
        candidates.sort(key=lambda candidate: -candidate[0])
        return list(dict.fromkeys(role for score, role in candidates if score >= UNLIKELY - 0.5))

    def _score_small_talk(self, run: Run, may_continue: bool) -> tuple[float, float]:
        """Return the evidence that the prompt asks whether to go on, and that it needs only a filler."""
        kind, question, line = self.dialect.kind(run), prompt_of(run.last.text), get_prompt_line(run.last.text)
        if self.words.has(line, "asks_pin", "asks_account"):
            return 0, LIKELY
        if kind in ("name", "pause"):
            return (LIKELY if kind == "pause" and self.words.has(line, "quit") else 0), LIKELY
        profile = self.get_profile(run)
        recent = "\n".join(run.last.text.splitlines()[-RECENT_LINE_COUNT:])
        is_keyed = profile.is_numeric or any(self.words.means(text, "quit") for text in profile.compared)
        if may_continue and is_keyed and all(self.words.has(recent, way) for way in ("go_on", "quit")):
            return LIKELY, POSSIBLE
        if "split" in profile.methods or (profile.is_numeric and not numbers_in(question)):
            return UNLIKELY - 0.5, PLAUSIBLE if kind == "count" or self.words.has(
                line, "setting", "money"
            ) else UNLIKELY
        if kind == "whether":
            goes_on = self.words.has(question, "go_on", "quit", "start") and not self.words.has(line, "help")
            # A question that the model has no input for, where it lets the user quit, is most likely about that.
            return (LIKELY, PLAUSIBLE) if goes_on or may_continue else (POSSIBLE, PLAUSIBLE)
        if kind == "menu":
            return (PLAUSIBLE if self.words.has(question, "quit", "go_on") else UNLIKELY), POSSIBLE
        if any(
            self.words.means(text, "yes") or self.words.means(text, "no") for text in self.get_profile(run).compared
        ):
            return POSSIBLE, UNLIKELY
        is_setting = kind == "count" or self.words.has(line, "setting", "money") or self.is_menu(run)
        return 0, PLAUSIBLE if is_setting else UNLIKELY

    def _score_input(self, run: Run, item: Input, is_expected: bool) -> float:
        profile, kind, line = self.get_profile(run), self.dialect.kind(run), get_prompt_line(run.last.text)
        if item.kind == "name":
            return CERTAIN if kind == "name" else UNLIKELY * is_expected
        is_named = self.words.has(line, item.name)
        if item.is_decision:
            offers_both = (
                len({leaning for _, leaning in parse_question(run.last.text, self.words).options} - {None}) > 1
            )
            is_other = self.words.has(line, *self.outline.inputs.keys() - {item.name}) and not offers_both
            is_start = self.words.has(line, "start") and not self.words.has(line, "go_on", "quit")
            is_likely = (kind in ("whether", "menu") or offers_both) and not is_other and not is_start
            return (CERTAIN if is_likely else POSSIBLE - 0.5) * is_expected
        if item.kind == "option":
            return self._score_options(run, item, is_expected, is_named)
        is_yes_no = kind == "whether" and not profile.is_numeric and self._offers_yes_no(run)
        if item.kind == "letter" and profile.is_numeric and "isalpha" not in profile.methods and not is_named:
            return 0
        if is_yes_no or (item.kind != "cell" and self.is_menu(run) and not is_named):
            return 0 if item.is_optional else UNLIKELY * is_expected
        if is_named and is_expected:
            # An optional input has no other way to be recognised, so its words outrank those of the usual input.
            is_setting = self.words.has(line, "asks_pin", "asks_account", "setting") or kind in ("name", "pause")
            return CERTAIN if item.is_optional else PLAUSIBLE if is_setting else LIKELY + 0.5
        if item.is_optional:
            return 0
        return POSSIBLE if is_expected and not profile.is_ignored else UNLIKELY * (is_named or is_expected)

    def _score_options(self, run: Run, item: Input, is_expected: bool, is_named: bool) -> float:
        profile, kind = self.get_profile(run), self.dialect.kind(run)
        compared_count = sum(
            any(self.words.means(text, option) for text in profile.compared) for option in item.options
        )
        if compared_count > 1:
            return CERTAIN
        question = prompt_of(run.last.text)
        asked_count = self._count_keys(item.options, question)
        if kind == "whether" and self._offers_yes_no(run):
            # "Another card? (y/n)" offers an option by name, and the other by refusing it.
            is_offered = len(item.options) == 2 and self.words.has(question, *item.options)
            return LIKELY + 0.5 if is_offered and is_expected else UNLIKELY * is_expected
        if asked_count > 1:
            return LIKELY + 0.7 if kind not in ("name", "pause") or asked_count > 2 else PLAUSIBLE
        if item.is_optional and not is_named:
            return 0
        if self._count_keys(item.options, run.last.text) > 1:
            return LIKELY + 0.7 if is_named and kind is None else POSSIBLE + 0.5
        # A read with no prompt, where another prompt offers the options, is a pause.
        is_offered_elsewhere = any(self._count_keys(item.options, text) > 1 for text in self.prompts.values())
        is_pause = (
            is_offered_elsewhere and run.last.text.endswith("\n") and not self.words.has(run.last.text, "complaint")
        )
        return (
            LIKELY - 0.5 if is_named else UNLIKELY if profile.is_ignored or is_pause else POSSIBLE - 0.5
        ) * is_expected

    def _count_keys(self, options: Iterable[str], screen: str) -> int:
        """Return how many of `options` the screen offers, each under a key of its own."""
        keys = (next(find_offered_answers(screen, option, self.words), None) for option in options)
        return len({fold_text(key) for key in keys if key})

    def _offers_yes_no(self, run: Run) -> bool:
        texts = [
            *self.get_profile(run).compared,
            *(o.key for o in parse_options(get_prompt_line(run.last.text), self.words)),
        ]
        return any(self.words.means(text, "yes") or self.words.means(text, "no") for text in texts)

    def is_menu(self, run: Run) -> bool:
        return len(_MENU_ITEM.findall(prompt_of(run.last.text))) > 1
