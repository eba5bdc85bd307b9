"""Extracts the pending prompt from output, and parses its options."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.dialogue.numbers import without_numbers
from grader.dialogue.phrases import fold_text, mark_initials
from grader.dialogue.vocabulary import Vocabulary
from grader.runner.records import Turn

# An answer that no program accepts, used as a control.
CONTROL_ANSWER = "zzv"

_LETTER = r"[^\W\d_]"
_MAX_LINE_LENGTH = 400
_MAX_LINE_COUNT = 60
_MENU_LINE = re.compile(
    r"""\s*[-*>|]*\s*(?:[(\[<"']\s?\w{1,8}\s?[)\]>"']|(?:\d{1,2}|\w)\s*[-.):=>]|\d\s+\w
    |(?i:enter|press|type)\s["']?\w["']?(?:\s(?i:for|to)\s|:))""",
    re.VERBOSE,
)
_MARKED_INITIAL = re.compile(rf"(?<!{_LETTER})[(\[<{{]({_LETTER})[)\]>}}]({_LETTER}+)")
_MARKED_KEY = re.compile(rf"(?<!{_LETTER})[(\[<{{]({_LETTER}{{1,2}})[)\]>}}]({_LETTER}+(?: (?!or\b|and\b){_LETTER}+)?)")
_KEY = re.compile(
    rf"""(?<!\w)["'`‘“](?P<quoted>[^"'`’”]{{1,20}})["'`’”](?!\w)
    |[(\[<{{]\s?(?P<bracketed>-?\w{{1,10}})\s?[)\]>}}](?!{_LETTER})
    |(?<![\w.'’$#(\[])(?P<number>-?\d{{1,4}})(?!\d|\.\d|st\b|nd\b|rd\b|th\b)
    |(?<=[(\[])(?P<opening>-?\d{{1,4}})(?!\d|\.\d)
    |(?<![\w'’])(?P<letter>{_LETTER})(?![\w'’]|[)\]>}}]{_LETTER})""",
    re.VERBOSE,
)
# A bracket with several words, as in "Tea or coffee (t/c)", also starts a sentence.
_SENTENCE_END = re.compile(
    rf"(?<={_LETTER}{_LETTER})\.+\s|(?<=[)\]'\"])\.\s|[?!]+(?=\s|$|[(\[])|[(\[](?=[^()\[\]]*\w['\"]?[ /,|])"
)


class Option(NamedTuple):
    key: str  # what to type
    meaning: str  # the label of the key


@lru_cache(maxsize=512)
def prompt_of(text: str) -> str:
    """Return the pending prompt in `text`: the last line, with any menu or question above it that it depends on."""
    lines = [line[-_MAX_LINE_LENGTH:] for line in text.splitlines()[-_MAX_LINE_COUNT:] if any(map(str.isalnum, line))]
    first = len(lines) - 1
    while first > 0 and _MENU_LINE.match(lines[first - 1]):
        first -= 1
    if first > 0:
        is_incomplete = _MENU_LINE.match(lines[-1]) or not re.search(_LETTER + "{4}", lines[-1])
        # "Your choice:" only refers to the question above it.
        refers_back = len(lines[-1].split()) <= 3 and "?" in lines[first - 1] and "?" not in lines[-1]
        first -= bool(is_incomplete or refers_back)
    return "\n".join(lines[first:]).strip()


def get_prompt_line(text: str) -> str:
    return prompt_of(text).rpartition("\n")[2]


def is_same_question(one: Turn, other: Turn) -> bool:
    """Return whether two turns end at the same prompt, by input site or else by wording."""
    if one.input_site and one.input_site == other.input_site:
        return True
    wording = without_numbers(prompt_of(one.text))
    return bool(wording) and wording == without_numbers(prompt_of(other.text))


def is_same_reply(answer: str, reply: str, control: str, control_reply: str) -> bool:
    """Return whether `reply` to `answer` equals `control_reply` to `control`, apart from echoes of the input."""
    return control_reply.lower().replace(control.lower(), answer.lower()) == reply.lower()


@lru_cache(maxsize=512)
def parse_options(text: str, words: Vocabulary) -> tuple[Option, ...]:
    """Return the options in `text`, in forms such as `1) Add`, `q to quit`, `Add (a)`, `[A]dd` and `(y/n)`.

    False positives are acceptable, since an option is only a candidate answer.
    """
    options: list[Option] = []
    for line in text.splitlines()[-_MAX_LINE_COUNT:]:
        line = mark_initials(line[-_MAX_LINE_LENGTH:])
        options += (Option(key, key[-1] + rest) for key, rest in _MARKED_KEY.findall(line))
        for sentence in _SENTENCE_END.split(_MARKED_INITIAL.sub(r"\1\2", line)):
            parts = _split_parts(sentence, words)
            if paired := list(_parse_parallel_lists(parts, words)):
                options += paired
                continue
            for index, part in enumerate(parts):
                keyed = list(_parse_keyed_options(part, words))
                if words.has(part, "enter_key"):
                    options.append(Option("", part.strip()))
                elif words.has(part, "anything_else") and len(keyed) < 2:  # not "y to go on otherwise n"
                    options.append(Option(CONTROL_ANSWER, part.strip()))
                options += keyed or _parse_listed_words(parts, index)
                # "To quit, press q" names the meaning before the comma.
                introduced = index and words.means(parts[index - 1].split()[0], "key_link")
                if introduced and len(keyed) == 1 and words.has(keyed[0].meaning, "key_verb"):
                    options.append(Option(keyed[0].key, parts[index - 1].strip()))
    return tuple(dict.fromkeys(options))


def _split_parts(sentence: str, words: Vocabulary) -> list[str]:
    conjunctions = "|".join(map(re.escape, words.words("either") + words.words("both")[:1]))
    separator = rf"[,;|/\\]|(?<=[^\s.:=)\]>-])(?:\s{{2,}}|\t)(?![\s:=(\[-])|\s(?:{conjunctions})\s"
    return [part for part in re.split(separator, sentence, flags=re.IGNORECASE) if part.strip()]


def _parse_parallel_lists(parts: list[str], words: Vocabulary) -> Iterator[Option]:
    """Parse all keys followed by all labels: "1, 2 or 3 for tea, coffee or milk"."""
    middle = len(parts) // 2
    pivot = re.fullmatch(r"\W*(\w)\W? (\w+) (.+)", parts[middle]) if len(parts) % 2 and middle else None
    keys = [re.search(r"\b(\w)\W*$", part) for part in parts[:middle]]
    if pivot and words.means(pivot[2], "key_link") and all(keys):
        meanings = [pivot[3], *parts[middle + 1 :]]
        yield from map(
            Option, [*(key[1] for key in keys if key), pivot[1]], map(_extract_label, meanings), strict=False
        )


def _parse_keyed_options(part: str, words: Vocabulary) -> Iterator[Option]:
    keys = [(match[match.lastgroup or 0], *match.span()) for match in _KEY.finditer(part) if _is_key(match, words)]
    # Next to a short key, as in "1 (Tea)", a bracketed or quoted word may be a label, so parse them separately.
    word_keys = [key for key in keys if len(key[0]) > 2 and key[0][0].isalpha()]
    yield from _pair_labels(part, [key for key in keys if key not in word_keys])
    yield from _pair_labels(part, word_keys if keys else _find_word_key(part, words))


def _pair_labels(part: str, keys: list[tuple[str, int, int]]) -> Iterator[Option]:
    if len(keys) == 1:
        key, start, end = keys[0]
        after = _extract_label(part[end:])
        # In "Type a number (q to quit)" the meaning follows the key; in "Quit (q)" it comes first.
        yield Option(key, after or _extract_label(part[:start]) or key)
    elif keys:
        labels_follow = bool(_extract_label(part[keys[-1][2] :]))
        edges = [0, *(edge for _, start, end in keys for edge in (start, end)), len(part)]
        for index, (key, _, _) in enumerate(keys):
            edge_index = 2 * (index + labels_follow)
            yield Option(key, _extract_label(part[edges[edge_index] : edges[edge_index + 1]]) or key)


def _is_key(match: re.Match[str], words: Vocabulary) -> bool:
    """Return whether `match` is a key. A letter that is a word, as in "a number", needs a link or symbol after it."""
    letter = match["letter"]
    if not letter or not words.has(letter, "common", "speaker", "player"):
        return True
    following = match.string[match.end() :].split()[:1]
    return not following or not following[0][0].isalnum() or words.means(following[0], "key_link")


def _find_word_key(part: str, words: Vocabulary) -> list[tuple[str, int, int]]:
    """Find the key in "type done to finish", "done to finish", "to finish type done" or "DONE = finish"."""
    tokens = list(re.finditer(r"\w+|[=]", part))
    for index, token in enumerate(tokens):
        after_verb = index > 0 and words.means(tokens[index - 1][0], "key_verb")
        last = index == len(tokens) - 1
        linked = not last and (tokens[index + 1][0] == "=" or words.means(tokens[index + 1][0], "key_link"))
        if (linked and (after_verb or index == 0)) or (last and after_verb):
            if words.means(token[0], "key_verb") or words.has(token[0], "asks_whether", "asks_which"):
                continue
            return [(token[0], *token.span())]
    return []


def _parse_listed_words(parts: list[str], index: int) -> Iterator[Option]:
    """Yield the words next to the separators of a list, as in "Do you want tea or coffee"."""
    tokens = re.findall(r"\w+", parts[index] if index else re.split(r"[:(\[]", parts[index])[-1])
    if index and tokens:
        yield Option(tokens[0], " ".join(tokens[:3]))
    if index < len(parts) - 1 and tokens:
        yield Option(tokens[-1], tokens[-1])


def _extract_label(text: str) -> str:
    """Return the label in `text`, up to its closing bracket or colon."""
    text = re.split(r"(?<=\w)\s?[)\]:]", text.strip(" \t-=.:)]>([<'\"*|"))[0]
    return text if any(letter.isalpha() or ord(letter) > 0x2600 for letter in fold_text(text)) else ""
