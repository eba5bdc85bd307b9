"""The answers that may end a series when they are typed in place of a value, and which of them does."""

import re
from collections.abc import Sequence
from itertools import cycle, islice

from grader.dialogue import CONTROL_ANSWER, Answer, Vocabulary, fold_text, numbers_in, parse_options, prompt_of
from grader.dialogue.constants import list_compared_numbers
from grader.engine.explore import Explorer
from grader.runner import Run
from grader.transcript import Ending

END_OF_INPUT = "Ctrl-D"
MAX_EXTRA_COUNT = 24  # values after which a program is taken to have no fixed count
MAX_GUESS_COUNT = 4  # of each kind of unannounced sentinel
MORE_VALUES = Answer("<more values>", True)  # in place of a sentinel: the program takes a fixed count


def find_sentinel(explorer: Explorer, run: Run, name: str, texts: Sequence[str]) -> Answer | None:
    """Return the first candidate that ends the series `name` at the waiting prompt, trying each in a run of its own."""
    crashes: list[tuple[Answer, Ending]] = []
    for answer in list_sentinels(explorer, run, name):
        with explorer.program.replay(run.transcript()) as trial:
            if answer is MORE_VALUES:
                replies = (trial.send(text) for text in islice(cycle(texts), MAX_EXTRA_COUNT))
                if any(reply.input_site != run.last.input_site for reply in replies) or not trial.waiting:
                    return answer
                continue
            send_sentinel(trial, answer)
            if _has_stopped(explorer.words, run, trial):
                return answer
        if trial.ending and trial.ending.kind == "crashed":
            crashes.append((answer, trial.ending))
    # A crash comes after the loop if nonsense does not cause the same one.
    controls = [(ending.cause, ending.line) for answer, ending in crashes if answer.text == CONTROL_ANSWER]
    known = (pair for pair in crashes if pair[0].offered or pair[0].text in explorer.get_profile(run).compared)
    return next((answer for answer, ending in known if (ending.cause, ending.line) not in controls), None)


def send_sentinel(run: Run, answer: Answer) -> None:
    run.end_input() if answer.text == END_OF_INPUT else run.send(answer.text)


def list_sentinels(explorer: Explorer, run: Run, name: str) -> list[Answer]:
    """Return the candidates: announced ones first, and numbers last, since any number ends a series of fixed count."""
    words, dialect = explorer.words, explorer.dialect
    literals = [text for text in explorer.get_profile(run).compared or _list_source_words(explorer) if text.strip()]
    screen = "\n".join(dict.fromkeys(turn.text for turn in [run.last, *run.turns[:MAX_GUESS_COUNT]]))
    # A word in a banner announces nothing, unless it stands in a sentence that says what to type.
    sentences = [part for part in re.split(r"\n|(?<=[.!])\s", screen) if words.has(part, "key_verb", "key_link")]
    instructions = "\n".join([prompt_of(run.last.text), *sentences])
    options = [option for option in parse_options(screen, words) if option.key != option.meaning]
    quit_words = [answer.text for answer in dialect.list_concept_answers(run, "quit") if answer.offered]
    # Amid another language, "Enter" can only be the key.
    blank_concepts = ["no_answer", *["key_verb"] * (not words.is_supported)]
    described = [
        *(option.key for option in options if words.has(option.meaning, "quit", "result") and option.key in screen),
        *(text for text in quit_words if fold_text(text) in fold_text(instructions)),
        *[""] * (words.has(screen, "enter_key") or words.has(instructions, *blank_concepts)),
        *[CONTROL_ANSWER] * words.has(screen, "no_value", "anything_else"),
        *[END_OF_INPUT] * words.has(screen, "end_of_input"),
    ]
    announced = [text for text in literals if _is_on_screen(text, screen, words)]
    announced += [text for text in described if not words.has(text, name, "result")]
    numbers = [*map(str, list_compared_numbers(explorer.program.source)[:MAX_GUESS_COUNT]), "0", "-1"]
    texts = dict.fromkeys([*announced, *literals[:MAX_GUESS_COUNT], MORE_VALUES.text, "", CONTROL_ANSWER, *numbers])
    answers = [MORE_VALUES if text == MORE_VALUES.text else Answer(text, text in announced) for text in texts]
    return [*sorted(answers, key=lambda answer: bool(numbers_in(answer.text))), Answer(END_OF_INPUT, False)]


def _list_source_words(explorer: Explorer) -> list[str]:
    return [answer.text for answer in explorer.dialect.list_fallback_answers() if not numbers_in(answer.text)]


def _is_on_screen(text: str, screen: str, words: Vocabulary) -> bool:
    if len(text) == 1 and any(fold_text(option.key) == fold_text(text) for option in parse_options(screen, words)):
        return True
    # Only Latin letters join a word, since some scripts put no spaces between words. "a" and "I" are no keys.
    is_word = len(text) == 1 and words.has(text, "common", "speaker")
    return not is_word and bool(
        re.search(rf"(?<![a-z])(?<![a-z]'){re.escape(fold_text(text))}(?![a-z])", fold_text(screen))
    )


def _has_stopped(words: Vocabulary, run: Run, trial: Run) -> bool:
    """Whether `trial`, which is `run` with one more answer, has left the loop that reads the values."""
    if not trial.waiting:
        return bool(trial.ending and trial.ending.kind == "exited")
    reply = trial.last
    is_result = words.has(reply.text, "result") and not words.has(run.last.text, "result")
    is_new_prompt = bool(reply.text) and reply.input_site != run.last.input_site  # scanf skips a blank line silently
    return not words.has(reply.text, "complaint") and (is_new_prompt or is_result)
