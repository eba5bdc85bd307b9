"""The JSON Schema of the spec files, for editors. It allows for YAML's implicit types, where 7 is not a string."""

from typing import Any

import msgspec

from grader.spec.model import Assignment, Problem

SCALAR_TYPES = ["string", "number", "boolean", "null"]


def build_spec_schema() -> dict[str, Any]:
    (assignment, problem), models = msgspec.json.schema_components([Assignment, Problem])
    for model in (Assignment, Problem):
        for name in model.loader_fields:
            del models[model.__name__]["properties"][name]
    models["Assignment"]["properties"]["problems"]["items"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A playgrade assignment.yaml, or a problem's YAML file",
        "if": {"required": ["problems"]},
        "then": assignment,
        "else": problem,
        "$defs": _relax_types(models),
    }


def _relax_types(schema: Any) -> Any:
    """Accept any scalar for a string, a single item for an array, and null for an object with no required key."""
    if isinstance(schema, list):
        return [_relax_types(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    relaxed = {key: _relax_types(value) for key, value in schema.items() if key not in ("default", "format")}
    kind = schema.get("type")
    if kind == "string":
        return relaxed | {"type": ["number", "string"] if schema.get("format") == "decimal" else SCALAR_TYPES}
    if kind == "array":
        if "$ref" in schema["items"]:
            return {"anyOf": [relaxed | {"type": ["array", "null"]}, schema["items"]]}
        return relaxed | {"type": ["array", *SCALAR_TYPES]}
    return relaxed | {"type": ["object", "null"]} if kind == "object" and not schema.get("required") else relaxed
