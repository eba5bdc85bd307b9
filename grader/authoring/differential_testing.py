"""Differential testing of a mutant against its reference, on inputs beyond the spec's.

Each probe copies one of the spec's own runs, then varies its seed, answers, files and arguments.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import cycle, islice, pairwise, takewhile, zip_longest
from random import Random

from msgspec import Struct, json
from msgspec.structs import replace

from grader.dialogue import CONTROL_ANSWER, get_prompt_line, without_numbers
from grader.runner import Host, Run, Turn
from grader.runner.languages import PYTHON, detect_language
from grader.transcript import Launch

PROBE_COUNT = 80
MAX_STEP_COUNT = 60
NUMBER_PATTERN = re.compile(r"(?<![\w.])\d{1,6}(?:\.\d{1,6})?(?![\w.])")


class Probe(Struct, frozen=True):
    launch: Launch
    turns: tuple[Turn, ...]
    written: dict[str, str | None]
    ended: bool | None  # None: the reference crashed on the next input, which the probe omits


class ProbeGenerator:
    def __init__(self, host: Host, runs: Sequence[Run], source: str, outputs: Sequence[str]) -> None:
        self.host = host
        self.outputs = outputs  # names of the files that it should write
        self.random = Random(0)
        self.runs = list(runs)
        # A fault in a comparison shows only at its boundary, and the source says where that is.
        constants = sorted({Decimal(text) for text in NUMBER_PATTERN.findall(source)} | {Decimal(0)})
        self.numbers = [str(constant + step) for constant in constants for step in (0, 0, 1, -1)]
        self.answers: dict[str, list[str]] = defaultdict(list)
        for run in runs:
            for asked, answer in pairwise(run.turns):
                if answer.action == "type":
                    self.answers[_get_prompt_key(asked)].append(answer.sent)

    def generate_probes(self) -> list[Probe]:
        self.random.shuffle(self.runs)
        copies = [self._run_probe(run, run.launch, variation_rate=0) for run in self.runs[:PROBE_COUNT]]
        varied = [
            self._run_probe(
                run, self._vary_launch(run.launch, seed), variation_rate=self.random.choice((0.1, 0.3, 0.6))
            )
            for seed, run in enumerate(islice(cycle(self.runs), PROBE_COUNT))
        ]
        # Each constant is also tried once at each prompt that takes a number.
        runs_by_numeric_prompt = {
            _get_prompt_key(asked): run
            for run in self.runs
            for asked, step in pairwise(run.turns)
            if NUMBER_PATTERN.search(step.sent)
        }
        pairs = [(prompt, number) for number in dict.fromkeys(self.numbers) for prompt in runs_by_numeric_prompt]
        pairs = self.random.sample(pairs, min(len(pairs), 2 * PROBE_COUNT))
        boundary_probes = [
            self._run_probe(runs_by_numeric_prompt[pair[0]], runs_by_numeric_prompt[pair[0]].launch, 0, dict([pair]))
            for pair in pairs
        ]
        return [*{_get_probe_key(probe): probe for probe in copies + boundary_probes + varied if probe.turns}.values()]

    def _run_probe(
        self, model: Run, launch: Launch, variation_rate: float, forced: dict[str, str] | None = None
    ) -> Probe:
        """`variation_rate` is the fraction of steps to vary. `forced` maps a prompt key to the number to type there."""
        script, forced = list(pairwise(model.turns)), forced or {}
        variation_rate = variation_rate and max(variation_rate, 1 / max(len(script), 1))
        with self.host.start(launch) as run:
            for index in range(max(len(script), MAX_STEP_COUNT) if variation_rate else len(script)):
                asked, step = script[index] if index < len(script) else (None, None)
                on_script = asked and _get_prompt_key(asked) == _get_prompt_key(run.last)
                if run.ending:
                    break
                if (
                    step
                    and on_script
                    and _get_prompt_key(run.last) in forced
                    and (numbers := list(NUMBER_PATTERN.finditer(step.sent)))
                ):
                    start, end = self.random.choice(numbers).span()
                    step = replace(
                        step, sent=step.sent[:start] + forced.pop(_get_prompt_key(run.last)) + step.sent[end:]
                    )
                if not run.waiting:
                    if not step or step.action != "call":
                        break
                    run.call(self._vary_numbers(step.sent, variation_rate))
                elif step and step.action == "end_input":
                    run.end_input()
                else:
                    default_answer = step.sent if step and on_script else self._choose_known_answer(run.last)
                    run.send(
                        self._vary_answer(default_answer, run.last)
                        if self.random.random() < variation_rate
                        else default_answer
                    )
            if run.ending and run.ending.kind != "exited":
                return Probe(launch, tuple(run.turns[:-1]), {}, None)
            turns = tuple(takewhile(lambda turn: not turn.raised or turn in model.turns, run.turns))
            if len(turns) < len(run.turns):
                return Probe(launch, turns, {}, None)
            return Probe(launch, turns, {name: run.read_file(name) for name in self.outputs}, bool(run.ending))

    def _choose_known_answer(self, turn: Turn) -> str:
        return self.random.choice(self.answers.get(_get_prompt_key(turn)) or [CONTROL_ANSWER, "1", ""])

    def _vary_answer(self, default_answer: str, turn: Turn) -> str:
        varied = self._vary_numbers(default_answer, 1)
        unusual_answer = self.random.choice(
            [default_answer.upper(), default_answer.lower(), f" {default_answer} ", CONTROL_ANSWER, ""]
        )
        return self.random.choices(
            [varied, self._choose_known_answer(turn), unusual_answer], [6 if varied != default_answer else 0, 3, 1]
        )[0]

    def _vary_numbers(self, text: str, probability: float) -> str:
        def vary_number(number: re.Match[str]) -> str:
            nearby = str(Decimal(number[0]) + self.random.randint(-3, 9))
            return self.random.choice([nearby, *self.random.choices(self.numbers, k=2)])

        return NUMBER_PATTERN.sub(
            lambda number: vary_number(number) if self.random.random() < probability else number[0], text
        )

    def _vary_launch(self, launch: Launch, seed: int) -> Launch:
        return replace(
            launch,
            seed=launch.seed + seed + 1,
            steering=launch.steering if seed % 3 == 0 else (),
            args=tuple(self._vary_numbers(arg, 0.5) for arg in launch.args),
            files={name: self._vary_file(text) for name, text in launch.files.items()},
        )

    def _vary_file(self, text: str) -> str:
        lines = text.splitlines() or [""]
        for _ in range(self.random.randint(1, 4)):
            line_index, other = self.random.randrange(len(lines)), self.random.choice(lines)
            line = lines[line_index]
            edits = [
                [line, other],
                [line] * 4,
                [other],
                [line, ""],
                [self._vary_numbers(line, 0.5)],
                [line.upper()],
            ]
            lines[line_index : line_index + 1] = self.random.choice(edits)
        return "\n".join(lines) + "\n"


def _get_probe_key(probe: Probe) -> bytes:
    """Return a key that is equal for probes that give the same run. Without a draw, the seed does not matter."""
    uses_seed = any(turn.draws for turn in probe.turns) or detect_language(probe.launch.entry) is not PYTHON
    launch = probe.launch if uses_seed else replace(probe.launch, seed=0, steering=())
    return json.encode((launch, [(turn.action, turn.sent) for turn in probe.turns]))


def _get_prompt_key(turn: Turn) -> str:
    return turn.input_site or without_numbers(get_prompt_line(turn.text))


def find_difference(host: Host, probes: Sequence[Probe]) -> str:
    """Describe the first of `probes` on which the program in `host` differs from the reference, or return ''."""
    for probe in probes:
        with host.start(probe.launch) as run:
            for index, turn in enumerate(probe.turns):
                if index and not _replay_turn(run, turn):
                    return _describe_difference(probe, index, "goes on", "does not")
                if (before := _get_observable_lines(turn)) != (after := _get_observable_lines(run.last)):
                    return _describe_difference(probe, index + 1, *_find_first_difference(before, after))
            crashed = run.ending and run.ending.kind != "exited"
            if crashed or (probe.ended is not None and bool(run.ending) != probe.ended):
                return _describe_difference(probe, len(probe.turns), "ends" if probe.ended else "goes on", "does not")
            for name, text in probe.written.items():
                if run.read_file(name) != text:
                    return _describe_difference(probe, len(probe.turns), f"writes {name}", "writes it otherwise")
    return ""


def _replay_turn(run: Run, turn: Turn) -> bool:
    if run.ending or run.waiting == (turn.action == "call"):
        return False
    if turn.action == "end_input":
        run.end_input()
    else:
        (run.call if turn.action == "call" else run.send)(turn.sent)
    return True


def _get_observable_lines(turn: Turn) -> list[str]:
    result = [] if turn.returned is None else [repr(turn.returned)]
    return [*turn.text.splitlines(), *result, *turn.raised.split(":")[:1]]


def _find_first_difference(before: list[str], after: list[str]) -> tuple[str, str]:
    one, other = next(pair for pair in zip_longest(before, after) if pair[0] != pair[1])
    return f"gives {(one or '')[:70]!r}", f"gives {(other or '')[:70]!r}"


def _describe_difference(probe: Probe, steps: int, reference: str, mutant: str) -> str:
    sent = [*probe.launch.args, *(turn.sent for turn in probe.turns[1:steps])]
    given = f"After {'..., ' * (len(sent) > 8)}{', '.join(map(repr, sent[-8:]))}" if sent else "At the start"
    return f"{given}, the reference {reference} and this {mutant}."
