"""Steps a model beside one run: live, through a driver, or again over the recorded steps."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from grader.dialogue import NAMES
from grader.dialogue.constants import list_compared_numbers
from grader.engine import fields
from grader.engine.draw_steps import DrawSteps
from grader.engine.fields import decimals, numbers
from grader.engine.generate import Model
from grader.engine.input_steps import InputSteps
from grader.engine.records import CONTINUE, Context, Observation, StopPlay
from grader.rules import Game


class SteppedGame(InputSteps, DrawSteps, Game):
    def run_model(self, model: Model) -> None:
        with suppress(StopPlay):
            model(self)

    def expect_value[T](self, name: str, expected: T, *, criterion: str, is_required: bool = True) -> T:
        observation = self._observe(name, fields.get_kind(expected), expected, criterion)
        observation.is_required = is_required
        self._trace.observations.append(observation)
        shown: T = self._shown.get((self._play, self._step_index, name), expected)
        return shown

    def expect_label[T: str | None](self, name: str, expected: T, *, criterion: str) -> T:
        self._trace.observations.append(self._observe(name, "label", expected, criterion))
        self._trace.cases.add((name, expected))
        shown: T = self._shown.get((self._play, self._step_index, name), expected)
        return shown

    def expect_hidden(self, name: str, value: object = None, *, criterion: str) -> None:
        observation = self._observe(name, fields.get_kind(value), value, criterion)
        observation.is_hidden = True
        self._trace.observations.append(observation)

    def expect_true(self, condition: bool, reason: str, *, criterion: str, mistake: str = "") -> None:
        observation = self._observe(mistake or criterion, "rule", None, criterion)
        self._add_check(observation, "pass" if condition else "fail", reason, mistake)

    def read_number(self, name: str, expected: float | None = None) -> Decimal | None:
        if expected is None:
            candidates = decimals.list_introduced_fields(self._step, name, self._explorer.words)
            # A closing screen has totals beside every name, so it counts only if earlier screens had the number too.
            if not candidates or not (self._step.next_roles or ("field", name) in self._decisions.candidates):
                return None
            return self._decisions.choose(("field", name), candidates).number.value
        self._trace.observations.append(self._observe(name, "decimal", expected, ""))
        shown: Decimal | None = self._shown.get((self._play, self._step_index, name), Decimal(expected))
        return shown

    def count_names(self) -> int:
        return sum(any(name in turn.sent for turn in self._play.run.turns[: self._step.end]) for name in NAMES)

    def list_constants(self) -> list[int]:
        return list_compared_numbers(self._explorer.program.source)

    def read_range(self) -> range | None:
        return numbers.find_range(self._play.steps[self._first_step_index : self._step_index + 1], self._explorer.words)

    def is_shown(self, name: str, value: object) -> bool:
        # A number may also stand in the next step, which a live run does not have yet.
        key, cache = (name, repr(value), self._step is self._play.steps[-1]), self._step.cache
        if key not in cache:
            observation = Observation(name, fields.get_kind(value), value, "", self._play, self._step_index, 0)
            context = Context(self._explorer.words, self._explorer.outline.option_names, ())
            cache[key] = fields.READERS[observation.kind]([observation], context)[0].status == "match"
        return bool(cache[key])

    def has_ended(self) -> bool:
        step, opening = self._step, self._play.steps[self._first_step_index]
        if not step.next_roles - {CONTINUE}:
            return True
        if step is opening:
            return False
        # Another game has begun if the opening's draws or questions come again, or else its whole screen.
        if counts := Counter(draw.site for turn in opening.turns for draw in turn.draws):
            again = Counter(draw.site for turn in step.turns for draw in turn.draws)
            return any(again[site] >= min(count, 2) for site, count in counts.items())
        sites = {turn.input_site for turn in opening.turns[:-1]}
        screen = opening.turns[-1].text.strip()
        is_same_screen = "\n" in screen and screen in step.text and not self._explorer.outline.domains
        return is_same_screen or any(turn.input_site in sites for turn in step.turns[:-1])

    def choose_variant[T](self, name: str, options: Sequence[T]) -> T:
        return self._decisions.choose(("variant", name), options)

    def choose_case[T: Hashable](self, name: str, options: Sequence[T]) -> T:
        value: T = self._record_choice(name, self._follow_plan(name, options) if self._live else None)
        self._trace.cases.add((name, value))
        return value

    def remember_value[T](self, name: str, value: T | None) -> T | None:
        if self._live and value is not None:
            self._decisions.remembered.setdefault(name, value)
        remembered: T | None = self._record_choice(name, self._decisions.remembered.get(name))
        return remembered

    def require_case(self, name: str, case: Hashable, *, case_count: int = 1) -> None:
        self._trace.cases.add((name, case))
        self._pending_cases[name] = case_count

    def describe_state(self, facts: Mapping[str, Sequence[object]]) -> None:
        self._drawn = tuple((name, ", ".join(map(str, values))) for name, values in facts.items() if values)
