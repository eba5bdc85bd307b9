"""`says`: which of a few outcomes a program declares, in any of the words that the spec lists."""

import re
from collections.abc import Sequence

from grader.cases.records import Mismatch, Output
from grader.dialogue import Vocabulary, fold_text, said_in, without_numbers
from grader.dialogue.outcomes import split_clauses

# What precedes an outcome that is stated, not just named as in a title.
STATEMENT_PREFIX = re.compile(r"(?:^|\b(?:is|are|was|you)|'s|[:=])\W*(?:(?:an?|also|the)\W+)*$")


def check_says(output: Output, words: Vocabulary, outcomes: Sequence[str], peers: Sequence[Output]) -> Mismatch | None:
    """Check `says`. `outcomes` are all that the problem's cases expect."""
    outcome = output.expect.says
    expected, actual = outcome.replace("_", " "), output.reply.strip()
    rivals = [peer for peer in peers if peer.expect.says not in ("", outcome)]
    mentions = said_in(output.reply, words, outcomes)
    constant = mentions.copy()  # mentioned in every case, as in a heading
    for rival in rivals:
        constant &= said_in(rival.reply, words, outcomes)
    declared = set(mentions - constant or mentions)
    if outcome in declared:
        declared -= {other for other in declared - {outcome} if _is_incidental(other, output, rivals, words, outcomes)}
    has_own_wording = bool(rivals) and all(_get_wording(rival) != _get_wording(output) for rival in rivals)
    if declared == {outcome} and (mentions != constant or not has_own_wording):
        if clause := _find_contradiction(output, words, outcomes, set(constant) - {outcome}):
            return Mismatch(f"It says {expected}, but also `{clause}` in every case.", expected, actual, "review")
        return None
    is_silent = not actual or (not mentions and any(_get_lines(output) <= _get_lines(rival) for rival in rivals))
    if not is_silent and ((mentions == constant and has_own_wording) or not (mentions or rivals)):
        reason = f"It should say {expected}, but its words for the outcome could not be read."
        return Mismatch(reason, expected, actual, "review")
    instead = " and ".join(sorted(declared)).replace("_", " ") or "nothing of the kind"
    reason = f"It should say {expected}, but it says {instead}."
    return Mismatch(reason, expected, actual, depends_on_wording=bool(actual))


def _find_contradiction(output: Output, words: Vocabulary, outcomes: Sequence[str], others: set[str]) -> str:
    """Return a clause of `output` that states one of `others` and no further outcome, or an empty string."""
    for clause in split_clauses(fold_text(output.reply)) if others else ():
        mentions = words.find(clause, *outcomes)
        if len(mentions) == 1 and set(said_in(clause, words, outcomes)) & others and not words.has(clause, "supposing"):
            prefix, suffix = clause[: mentions[0].start], clause[mentions[0].end :]
            match = STATEMENT_PREFIX.search(prefix)
            if match and not (match.start() == 0 and re.search(r"\w", suffix)):
                return clause
    return ""


def _is_incidental(
    outcome: str, output: Output, rivals: Sequence[Output], words: Vocabulary, outcomes: Sequence[str]
) -> bool:
    """Whether `outcome` is mentioned, as in advice, but never in the wording that declares it when it is the result."""

    def find_clauses(each: Output) -> set[str]:
        clauses = split_clauses(without_numbers(each.reply))
        return {clause for clause in clauses if outcome in said_in(clause, words, outcomes)}

    declarations = {clause for rival in rivals if rival.expect.says == outcome for clause in find_clauses(rival)}
    return bool(declarations) and declarations.isdisjoint(find_clauses(output))


def _get_lines(output: Output) -> set[str]:
    return {line.strip() for line in output.reply.splitlines()} - {""}


def _get_wording(output: Output) -> list[str]:
    """Return the words of the reply, without numbers and echoed input."""
    input_words = set(re.findall(r"\w+", fold_text(output.input_text)))
    return [word for word in re.findall(r"\w+", fold_text(without_numbers(output.reply))) if word not in input_words]
