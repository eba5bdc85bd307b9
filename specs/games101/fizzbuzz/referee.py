"""Games 101, question 1: FizzBuzz, over any range and with any words."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from grader.dialogue.sequences import find_sequence_matches
from grader.referee import Finding, Program, passed, unsure
from grader.referee.calls import CallResult
from grader.referee.search import get_screen
from grader.referee.signatures import Binding
from grader.spec.model import Case, Model

from .calls import BOUNDS, WORDS, FunctionCaller, Pairs, generate_script_runs
from .mismatches import Mismatch, find_mismatch, format_items, get_item, has_title, is_base_sequence, starts_countdown
from .script_bounds import generate_runs_with_bounds

MIN_ITEM_COUNT = 12  # for a function that takes pairs but has a fixed range
MAX_CHANCE_MATCHES = 2  # items that a call with the wrong binding can get right
NO_MATCH = (None,)


class Settings(Model):
    last: int
    pairs: Pairs


class Given(Model):
    start: int = 1
    end: int = 61
    step: int = 1
    pairs: Pairs = field(default={})
    accepted: dict[int, str] = field(default={}, name="or")

    def __post_init__(self) -> None:
        if not self.step or len(range(self.start, self.end, self.step)) < 3:
            raise ValueError("start, end and step must give at least three numbers")
        if not all(word.isalpha() and divisor > 0 for word, divisor in self.pairs.items()):
            raise ValueError("each pair must be a word and a number from 1 up")


class Failure(NamedTuple):
    """The first case that one binding gets wrong."""

    case_index: int
    mismatch: Mismatch
    result: CallResult

    @property
    def progress(self) -> tuple[int, int]:
        return self.case_index, self.mismatch.match_count

    @property
    def is_close(self) -> bool:
        return self.progress > (0, MAX_CHANCE_MATCHES)


def judge(program: Program) -> Iterator[Finding]:
    settings = program.settings(Settings)
    functions = FunctionCaller(program, settings.pairs, settings.last)
    # The words and numbers are the same in any language.
    yield replace(judge_base(program, functions, settings), certain=True)
    for criterion, required, check in (("range", BOUNDS, check_range), ("pairs", WORDS, check_pairs)):
        if cases := program.cases(criterion, Given):
            yield replace(judge_extension(functions, criterion, required, cases, check), certain=True)


def judge_base(program: Program, functions: FunctionCaller, settings: Settings) -> Finding:
    pass_reason = f"It gives 1 to {settings.last} with the right words."
    mismatches = []
    for run in generate_script_runs(program, settings.pairs, settings.last):
        if not (mismatch := check_base(get_screen(run), settings, program.source)):
            return passed("base", pass_reason)
        mismatches.append((is_base_sequence(get_screen(run), settings.last, settings.pairs), mismatch, run))
    is_base, mismatch, run = max(mismatches, key=lambda attempt: (attempt[0], attempt[1].match_count))
    if not is_base:
        checked_texts: set[str] = set()
        for result in functions.generate_base_results():
            for text in (text for text in result.texts if text not in checked_texts):
                checked_texts.add(text)
                if not (call_mismatch := check_base(text, settings, program.source)):
                    return passed("base", f"{pass_reason} The call was `{result.expression}`.")
                if call_mismatch.match_count > mismatch.match_count:
                    mismatch, run = call_mismatch, functions.caller.repeat_call(result).run
        if run.waiting and not mismatch.match_count and not program.words.is_supported:
            return unsure("base", "Its questions were not understood.", run)
    return mismatch.create_fail("base", run)


def check_base(text: str, settings: Settings, source: str) -> Mismatch | None:
    numbers = range(1, settings.last + 1)
    matches = find_sequence_matches(text, settings.pairs, [get_item(number, settings.pairs) for number in numbers])
    mismatches = [find_mismatch(text, match, numbers, settings.pairs) for match in matches or NO_MATCH]
    for match, mismatch in zip(matches, mismatches, strict=False):
        if mismatch:
            continue
        zero, last = get_item(0, settings.pairs), match.items[-1]
        if match.before == "0" or (match.before == zero.lower() and not has_title(source, zero)):
            seen = "0" if match.before == "0" else zero
            reason = f"It starts at 0, with {seen}."
            mismatches.append(Mismatch(len(numbers), reason, "1", f"{seen}\n1", "starts_early"))
        elif starts_countdown([last.text, *match.after], settings.last, settings.pairs):
            shortened = match._replace(items=match.items[:-1])
            mismatches.append(find_mismatch(text[: last.start], shortened, numbers, settings.pairs))
        else:
            return None
    return max(filter(None, mismatches))


def check_range(text: str, given: Given) -> Mismatch | None:
    """Check `text` against `given`. The end is exclusive for a negative step, and otherwise may be inclusive."""
    ends = (given.end, given.end + 1) if given.step > 0 else (given.end,)
    mismatches = [check_numbers(text, range(given.start, end, given.step), given.pairs) for end in ends]
    return min(filter(None, mismatches)) if all(mismatches) else None


def check_numbers(text: str, numbers: range, pairs: Pairs) -> Mismatch | None:
    matches = find_sequence_matches(text, pairs, [get_item(number, pairs) for number in numbers])
    match = min(matches, key=lambda match: match.other_count, default=None)
    if (mismatch := find_mismatch(text, match, numbers, pairs)) or not match:
        return mismatch
    if match.before == get_item(numbers.start - numbers.step, pairs).lower() or match.other_count > len(numbers) // 2:
        return Mismatch(len(numbers), "It gives other numbers as well.", format_items(numbers[:8], pairs), text)
    return None


def check_pairs(text: str, given: Given) -> Mismatch | None:
    """Check only the words for `given.pairs`, over whichever range `text` covers."""
    mismatches = []
    for numbers in (range(2, given.end - 1), range(given.end - 2, 1, -1)):
        for accepted in ({}, given.accepted):
            expected = [accepted.get(number) or get_item(number, given.pairs) for number in numbers]
            for match in find_sequence_matches(text, given.pairs, expected) or NO_MATCH:
                count = len(match.items) if match else 0
                if match and (count == len(expected) or (count >= MIN_ITEM_COUNT and not match.after)):
                    return None
                mismatches.append(find_mismatch(text, match, numbers, given.pairs))
    return max(filter(None, mismatches), key=lambda mismatch: mismatch.match_count)


def judge_script(
    functions: FunctionCaller, criterion: str, cases: list[Given], check: Callable[[str, Given], Mismatch | None]
) -> Finding | None:
    """Judge by passing each case's bounds to the script, or else by finding a case in its default output."""
    program, cases = functions.program, [replace(given, pairs=given.pairs or functions.pairs) for given in cases]
    for index, given in enumerate(cases if check is check_range else ()):
        runs = list(generate_runs_with_bounds(program, given.start, given.end, given.step))
        mismatches = [(mismatch, run) for run in runs if (mismatch := check(get_screen(run), given))]
        if len(mismatches) == len(runs):
            if not (index and mismatches):  # only the first case can show that the script takes no bounds
                break
            mismatch, run = mismatches[0]
            return mismatch.create_fail(criterion, run, f"From {given.start} to {given.end} by {given.step}: ")
        if given is cases[-1]:
            return passed(criterion, f"Given the bounds, it is right in all {len(cases)} cases.")
    for given in cases:
        # With step 1 and the default pairs, a case is only a slice of the base sequence.
        if given.step != 1 or given.pairs != functions.pairs:
            expected = [get_item(number, given.pairs) for number in range(given.start, given.end, given.step)]
            for match in find_sequence_matches(get_screen(program.runs[0]), given.pairs, expected):
                overruns = given.step < 0 and match.after[:1] == [get_item(given.end, given.pairs).lower()]
                if len(match.items) == len(expected) and not overruns:
                    return passed(criterion, "Its own run shows this rightly. Its functions cannot be called.")
    return None


def judge_extension(
    functions: FunctionCaller,
    criterion: str,
    required: Sequence[str],
    cases: list[tuple[Case, Given]],
    check: Callable[[str, Given], Mismatch | None],
) -> Finding:
    """Pass if one binding of one function is correct for all `cases`. Otherwise report the closest call."""
    description = "start, end and step" if required is BOUNDS else "any number of word and number pairs"
    if not functions.program.language.callable:
        return judge_script(functions, criterion, [given for _, given in cases], check) or unsure(
            criterion, f"Playing it never showed this, and its functions cannot be called. Does one take {description}?"
        )

    def check_result(result: CallResult, given: Given) -> Mismatch | None:
        mismatches = [check(text, given) for text in result.texts or [""]]
        mismatch = max(filter(None, mismatches)) if all(mismatches) else None
        if mismatch and result.raised:
            return mismatch._replace(reason=f"It fails with {result.raised}", mistake="")
        return mismatch

    mismatch_by_output: dict[tuple[str, ...], Mismatch] = {}  # many bindings give the same output

    def find_first_failure(binding: Binding) -> Failure | None:
        for index, (_, given) in enumerate(cases):
            given = replace(given, pairs=given.pairs or functions.pairs)
            result = functions.call(binding, given.start, given.end, given.step, given.pairs)
            if not index and (cached := mismatch_by_output.get((result.raised, *result.texts))):
                return Failure(index, cached, result)
            mismatch = check_result(result, given)
            if mismatch and mismatch.match_count > MAX_CHANCE_MATCHES:  # earlier calls may have changed global state
                mismatch = check_result(result := functions.caller.repeat_call(result), given)
            if mismatch:
                mismatch_by_output[result.raised, *result.texts] = mismatch
                return Failure(index, mismatch, result)
        return None

    failures: list[Failure] = []
    for binding in functions.generate_bindings(required, lambda: not any(failure.is_close for failure in failures)):
        if any(failure.case_index and failure.result.binding.target == binding.target for failure in failures):
            continue  # another binding of this target passed the first case
        if not (failure := find_first_failure(binding)):
            return passed(criterion, f"`{binding.target.name}` is right in all {len(cases)} cases.")
        failures.append(failure)
    plausible = [
        failure for failure in failures if failure.is_close or failure.result.binding.name_matched_values >= {*required}
    ]
    if not plausible:
        return functions.caller.report_no_function(criterion, description)
    index, mismatch, result = max(plausible, key=lambda failure: failure.progress)
    result = functions.caller.repeat_call(result)
    # The call is certainly valid if it passes only bounds, or if the function expects predicates as divisors.
    is_uncertain = result.binding.value_names != {*BOUNDS} and "not callable" not in result.raised
    if is_uncertain and all(failure.result.raised and failure.progress == (0, 0) for failure in plausible):
        return unsure(criterion, f"No way was found to call `{result.binding.target.name}`.", result.run)
    finding = mismatch.create_fail(criterion, result.run, f"`{result.expression}`: ")
    return replace(finding, hidden=cases[index][0].hidden, hint=cases[index][0].hint)
