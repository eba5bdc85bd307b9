"""Turns a solution's samples into candidate cases that accept other wordings, grouped by criterion."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from grader.authoring.drafting.naming import Concept, collect_words, name_fields
from grader.authoring.drafting.prompts import INVALID_ANSWER, PromptTable
from grader.authoring.drafting.results import ResultFields
from grader.authoring.drafting.samples import Answer, Sample, SampleStep
from grader.dialogue import numbers_in
from grader.spec.model import Case, Expect, Step, Words

MAX_LINE_COUNT = 25  # in the reply of a readable case
MAX_NUMBER_LENGTH = 12  # digits


class Candidate(NamedTuple):
    criterion: str
    case: Case
    branch: Hashable  # candidates with equal values take the same path through the solution
    sample: Sample


class Draft(NamedTuple):
    candidates: list[Candidate]
    words: Words


def infer_drafts(samples: Sequence[Sample], prompts: PromptTable) -> Iterator[Draft]:
    """Yield the ways to write `samples` as cases, from the most tolerant of other wordings to the least."""
    inference = _CaseInference(samples, prompts)
    for uses_lines in (False, True):
        for uses_answers in (True, False)[not inference.has_named_prompts(uses_lines) :]:
            yield inference.create_draft(uses_answers, uses_lines)


class _CaseInference:
    def __init__(self, samples: Sequence[Sample], prompts: PromptTable) -> None:
        self.prompts = prompts
        samples = [sample for sample in samples if not sample.has_crashed]
        self.rejections = self._find_rejections(samples)
        samples = [each for each in samples if each not in self.rejections and not self._is_unfair(each)]
        self.samples = sorted(filter(_is_readable, samples), key=self._get_cost) or samples[:1]
        self.fields = ResultFields(self.samples, prompts.program.source)
        keys = [key for key, prompt in prompts.items() if not prompt.is_incidental]
        texts = [prompts[key].subject for key in keys]
        self.names = dict(zip(keys, name_fields(texts, "value"), strict=True))

    def has_named_prompts(self, uses_lines: bool) -> bool:
        """Whether `answers` can express the samples. The grader invents names, which `lines` or a file would show."""
        shows_name = uses_lines or any(sample.case_run.output_files for sample in self.samples)
        has_name = any(prompt.kind == "name" for prompt in self.prompts.values())
        has_wording = all(self.prompts[key].text for key in self.names)
        return bool(self.names) and has_wording and not (shows_name and has_name)

    def create_draft(self, uses_answers: bool, uses_lines: bool) -> Draft:
        expecters: dict[str, Callable[[SampleStep], Expect | None]] = (
            {"result": self._expect_lines}
            if uses_lines or self.fields.needs_lines
            else {"result": self.fields.expect_values, "outcome": self.fields.expect_outcome}
        )
        candidates = []
        for sample in self.samples:
            other_results = _expect_other_results(sample)
            for criterion, expecter in (
                {"result": lambda _, e=other_results: e} if other_results else expecters
            ).items():
                expects = [expecter(step) for step in sample.steps]
                if expects[-1] and (case := self._create_case(sample, expects, uses_answers)):
                    branch = self._get_branch(sample)
                    candidates.append(Candidate("repeat" if case.steps else criterion, case, branch, sample))
        if uses_answers and candidates:
            candidates += [*self._iter_rejection_candidates(), *self._iter_quit_candidates(candidates)]
        concepts = [*self.fields.concepts]
        for key, concept in self.names.items():
            options = [*self.prompts[key].options.values()]
            # Another program's prompt may only list the options, or only ask for a choice.
            aliases = [*(option.name.replace("_", " ") for option in options), "choice", "option"] if options else []
            concepts += [Concept(concept.name, (*concept.words, *aliases)), *options]
        return Draft(candidates, collect_words(concepts))

    def _create_case(self, sample: Sample, expects: Sequence[Expect | None], uses_answers: bool) -> Case | None:
        case = replace(sample.case_run.case, expect=None)
        if not uses_answers or not case.input:
            return replace(case, expect=expects[-1]) if len(expects) == 1 else None
        steps = [
            Step(answers=self._name_answers(self._get_needed_answers(step)), expect=expect)
            for step, expect in zip(sample.steps, expects, strict=True)
        ]
        if not all(step.answers for step in steps):
            return None
        if len(steps) == 1:
            return replace(case, input=(), answers=steps[0].answers, expect=expects[0])
        return replace(case, input=(), steps=tuple(steps))

    def _get_needed_answers(self, step: SampleStep) -> list[Answer]:
        """Omit the quit answer unless it is a sentinel that ends a list."""
        keys = [key for key, _ in step.answers]
        return [
            (key, text)
            for key, text in step.answers
            if text != self.prompts[key].quit_answer or (self.prompts[key].kind != "choice" and keys.count(key) > 2)
        ]

    def _name_answers(self, answers: Sequence[Answer]) -> Words:
        named: dict[str, list[str]] = defaultdict(list)
        for key, text in answers:
            if not self.prompts[key].is_incidental:
                named[self.names[key].name].append(self.prompts[key].generalize_answer(text))
        return {name: tuple(texts) for name, texts in named.items()}

    def _iter_rejection_candidates(self) -> Iterator[Candidate]:
        for sample in sorted(self.rejections, key=lambda each: (not each.is_boundary, self._get_cost(each))):
            if sample.parent in self.samples and sample.variation and len(sample.parent.steps) == 1:
                key, text = sample.variation
                answers = self._name_answers(self._get_needed_answers(sample.parent.steps[0]))
                case = Case(answers=answers, rejects={self.names[key].name: (text,)}, files=sample.case_run.case.files)
                branch = key, frozenset(line.phrases for line in sample.lines)
                yield Candidate("invalid_input", case, branch, sample)

    def _iter_quit_candidates(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """Yield a case in which the solution must end when it is told to."""
        ending = self.samples[0].case_run.run.ending
        for key, text in self.samples[0].answers[-1:] if ending and not ending.status else ():
            prompt = self.prompts[key]
            if text == prompt.quit_answer and prompt.kind in ("continue", "choice"):
                answers = self._name_answers([(key, text)]) or candidates[0].case.answers
                yield Candidate("quit", Case(answers=answers, expect=Expect(exit_code=0)), "", self.samples[0])

    def _expect_lines(self, step: SampleStep) -> Expect | None:
        """Return the lines of `step`, without a first or last line of prose that every sample has."""
        lines, others = [*step.lines], [each.lines for sample in self.samples for each in sample.steps]
        for end in (0, -1):
            while len(lines) > 1 and lines[end].phrases and any(other != step.lines for other in others):
                if not all(lines[end] in other for other in others):
                    break
                del lines[end]
        return Expect(lines=tuple(line.text for line in lines)) if lines else None

    def _find_rejections(self, samples: Sequence[Sample]) -> list[Sample]:
        """Return the samples in which the solution refuses the one answer that differs from their parent's."""
        words = self.prompts.words
        ordinary_branches = {self._get_branch(sample) for sample in samples if not self._has_edge_value(sample)}
        rejections = []
        for sample in samples:
            if not (sample.parent and sample.variation):
                continue
            (key, text), usual_phrases = sample.variation, {line.phrases for line in sample.parent.lines}
            messages = [line for line in sample.lines if line.phrases not in usual_phrases]
            is_text = self.prompts[key].kind == "text"
            complains = not is_text and any(words.has(line.text, "complaint") for line in messages)
            has_only_messages = len(messages) == len(sample.lines) and not _count_numbers(sample)
            loses_result = has_only_messages and (text == INVALID_ANSWER or _count_numbers(sample.parent) > 0)
            is_special = self._get_branch(sample) not in ordinary_branches and loses_result
            if (sample.is_refused and not self.prompts[key].quit_answer) or (messages and (complains or is_special)):
                rejections.append(sample)
        return rejections

    def _is_unfair(self, sample: Sample) -> bool:
        """Whether `sample` has an answer that a correct program may refuse, though the solution does not."""
        if not sample.is_explored:
            return False
        if sample.is_refused or INVALID_ANSWER in sample.case_run.case.input:
            return True
        return not sample.is_boundary and self._count_unrealistic_values(sample) > 0

    def _count_unrealistic_values(self, sample: Sample) -> int:
        count = 0
        for key, value in self._iter_numbers(sample):
            low, high = self.prompts[key].bounds or (0, Decimal("Infinity"))
            count += not low <= value <= high
        return count

    def _has_edge_value(self, sample: Sample) -> bool:
        return INVALID_ANSWER in sample.case_run.case.input or any(
            value <= 0 for _, value in self._iter_numbers(sample)
        )

    def _iter_numbers(self, sample: Sample) -> Iterator[tuple[str, Decimal]]:
        numeric = (each for each in sample.answers if self.prompts[each[0]].is_numeric)
        return (
            (key, n.value) for key, text in numeric if text != self.prompts[key].quit_answer for n in numbers_in(text)
        )

    def _get_cost(self, sample: Sample) -> tuple[int, ...]:
        """Order samples so that a tutor reads the simplest one that shows a behaviour."""
        if sample.is_typical:
            return ()
        unusual_count = sum(text not in (*self.prompts[key].values, "0") for key, text in sample.answers)
        zero_count = sample.case_run.case.input.count("0")
        return len(sample.steps), self._count_unrealistic_values(sample), unusual_count + bool(zero_count)

    def _get_branch(self, sample: Sample) -> Hashable:
        options = tuple(text for key, text in sample.answers if text in self.prompts[key].options)
        return options, frozenset(line.phrases for line in sample.lines)


def _expect_other_results(sample: Sample) -> Expect | None:
    """Return the value that the call of `sample` returns or the files that it writes, which replace its output."""
    case_run = sample.case_run
    if case_run.case.call and case_run.run.last.returned is not None:
        return Expect(returns=case_run.run.last.returned)
    files: dict[str, Expect | str] = {name: text for name, text in case_run.output_files.items() if text is not None}
    return Expect(files=files) if files else None


def _count_numbers(sample: Sample) -> int:
    return sum(len(numbers_in(line.text)) for line in sample.lines)


def _is_readable(sample: Sample) -> bool:
    numbers = [number for line in sample.lines for number in numbers_in(line.text)]
    is_short = len(sample.lines) <= MAX_LINE_COUNT and len(numbers) <= 3 * MAX_LINE_COUNT
    return not sample.is_explored or (is_short and all(abs(each.value) < 10**MAX_NUMBER_LENGTH for each in numbers))
