"""Guess the number: a random secret, a hint after each wrong guess, and a count of the guesses at the end."""

from collections.abc import Iterator

from grader.dialogue import Dialect, numbers_in, said_in, without_numbers
from grader.referee import Finding, Program, failed, passed, unsure
from grader.runner import Run
from grader.spec.model import Model
from grader.transcript import Steer


class Settings(Model):
    lowest: int
    highest: int


def judge(program: Program) -> Iterator[Finding]:
    rules, dialect = program.settings(Settings), Dialect(program.words, program.source)
    numbers = range(rules.lowest, rules.highest + 1)

    def play(guesses: list[int], seed: int = 0, *steering: Steer) -> tuple[Run, list[set[str]], int | None]:
        """The run, what it said to each guess, and the guess that won."""
        said: list[set[str]] = []
        with program.start(seed, steering=steering) as run:
            dialect.get_past(run, lambda run: dialect.kind(run) not in ("name", "pause", "whether"))
            for guess in guesses if run.waiting else []:
                said.append(set(said_in(run.send(str(guess)).text, program.words, ["up", "down", "found"])))
                offers_rematch = dialect.kind(run) == "whether" and program.words.has(run.last.text, "yes")
                if said[-1] == {"found"} or not run.waiting or offers_rematch:
                    return run, said, guess
        return run, said, None

    games = [play([*numbers, rules.lowest - 1, rules.highest + 1], seed) for seed in range(5)]
    if len({secret for _, _, secret in games}) == 1:
        yield failed("range", "Every game ends the same way.", games[0][0])
    elif not (draws := games[0][0].draws):
        yield unsure("range", "Its chance cannot be steered to the ends of the range.", games[0][0])
    else:
        ends = [0, draws[0].size - 1] if draws[0].size else [0.0, 0.999999]
        steered = [play([numbers[0], numbers[-1]], 0, Steer((end,))) for end in ends]
        if {secret for _, _, secret in steered} != {numbers[0], numbers[-1]}:
            run = next((run for run, _, secret in steered if secret is None), steered[0][0])
            yield failed("range", f"The secret does not run from {numbers[0]} to {numbers[-1]}.", run)
    yield passed("range", "The secret is random, and reaches both ends.")

    for seed, (_, _, secret) in enumerate(games):
        if secret is not None and numbers[0] + 9 < secret < numbers[-1]:
            guesses = [secret + 1, secret - 1, *numbers[: seed + 1], secret]
            run, said, _ = play(guesses, seed)
            high, low = (without_numbers(turn.text) for turn in run.turns[-len(said) :][:2])
            if said[:2] == [{"down"}, {"up"}]:
                yield passed("hints", "The hints point to the secret.")
            elif high == low or said[:2] == [{"up"}, {"down"}]:
                yield failed("hints", f"The secret is {secret}, and the hints do not lead to it.", run)
            else:
                yield unsure("hints", "The words of its hints could not be read.", run)
            if len(guesses) not in [number.value for number in numbers_in(run.last.text)]:
                yield failed("count", "The number of guesses is not given.", run, str(len(guesses)), run.last.text)
            yield passed("count", "The guesses are counted.")
