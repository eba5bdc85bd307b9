"""The commented YAML that `grade new` writes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from textwrap import indent
from typing import Any

import yaml

from grader.authoring.drafting.case_inference import Candidate
from grader.spec.dump import to_builtins, to_yaml
from grader.spec.model import Case, Step, Words

ASSIGNMENT = """\
title: {title}
problems:  # each is a YAML file in this folder
  - {problem}

# To say where each student should start a course:
# placement:
#   topics:
#     - {{title: The first topic, shown_by: [{problem}.a_criterion]}}
"""

HEADER = """\
title: {title}
files: [{problem}]  # names that students may give their program
"""

WORDS = """
# What a student's program may call each question and each result. Add other likely words; `split*` takes any ending.
words:
"""

CRITERIA = """
# Each criterion passes or fails whole, and may have `points` and a `hint`. Delete what your handout does not ask for.
{notes}criteria:
"""

INLINE_KEYS = {"numbers", "says", "contains", "sequence", "lines", "table", "exit_code"}  # of `expect`

TITLES = {
    "result": "It gives the right result",
    "outcome": "It says the right outcome",
    "repeat": "It stays right over several rounds",
    "invalid_input": "It refuses invalid input",
    "quit": "It ends when told to",
}

NOTES = {
    "answers": "`answers` go to the questions that ask for them, in any order.",
    "input": "`input` is typed in this order, whatever is asked.",
    "data": "`data` is a file, given by argument, prompt or fixed name: however the program takes it.",
    "numbers": "`numbers` must be right to the last decimal written here, in any wording. See also `decimals`.",
    "lines": "`lines` must match but for case and spacing. If students choose the wording, use `says` or `table`.",
    "table": "`table` rows may be in any wording. Numbers must be right to the last decimal written here.",
    "says": "`says` names an outcome from `words`, where its other wordings go.",
    "returns": "The function must have this name, unless you list the name under `words`.",
}


def format_title(name: str) -> str:
    return re.sub(r"[_-]+", " ", name).capitalize()


def render_header(problem_id: str, words: Words, extra_keys: str = "") -> str:
    header = HEADER.format(title=format_title(problem_id), problem=problem_id) + extra_keys
    return header + (
        WORDS + "".join(f"  {name}: {_render_inline(each)}\n" for name, each in words.items()) if words else ""
    )


def render_problem_yaml(problem_id: str, candidates: Sequence[Candidate], words: Words) -> str:
    """Return a spec with the cases of `candidates`, and with the entries of `words` that they use."""
    cases = {name: [each.case for each in candidates if each.criterion == name] for name in TITLES}
    body = "".join(
        f"  {name}:\n    title: {TITLES[name]}\n    cases:\n{indent(''.join(map(_render_case, own)), ' ' * 6)}"
        for name, own in cases.items()
        if own
    )
    used = {*re.findall(r"\w+", "".join(_render_case(each.case) for each in candidates))}
    notes = "".join(f"# {note}\n" for key, note in NOTES.items() if key in used)
    options = {*re.findall(r"<(\w+)>", body)}  # these need an entry even if they have no other word
    words = {
        name: each or (name.replace("_", " "),)
        for name, each in words.items()
        if name in used and (each or name in options)
    }
    return render_header(problem_id, words) + CRITERIA.format(notes=notes) + body


def _render_case(case: Case | Step) -> str:
    """Return `case` as a YAML list item, with one line for each key whose value fits on one."""
    lines = []
    for key, value in to_builtins(case).items():
        if isinstance(case, Case) and key == "steps":
            lines.append("steps:\n" + indent("".join(map(_render_case, case.steps)), "  "))
        elif key in ("answers", "rejects", "input") or (key == "expect" and value.keys() <= INLINE_KEYS):
            lines.append(f"{key}: {_render_inline(value)}\n")
        else:
            block = to_yaml({key: value})
            lines.append(block.strip()[1:-1] + "\n" if block.startswith("{") else block)
    return "- " + indent("".join(lines), "  ").lstrip()


class _TextDumper(yaml.SafeDumper):
    """A spec reads every scalar as text, so `7` and `no` need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 - overrides PyYAML's table


def _render_inline(value: Any) -> str:
    def convert_to_text(item: Any) -> Any:
        if isinstance(item, dict):  # one item stands for a list of one
            unwrapped = {
                k: v[0] if isinstance(v, list | tuple) and len(v) == 1 and v[0] else v for k, v in item.items()
            }
            return {key: convert_to_text(each) for key, each in unwrapped.items()}
        if isinstance(item, list | tuple):
            return [*map(convert_to_text, item)]
        return f"{item:f}" if isinstance(item, Decimal) else str(item)

    data = convert_to_text(value)
    return yaml.dump(
        data, Dumper=_TextDumper, default_flow_style=True, sort_keys=False, allow_unicode=True, width=100
    ).strip()
