"""Answers the prompts of one live run. The drivers of rules models and of YAML cases both extend it."""

import logging
from collections.abc import Callable
from functools import partial

from grader.dialogue import Answer, get_prompt_line, is_same_reply
from grader.engine import answers
from grader.engine.decisions import Decisions, Key
from grader.engine.explore import Explorer, Role
from grader.engine.records import CONTINUE, Quit
from grader.runner import Run

MAX_FILLER_COUNT = 14  # in a row, after which the program is taken to be stuck
MAX_VISIT_COUNT = 3  # visits to one prompt that may each need another filler

logger = logging.getLogger(__name__)


class RestartPlay(BaseException):
    """An answer was refused and another spelling remains, so this run is void."""


class Habits:
    """What has been learned by trying answers, for all runs under one set of decisions."""

    def __init__(self) -> None:
        self.answers: dict[tuple[str, str], list[Answer]] = {}  # by site and meaning, less those that were refused
        self.refused: set[tuple[str, str]] = set()
        self.quits: dict[tuple[str, bool], Quit] = {}  # by site, and whether a game was replayed before


class PromptDriver:
    def __init__(self, explorer: Explorer, decisions: Decisions, habits: Habits, run: Run) -> None:
        self._explorer, self._decisions, self._habits, self._run = explorer, decisions, habits, run
        self._outline = explorer.outline
        self._role = Role()
        self._is_doubtful = False

    def _pass_fillers(self, expected: set[str]) -> None:
        run, typed = self._run, dict[str, list[str]]()
        for _ in range(MAX_FILLER_COUNT):
            if not run.waiting:
                break
            self._role = self._get_role(run, expected)
            if self._role.names:
                return
            site, kind = run.last.input_site, self._explorer.dialect.kind(run)
            earlier, fillers = typed.setdefault(site, []), answers.list_fillers(self._explorer, run)
            if kind != "pause":
                fillers.sort(key=lambda filler: filler.text in earlier)
            # One PIN serves wherever a program asks for it.
            credential, visit_index = answers.find_credential(self._explorer, run), min(len(earlier), MAX_VISIT_COUNT)
            key: Key = ("credential", (credential, visit_index)) if credential else ("filler", (site, visit_index))
            filler = self._decisions.choose(key, fillers) if len(fillers) > 1 else fillers[0]
            earlier.append(filler.text)
            self._is_doubtful |= kind not in ("pause", "name") and not self._explorer.get_profile(run).is_ignored
            run.send(filler.text)
        self._is_doubtful |= run.waiting
        self._role = Role()

    def _get_role(self, run: Run, expected: set[str]) -> Role:
        site = run.last.input_site
        is_new = ("role", site) not in self._decisions.candidates
        role = self._decisions.choose_once(("role", site), partial(self._explorer.list_roles, run, expected))
        if is_new:
            logger.debug("prompt %r has the role %s", get_prompt_line(run.last.text), sorted(role.names) or "filler")
        return role

    def _list_answers(self, name: str, option: str) -> list[Answer]:
        item = self._outline.inputs[name]
        list_answers = partial(answers.list_option_answers, self._explorer, self._run, option, item.options)
        return self._get_habit(option, list_answers)

    def _get_habit(self, meaning: str, list_answers: Callable[[], list[Answer]]) -> list[Answer]:
        key = self._run.last.input_site, meaning
        if key not in self._habits.answers:
            self._habits.answers[key] = list_answers() or [Answer(meaning, False)]
        return self._habits.answers[key]

    def _type_option(self, name: str, option: str) -> bool:
        spellings, site = self._list_answers(name, option), self._run.last.input_site
        is_certain = self._explorer.get_profile(self._run).accepts(spellings[0].text)
        answer = self._decisions.choose(("answer", (site, option)), spellings[: 1 if is_certain else None])
        if not self._send_input(name, answer.text):
            self._decisions.accepted.add((name, option))
            return False
        if len(spellings) > 1:
            # When every spelling has been refused, the likeliest is typed once more, as the evidence.
            spellings.remove(answer)
            if (site, option) not in self._habits.refused:
                self._habits.refused.add((site, option))
                spellings.append(answer)
            raise RestartPlay
        return True

    def _send_input(self, name: str, text: str) -> bool:
        """Type `text`, and return whether it was refused: the reply is the one that nonsense gets."""
        run, words = self._run, self._explorer.words
        profile = self._explorer.get_profile(run)
        reply = run.send(text)
        if not any(
            reply.input_site == control.input_site and is_same_reply(text, reply.text, control.sent, control.text)
            for control in profile.controls
        ):
            return False
        if self._outline.inputs[name].kind == "letter":
            return False  # nonsense is just a wrong letter
        if not run.waiting:
            return words.has(reply.text, "complaint") or bool(run.ending and run.ending.kind == "crashed")
        # A program that checks nothing may treat nonsense as it treats a valid answer.
        if words.has(reply.text, "win", "lose", "tie"):
            return False
        if reply.draws and not words.has(reply.text, "complaint"):
            return False
        is_repeated = reply.input_site == run.turns[-2].input_site
        # A prompt that compares with the same strings asks the same question, in other words.
        options = [option for option in self._outline.inputs[name].options if isinstance(option, str)]
        is_same_question = any(words.has(text, *options) for text in profile.compared) and (
            is_repeated or self._explorer.get_profile(run).compared == profile.compared
        )
        is_option = self._outline.inputs[name].kind == "option"
        return words.has(reply.text, "complaint") or (is_option and (is_repeated or is_same_question))

    def _go_on(self, expected: set[str]) -> None:
        run = self._run
        spellings = self._get_habit(CONTINUE, partial(answers.list_decision_answers, self._explorer, run, True))
        site = run.last.input_site
        reply = run.send(spellings[0].text)
        is_refused = reply.input_site == site and self._explorer.words.has(reply.text, "complaint")
        if is_refused or not run.waiting:
            if len(spellings) > 1 and spellings[1].offered:
                del spellings[0]
                raise RestartPlay
        else:
            del spellings[1:]
        self._pass_fillers(expected)
