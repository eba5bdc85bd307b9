"""Types a model's inputs into one live run, and records each as a step."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from grader.dialogue import CONTROL_ANSWER, NAMES, Answer, declared, fold_text
from grader.engine import answers
from grader.engine.decisions import Decisions
from grader.engine.explore import UNKNOWN_KEY, Explorer
from grader.engine.generate import get_successor_key
from grader.engine.prompt_driver import MAX_VISIT_COUNT, Habits, PromptDriver
from grader.engine.records import CONTINUE, START, Play, Quit, Step
from grader.rules import Cell
from grader.runner import Run

# The crashes that an unsuitable answer causes, in Python and Java.
INPUT_ERRORS = ("ValueError", "KeyError", "IndexError", "InputMismatchException", "NumberFormatException")


class Driver(PromptDriver):
    def __init__(self, explorer: Explorer, decisions: Decisions, habits: Habits, run: Run) -> None:
        super().__init__(explorer, decisions, habits, run)
        self._has_replayed = False
        self.play = Play(run)
        self._end_step({}, 0, self._outline.get_successors(START), goes_on=True)

    def give_inputs(self, inputs: Mapping[str, Any], is_rejection: bool = False) -> None:
        """Type `inputs` in the order in which they are asked for, and record the step."""
        run, pending, is_refused = self._run, dict(inputs), False
        start = len(run.turns)
        while names := [name for name in pending if name in self._role.names]:
            site = run.last.input_site
            if self._role.is_line and len(pending) == len(inputs):
                separator = self._decisions.choose(("format", "line"), (" ", ""))
                run.send(answers.format_line(pending, separator, self._explorer))
                pending.clear()
            else:
                is_refused = self._type_value(names[0], pending.pop(names[0]), is_rejection)
            start = len(run.turns) - 1
            if not pending or is_refused:
                break
            self._pass_fillers(set(pending))
            if is_rejection and run.last.input_site == site and self._explorer.words.has(run.last.text, "complaint"):
                break
        keys = [get_successor_key(name, value) for name, value in inputs.items()] if len(inputs) == 1 else inputs
        expected = {role for key in keys for role in self._outline.get_successors(key)}
        step = self._end_step(dict(inputs), start, expected | set(inputs) if is_rejection else expected)
        step.is_rejection, step.is_refused, step.unasked = is_rejection, is_refused, frozenset(pending)

    def decide(self, go_on: bool) -> None:
        """Go on or quit, and record the step with whether quitting is possible here."""
        run, start = self._run, self.play.steps[-1].start
        quit, expected = self._find_quit(), self._outline.get_successors(CONTINUE)
        if not go_on:
            if quit.answer is not None:
                start = len(run.turns) if CONTINUE not in self._role.names else start
                self._leave(run, quit.answer)
        elif CONTINUE in self._role.names:
            start = len(run.turns)
            self._go_on(expected)
        step = self._end_step({CONTINUE: go_on}, start, expected, goes_on=go_on)
        if go_on and quit.answer is None and step.next_roles:
            quit = min(quit, self._find_quit(), key=lambda attempt: attempt.answer is None)
        step.quit, self._has_replayed = quit, True

    def _end_step(self, inputs: dict[str, Any], start: int, expected: set[str], goes_on: bool = False) -> Step:
        """Answer prompts until one is the model's. With `goes_on`, a question whether to go on is answered too."""
        self._pass_fillers(expected)
        for _ in range(MAX_VISIT_COUNT * goes_on):
            if CONTINUE in self._role.names and (inputs or not self._has_played_alone()):
                self._go_on(expected)
        items = [self._outline.inputs[name] for name in self._role.names - {CONTINUE}]
        options = [(item.name, option) for item in items if item.kind == "option" for option in item.options]
        offered = frozenset(option for name, option in options if self._is_offered(name, option))
        step = Step(inputs, start, tuple(self._run.turns[start:]), self._role.names, offered)
        ending = self._run.ending
        is_own_crash = bool(ending and ending.kind == "crashed" and ending.cause not in INPUT_ERRORS)
        step.is_doubtful, self._is_doubtful = self._is_doubtful and not (step.next_roles or is_own_crash), False
        step.is_role_named = self._role.is_named
        self.play.steps.append(step)
        return step

    def _has_played_alone(self) -> bool:
        """Whether a first game was dealt and decided without any input, so that the question is about the next."""
        turn = self._run.last
        return self._outline.has_deck and bool(turn.draws and declared(turn.text, self._explorer.words))

    def _type_value(self, name: str, value: Any, is_rejection: bool) -> bool:
        """Type one input, and return whether a valid option was refused in every spelling."""
        run, item = self._run, self._outline.inputs[name]
        if isinstance(value, Cell):
            list_formats = partial(answers.list_cell_formats, self._explorer, run, len(item.options))
            column_count = max(cell.column for cell in item.options) + 1
            for index, text in enumerate(
                self._decisions.choose_once(("format", name), list_formats).format_cell(value, column_count)
            ):
                if index and self._explorer.words.has(run.last.text, "complaint") and is_rejection:
                    break
                run.send(text)
        elif item.kind == "name":
            run.send(next(text for text in (*NAMES, value) if all(text != turn.sent for turn in run.turns)))
        elif item.kind != "option":
            return self._send_input(name, answers.format_value(value))
        elif value not in item.options:
            keys = [self._list_answers(name, option)[0].text for option in item.options]
            run.send(
                UNKNOWN_KEY
                if all(map(str.isdigit, keys))
                else value
                if not any(map(str.isalpha, keys))
                else CONTROL_ANSWER
            )
        else:
            return self._type_option(name, value)
        return False

    def _is_offered(self, name: str, option: str) -> bool:
        answer = self._list_answers(name, option)[0]
        # A lone letter may be the initial of some other choice.
        is_initial = len(answer.text) == 1 and answer.text.isalpha()
        is_listed = answer.offered and (not is_initial or self._explorer.words.has(fold_text(self._run.text), option))
        return is_listed or (len(answer.text) > 1 and self._explorer.get_profile(self._run).accepts(answer.text))

    def _find_quit(self) -> Quit:
        """Try to quit at the waiting prompt, in runs of their own. A replayed game may need its own test."""
        run, quits = self._run, self._habits.quits
        site = run.last.input_site
        if (site, self._has_replayed) not in quits:
            if first := quits.get((site, False)):
                candidates = [Answer(first.answer, first.is_announced)] if first.answer is not None else []
            elif CONTINUE in self._role.names:
                candidates = answers.list_decision_answers(self._explorer, run, go_on=False)
            else:
                candidates = answers.list_quit_words(self._explorer, run, self._outline.option_names)
            quits[site, self._has_replayed] = self._try_quitting(candidates) or first or Quit(None, False, run)
        return quits[site, self._has_replayed]

    def _try_quitting(self, candidates: list[Answer]) -> Quit | None:
        attempts = []
        for answer in candidates:
            with self._explorer.program.replay(self._run.transcript()) as run:
                self._leave(run, answer.text)
            if run.ending and run.ending.kind == "exited":
                return Quit(answer.text, answer.offered, run)
            attempts += [Quit(None, True, run)] * answer.offered
        return next(iter(attempts), None)

    def _leave(self, run: Run, answer: str) -> None:
        def is_playing(run: Run) -> bool:
            roles = self._decisions.candidates.get(("role", run.last.input_site))
            return bool(roles and self._get_role(run, set()).names - {CONTINUE})

        run.send(answer)
        self._explorer.dialect.finish_run(run, is_playing)
