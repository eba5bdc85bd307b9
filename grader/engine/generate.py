"""Steps a model without a program, to learn its inputs and to find plans that reach each of its cases."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

from grader.engine.fields.players import PLAYERS
from grader.engine.records import CONTINUE, START, Case, InputKind, StopPlay
from grader.rules import Cell, Game, Series

type Model = Callable[[Game], None]

MAX_INPUT_COUNT = 80  # in one game; a model may loop for as long as the program goes on
MAX_GAME_COUNT = 1500  # simulated
IDLE_GAME_COUNT = 120  # in a row that reach no new case, after which the simulation ends
LONG_GAME_INPUT_COUNT = 25  # a game counts as one more idle game for each so many inputs
MAX_CASE_OPTIONS = 13  # an input or draw with more options is not tried with each
ENDING_PROBABILITY = 0.1  # at each `has_ended`
SAMPLE_NUMBERS, SAMPLE_WORDS = range(1, 101), ("sample", "banana")
SAMPLE_READING = 100  # from `read_value`


@dataclass
class Input:
    """All that the model asks for under one name."""

    name: str
    kind: InputKind
    options: dict[Any, None] = field(default_factory=dict)  # an ordered set
    is_optional: bool = True
    group: tuple[str, ...] = ()  # the inputs that `ask_inputs` gives with it

    @property
    def is_decision(self) -> bool:
        """Whether it asks to go on with or to end a part of the game."""
        return self.options.keys() == {"go_on", "quit"}


@dataclass
class Outline:
    """What a model does, as far as simulation shows it."""

    criteria: frozenset[str]
    inputs: dict[str, Input] = field(default_factory=dict)
    successors: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    labels: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    domains: dict[str, Any] = field(default_factory=dict)  # of the draws
    has_deck: bool = False
    has_values: bool = False  # whether it calls `expect_value`
    observed_criteria: set[str] = field(default_factory=set)  # those that rest on more than an accepted input
    rejected_names: set[str] = field(default_factory=set)
    players: set[str] = field(default_factory=set)

    def get_successors(self, name: str) -> set[str]:
        """The roles that may follow the input `name`. A program need not ask between games."""
        roles = self.successors[name]
        return roles | self.successors[START] | self.successors[CONTINUE] if CONTINUE in roles | {name} else roles

    @property
    def option_names(self) -> tuple[str, ...]:
        domains = [*(item.options for item in self.inputs.values() if item.kind == "option"), *self.domains.values()]
        values = (value for domain in domains if not isinstance(domain, type | range) for value in domain)
        return tuple(dict.fromkeys(value for value in values if isinstance(value, str)))


class Plan(NamedTuple):
    """The choices of one game."""

    choices: dict[str, list[Any]]  # of inputs and cases, by name
    draws: list[tuple[str, Any]]
    cases: frozenset[Case]
    has_rejection: bool
    decks: dict[str, tuple[str, ...]]  # the planned cards, by name

    @property
    def input_count(self) -> int:
        return sum(map(len, self.choices.values()))


def get_input_kind(name: str, options: Sequence[Any]) -> InputKind:
    if isinstance(options[0], Cell):
        return "cell"
    if not isinstance(options[0], str):
        return "number"
    if name.endswith("name"):
        return "name"
    return "letter" if all(len(option) == 1 and option.isalpha() for option in options) else "option"


def get_successor_key(name: str, value: Any) -> str:
    """What follows a menu depends on the option chosen."""
    return f"{name}={value}" if isinstance(value, str) and len(value) > 1 and not name.endswith("name") else name


def list_draw_cases(name: str, value: Any, domain: Sequence[Any]) -> list[Case]:
    """Each value of a small domain is a case, and so are the ends of a large one."""
    return [(name, value)] if len(domain) <= MAX_CASE_OPTIONS or value in (domain[0], domain[-1]) else []


def generate_plans(
    model: Model, outline: Outline, variants: Mapping[str, Any], domains: Mapping[str, Sequence[Any]]
) -> list[Plan]:
    """Return a plan for each simulated game, and fill `outline`. `domains` has the values that each draw can take."""
    random, plans, reached, idle_count = Random(0), [], set[Case](), 0
    required_counts: dict[str, int] = {}
    for _ in range(MAX_GAME_COUNT):
        game = _SimulatedGame(random, outline, variants, domains, required_counts)
        with suppress(StopPlay):
            model(game)
        plans.append(Plan(game.choices, game.draws, frozenset(game.cases), game.has_rejection, game.decks))
        idle_count = 0 if game.cases - reached else idle_count + 1 + plans[-1].input_count // LONG_GAME_INPUT_COUNT
        reached |= game.cases
        if idle_count >= IDLE_GAME_COUNT:
            counts = Counter(name for name, _ in reached)
            if all(counts[name] >= count for name, count in required_counts.items()):
                break
    return plans


def select_plan(plans: Sequence[Plan], settled_cases: set[Case]) -> Plan | None:
    """Return the shortest plan of those that reach the most cases not in `settled_cases`."""
    best = max(plans, key=lambda plan: (len(plan.cases - settled_cases), -plan.input_count))
    return best if best.cases - settled_cases else None


class _SimulatedGame(Game):
    """A program that is always right, and a user who chooses at random."""

    def __init__(
        self,
        random: Random,
        outline: Outline,
        variants: Mapping[str, Any],
        domains: Mapping[str, Sequence[Any]],
        required_counts: dict[str, int],
    ) -> None:
        self._random, self._outline, self._variants, self._domains = random, outline, variants, domains
        self._required_counts = required_counts
        self.choices: dict[str, list[Any]] = {}
        self.draws: list[tuple[str, Any]] = []
        self.decks: dict[str, tuple[str, ...]] = {}
        self.cases: set[Case] = set()
        self._previous: Iterable[str] = (START,)
        self.has_rejection = False
        self._input_count = 0
        self._planned_draws: dict[str, object] = {}
        self._subsets: dict[int, list[int]] = {}

    def _choose[T](self, name: str, options: Sequence[T]) -> T:
        if not options:
            raise StopPlay
        value = self._random.choice(options)
        self.choices.setdefault(name, []).append(value)
        return value

    def _follow(self, names: Iterable[str]) -> None:
        self._input_count += 1
        if self._input_count > MAX_INPUT_COUNT:
            raise StopPlay
        for previous in self._previous:
            self._outline.successors[previous].update(names)
        self._previous = names

    def _ask(self, name: str, options: Sequence[Any], is_optional: bool = False) -> Any:
        value = self._choose(name, options)
        if not (item := self._outline.inputs.get(name)):
            item = self._outline.inputs[name] = Input(name, get_input_kind(name, options))
        item.options[value] = None
        item.is_optional &= is_optional
        if item.kind == "option":
            self.cases.add((name, value))
        return value

    def ask_input[T](self, name: str, options: Sequence[T], *, criterion: str, player: str = "") -> T:
        self._check_criterion(criterion)
        self._follow((name,))
        self._outline.players.add(player)
        value: T = self._ask(name, options)
        self._previous = (get_successor_key(name, value),)
        return value

    def ask_inputs(self, options: Mapping[str, Sequence[Any]], *, criterion: str) -> dict[str, Any]:
        self._check_criterion(criterion)
        self._follow(tuple(options))
        values = {name: self._ask(name, options[name]) for name in options}
        for name in options:
            self._outline.inputs[name].group = tuple(options)
        return values

    def offer_input[T](
        self, name: str, options: Sequence[T], *, player: str = "", keeps_cards: bool = False
    ) -> T | None:
        previous = self._previous
        self._follow((name,))
        self._previous = {*previous, name}
        value: T = self._ask(name, options, is_optional=True)
        return value if self._random.random() < 0.5 else None

    def ask_series(self, name: str, values: Sequence[float], *, criterion: str) -> Series:
        self._observe(criterion)
        self._follow((name,))
        self._outline.inputs.setdefault(name, Input(name, "series", is_optional=False))
        return Series(tuple(values), "word")

    def expect_rejection(self, inputs: Mapping[str, Any], *, criterion: str, needs_message: bool = False) -> None:
        self._follow(tuple(inputs))
        self._outline.rejected_names.update(inputs)
        self.has_rejection = True
        self._observe(criterion)

    def ask_continue(self, *, criterion: str, go_on: bool | None = None) -> bool:
        self._follow((CONTINUE,))
        self._observe(criterion)
        if go_on is None:
            raise StopPlay
        return go_on

    def draw_value(self, name: str, domain: Any, *, criterion: str, is_complete: bool = True) -> Any:
        self._outline.domains.setdefault(name, domain)
        values = self._domains.get(name) or {int: SAMPLE_NUMBERS, str: SAMPLE_WORDS}.get(
            domain if isinstance(domain, type) else object, domain
        )
        # Each game draws from its own subset, so that rare combinations such as three of a kind become common.
        if (size := len(values)) not in self._subsets:
            extra = self._random.choices(range(size), k=self._random.choice((2, 3, 6, 20)))
            self._subsets[size] = [*extra, self._random.choice((0, size - 1))]
        value = values[self._random.choice(self._subsets[size])]
        planned = self._planned_draws.pop(name, None)
        if isinstance(planned, int) and isinstance(values, range):
            planned = min(max(planned, values[0]), values[-1])
        if planned is not None and planned in values:
            value = planned
        self.draws.append((name, value))
        self.cases.update(list_draw_cases(name, value, values))
        self._observe(criterion)
        return value

    def plan_cards(self, name: str, planned: Sequence[str]) -> None:
        self._outline.has_deck = True
        self.decks[name] = tuple(planned)
        self.cases.add((name, tuple(planned)))

    def draw_cards(self, name: str, ranks: Sequence[str], *, criterion: str) -> list[str]:
        self._observe(criterion)
        return list(self.decks.get(name) or ranks)

    def can_draw(self, name: str, rank: str) -> bool:
        return True

    def describe_state(self, facts: Mapping[str, Sequence[object]]) -> None:
        pass

    def plan_draw(self, name: str, value: object) -> None:
        self._planned_draws[name] = value

    def predict_draw(self, name: str, domain: range, *, criterion: str) -> int | None:
        value: int = self.draw_value(name, domain, criterion=criterion)
        return value

    def expect_draw(self, name: str, value: int, *, criterion: str) -> None:
        self._observe(criterion)

    def _check_criterion(self, criterion: str) -> None:
        if criterion and criterion not in self._outline.criteria:
            known = ", ".join(sorted(self._outline.criteria))
            raise ValueError(f"criterion={criterion!r} is not one of the problem's criteria: {known}")

    def _observe(self, criterion: str) -> None:
        self._check_criterion(criterion)
        self._outline.observed_criteria.add(criterion)
        self.cases.add(("criterion", criterion))

    def expect_value[T](self, name: str, expected: T, *, criterion: str, is_required: bool = True) -> T:
        self._observe(criterion)
        self._outline.has_values = True
        return expected

    def expect_label[T: str | None](self, name: str, expected: T, *, criterion: str) -> T:
        self._observe(criterion)
        if expected is not None:
            self._outline.labels[name][expected] = None
            self.cases.add((name, expected))
        return expected

    def expect_hidden(self, name: str, value: object = None, *, criterion: str) -> None:
        self._observe(criterion)

    def expect_true(self, condition: bool, reason: str, *, criterion: str, mistake: str = "") -> None:
        self._observe(criterion)

    def read_value(self, name: str) -> float | None:
        return SAMPLE_READING

    def read_number(self, name: str, expected: float | None = None) -> Decimal | None:
        self._outline.has_values |= expected is not None
        return None if expected is None else Decimal(expected)

    def count_names(self) -> int:
        return len(PLAYERS)

    def list_constants(self) -> list[int]:
        return []

    def read_range(self) -> range | None:
        return None

    def is_shown(self, name: str, value: object) -> bool:
        return self._random.random() < 0.5

    def is_asking(self, name: str, option: str = "") -> bool:
        return True

    def has_ended(self) -> bool:
        return self._random.random() < ENDING_PROBABILITY

    def choose_variant[T](self, name: str, options: Sequence[T]) -> T:
        value: T = self._variants.get(name, options[0])
        return value

    def choose_case[T: Hashable](self, name: str, options: Sequence[T]) -> T:
        value = self._choose(name, options)
        self.cases.add((name, value))
        return value

    def require_case(self, name: str, case: Hashable, *, case_count: int = 1) -> None:
        self._required_counts[name] = case_count
        self.cases.add((name, case))

    def attribute_failures(self, criterion: str) -> None:
        if criterion:
            self._observe(criterion)

    def remember_value[T](self, name: str, value: T | None) -> T | None:
        return value
