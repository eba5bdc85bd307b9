"""The calls of `Game` that return what a program has picked by chance."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from grader.engine.cursor import DrawnValue, StepCursor
from grader.engine.decks import Deck, list_decks
from grader.engine.draws import FixedValue, Source, list_sources
from grader.engine.fields import options
from grader.engine.generate import list_draw_cases
from grader.engine.records import StopPlay


class DrawSteps(StepCursor):
    def draw_value(self, name: str, domain: Any, *, criterion: str, is_complete: bool = True) -> Any:
        explorer, turns = self._explorer, self._play.run.turns[: self._step.end]
        draws = (
            [draw for turn in turns for draw in turn.draws]
            if ("source", name) not in self._decisions.candidates
            else []
        )
        list_candidates = partial(list_sources, draws, domain, explorer.words, self._explorer.list_texts)
        source = self._decisions.choose_once(("source", name), list_candidates)
        value, is_reused = None, False
        if isinstance(source, Source):
            items = (item for item in source.list_items(turns) if item.identity not in self._used_items)
            is_pool = isinstance(source.sample.pick, tuple)
            if item := next((item for item in items if is_pool or item.turn_index >= self._oldest_turn_index), None):
                self._used_items.add(item.identity)
                value = item.value
                self._trace.cases.update(list_draw_cases(name, value, source.values or [value]))
            else:
                value, is_reused = self._last_values.get(name), True
        elif isinstance(source, FixedValue):
            value = source.value
        elif domain is int or (domain is not str and isinstance(domain[0], int)):
            value = None if (shown := self.read_value(name)) is None else int(shown)
        elif domain is not str:
            value = options.read_drawn_option(self._play, self._step_index, domain, explorer.words)
            self._trace.cases.add((name, value))
        observation = self._observe(name, "draw", value, criterion)
        if value is None:
            if self._has_crashed():
                self._add_check(observation, "fail", f"it should pick the {name}.".replace("_", " "))
            else:
                self._add_check(observation, "review", f"the {name} could not be found out.".replace("_", " "))
            raise StopPlay
        self._trace.draws.append(DrawnValue(observation, domain, is_complete, is_reused))
        self._last_values[name] = value
        self._drawn += ((name, value),)
        return value

    def plan_draw(self, name: str, value: object) -> None:
        """Only the simulation needs this: its plans steer the runs."""

    def predict_draw(self, name: str, domain: range, *, criterion: str) -> int | None:
        explorer, turns = self._explorer, self._play.run.turns[: self._step.end]

        def list_candidates() -> list[Any]:
            draws = [draw for turn in turns for draw in turn.draws]
            sources = list_sources(draws, domain, explorer.words, explorer.list_texts)
            # Nothing on the screen tells the hypotheses apart, so only the likeliest of about the right size is kept.
            return [next((s for s in sources if isinstance(s, Source) and len(s.pool) <= 3 * len(domain)), None)]

        self._trace.required_cases[criterion, f"actual {name}"] = 1
        source = self._decisions.choose_once(("source", name), list_candidates)
        if not (item := source and next(source.list_items(turns), None)):
            return None
        self._used_items.add(item.identity)
        self._trace.cases.update(list_draw_cases(name, item.value, source.values or [item.value]))
        value: int | None = item.value
        self._last_values[name] = value
        return value

    def expect_draw(self, name: str, value: int, *, criterion: str) -> None:
        observation = self._observe(name, "draw", value, criterion)
        observation.drawn = ()
        self._trace.cases.add((f"actual {name}", value))
        domain = self._explorer.outline.domains[name]
        self._trace.draws.append(DrawnValue(observation, domain, True, False, self._last_values.get(name)))

    def plan_cards(self, name: str, planned: Sequence[str]) -> None:
        # The plan counts as played for as long as the hypothesis under which it was steered holds.
        plan = self._decisions.list_chosen("source").get(name), tuple(planned)
        if self._record_choice(name, plan if self._play.run.launch.steering else None) == plan:
            self._trace.cases.add((name, tuple(planned)))

    def draw_cards(self, name: str, ranks: Sequence[str], *, criterion: str) -> list[str]:
        explorer, turns = self._explorer, self._play.run.turns[: self._step.end]

        def list_candidates() -> list[Any]:
            draws = [draw for turn in turns for draw in turn.draws]
            return [*list_decks(draws, tuple(ranks), explorer.words, explorer.list_texts()), None]

        deck = self._decisions.choose_once(("source", name), list_candidates)
        if deck not in self._step.cache:
            self._step.cache[deck] = deck.list_cards(turns) if deck else []
        cards: list[str] = self._step.cache[deck]
        if not cards:
            observation = self._observe(name, "draw", None, criterion)
            if self._step.next_roles or (self._step.text and not self._has_crashed()):
                self._add_check(observation, "review", "the cards that it deals could not be found out.")
            else:
                self._add_check(observation, "fail", "it should deal the cards.")
            raise StopPlay
        return cards

    def can_draw(self, name: str, rank: str) -> bool:
        deck = self._decisions.list_chosen("source").get(name)
        return not isinstance(deck, Deck) or rank in deck.table
