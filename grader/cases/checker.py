"""Checks the run of a case against its expectations."""

from collections.abc import Sequence
from itertools import chain, islice, permutations

from msgspec.structs import replace

from grader.cases.case_runner import CaseRunner
from grader.cases.case_set import MAX_PEER_COUNT, CaseSet
from grader.cases.endings import check_exit_code, explain_by_ending
from grader.cases.probes import ConstantDetector
from grader.cases.records import CaseRun, Mismatch, Output
from grader.cases.texts import check_texts
from grader.spec.model import Case
lazy from grader.cases.layouts import check_layouts
lazy from grader.cases.numbers import check_numbers
lazy from grader.cases.outcomes import check_says
lazy from grader.cases.rejections import check_rejections
lazy from grader.cases.return_values import check_call_result

MAX_ORDER_COUNT = 12


class CaseChecker:
    def __init__(self, case_set: CaseSet) -> None:
        self.case_set = case_set
        self.runner = CaseRunner(case_set, lambda case_run: not self.check_run(case_run))
        self._constant_detector = ConstantDetector(self)

    def check_case(self, case: Case) -> tuple[CaseRun, Mismatch | None]:
        """Check `case` in as few runs as possible."""
        if case.rejects:
            case_run, mismatch = check_rejections(case, self)
        else:
            case_run = self.runner.run_case(case)
            needs_peers = any(expect.says for expect in case.expectations)  # an outcome is read by contrast
            mismatch = self.check_run(case_run, self.case_set.get_peers(case) if needs_peers else ())
        return case_run, self._apply_doubts(case_run, mismatch)

    def confirm_pass(self, case_run: CaseRun, siblings: Sequence[Case]) -> Mismatch | None:
        """Check a run that passed alone against the other cases, or against probes if there are none."""
        mismatch = self.check_run(case_run, self.case_set.get_peers(case_run.case, siblings))
        return self._apply_doubts(case_run, mismatch) or self._constant_detector.check_run(case_run)

    def check_run(self, case_run: CaseRun, peers: Sequence[Case] = ()) -> Mismatch | None:
        if case_run.mismatch and case_run.mismatch.verdict == "review":
            return case_run.mismatch
        runs = [case_run, *map(self.runner.run_case, peers)]
        candidates = [output for each in runs for output in each.outputs[-MAX_PEER_COUNT:]]

        def check_outputs(outputs: Sequence[Output]) -> Mismatch | None:
            for output in outputs:
                peer_outputs = [each for each in candidates if each is not output and each.file == output.file]
                if mismatch := self._check_output(output, peer_outputs):
                    mismatch = mismatch._replace(turn_count=output.end)
                    return mismatch.add_context(output.context) if output.context else mismatch
            return None

        step_count = len(case_run.step_outputs)
        missing_files = [name for name, text in case_run.output_files.items() if text is None]
        mismatch = (
            check_outputs(case_run.outputs[:step_count])
            or case_run.mismatch
            or check_outputs(case_run.outputs[step_count:])
            or (Mismatch(f"It does not write {missing_files[0]}.") if missing_files else None)
        )
        return explain_by_ending(case_run, mismatch) or check_exit_code(case_run)

    def _check_output(self, output: Output, peers: Sequence[Output]) -> Mismatch | None:
        """Each check is imported only for a spec that uses its keys."""
        keys, case_set = output.expect.assertion_keys, self.case_set
        mismatch = check_call_result(output) if keys & {"returns", "raises"} else None
        mismatch = mismatch or check_texts(output, peers)
        if not mismatch and "numbers" in keys:
            mismatch = check_numbers(output, case_set.words, case_set.number_names, peers)
        if not mismatch and "says" in keys:
            mismatch = check_says(output, case_set.words, case_set.outcomes, peers)
        if not mismatch and keys & {"sequence", "lines", "table", "grid"}:
            mismatch = check_layouts(output, peers, case_set.grid_alphabet)
        return mismatch

    def _apply_doubts(self, case_run: CaseRun, mismatch: Mismatch | None) -> Mismatch | None:
        """Turn a failure that the grader may have caused into a review."""
        if not mismatch or mismatch.verdict != "fail":
            return mismatch
        if case_run.doubt:
            return mismatch.add_doubt(case_run.doubt)
        if mismatch.depends_on_wording and not self.case_set.words.is_supported:
            return mismatch.add_doubt("But it speaks a language that the vocabulary lacks.")
        if self._passes_in_another_order(case_run):
            doubt = "But its questions do not say which is which, and with the answers in another order it is right."
            return mismatch.add_doubt(doubt)
        return mismatch

    def _passes_in_another_order(self, case_run: CaseRun) -> bool:
        case, guessed = case_run.case, case_run.guessed_names
        if case.rejects or not guessed:
            return False
        # Beside a prompt that names nothing, one that seems to name its answer may only be mentioning another.
        names = dict.fromkeys(name for step in case.dialogue for name in step.answers)
        swaps = [{one: other, other: one} for one in guessed for other in names if other not in guessed]
        orders = (dict(zip(guessed, order, strict=True)) for order in islice(permutations(guessed), 1, None))
        for order in islice(chain(swaps, orders), MAX_ORDER_COUNT):
            steps = tuple(replace(step, answers=_reorder_answers(step.answers, order)) for step in case.steps)
            reordered = replace(case, answers=_reorder_answers(case.answers, order), steps=steps)
            if reordered != case and not self.check_run(self.runner.run_case(reordered)):
                return True
        return False


def _reorder_answers(answers: dict[str, tuple[str, ...]], order: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return answers | {name: answers[other] for name, other in order.items() if order.keys() <= answers.keys()}
