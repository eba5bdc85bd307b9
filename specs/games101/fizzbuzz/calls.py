"""Passes bounds and words to a FizzBuzz program: at prompts, as command-line arguments, or as function arguments."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from grader.dialogue import Dialect, find_string_literals, get_prompt_line, parse_options, prompt_of
from grader.referee import Program
from grader.referee.calls import Caller, CallResult
from grader.referee.search import answer_prompts, search_choices
from grader.referee.signatures import (
    Argument,
    Binding,
    Target,
    Values,
    build_constant_argument,
    build_pair_arguments,
    build_plain_argument,
)
from grader.referee.supply import reads_arguments
from grader.runner import Run

Pairs = dict[str, int]

BOUNDS, WORDS = ("start", "end", "step"), ("words", "divisors")
MAX_RUN_COUNT = 24


def list_answers(program: Program, pairs: Pairs, last: int, run: Run) -> list[str]:
    """Return the candidate answers at the prompt of `run` that select the range 1 to `last`, most likely first."""
    words, dialect = program.words, Dialect(program.words, program.source)
    question, typed = get_prompt_line(run.last.text), [turn.sent for turn in run.turns]
    kind, default_answers = dialect.kind(run), [answer.text for answer in dialect.list_default_answers(run)]
    keys = [option.key for option in parse_options(prompt_of(run.last.text), words)][:4]
    word = next((word for word in pairs if re.search(rf"(?i)\b{re.escape(word)}\b", question)), None)
    if kind in ("pause", "whether", "menu") and word not in typed and not words.has(question, "step"):
        return list(dict.fromkeys([*default_answers[:1], *keys, *default_answers[1:3], str(last), "1"]))
    unused = [str(item) for pair in pairs.items() for item in pair if str(item) not in typed][:2]
    # If the start is requested too, the end may be exclusive, as in range().
    ends = [str(last), *[str(last + 1)] * ("1" in typed)]
    answers_by_concept = {"first": ["1"], "step": ["1"], "last": ends, "word": unused[:1], "divisor": []}
    concepts = [mention.concept for mention in words.find(question, "first", "step", "last", "word")]
    candidates = [
        answer
        for concept in sorted(concepts, key=[*answers_by_concept].index)
        for answer in answers_by_concept[concept]
    ]
    if word and "last" not in concepts and "first" not in concepts:
        candidates.append(str(pairs[word]))
    if kind == "count":  # of numbers, or of pairs
        candidates.insert(0 if words.has(question, "pairs") else 1, str(len(pairs)))
    if "first" in concepts and "last" in concepts:
        candidates = [*ends, "1", *(f"1{separator}{last}" for separator in " ,")] if keys else candidates
    return list(
        dict.fromkeys([*candidates, *ends, "1", *map(str, pairs.values()), *unused, "", *keys, *default_answers[:1]])
    )


def generate_script_runs(program: Program, pairs: Pairs, last: int) -> Iterator[Run]:
    """Yield a run for each combination of arguments and answers that may select the range 1 to `last`."""
    bounds: list[tuple[str, ...]] = [("1", f"{end}", *step) for end in (last, last + 1) for step in ((), ("1",))]
    divisors = [*map(str, pairs.values())]
    bounds += [(*divisors, f"{last}"), (f"{last}", *divisors), ("1", f"{last}", *divisors), (*divisors, "1", f"{last}")]
    arguments = [(), (f"{last}",), *bounds] if reads_arguments(program.source) else [()]
    for choices in search_choices(MAX_RUN_COUNT):
        with program.start(args=choices.pick_option("arguments", lambda: arguments)) as run:
            answer_prompts(run, choices, partial(list_answers, program, pairs, last))
        yield run


class FunctionCaller:
    def __init__(self, program: Program, pairs: Pairs, last: int) -> None:
        self.program, self.pairs, self.last = program, pairs, last

    @cached_property
    def caller(self) -> Caller:
        return Caller(self.program, partial(list_answers, self.program, self.pairs, self.last))

    @cached_property
    def arguments(self) -> list[Argument]:
        words = self.program.words.words
        first, last, step, pairs, word, divisor = map(words, ("first", "last", "step", "pairs", "word", "divisor"))
        bounds, format_range = frozenset(BOUNDS), "range({start}, {end}, {step})".format_map
        records = [function.name for function in self.caller.functions if function.is_class]
        keys = [text for text in find_string_literals(self.program.source) if text in word + divisor]
        constants = []
        for position, (pair_word, number) in enumerate(self.pairs.items(), 1):
            names = (pair_word.lower(), str(position))
            constants += [
                build_constant_argument(number, names + divisor, "number"),
                build_constant_argument(pair_word, names + word, "text"),
            ]
        return [
            build_plain_argument("start", first, "number"),
            build_plain_argument("end", last, "number"),
            build_plain_argument("step", step, "number"),
            *constants,
            *build_pair_arguments("words", "divisors", pairs, records, keys),
            build_plain_argument("words", [f"{name}s" for name in word], "list"),
            build_plain_argument("divisors", [f"{name}s" for name in divisor], "list"),
            Argument(bounds, format_range, "list", words("span"), by_name_only=True),
            Argument(bounds, "[{start}, {end}, {step}]".format_map, "list", words("span")),
            Argument(bounds - {"step"}, "[{start}, {end}]".format_map, "list", words("span")),
            Argument(
                bounds - {"step"}, lambda values: f"list({format_range(values)})", "list", [f"{n}s" for n in divisor]
            ),
            Argument(bounds | {"each"}, lambda _: "n", "number", ("n", "i", "x", *divisor)),
        ]

    @cached_property
    def targets(self) -> list[Target]:
        return self.caller.find_targets(self.arguments, build_values(1, 16, 1, self.pairs))

    def generate_bindings(
        self, required: Sequence[str], should_try_single: Callable[[], bool] = bool
    ) -> Iterator[Binding]:
        """Yield bindings that produce a sequence, then, if `should_try_single()`, those that produce one item."""
        if "step" not in required:  # a function with enough parameters probably takes the bounds
            wide_targets = [target for target in self.targets if sum(p.default is None for p in target.parameters) > 3]
            yield from self.caller.generate_bindings(wide_targets, self.arguments[:-1], [*required, *BOUNDS])
        yield from self.caller.generate_bindings(self.targets, self.arguments[:-1], required)
        if "words" in required and should_try_single():
            yield from self.caller.generate_bindings(self.targets, self.arguments[3:], [*required, "each"])

    def call(self, binding: Binding, start: int, end: int, step: int, pairs: Pairs) -> CallResult:
        template = f"[{{}} for n in range({start}, {end})]" if "each" in binding.value_names else "{}"
        return self.caller.call(binding, build_values(start, end, step, pairs), template)

    def generate_base_results(self) -> Iterator[CallResult]:
        if self.program.language.callable:
            for binding in self.generate_bindings(()):
                for end in (self.last, self.last + 1)[: 1 + ("end" in binding.value_names)]:
                    yield self.call(binding, 1, end, 1, self.pairs)


def build_values(start: int, end: int, step: int, pairs: Pairs) -> Values:
    return {"start": start, "end": end, "step": step, "words": [*pairs], "divisors": [*pairs.values()]}
