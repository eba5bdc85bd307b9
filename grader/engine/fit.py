"""How well a set of decisions explains what is on the screen."""

from collections import Counter

from grader.engine.check import Evaluation

FIT_SCORES = {"match": 1, "unclear": 0.5, "absent": 0, "mismatch": -0.25}
WORD_WEIGHT, UNKNOWN_DRAW_WEIGHT = 2, 50  # an unknown draw ends its play, which must not look like a good fit


def count_fits(evaluation: Evaluation) -> dict[str, tuple[int, int]]:
    """Return for each name how many of its observations the screen shows, and how many it should."""
    right, total = Counter[str](), Counter[str]()
    for observation, reading in evaluation.readings:
        if observation.expected is not None and not observation.is_hidden and observation.kind != "count":
            if observation.kind == "mask" and observation.expected.revealed.isdisjoint(observation.expected.word):
                continue  # blanks alone confirm no input
            right[observation.name] += reading.status == "match"
            total[observation.name] += reading.status != "absent" or observation.is_required
    return {name: (right[name], count) for name, count in total.items() if count}


def score_fit(evaluation: Evaluation) -> float:
    """A drawn word that is not shown outweighs what follows from it, or a wrong rule could be explained away."""
    faults = [c for c in evaluation.trace.checks if c.verdict != "pass" and c.observation.kind != "rule"]
    unknown_count = sum(check.observation.kind == "draw" and check.verdict == "review" for check in faults)
    score = -len(faults) / 2 - UNKNOWN_DRAW_WEIGHT * unknown_count
    for observation, reading in evaluation.readings:
        is_drawn = observation.kind == "word" or (
            observation.kind == "number" and observation.name in dict(observation.drawn)
        )
        if is_drawn and not observation.is_hidden:
            score -= WORD_WEIGHT * {"mismatch": 2, "absent": 1 if observation.kind == "number" else 0.25}.get(
                reading.status, 0
            )
        elif not observation.is_hidden and (observation.expected is not None or reading.status != "match"):
            score += FIT_SCORES[reading.status] * reading.weight
    return score
