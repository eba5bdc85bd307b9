"""Calls a student's functions without knowing their names or signatures."""

import heapq
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, NamedTuple

from grader.dialogue import Dialect
from grader.referee.finding import Finding
from grader.referee.program import Program
from grader.referee.search import Choices, answer_prompts, get_screen, search_choices
from grader.referee.signatures import Argument, Binding, Target, Values, enumerate_bindings
from grader.results import Evidence
from grader.runner import Function, Run
from grader.runner.records import Parameter

_MAX_BINDING_COUNT = 480  # per target: covers four parameters with uninformative names
_MAX_EXTRA_COST = 9  # above the cheapest binding: allows two misleading parameter names
_MAX_IMPORT_COUNT = 8
_MAX_STOP_COUNT = 2  # a target that reaches a limit this often is skipped
_RETURNS_FUNCTION = re.compile(r"\breturn\s+lambda|^[ \t]+def (\w+)(?s:.*?)\breturn \1\s*$", re.MULTILINE)


class CallResult(NamedTuple):
    """The result of one call."""

    run: Run
    binding: Binding
    expression: str
    printed: str
    returned: Any
    raised: str  # the exception, or the limit that stopped the run

    @property
    def texts(self) -> list[str]:
        """The printed text and the return value, with one line per item of a collection."""
        value = list(self.returned.items()) if isinstance(self.returned, dict) else self.returned
        items = value if isinstance(value, list | tuple) else [] if value is None else [value]
        return [text for text in (self.printed, "\n".join(map(str, items))) if text.strip()]


class Caller:
    """Imports `program` as a module. `answers(run)` lists the candidates for any prompt, on import or in a call."""

    def __init__(
        self,
        program: Program,
        answers: Callable[[Run], Sequence[str]] | None = None,
        files: dict[str, str] | None = None,
    ) -> None:
        self.program = program
        self._files = files or {}
        self._answers = answers or self._list_default_answers
        self._stopped: list[Target] = []
        defined_names = set(re.findall(r"^(?:def|class) +([^\W_]\w*)", program.source, re.MULTILINE))
        for choices in search_choices(_MAX_IMPORT_COUNT):
            self._choices, self.run = choices, self._import_module(choices)
            self.functions: tuple[Function, ...] = self.run.functions
            # An interrupted import has not defined the later functions.
            is_interrupted = self.run.last.raised or self.run.ending
            self.undefined = defined_names - {function.name for function in self.functions} if is_interrupted else set()
            if not self.undefined:
                break
            self.run.close()
        self._imported = self.run.transcript()
        self._needs_restart = bool(self.undefined)  # the run takes no more calls

    def find_targets(self, arguments: Sequence[Argument], values: Values) -> list[Target]:
        """Return the functions, callable objects, classes, methods, and functions that factories return."""
        found = []
        for function in self.functions:
            own_link = (function.name, function.parameters)
            if function.is_class:
                found += [
                    Target((own_link,)),
                    *(Target((own_link, link)) for link in _list_links("", function.methods)),
                ]
            elif function.methods:
                found += [Target((link,)) for link in _list_links(function.name, function.methods)]
            else:
                found.append(Target((own_link,)))
                if function.parameters and _RETURNS_FUNCTION.search(self.program.source):
                    bindings = islice(enumerate_bindings(Target((own_link,)), arguments, ()), _MAX_IMPORT_COUNT)
                    returned = (self.call(binding, values).run.last.returned_callable for binding in bindings)
                    found += [Target((own_link, ("", inner.parameters))) for inner in islice(filter(None, returned), 1)]
        return found

    def generate_bindings(
        self, targets: Sequence[Target], arguments: Sequence[Argument], required: Collection[str]
    ) -> Iterator[Binding]:
        """Yield the bindings that pass the `required` values to any of `targets`, cheapest first."""
        per_target = [_limit_bindings(enumerate_bindings(target, arguments, required)) for target in targets]
        merged = heapq.merge(*per_target, key=lambda binding: binding.cost)
        return (binding for binding in merged if self._stopped.count(binding.target) < _MAX_STOP_COUNT)

    def call(self, binding: Binding, values: Values, template: str = "{}") -> CallResult:
        """Call `binding` with `values` inside the expression `template`. Calls share one run, for speed."""
        return self._evaluate_call(binding, template.format(binding.format_expression(values)))

    def repeat_call(self, result: CallResult) -> CallResult:
        """Repeat the call of `result` in a fresh run, without state from other calls. Use it as evidence for a fail."""
        self._needs_restart = True
        result = self._evaluate_call(result.binding, result.expression)
        self._needs_restart = True
        return result

    def report_no_function(self, criterion: str, description: str) -> Finding:
        """Return the finding for `criterion` when no function takes the arguments in `description`."""
        if self.undefined and len(self._imported.steps) > 1:
            reason = "No answers got it to the end of its top level, so its functions could not be called."
            return Finding(criterion, "review", reason, Evidence(transcript=self._imported))
        seen = "\n".join(f"{f.name}({', '.join(p.name for p in f.parameters)})" for f in self.functions)
        evidence = Evidence(f"a function that takes {description}", seen or "no function", self._imported)
        return Finding(criterion, "fail", f"No function takes {description}.", evidence, certain=True)

    def _evaluate_call(self, binding: Binding, expression: str) -> CallResult:
        if self._needs_restart or self.run.ending or self.run.waiting:
            self.run.close()
            self.run, self._needs_restart = self._import_module(self._choices), False
        run, first_turn = self.run, len(self.run.turns)
        if not run.ending:
            run.call(expression)
            self._answer_prompts(run, Choices())
        if run.ending and run.ending.kind == "stopped":
            self._stopped.append(binding.target)
        raised = run.last.raised or (run.ending.message if run.ending and run.ending.kind != "exited" else "")
        return CallResult(run, binding, expression, get_screen(run, first_turn), run.last.returned, raised)

    def _import_module(self, choices: Choices) -> Run:
        run = self.program.start(as_module=True, files=self._files)
        self._answer_prompts(run, choices)
        return run

    def _answer_prompts(self, run: Run, choices: Choices) -> None:
        answer_prompts(run, choices, self._answers)
        if run.waiting:  # a menu loop
            self._dialect.finish_run(run, lambda _: False)
        if run.waiting:
            run.end_input()

    @cached_property
    def _dialect(self) -> Dialect:
        return Dialect(self.program.words, self.program.source)

    def _list_default_answers(self, run: Run) -> list[str]:
        answers = [answer.text for answer in self._dialect.list_default_answers(run)]
        return answers if self._dialect.kind(run) else ["1", *answers]


def _limit_bindings(bindings: Iterator[Binding]) -> Iterator[Binding]:
    if best := next(bindings, None):
        yield best
        max_cost = best.cost + _MAX_EXTRA_COST
        yield from takewhile(lambda binding: binding.cost <= max_cost, islice(bindings, _MAX_BINDING_COUNT))


def _list_links(owner: str, methods: Sequence[Function]) -> list[tuple[str, tuple[Parameter, ...]]]:
    return [(f"{owner}.{method.name}".removesuffix(".__call__"), method.parameters) for method in methods]
