"""The position of a model within one play, and the trace of what it has said so far."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from grader.engine.decisions import Decisions
from grader.engine.explore import Explorer
from grader.engine.fields import numbers
from grader.engine.generate import Plan
from grader.engine.records import Case, Check, Observation, Play, Step, StopPlay
from grader.engine.series import SeriesDriver
from grader.results import Verdict

type ObservationKey = tuple[Play, int, str]


class LiveInput(NamedTuple):
    """What a live run needs: the driver, a plan for each game, and chance for what the plans leave open."""

    driver: SeriesDriver
    plans: list[Plan]
    random: Random


class DrawnValue(NamedTuple):
    observation: Observation  # its `expected` is the value
    domain: Any
    is_complete: bool
    is_reused: bool  # the program has drawn nothing new since it was last asked for
    predicted: int | None = None  # from the draw, where the value itself was seen by its effect


@dataclass
class Trace:
    """All that the model said about some plays."""

    observations: list[Observation] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)  # those that need no reading of the screen
    draws: list[DrawnValue] = field(default_factory=list)
    cases: set[Case] = field(default_factory=set)
    required_cases: dict[tuple[str, str], int] = field(default_factory=dict)  # by criterion and name


class StepCursor:
    def __init__(
        self,
        explorer: Explorer,
        decisions: Decisions,
        play: Play,
        trace: Trace,
        shown: Mapping[ObservationKey, Any],
        live: LiveInput | None = None,
    ) -> None:
        """`shown` has what an earlier pass read in place of the expected values, for the model to follow."""
        self._explorer, self._decisions, self._play, self._trace = explorer, decisions, play, trace
        self._shown, self._live = shown, live
        self._step_index = self._game_index = self._first_step_index = 0
        self._choice_counts, self._plan_counts = Counter[str](), Counter[str]()
        self._attributed_to = self._player = ""
        self._drawn: tuple[tuple[str, Any], ...] = ()
        self._used_items: set[tuple[int, int]] = set()
        self._oldest_turn_index = 0  # of the draws that this game may use
        self._last_values: dict[str, Any] = {}
        self._earlier_cases: set[Case] = set()  # those seen before this game
        self._pending_cases: dict[str, int] = {}

    @property
    def _step(self) -> Step:
        return self._play.steps[self._step_index]

    def _observe(self, name: str, kind: str, expected: Any, criterion: str) -> Observation:
        if kind != "input":
            self._trace.cases.add(("criterion", criterion))
            self._trace.required_cases |= {(criterion, name): count for name, count in self._pending_cases.items()}
            self._pending_cases.clear()
        return Observation(
            name,
            kind,
            expected,
            criterion,
            self._play,
            self._step_index,
            self._game_index,
            self._attributed_to,
            drawn=self._drawn,
            player=self._player,
        )

    def _add_check(self, observation: Observation, verdict: Verdict, reason: str = "", mistake: str = "") -> None:
        self._trace.checks.append(Check(observation, verdict, reason, mistake=mistake))

    def _has_crashed(self) -> bool:
        run = self._play.run
        return bool(run.ending and run.ending.kind != "exited" and self._step.end == len(run.turns))

    def _advance(self, names: Any, is_rejection: bool = False) -> None:
        """Move to the next recorded step, if it has these inputs."""
        following = self._play.steps[self._step_index + 1 : self._step_index + 2]
        if not following or following[0].inputs.keys() != names or following[0].is_rejection != is_rejection:
            raise StopPlay
        self._step_index += 1

    def _follow_plan[T](self, name: str, options: Sequence[T]) -> T:
        assert self._live
        if not options:
            raise StopPlay
        index = self._plan_counts[name]
        self._plan_counts[name] += 1
        planned: list[T] = self._live.plans[self._game_index].choices.get(name, [])[index : index + 1]
        return planned[0] if planned and planned[0] in options else self._live.random.choice(options)

    def _record_choice(self, name: str, value: Any) -> Any:
        """Record `value` in a live run. Otherwise return what was recorded."""
        recorded = self._play.choices[name]
        if self._live:
            recorded.append(value)
        self._choice_counts[name] += 1
        if self._choice_counts[name] > len(recorded):
            raise StopPlay
        return recorded[self._choice_counts[name] - 1]

    def read_value(self, name: str) -> float | None:
        candidates = numbers.list_labelled_fields(self._step, name, self._explorer.words)
        return self._decisions.choose(("field", name), candidates).value if candidates else None

    def is_asking(self, name: str, option: str = "") -> bool:
        return name in self._step.next_roles and (not option or option in self._step.offered_options)

    def attribute_failures(self, criterion: str) -> None:
        self._attributed_to = criterion
        self._trace.cases.add(("criterion", criterion))
