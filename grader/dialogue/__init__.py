"""Text analysis of a console dialogue: prompts, candidate answers, and the content of output."""

from grader.dialogue.assertions import said_in
from grader.dialogue.dialect import NAMES, Answer, Dialect
from grader.dialogue.numbers import Number, numbers_in, without_numbers
from grader.dialogue.outcomes import OTHER_SIDE, Outcome, Side, Strength, declared, parse_statements, split_clauses
from grader.dialogue.owners import find_number_owners
from grader.dialogue.phrases import Mention, fold_text
from grader.dialogue.prompts import (
    CONTROL_ANSWER,
    Option,
    get_prompt_line,
    is_same_question,
    is_same_reply,
    parse_options,
    prompt_of,
)
from grader.dialogue.vocabulary import Vocabulary, build_vocabulary, find_string_literals

__all__ = [
    "CONTROL_ANSWER",
    "NAMES",
    "OTHER_SIDE",
    "Answer",
    "Dialect",
    "Mention",
    "Number",
    "Option",
    "Outcome",
    "Side",
    "Strength",
    "Vocabulary",
    "build_vocabulary",
    "declared",
    "find_number_owners",
    "find_string_literals",
    "fold_text",
    "get_prompt_line",
    "is_same_question",
    "is_same_reply",
    "numbers_in",
    "parse_options",
    "parse_statements",
    "prompt_of",
    "said_in",
    "split_clauses",
    "without_numbers",
]
