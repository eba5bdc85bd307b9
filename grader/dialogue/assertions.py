"""Counts which of several alternatives, such as `too high` and `too low`, output asserts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from grader.dialogue.outcomes import split_clauses
from grader.dialogue.phrases import fold_text
from grader.dialogue.vocabulary import Vocabulary

MAX_NEGATION_DISTANCE = 3  # words
# Letters that are part of the wording, as in "a mark", "I'd" and "20 °C", and one that may be: "A mark of 85".
_PROSE_LETTER = re.compile(r"\b[a-z](?= +\w)|(?<=\w)['’][a-su-z]\b|°\w")
_OPENING_LETTER = re.compile(r"(?m)(?:^|(?<=[.!?:] ))[ \t]*[A-Z](?= [a-z])")


def said_in(text: str, words: Vocabulary, outcomes: Sequence[str]) -> Counter[str]:
    """Count the `outcomes` that `text` asserts. Negating one of two asserts the other; a question needs its answer."""
    if any(len(phrase) == 1 for outcome in outcomes for phrase in words.words(outcome)):
        text = _PROSE_LETTER.sub("", text)
        return _count_outcomes(_OPENING_LETTER.sub("", text), words, outcomes) or _count_outcomes(text, words, outcomes)
    return _count_outcomes(text, words, outcomes)


def _count_outcomes(text: str, words: Vocabulary, outcomes: Sequence[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for clause, following in pairwise([*split_clauses(fold_text(text)), ""]):
        if clause.endswith("?"):
            if not (words.means(following, "yes") or words.means(following, "no")):
                continue
            clause = f"{clause[:-1]}: {following}"
        for mention in words.find(clause, *outcomes):
            prefix = " ".join(clause[: mention.start].rpartition(":")[2].split()[-MAX_NEGATION_DISTANCE:])
            is_negated = words.has(prefix, "negation") or "n't" in prefix or prefix.endswith("non-")
            adjacent = prefix.rpartition(" ")[2], clause[mention.end :].rpartition(":")[2]
            is_negated = is_negated or any(words.means(word, "no") for word in adjacent)
            if not is_negated:
                counts[mention.concept] += 1
            elif len(outcomes) == 2:
                counts.update(set(outcomes) - {mention.concept})
    return counts
