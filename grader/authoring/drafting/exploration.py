"""Searches for inputs that reach each branch of a solution, and for the boundaries between branches."""

from collections import deque
from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import pairwise, product

from grader.authoring.drafting.prompts import INVALID_ANSWER, PromptTable, format_number, get_prompt_key
from grader.authoring.drafting.samples import Answer, Sample, SampleParser
from grader.cases.records import CaseRun
from grader.spec.model import Case
from grader.transcript import Launch

MAX_RUN_COUNT = 600  # for single rounds
MAX_SEQUENCE_COUNT = 150  # runs of several rounds
MAX_STOP_COUNT = 4  # runs stopped at a limit, each of which is slow
MAX_ANSWER_COUNT = 30  # in one run
MAX_VARIED_PROMPT_COUNT = 8
MAX_SEQUENCE_LENGTH = 3  # rounds
MIXED_OFFSETS = (1, 2, 3, -1)  # into each prompt's values, for samples that differ from the first in every answer
DECIMAL_STEP = Decimal("0.1")
LIST_LENGTH = 3  # the number of items given to a loop that ends at a sentinel


class Explorer:
    def __init__(self, prompts: PromptTable) -> None:
        self.prompts, self.parser = prompts, SampleParser(prompts)
        self._samples: dict[tuple[Answer, ...], Sample] = {}  # by script
        self._samples_by_input: dict[tuple[str, ...], Sample] = {}
        self._rounds: list[Sample] = []
        self._stop_count = 0

    def explore_solution(self) -> list[Sample]:
        """Return distinct samples, from the most typical to the least. The first has the default answers."""
        root = self._run_round(())
        root.is_typical = True
        for offset in MIXED_OFFSETS:
            prompts = [(key, self.prompts[key].values) for key, _ in self._get_script(root)]
            script = [
                (key, values[(offset + prompts[:index].count((key, values))) % len(values)])
                for index, (key, values) in enumerate(prompts)
            ]
            self._run_round(script).is_typical = True
        pending, signatures = deque([root, *self._run_round_numbers(root)]), {self.get_signature(root)}
        while pending and self._has_budget(MAX_RUN_COUNT):
            parent = pending.popleft()
            for index in range(min(len(parent.answers), MAX_VARIED_PROMPT_COUNT)):
                for sample in self._vary_answer(parent, index):
                    is_new = (signature := self.get_signature(sample)) not in signatures
                    if is_new and not (
                        sample.has_crashed or sample.is_refused or INVALID_ANSWER in sample.case_run.case.input
                    ):
                        signatures.add(signature)
                        pending.append(sample)
        return [*dict.fromkeys([*self._rounds, *self._run_sequences()])]

    def get_signature(self, sample: Sample) -> Hashable:
        """Return what identifies the branches that `sample` took: its prompts, options and printed phrases."""
        path = ((key, text if text in self.prompts[key].options else "") for key, text in sample.answers)
        return frozenset(path), frozenset(line.phrases for line in sample.lines), sample.has_crashed

    def run_script(self, script: Sequence[Answer]) -> Sample:
        """Type each answer of `script` at its prompt, and defaults at other prompts, until one round is complete."""
        if (script := tuple(script)) in self._samples:
            return self._samples[script]
        pending, typed = [*script], list[Answer]()
        program, is_refused = self.prompts.program, False
        with program.host.start(Launch(program.entry)) as run:
            while run.waiting and len(typed) < MAX_ANSWER_COUNT:
                key, prompt = get_prompt_key(run.last), self.prompts.classify_prompt(run)
                keys, has_reply = [each for each, _ in typed], len(run.last.text.strip().splitlines()) > 1
                is_accepted = not typed or typed[-1][1] in (*prompt.options, prompt.quit_answer)
                if (
                    is_refused := keys[-1:] == [key]
                    and not is_accepted
                    and (prompt.repeats_until_valid or prompt.kind == "choice")
                ):
                    break
                scripted = next((answer for answer in pending if answer[0] == key), None)
                text: str | None
                if prompt.kind == "continue":
                    text = prompt.values[0] if pending or not typed else prompt.quit_answer
                elif scripted:
                    pending.remove(scripted)
                    text = scripted[1]
                elif key not in keys or prompt.kind == "pause":
                    text = prompt.values[0]
                elif has_reply or (prompt.quit_answer is not None and keys.count(key) >= LIST_LENGTH):
                    text = None if (key, prompt.quit_answer) in typed else prompt.quit_answer
                else:
                    text = prompt.values[keys.count(key) % len(prompt.values)]
                if text is None:
                    break
                typed.append((key, text))
                run.send(text)
        self._stop_count += bool(run.ending and run.ending.kind == "stopped")
        case = Case(input=tuple(text for _, text in typed))
        sample = self.parser.parse_run(CaseRun(case, run, reply_start=min(len(typed), 1)))
        # Scripts that differ only in defaults share one sample.
        sample = self._samples[script] = self._samples_by_input.setdefault(case.input, sample)
        sample.is_explored, sample.is_refused = True, is_refused
        return sample

    def _run_round(self, script: Sequence[Answer]) -> Sample:
        """Run `script`, without the answers that only a second round would ask for, as after another option."""
        sample = self.run_script(script)
        if len(sample.steps) > 1 and (used := [each for each in script if each in sample.steps[0].answers]) != [
            *script
        ]:
            sample = self.run_script(used)
        self._rounds.append(sample)
        return sample

    def _has_budget(self, max_run_count: int) -> bool:
        return len(self._samples) < max_run_count and self._stop_count < MAX_STOP_COUNT

    def _get_script(self, sample: Sample) -> list[Answer]:
        """Return the answers of `sample` other than those that go on or quit."""
        prompts = self.prompts
        return [
            (k, text) for k, text in sample.answers if prompts[k].kind != "continue" and text != prompts[k].quit_answer
        ]

    def _run_round_numbers(self, root: Sample) -> list[Sample]:
        """Run variants of `root` in which a computed value can hit a threshold exactly."""
        script = self._get_script(root)
        numeric = [index for index, (key, _) in enumerate(script) if self.prompts[key].is_numeric]
        if len(numeric) < 2:
            return []
        rounded, zeroed = [*script], [*script]
        for index in numeric:
            key, text = script[index]
            rounded[index] = key, format_number(Decimal(f"{Decimal(text):.1g}"))
            zeroed[index] = (key, "0") if index != numeric[0] else script[index]
        return [self._run_round(each) for each in ([rounded, zeroed] if len(numeric) > 2 else [rounded])]

    def _vary_answer(self, parent: Sample, index: int) -> list[Sample]:
        """Run `parent` with other values for its answer at `index`, and bisect where the signature changes."""
        script = self._get_script(parent)
        if index >= len(script):
            return []
        key, original = script[index]
        prompt, samples = self.prompts[key], {original: parent}

        def run_variation(text: str) -> Sample:
            sample = self._run_round([*script[:index], (key, text), *script[index + 1 :]])
            if sample not in (parent, self._rounds[0]) and not sample.parent:
                sample.parent, sample.variation = parent, (key, text)
            samples[text] = sample
            return sample

        for text in self.prompts.list_variations(prompt, original):
            if self._has_budget(MAX_RUN_COUNT):
                run_variation(text)
        numbers = sorted((Decimal(text), text) for text in samples if prompt.is_numeric and text != INVALID_ANSWER)
        for (low, low_text), (high, high_text) in pairwise(numbers):
            below, above = samples[low_text], samples[high_text]
            if self.get_signature(below) == self.get_signature(above):
                continue
            for step in (1, DECIMAL_STEP) if prompt.kind == "decimal" else (1,):
                while low < (middle := (low + high) / 2 // step * step) < high and self._has_budget(MAX_RUN_COUNT):
                    sample = run_variation(format_number(middle))
                    if self.get_signature(sample) == self.get_signature(below):
                        low, below = middle, sample
                    else:
                        high, above = middle, sample
                if step == 1:
                    below.is_boundary = above.is_boundary = True
            below.is_just_below = prompt.kind == "decimal" and low > 0
        return [*samples.values()]

    def _run_sequences(self) -> list[Sample]:
        """If the solution loops, run several rounds. Keep one pair, and those that depend on earlier rounds."""
        rounds: dict[Hashable, Sample] = {}
        for sample in self._rounds:
            if sample.lines and not (
                sample.has_crashed or sample.is_refused or INVALID_ANSWER in sample.case_run.case.input
            ):
                rounds.setdefault(self.get_signature(sample), sample)
        max_run_count = len(self._samples) + MAX_SEQUENCE_COUNT
        prefixes, kept = [*rounds.values()], list[Sample]()
        for _ in range(MAX_SEQUENCE_LENGTH - 1):
            pairs, prefixes = product(prefixes, rounds.values()), []
            for prefix, last in pairs:
                if not self._has_budget(max_run_count):
                    break
                sample = self.run_script([*self._get_script(prefix), *self._get_script(last)])
                if len(sample.steps) <= len(prefix.steps) or sample.has_crashed:
                    continue
                is_stateful = sample.steps[-1].lines != last.steps[-1].lines
                kept += [sample] * (is_stateful or (not kept and prefix is not last))
                prefixes += [sample] * is_stateful
        return kept
