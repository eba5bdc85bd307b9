"""`call`: a function of unknown signature, or statements that run as written in the student's module."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from grader.cases.case_set import CaseSet
from grader.cases.records import CaseRun, Mismatch
from grader.referee.calls import Caller
from grader.referee.program import Program
from grader.referee.signatures import Argument, Binding, Target, enumerate_bindings
from grader.runner import Function
from grader.spec.model import Case

MAX_SIGNATURE_COUNT = 24


class PlainCall(NamedTuple):
    """A case that is one call of a name, such as `area(3, height=4)`."""

    name: str
    arguments: dict[str, str]  # the source of each, by keyword or by index

    @property
    def form(self) -> tuple[str, ...]:
        return self.name, *self.arguments


class FunctionRunner:
    def __init__(self, case_set: CaseSet, is_correct: Callable[[CaseRun], bool]) -> None:
        self._case_set, self._is_correct = case_set, is_correct
        self._signatures: dict[tuple[str, ...], Binding | None] = {}  # by the call's form

    def run_case(self, case: Case, program: Program) -> CaseRun:
        if not program.language.callable:
            reason = f"Functions cannot be called in {program.language.name}."
            return CaseRun(case, program.start(), mismatch=Mismatch(reason, verdict="review"))
        caller, call = Caller(program, files=case.files), _parse_plain_call(case)
        if not call or any(each.is_class for each in _find_by_name(call.name, caller.functions)):
            return _run_statements(case, caller, program)
        if call.form not in self._signatures:
            self._signatures[call.form] = self._choose_signature(caller, call)
            caller.run.close()
            caller = Caller(program, files=case.files)
        if signature := self._signatures[call.form]:
            return _run_call(caller, signature, case)
        return _report_missing(case, caller, f"function that can be called as `{case.dialogue[0].statements[0]}`")

    def _choose_signature(self, caller: Caller, call: PlainCall) -> Binding | None:
        """Choose one for all cases of this form: the likeliest of those that pass the most."""
        signatures = sorted(self._iter_signatures(caller, call), key=lambda way: way.cost)[:MAX_SIGNATURE_COUNT]
        if len(signatures) < 2:
            return next(iter(signatures), None)
        cases = [case for case in self._case_set.cases if (each := _parse_plain_call(case)) and each.form == call.form]
        return max(signatures, key=lambda way: sum(self._is_correct(_run_call(caller, way, case)) for case in cases))

    def _iter_signatures(self, caller: Caller, call: PlainCall) -> Iterator[Binding]:
        words, keys = self._case_set.words, tuple(call.arguments)
        functions = [function for function in caller.functions if not function.is_class]
        candidates = _find_by_name(call.name, functions)
        if not candidates and call.name in self._case_set.program.problem.words:
            candidates = sorted(functions, key=lambda each: not words.has(_split_identifier(each.name), call.name))
        arguments = [
            Argument(frozenset([key]), itemgetter(key), names=() if key.isdigit() else (key, *words.words(key)))
            for key in keys
        ]
        for function in candidates:
            target = Target(((function.name, function.parameters),))
            signatures = list(islice(enumerate_bindings(target, arguments, keys), MAX_SIGNATURE_COUNT))
            for way in signatures:
                passed_keys = [key for argument in way.arguments if argument for key in argument.value_names or [""]]
                indexes = [key for key in passed_keys if key.isdigit()]
                # Parameters that are named for their values settle the order, right or wrong.
                if (
                    all(passed_keys)
                    and indexes == sorted(indexes, key=int)
                    and way.name_matched_values >= signatures[0].name_matched_values
                ):
                    yield way


def _parse_plain_call(case: Case) -> PlainCall | None:
    statements = case.dialogue[0].statements
    if case.steps or case.input or len(statements) != 1:
        return None
    match ast.parse(statements[0]).body:
        case [ast.Expr(ast.Call(ast.Name(name), args, keywords) as node)]:
            is_unpacked = any(isinstance(arg, ast.Starred) for arg in args) or not all(each.arg for each in keywords)
            # In `len(primes(9))` the built-in is meant; in `max(3, 4)`, the student's own function.
            is_wrapper = hasattr(builtins, name) and any(not hasattr(builtins, n.id) for n in _iter_names(node))
            if not (is_unpacked or is_wrapper):
                arguments = {str(index): ast.unparse(argument) for index, argument in enumerate(args)}
                return PlainCall(name, arguments | {str(each.arg): ast.unparse(each.value) for each in keywords})
    return None


def _run_call(caller: Caller, signature: Binding, case: Case) -> CaseRun:
    call = _parse_plain_call(case)
    assert call
    reply = caller.call(signature, call.arguments)
    start = max((index for index, turn in enumerate(reply.run.turns) if turn.action == "call"), default=0)
    case_run = CaseRun(case, reply.run, start)
    if reply.raised and not (case.expect and case.expect.raises):
        case_run.mismatch = Mismatch(f"`{reply.expression}` ends in an error: {reply.raised}")
    return case_run


def _run_statements(case: Case, caller: Caller, program: Program) -> CaseRun:
    trees = [ast.parse(statement) for step in case.dialogue for statement in step.statements]
    names = [node for tree in trees for node in _iter_names(tree)]
    if missing := caller.undefined & {node.id for node in names}:
        return _report_missing(case, caller, f"`{min(missing)}` by the time that its top level ends")
    run = program.replay(caller.run.transcript()) if caller.undefined else caller.run
    own_names = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    case_run, source = CaseRun(case, run, len(run.turns)), ""
    for step in case.dialogue:
        is_last = len(case_run.step_starts) + 1 == len(case.dialogue)
        start, expect = len(run.turns), step.expect or (case.expect if is_last else None)
        for index, statement in enumerate(step.statements):
            if run.ending or run.waiting or (index and run.last.raised):
                break
            run.call(source := _resolve_names(statement, caller.functions, own_names))
        is_called = len(run.turns) - start == len(step.statements)
        case_run.send_input(step.input)
        if is_last:
            run.end_input()
        if len(run.turns) == start:
            state = "asks for more input" if run.waiting else "is over"
            case_run.mismatch = Mismatch(f"{f'`{source}`' if source else 'The program'} {state} too early.")
            case_run.reply_start = min(case_run.reply_start, start - 1)
            break
        if not is_called or (run.last.raised and not (expect and expect.raises)):
            problem = f"ends in an error: {run.last.raised}" if run.last.raised else "asks for input."
            case_run.mismatch = Mismatch(f"`{source}` {problem}")
            break
        case_run.step_starts.append(start)
    return case_run


def _resolve_names(statement: str, functions: Sequence[Function], own_names: set[str]) -> str:
    """Respell each function or class name in `statement` as the student has it, ignoring case and underscores."""
    tree, is_changed = ast.parse(statement), False
    defined_names = own_names | {function.name for function in functions}
    for node in (node.func for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if isinstance(node, ast.Name) and node.id not in defined_names and not hasattr(builtins, node.id):
            for function in _find_by_name(node.id, functions)[:1]:
                node.id, is_changed = function.name, True
    return ast.unparse(tree) if is_changed else statement


def _report_missing(case: Case, caller: Caller, description: str) -> CaseRun:
    finding = caller.report_no_function("", "these arguments")
    if finding.verdict == "review":
        return CaseRun(case, caller.run, mismatch=Mismatch(finding.reason, verdict="review"))
    defined = finding.evidence.seen if finding.evidence else ""
    mismatch = Mismatch(f"It has no {description}.", case.dialogue[0].statements[0], defined)
    return CaseRun(case, caller.run, mismatch=mismatch)


def _iter_names(tree: ast.AST) -> Iterator[ast.Name]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Name))


def _find_by_name(name: str, functions: Sequence[Function]) -> list[Function]:
    return [each for each in functions if each.name.replace("_", "").lower() == name.replace("_", "").lower()]


def _split_identifier(name: str) -> str:
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name)
