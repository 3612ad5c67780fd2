"""The JSON Schema of rule files, made from the types that check them."""

from typing import Any

import msgspec

from ..patterns.fields import FIELDS, KEYED
from ..patterns.pattern import COMPARISONS
from ..patterns.relations import RELATIONS
from ..ruletypes.base import rule_types
from .ruleset import RuleFile

Schema = dict[str, Any]
_PATTERN = {"$ref": "#/$defs/Pattern"}
# An editor's YAML reader takes `5` and `no` for a number and a truth value; to treetransform they are text.
_TEXT = {"type": ["string", "number", "boolean", "null"]}


def _mapping(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


_FILE = _mapping(file={"type": "string"}) | {"required": ["file"]}


def _pattern() -> Schema:
    values = [_TEXT, {"type": "array", "items": _TEXT}, _FILE]
    test = {"anyOf": [*values, _mapping(regex=_TEXT, **dict.fromkeys(COMPARISONS, _TEXT))]}
    return _mapping(
        **dict.fromkeys(FIELDS, test),
        **dict.fromkeys([*RELATIONS, "not"], _PATTERN),
        **{key: {"type": "array", "items": _PATTERN} for key in ("any", "all")},
        **{key: {"type": "array", "items": {"anyOf": [_TEXT, _PATTERN]}} for key in ("sequence", "starts")},
        **dict.fromkeys(["name", "before", "after", "repeated"], _TEXT),
        phrase={"anyOf": values},
    ) | {"patternProperties": {rf"^({'|'.join(KEYED)})\..+$": test}}


def _as_in_yaml(node: Any) -> Any:
    """Any scalar is text, and any list may come from a file."""
    if isinstance(node, list):
        return list(map(_as_in_yaml, node))
    if not isinstance(node, dict):
        return node
    node = {key: value if key == "default" else _as_in_yaml(value) for key, value in node.items()}
    if node.get("type") == "string":
        return node | _TEXT
    return {"anyOf": [node, _FILE]} if node.get("type") == "array" else node


def schema() -> Schema:
    kinds = list(rule_types().values())
    (top, *rules), definitions = msgspec.json.schema_components([RuleFile, *kinds])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **top,
        "$defs": {**_as_in_yaml(definitions), "Pattern": _pattern(), "Rule": {"anyOf": rules}},
    }
