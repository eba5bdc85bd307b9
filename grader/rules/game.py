"""The calls in which a model states the rules of a game."""

from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Protocol, overload

from grader.rules.values import Series


class Game(Protocol):
    """One program being played. Each `name` is a concept in the problem's `words`, and each `criterion` an id there.

    The engine calls a model many times, with and without a program, so a model must keep no state between calls.
    An empty `criterion` gives no verdict. The "current output" is all that the program has printed since the
    model's last input.
    """

    def ask_input[T](self, name: str, options: Sequence[T], *, criterion: str, player: str = "") -> T:
        """The user gives one of `options`: words, numbers, letters or cells. Return the one that the engine typed.

        `criterion` fails if the program does not ask for it, or refuses it. `player` is "player1" or "player2" in a
        game for two people.
        """

    def ask_inputs(self, options: Mapping[str, Sequence[Any]], *, criterion: str) -> dict[str, Any]:
        """The user gives several inputs, in whichever order the program asks for them, or on one line."""

    def offer_input[T](
        self, name: str, options: Sequence[T], *, player: str = "", keeps_cards: bool = False
    ) -> T | None:
        """Like `ask_input`, for a question that a program need not have. Return None if it is not being asked.

        With `keeps_cards`, the `Cards` and each `Total` printed before the question count as shown after it too.
        """

    def ask_series(self, name: str, values: Sequence[float], *, criterion: str) -> Series:
        """The user enters `values`, then ends the input in the program's own way. Return what was typed.

        `criterion` fails if the input cannot be ended. At a menu, the words for `name` mark the choice that adds a
        value, and those for `result` the choice that ends the input.
        """

    def expect_rejection(self, inputs: Mapping[str, Any], *, criterion: str, needs_message: bool = False) -> None:
        """The program must survive `inputs`. Any later failure in this game counts against `criterion`."""

    def ask_continue(self, *, criterion: str, go_on: bool | None = None) -> bool:
        """The user must be able to go on or quit here. Return whether the program goes on.

        By default one game ends here, and the engine plays as many as it needs. `go_on` makes the choice instead.
        """

    @overload
    def draw_value[T](self, name: str, domain: Sequence[T], *, criterion: str, is_complete: bool = True) -> T: ...

    @overload
    def draw_value[T: (int, str)](self, name: str, domain: type[T], *, criterion: str) -> T: ...

    def draw_value(self, name: str, domain: Any, *, criterion: str, is_complete: bool = True) -> Any:
        """Return a value that the program has picked by chance, by now.

        It must lie in `domain`, and with `is_complete` every value there must be possible. `int` stands for any whole
        number and `str` for any word.
        """

    def plan_cards(self, name: str, planned: Sequence[str]) -> None:
        """Have the engine steer the deck `name` to start with the ranks in `planned`, where it can."""

    def draw_cards(self, name: str, ranks: Sequence[str], *, criterion: str) -> list[str]:
        """Return the cards that the program deals in its first game, in order, as far as chance has decided them.

        `ranks` are in the order in which a program would number them.
        """

    def can_draw(self, name: str, rank: str) -> bool:
        """Whether the deck `name` may hold `rank`."""

    def plan_draw(self, name: str, value: int | str | None) -> None:
        """Steer the next draw of `name` to `value`, or the nearest in the program's range. None leaves it open."""

    def predict_draw(self, name: str, domain: range, *, criterion: str) -> int | None:
        """Return the likely value of a number that the program has picked and keeps secret, if a draw could be it.

        The engine steers it through `domain`. Only `expect_draw` gives a verdict.
        """

    def expect_draw(self, name: str, value: int, *, criterion: str) -> None:
        """The game has shown that the predicted `name` was `value`. It must vary over the whole domain, and no more."""

    def expect_value[T](self, name: str, expected: T, *, criterion: str, is_required: bool = True) -> T:
        """The current output must show `expected`: a number, a word, or a type in `grader.rules`.

        Without `is_required` it may be absent, but must be right if shown. Return the number that the program showed,
        or else `expected`.
        """

    def expect_label[T: str | None](self, name: str, expected: T, *, criterion: str) -> T:
        """The current output must declare `expected`, or nothing if that is None. Return the label that it declared.

        A label is a concept in `words`, or a winner: "player", "computer", "player1", "player2" or "tie".
        """

    def expect_hidden(self, name: str, value: object = None, *, criterion: str) -> None:
        """The current output must not show `value`, or with None any value of `name`."""

    def expect_true(self, condition: bool, reason: str, *, criterion: str, mistake: str = "") -> None:
        """`criterion` fails with `reason` unless `condition` holds. `mistake` picks a hint from its `mistakes`."""

    def read_value(self, name: str) -> float | None:
        """Return the number that the current output shows as `name`, if any."""

    def read_number(self, name: str, expected: float | None = None) -> Decimal | None:
        """Return `name` exactly as the current output prints it, if it does. `expected` helps to find it.

        This gives no verdict, so the model can tell one mistake from another with `expect_true`. Without `expected`,
        a word for `name` must lead up to the number.
        """

    def count_names(self) -> int:
        """Return how many players' names the program has been given, at prompts that the engine answered itself."""

    def list_constants(self) -> list[int]:
        """Return the numbers that the program's source may treat specially, as inputs worth trying."""

    def read_range(self) -> range | None:
        """Return the range of whole numbers that the program has announced in this game, if any."""

    def is_shown(self, name: str, value: object) -> bool:
        """Whether the current output shows `value`. This gives no verdict."""

    def is_asking(self, name: str, option: str = "") -> bool:
        """Whether the program now waits for the input `name`, and offers `option` if that is given."""

    def has_ended(self) -> bool:
        """Whether the game is over: the program has exited, asks whether to go on, or has begun another game."""

    def choose_variant[T](self, name: str, options: Sequence[T]) -> T:
        """The handout allows each of `options`. Return the one that fits the whole program best."""

    def choose_case[T: Hashable](self, name: str, options: Sequence[T]) -> T:
        """Return one of `options`, as a situation to play. The engine tries each."""

    def require_case(self, name: str, case: Hashable, *, case_count: int = 1) -> None:
        """Mark a situation. The next expectation's criterion passes only once `case_count` different ones were seen."""

    def attribute_failures(self, criterion: str) -> None:
        """Count the later failures of this game against `criterion`, unless they are common in other games too."""

    def describe_state(self, facts: Mapping[str, Sequence[object]]) -> None:
        """Give the facts that the reason for a later failure starts with, in place of the values drawn."""

    def remember_value[T](self, name: str, value: T | None) -> T | None:
        """Return the first value that any run of this program has given for `name`, other than None."""
