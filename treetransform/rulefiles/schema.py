"""The JSON Schema of rule files, made from the types that check them."""

from typing import Any

import msgspec

from ..patterns.arcs import TABLES
from ..patterns.fields import FIELDS, KEYED
from ..patterns.pattern import COMPARISONS, DISTANCE_KEYS
from ..patterns.relations import RELATIONS
from ..patterns.repeats import LENGTH_KEYS, PATTERN_KEYS
from ..patterns.values import Computed
from ..ruletypes.base import option_keys, rule_types
from ..ruletypes.steps.base import CELLS
from ..ruletypes.steps.kinds import STEPS
from ..ruletypes.steps.tokens import PART_KEYS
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
    repeats = _mapping(**dict.fromkeys(LENGTH_KEYS, _TEXT), **dict.fromkeys(PATTERN_KEYS, _PATTERN))
    return _mapping(
        **dict.fromkeys(FIELDS, test),
        **dict.fromkeys([*RELATIONS, *TABLES, "not"], _PATTERN),
        **{key: {"type": "array", "items": _PATTERN} for key in ("any", "all")},
        **{key: {"type": "array", "items": {"anyOf": [_TEXT, _PATTERN]}} for key in ("sequence", "starts")},
        **dict.fromkeys(["name", "before", "after", "is", "projective"], _TEXT),
        **{key: {"anyOf": [*values, _mapping(regex=_TEXT)]} for key in ("edeprel", "via")},
        is_not={"anyOf": values},
        distance=_mapping(**dict.fromkeys(DISTANCE_KEYS, _TEXT)),
        repeated={"anyOf": [_TEXT, repeats]},
        corrected=_mapping(
            by=_PATTERN, ignoring=_PATTERN, restart=_PATTERN, at_most=_TEXT, alike={"type": "array", "items": _PATTERN}
        ),
        phrase={"anyOf": values},
    ) | {"patternProperties": {rf"^({'|'.join(KEYED)})\..+$": test}}


def _step() -> Schema:
    value = {"anyOf": [_TEXT, {"$ref": "#/$defs/Computed"}]}
    cells = dict.fromkeys(CELLS, value)
    items = {"patternProperties": {r"^(feats|misc)\..+$": value}}
    part = _mapping(**cells, **dict.fromkeys(PART_KEYS, _TEXT)) | items
    known: dict[str, Schema] = {**cells, "value": value, "into": {"type": "array", "items": part}}
    names: Schema = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
    steps = []
    for verb, kind in STEPS.items():
        keys = {verb: names, **{key: known.get(key, _TEXT) for key in kind.keys}}
        step = _mapping(**keys, **cells) | items if kind.takes_cells else _mapping(**keys)
        steps.append(step | {"required": [verb]})
    return {"anyOf": steps}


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
    (top, _, *rules), definitions = msgspec.json.schema_components([RuleFile, Computed, *kinds])
    options = definitions.pop("RunOptions")["properties"]
    for kind, rule in zip(kinds, rules, strict=True):
        keys = definitions[rule["$ref"].rpartition("/")[2]]["properties"]
        del keys["run_options"]
        keys.update((key, options[key]) for key in option_keys(kind))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **top,
        "$defs": {**_as_in_yaml(definitions), "Pattern": _pattern(), "Step": _step(), "Rule": {"anyOf": rules}},
    }
