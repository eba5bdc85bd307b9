"""Best-first search for the answers that a program accepts: each attempt changes one choice of an earlier one."""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from grader.dialogue import prompt_of
from grader.runner import Run

PromptKey = tuple[str, str]

# An attempt usually fails at its last choice, so changing an earlier one costs more.
_BACKTRACK_COST = 3
_MAX_VISIT_COUNT = 4
_MAX_ANSWER_COUNT = 300
_LISTS_KEYS = re.compile(r"\n|\w/\w|\b1\b.*\b2\b")


class Choices:
    """The choices of one attempt. A question always gets the same option, so an attempt can be repeated."""

    def __init__(self, plan: dict[Hashable, int] | None = None) -> None:
        self.plan = plan or {}
        self.options_by_question: dict[Hashable, Sequence[Any]] = {}

    def pick_option[T](self, question: Hashable, options: Callable[[], Sequence[T]]) -> T:
        """Return the option that `plan` selects for `question`. `options()` lists the most likely first."""
        if question not in self.options_by_question:
            self.options_by_question[question] = options()
        known: Sequence[T] = self.options_by_question[question]
        return known[min(self.plan.get(question, 0), len(known) - 1)]


def search_choices(max_count: int) -> Iterator[Choices]:
    """Yield up to `max_count` attempts, cheapest first. Use each before requesting the next, which depends on it."""
    queue: list[tuple[int, int, int, dict[Hashable, int]]] = [(0, 0, 0, {})]
    serial = 0
    for _ in range(max_count):
        if not queue:
            return
        cost, _, changed_index, plan = heapq.heappop(queue)
        choices = Choices(plan)
        yield choices
        changeable = [
            (index, question)
            for index, (question, options) in enumerate(choices.options_by_question.items())
            if index >= changed_index and plan.get(question, 0) + 1 < len(options)
        ]
        for age, (index, question) in enumerate(reversed(changeable)):
            serial += 1
            next_cost = cost + (1 if age == 0 or question in plan else _BACKTRACK_COST)
            heapq.heappush(queue, (next_cost, serial, index, plan | {question: plan.get(question, 0) + 1}))


def get_prompt_key(run: Run) -> PromptKey:
    """Return the input site and the wording that identify the pending prompt of `run`."""
    # A read without output continues the previous prompt, unless its input site differs.
    same_site_turns = takewhile(lambda turn: turn.input_site == run.last.input_site, reversed(run.turns))
    prompt_turn = next((turn for turn in same_site_turns if turn.text), run.last)
    if not prompt_turn.input_site and _LISTS_KEYS.search(
        prompt_of(prompt_turn.text)
    ):  # one key answers that prompt, so this is a new one
        prompt_turn = run.last
    # Numbers and punctuation are ignored, since a prompt may echo earlier input.
    return prompt_turn.input_site, " ".join(re.findall(r"[^\W\d]+", prompt_of(prompt_turn.text)))


def answer_prompts(run: Run, choices: Choices, options: Callable[[Run], Sequence[str]]) -> None:
    """Answer prompts until `run` ends or one prompt repeats `_MAX_VISIT_COUNT` times. Blank answers do not count."""
    answers_by_question: defaultdict[Hashable, list[str]] = defaultdict(list)

    def sort_untried_first(earlier: list[str]) -> list[str]:
        return sorted(options(run), key=earlier.__contains__)

    for _ in range(_MAX_ANSWER_COUNT):
        if not run.waiting or len(earlier := answers_by_question[get_prompt_key(run)]) == _MAX_VISIT_COUNT:
            return
        answer = choices.pick_option((get_prompt_key(run), len(earlier)), partial(sort_untried_first, earlier))
        earlier += [answer] * bool(answer)
        run.send(answer)


def get_screen(run: Run, first_turn: int = 0) -> str:
    """Return the output of `run` from `first_turn` on, with the line break that a terminal echoes for each answer."""
    return "\n".join(turn.text for turn in run.turns[first_turn:])
