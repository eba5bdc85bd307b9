"""Serializes models to YAML that round-trips."""

from decimal import Decimal
from typing import Any

import msgspec
import yaml

from grader.spec.convert import parse_python_value

MAX_FLOW_STYLE_LENGTH = 80  # characters


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, represent_text: str) -> yaml.ScalarNode:
        style = (
            "|"
            if "\n" in represent_text
            else None
            if parse_python_value(represent_text) == represent_text and represent_text[:1] not in "“‘"
            else '"'
        )
        return self.represent_scalar(
            "tag:yaml.org,2002:str", represent_text, style if represent_text.replace("\n", "").isprintable() else '"'
        )

    def represent_collection(self, represent_collection: Any) -> yaml.Node:
        """Use flow style if `items` are scalars that fit on one line."""
        node = (
            self.represent_dict(represent_collection)
            if isinstance(represent_collection, dict)
            else self.represent_list(represent_collection)
        )
        values = represent_collection.values() if isinstance(represent_collection, dict) else represent_collection
        simple = all(not isinstance(value, dict | list | tuple) and "\n" not in str(value) for value in values)
        node.flow_style = simple and len(str(represent_collection)) < MAX_FLOW_STYLE_LENGTH
        return node

    def represent_decimal(self, represent_decimal: Decimal) -> yaml.ScalarNode:
        represent_text = f"{represent_decimal:f}"
        return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in represent_text else 'int'}", represent_text)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(Decimal, _Dumper.represent_decimal)
for _collection_type in (dict, list, tuple):
    _Dumper.add_representer(_collection_type, _Dumper.represent_collection)


def to_builtins(value: Any) -> Any:
    return msgspec.to_builtins(value, builtin_types=[Decimal])


def to_yaml(value: Any) -> str:
    text = yaml.dump(to_builtins(value), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
    return text.replace("\N{NO-BREAK SPACE}", "\\_")  # escaped, or it would read back as a space
