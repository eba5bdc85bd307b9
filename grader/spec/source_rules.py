"""The grammar of the rules under `source`."""

import re
from typing import Literal, NamedTuple

from grader.spec.convert import format_suggestion
from grader.spec.document import Errors
from grader.spec.model import SourceRules

# Each construct, with its description in a verdict's reason.
CONSTRUCTS = {
    "loop": "a loop",
    "for": "a for loop",
    "while": "a while loop",
    "comprehension": "a comprehension",
    "recursion": "recursion",
    "if": "an if",
    "try": "a try statement",
    "with": "a with statement",
    "function": "a function of its own",
    "class": "a class",
    "lambda": "a lambda",
    "global": "a global statement",
    "import": "an import",
}
DOTTED_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"


class Feature(NamedTuple):
    """Something that source code can use."""

    kind: Literal["construct", "call", "import"]
    name: str

    def __str__(self) -> str:
        if self.kind == "construct":
            return CONSTRUCTS[self.name]
        return f"{self.name}()" if self.kind == "call" else f"the module {self.name}"


def parse_rule(rule: str) -> list[Feature]:
    """Return the alternatives in `rule`, which are joined by `or`. Raise ValueError if one is invalid."""
    features = []
    for text in re.split(r"\s+or\s+", rule.strip()):
        if text.lower() in CONSTRUCTS:
            features.append(Feature("construct", text.lower()))
        elif match := re.fullmatch(rf"\.?({DOTTED_NAME}) ?\(\)", text):
            features.append(Feature("call", match[1]))
        elif match := re.fullmatch(rf"import +({DOTTED_NAME})", text):
            features.append(Feature("import", match[1]))
        else:
            forms = "Write a call as `sorted()` and a module as `import math`"
            raise ValueError(f"`{text[:40]}` is not a rule. {forms}. {format_suggestion(text, CONSTRUCTS)}")
    return features


def find_source_rule_errors(rules: SourceRules) -> Errors:
    if not (rules.requires or rules.forbids):
        yield (), "`source` needs `requires` or `forbids`"
    if rules.allows and not rules.forbids:
        yield ("allows",), "`allows` lists exceptions to `forbids`, which is empty"
    if rules.function and not rules.function.isidentifier():
        yield ("function",), "`function` takes a name, without brackets"
    for key in ("requires", "forbids", "allows"):
        for index, rule in enumerate(getattr(rules, key)):
            try:
                parse_rule(rule)
            except ValueError as error:
                yield (key, index), str(error)
            if key == "requires" and rule in rules.forbids:
                yield (key, index), f"`{rule}` is both required and forbidden"
