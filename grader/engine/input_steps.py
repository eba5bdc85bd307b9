"""The calls of `Game` that give input or go on, and the faults that a dialogue itself can have."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from grader.engine.cursor import StepCursor
from grader.engine.generate import MAX_INPUT_COUNT
from grader.engine.records import CONTINUE, Check, Observation, Step, StopPlay
from grader.rules import Series


class InputSteps(StepCursor):
    def ask_input[T](self, name: str, options: Sequence[T], *, criterion: str, player: str = "") -> T:
        value: T = self._give({name: options}, criterion, player)[name]
        return value

    def ask_inputs(self, options: Mapping[str, Sequence[Any]], *, criterion: str) -> dict[str, Any]:
        return self._give(options, criterion)

    def offer_input[T](
        self, name: str, options: Sequence[T], *, player: str = "", keeps_cards: bool = False
    ) -> T | None:
        if not self.is_asking(name):
            return None
        previous, value = self._step, self.ask_input(name, options, criterion="", player=player)
        self._step.kept = previous if keeps_cards else None
        return value

    def ask_series(self, name: str, values: Sequence[float], *, criterion: str) -> Series:
        if name not in self._step.next_roles:
            self._fail_input(name, criterion)
        if self._live:
            self._live.driver.give_series(name, values)
        self._advance({name})
        series: Series = self._step.inputs[name]
        observation, quit = self._observe("continuing", "flow", None, criterion), self._step.quit
        if series.ending in ("never", "refusal"):
            reason = "nothing that was tried ends the input." if series.ending == "never" else "it does not go on."
            self._add_check(self._observe(name, "flow", None, criterion), "fail", reason)
        elif series.ending == "line":
            self._add_check(observation, "review", "the input ends, since it takes all the values on one line.")
        elif quit and not quit.is_announced:
            answer = f"`{quit.answer}`" if quit.answer else "a blank line"
            self._add_check(observation, "review", f"{answer} ends the input, but it never says so.")
        return series

    def expect_rejection(self, inputs: Mapping[str, Any], *, criterion: str, needs_message: bool = False) -> None:
        if self._step.next_roles.isdisjoint(inputs) and not self._attributed_to:
            self._give({name: [value] for name, value in inputs.items()}, "")
        self.attribute_failures(criterion)
        self._give({name: [value] for name, value in inputs.items()}, criterion, self._player, is_rejection=True)
        observation = self._observe("rejection", "flow", None, criterion)
        if self._has_crashed():
            self._add_check(observation, "fail", "it should refuse that.")
            raise StopPlay
        if needs_message and not self._has_message():
            self._add_check(observation, "fail", "it should say what is wrong, but prints no message.")
        self._add_check(observation, "pass")

    def _give(
        self, options: Mapping[str, Sequence[Any]], criterion: str, player: str = "", is_rejection: bool = False
    ) -> dict[str, Any]:
        name = " and ".join(options)
        if self._step.next_roles.isdisjoint(options):
            self._fail_input(name, criterion)
        offered = self._step.offered_options
        for choices in options.values() if len(offered) > 1 and len(options) == 1 and not is_rejection else ():
            if len(choices) == 1 and choices[0] in self._explorer.outline.option_names and choices[0] not in offered:
                reason = f"it should offer a choice for {choices[0]}, but does not."
                self._add_check(self._observe(name, "flow", None, criterion), "fail", reason)
                raise StopPlay
        if self._live and self._step_index - self._first_step_index < MAX_INPUT_COUNT:
            inputs = {name: self._follow_plan(name, options[name]) for name in options}
            self._live.driver.give_inputs(inputs, is_rejection)
        self._advance(options.keys(), is_rejection)
        step, self._player = self._step, player
        step.cache["player"] = player
        observation = self._observe(name, "input", None, criterion)
        # An answer that is accepted elsewhere has met a fault in the rules, not in the prompt.
        if (
            step.is_refused
            and criterion
            and not is_rejection
            and not self._decisions.accepted.issuperset(step.inputs.items())
        ):
            is_guessed = len(options) == 1 and any(
                value in self._explorer.outline.option_names and value not in offered for value in step.inputs.values()
            )
            self._add_check(
                observation, "review" if is_guessed else "fail", "it should go on, but refuses that answer.", "refused"
            )
            others = [value for value in options.get(name, ()) if value != step.inputs[name]]
            if others and name in step.next_roles and not is_guessed:
                return self._give({name: others}, criterion, player)  # the other rules can still be checked
            raise StopPlay
        # A program that asks for no option may show the outcome of each.
        is_incomplete = any(self._game_index or not isinstance(step.inputs[name], str) for name in step.unasked)
        if is_incomplete and (self._game_index or not is_rejection):
            # In a later game it may be going on from its last result, which the rules do not cover.
            if not self._game_index:
                self._fail_input(name, criterion)
            self._trace.cases = self._earlier_cases
            raise StopPlay
        if not is_rejection:
            self._trace.cases.update((name, value) for name, value in step.inputs.items() if isinstance(value, str))
            self._add_check(observation, "pass")
        return step.inputs

    def _fail_input(self, name: str, criterion: str) -> None:
        step = self._step
        asked = sorted(step.next_roles)
        if self._has_crashed():
            instead = ""
        elif asked:
            instead = f", but asks {'whether to go on' if asked == [CONTINUE] else 'for the ' + asked[0]}"
        else:
            instead = ", but ends" if not step.turns[-1].input_site else ", but never does"
        reason = f"it should ask for the {name}{instead}.".replace("_", " ")
        self._add_check(self._observe(name, "flow", None, criterion), "fail", reason)
        raise StopPlay

    def ask_continue(self, *, criterion: str, go_on: bool | None = None) -> bool:
        observation, before = self._observe("continuing", "flow", None, criterion), self._step
        if self._attributed_to and (go_on is None or not before.next_roles):
            raise StopPlay  # a special case says nothing about going on
        if not before.next_roles:
            # A program that has gone on before may have reached a limit of its own, unless it asks only once.
            steps = self._play.steps[: self._step_index + 1]
            were_asked = [CONTINUE in asked.next_roles for asked, step in pairwise(steps) if CONTINUE in step.inputs]
            if not were_asked or (were_asked == [True] and go_on is None):
                reason = "it should let the user go on" + ("." if self._has_crashed() else ", but ends.")
                self._add_check(observation, "fail", reason, "no_more")
            return False
        if self._live:
            self._live.driver.decide(go_on is not False)
        self._advance({CONTINUE})
        if not self._attributed_to:
            self._check_decision(observation)
        if go_on is None:
            self._begin_game(before)
        return go_on is not False and bool(self._step.next_roles)

    def _check_decision(self, observation: Observation) -> None:
        step, quit = self._step, self._step.quit
        assert quit
        if quit.answer is None and quit.is_announced:
            reason = "the answer that should quit does not end the program."
            self._trace.checks.append(Check(observation, "fail", reason, mistake="no_quit", run=quit.run))
        elif quit.answer is None:
            self._add_check(observation, "fail", "it offers no way to quit.", "no_quit")
        elif not quit.is_announced:
            reason = f"`{quit.answer}` quits, but it never says so."
            self._trace.checks.append(Check(observation, "review", reason, run=quit.run))
        after = self._observe(observation.name, "flow", None, observation.criterion)
        if step.inputs[CONTINUE] and not step.next_roles:
            self._add_check(
                after, "fail", "it should go on" + ("." if self._has_crashed() else ", but ends."), "no_more"
            )
        else:
            self._add_check(after, "pass")

    def _begin_game(self, previous: Step) -> None:
        self._game_index += 1
        if self._live and self._game_index >= len(self._live.plans):
            raise StopPlay
        self._plan_counts.clear()
        self._earlier_cases = set(self._trace.cases)
        self._first_step_index, self._oldest_turn_index = self._step_index, previous.start
        self._attributed_to, self._drawn = "", ()

    def _has_message(self) -> bool:
        """Whether the step printed a line that came before no input."""
        earlier = {line for step in self._play.steps[: self._step_index] for line in step.lines}
        reply = self._step.turns[0]
        lines = reply.text.splitlines()[: -1 if reply.input_site and not reply.text.endswith("\n") else None]
        return any(line.strip() and line not in earlier for line in lines) or self._explorer.words.has(
            reply.text, "complaint"
        )
