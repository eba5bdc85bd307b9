"""Validates what the model's types cannot: references between keys, and combinations of keys."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Literal
lazy import ast

from msgspec.structs import replace

from grader.spec.convert import format_suggestion
from grader.spec.document import Document, Errors
from grader.spec.frozen import PLACEHOLDER_PATTERN
from grader.spec.model import Assignment, Case, Criterion, Expect, Problem, RandomValues, Step
from grader.spec.support_files import find_test_file_errors, is_relative_path
lazy from grader.spec.patterns import compile_pattern
lazy from grader.spec.source_rules import find_source_rule_errors

MIN_YEAR, MAX_YEAR = 1970, 2200


def validate_assignment(assignment: Assignment, document: Document) -> None:
    if not assignment.problems:
        raise document.create_error(("problems",), "`problems` is empty")
    if assignment.game and not Path(assignment.folder, assignment.game).is_file():
        raise document.create_error(("game",), f"there is no {assignment.game} beside it")
    qualified_names = [f"{problem.id}.{name}" for problem in assignment.problems for name in problem.criteria]
    names = [name for problem in assignment.problems for name in problem.criteria]
    for parent_index, topic in enumerate(assignment.placement.topics if assignment.placement else ()):
        for index, name in enumerate(topic.shown_by):
            key_path = ("placement", "topics", parent_index, "shown_by", index)
            if names.count(name) > 1:
                raise document.create_error(key_path, f"several problems have `{name}`. Write it as `<problem>.{name}`")
            if name not in names + qualified_names:
                raise document.create_error(
                    key_path, f"no criterion is called `{name}`. {format_suggestion(name, qualified_names)}"
                )
    problems = [problem.id for problem in assignment.problems]
    for parent_index, level in enumerate(assignment.levels.ladder if assignment.levels else ()):
        for index, name in enumerate(level.complete):
            if name not in problems:
                key_path = ("levels", "ladder", parent_index, "complete", index)
                raise document.create_error(
                    key_path, f"no problem is called `{name}`. {format_suggestion(name, problems)}"
                )


def validate_problem(problem: Problem, document: Document) -> None:
    for key_path, cause in _find_problem_errors(problem):
        raise document.create_error(key_path, cause)


def _prefix_errors(errors: Errors, *prefix: str | int) -> Errors:
    return (((*prefix, *key_path), cause) for key_path, cause in errors)


def _find_problem_errors(problem: Problem) -> Errors:
    if not problem.criteria:
        yield ("criteria",), "`criteria` is empty"
    if problem.referee and not Path(problem.folder, problem.referee).is_file():
        yield ("referee",), f"there is no {problem.referee} beside it"
    for concept, phrases in problem.words.items():
        for phrase in (phrase for phrase in phrases if phrase.strip() and not phrase.strip("#_ ")):
            yield ("words", concept), f"`{phrase}` cannot be a word, since # and _ are read as spaces"
    for name, criterion in problem.criteria.items():
        if not re.fullmatch(r"[\w-]{1,60}", name) or name == "standards":
            yield ("criteria", name), "a criterion's id is one word, and `standards` is taken"
        yield from _prefix_errors(_find_criterion_errors(name, criterion, problem), "criteria", name)


def _find_criterion_errors(name: str, criterion: Criterion, problem: Problem) -> Errors:
    has_cases = bool(criterion.cases or criterion.runs_tests)
    if criterion.manual and (has_cases or criterion.source):
        yield ("manual",), "a `manual` criterion has no checks. Put them in a criterion of their own"
    if not (has_cases or criterion.source or criterion.manual or problem.referee or problem.withheld):
        keys = "`cases`, `pytest`, `student_tests`, `source` or `manual`"
        yield (), f"`{name}` needs {keys}, or the problem needs a `referee`"
    if criterion.partial and not all(case.is_declarative or case.generate for case in criterion.cases):
        yield ("partial",), "`partial` cannot share points among cases that a referee judges"
    for key in ("partial", "hidden"):
        if getattr(criterion, key) and not (has_cases or problem.withheld):
            yield (key,), f"`{key}` needs `cases`, `pytest` or `student_tests`"
    for index, case in enumerate(criterion.cases):
        yield from _prefix_errors(_find_case_errors(case, problem), "cases", index)
    if criterion.source:
        yield from _prefix_errors(find_source_rule_errors(criterion.source), "source")
    if criterion.runs_tests:
        yield from find_test_file_errors(criterion, problem)


def _find_case_errors(case: Case, problem: Problem) -> Errors:
    has_checks = case.expectations or case.rejects or case.generate
    if case.given is not None and not problem.referee:
        yield ("given",), "`given` is for a referee, and this problem has none"
    if case.given is not None and has_checks:
        yield ("given",), "a case is for the referee (`given`) or for the grader (`expect`), not both"
    if not (has_checks or problem.referee):
        yield (), "this case checks nothing. Give it an `expect`"
    if case.steps and (case.input or case.answers or case.call or case.rejects):
        yield ("steps",), "with `steps`, each `input`, `answers` or `call` belongs in a step"
    has_calls = any(step.statements for step in case.dialogue)
    if case.data is not None and (has_calls or case.args or case.input or case.answers or case.files or case.steps):
        yield ("data",), "`data` cannot go with any other kind of input. Name the file under `files` instead"
    if has_calls and (case.args or any(step.answers for step in case.dialogue)):
        yield ("call",), "`call` cannot go with `answers` or `args`. Use `input` for what the function asks"
    if has_calls and not case.dialogue[0].statements:
        yield ("steps", 0), "where the steps have a `call`, the first step needs one"
    for index, step in enumerate(case.dialogue):
        errors = _find_step_errors(step, is_pattern=bool(case.generate), has_calls=has_calls)
        yield from _prefix_errors(errors, "steps", index) if case.steps else errors
        if case.steps and not (step.input or step.answers or step.statements or (step.expect and index == 0)):
            yield ("steps", index), "this step needs `input`, `answers` or `call`. Only the first may just `expect`"
    for prompt_name, values in case.rejects.items():
        if not values:
            yield ("rejects", prompt_name), f'`{prompt_name}` has no answer. Write [""] for an empty line'
        if prompt_name not in case.answers:
            suggestion = format_suggestion(prompt_name, case.answers)
            yield ("rejects", prompt_name), f"`{prompt_name}` needs a good answer in `answers`. {suggestion}"
    for name in case.files:
        if not is_relative_path(name):
            yield ("files", name), f"`{name}` must be a name inside the program's folder"
    if case.now and not MIN_YEAR <= case.now.year <= MAX_YEAR:
        yield ("now",), f"`now` must lie in the years {MIN_YEAR} to {MAX_YEAR}"
    for index, values_drawn in enumerate(case.random):
        yield from _prefix_errors(_find_random_errors(values_drawn, bool(case.generate)), "random", index)
    if case.generate and not case.generate.keep:
        yield ("generate",), "`keep` is empty"
    if case.expect:
        # A pattern's `expect` may hold only modifiers, for the values that are yet to be recorded.
        expect = replace(case.expect, sequence=(Decimal(0),)) if case.generate else case.expect
        yield from _prefix_errors(_find_expect_errors(expect, "call" if has_calls else "run"), "expect")


def _find_step_errors(step: Step, is_pattern: bool, has_calls: bool) -> Errors:
    if step.input and step.answers:
        yield ("answers",), "give `input` (typed in order) or `answers` (matched to questions), not both"
    for prompt_name, values in step.answers.items():
        if not values:
            yield ("answers", prompt_name), f'`{prompt_name}` has no answer. Write [""] for an empty line'
    for index, statement in enumerate(step.statements):
        if not is_statement(re.sub(PLACEHOLDER_PATTERN, "0", statement) if is_pattern else statement):
            cause = f"`{statement[:60]}` is not one Python statement, such as area(3, 4)"
            yield ("call", index), f"{cause}. Inside [ ] or {{ }} it needs quotes"
    if step.expect:
        if step.expect.files or step.expect.exit_code is not None:
            yield ("expect",), "`files` and `exit_code` belong in the `expect` of the case, not of a step"
        yield from _prefix_errors(_find_expect_errors(step.expect, "call" if has_calls else "run"), "expect")


def is_statement(source: str) -> bool:
    try:
        return len(ast.parse(source).body) == 1
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return False


def _find_random_errors(values: RandomValues, is_pattern: bool) -> Errors:
    if len(values.choices) < 2:
        yield ("from",), "`from` takes a range such as 1..6, or a list of at least two values"
    if not values.draws:
        yield ("draws",), "`draws` is empty"
    for index, value in enumerate(values.draws):
        if values.find_index(value) is None and not (is_pattern and re.fullmatch(PLACEHOLDER_PATTERN, value)):
            yield ("draws", index), f"`{value[:40]}` is not one of the values in `from`"


def _find_expect_errors(expect: Expect, subject: Literal["run", "call", "file"]) -> Errors:
    keys = expect.assertion_keys
    if not keys:
        yield (), "this expects nothing. Note that text after ` #` is a comment unless it is in quotes"
    for key in sorted(keys & {"files", "returns", "raises", "exit_code"}):
        if subject == "file":
            yield (key,), f"a file has no `{key}` of its own"
        elif subject == "run" and key in ("returns", "raises"):
            yield (key,), f"`{key}` needs a `call`"
        elif subject == "call" and key == "exit_code":
            yield (key,), "`exit_code` cannot go with `call`. Use `raises: SystemExit`"
    if {"returns", "raises"} <= keys:
        yield ("raises",), "a call either `returns` or `raises`, not both"
    if expect.raises and not all(map(str.isidentifier, expect.raises.split("."))):
        yield ("raises",), "`raises` takes the name of an exception class, such as ValueError"
    for key in ("contains", "lacks", "matches"):
        if not all(map(str.strip, getattr(expect, key))):
            yield (key,), f"`{key}` has an empty item"
    for index, pattern in enumerate(expect.matches):
        try:
            compile_pattern(pattern)
        except ValueError as error:
            yield ("matches", index), f"`{pattern[:60]}` is not a valid regular expression: {error}"
    if expect.lines and not "".join(expect.lines).strip():
        yield ("lines",), "`lines` has only blank lines"
    if not all(row and all(re.search(r"\w", cell) for cell in row) for row in expect.table):
        yield ("table",), "each cell of a table is a word or a number"
    if expect.decimals is not None and not keys & {"numbers", "sequence", "table"}:
        yield ("decimals",), "`decimals` needs `numbers`, `sequence` or `table`"
    for name, content in expect.files.items():
        if not is_relative_path(name):
            yield ("files", name), f"`{name}` must be a name inside the program's folder"
        if isinstance(content, Expect):
            yield from _prefix_errors(_find_expect_errors(content, "file"), "files", name)
