"""Reads YAML in which every scalar is text and knows its line: `no` and `007` stay as typed."""

from pathlib import Path
from typing import Any

import yaml

from .. import limits
from ..errors import DataError, RuleError
from ..patterns.located import Items, Mapping, Text, fail
from ..treebank.files import read_text


def read_yaml(path: Path) -> Any:
    if path.stat().st_size > limits.BYTES_IN_RULE_FILE:
        raise RuleError(f"{path}: over the limit of {limits.BYTES_IN_RULE_FILE:,} bytes. Put long lists in files.")
    try:
        return parse_yaml(read_text(path), path)
    except DataError as error:
        raise RuleError(str(error)) from None


def parse_yaml(text: str, path: Path) -> Any:
    builder = _Builder(path)
    try:
        # Events, unlike nodes, let the limits act before anything deep or large is built.
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        line = (error.problem_mark.line if error.problem_mark else 0) + 1
        near = "".join(text.split("\n")[max(0, line - 2) : line])
        remedy = "Check the indentation, and quote any : , [ { ? or *."
        if "\t" in near or "\u00a0" in near:
            remedy = "Indent with spaces, not tabs or no-break spaces."
        raise RuleError(f"{path}:{line}: not valid YAML: {error.problem}. {remedy}") from None
    except (yaml.YAMLError, UnicodeError) as error:
        line = text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
        raise RuleError(f"{path}:{line}: not valid YAML: it holds a character that YAML does not allow.") from None
    if len(builder.documents) > 1:
        fail(builder.documents[1], "a rule file holds one YAML document. Remove the ---.")
    return builder.documents[0] if builder.documents else None


class _Builder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.documents: list[Any] = []
        self._open: list[tuple[yaml.CollectionStartEvent, list[Any]]] = []
        self._anchors: dict[str | None, Any] = {}
        self._values = self._aliased = 0

    def take(self, event: yaml.Event) -> None:
        value: Any
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append((event, []))
            self._check_depth(event, 0)
            return
        if isinstance(event, yaml.CollectionEndEvent):
            event, items = self._open.pop()
            value = _mapping(items) if isinstance(event, yaml.MappingStartEvent) else Items(items)
        elif isinstance(event, yaml.ScalarEvent):
            value = Text(event.value)
            value.folder = self._path.parent
        elif isinstance(event, yaml.AliasEvent):
            self._add(self._alias(event), event)
            return
        else:
            return
        value.where = self._where(event)
        if event.tag:
            fail(
                value,
                f"YAML tags such as {event.tag} are not allowed. Put text that starts with ! in quotes.",
            )
        self._anchors[event.anchor] = value
        self._add(value, event)

    def _where(self, event: yaml.Event) -> str:
        return f"{self._path}:{event.start_mark.line + 1 if event.start_mark else 1}"

    def _add(self, value: Any, event: yaml.Event) -> None:
        self._values += 1
        if self._values > limits.YAML_VALUES:
            raise RuleError(
                f"{self._where(event)}: over the limit of {limits.YAML_VALUES:,} values. Use {{file: ...}}."
            )
        (self._open[-1][1] if self._open else self.documents).append(value)

    def _check_depth(self, event: yaml.Event, further: int) -> None:
        if len(self._open) + further > limits.YAML_DEPTH:
            raise RuleError(f"{self._where(event)}: nested deeper than the limit of {limits.YAML_DEPTH}.")

    def _alias(self, event: yaml.AliasEvent) -> Any:
        if event.anchor not in self._anchors:
            raise RuleError(f"{self._where(event)}: *{event.anchor} names no finished anchor. Quote it if it is text.")
        level, depth = [self._anchors[event.anchor]], 0
        while level:
            self._aliased += len(level)
            if self._aliased > limits.ALIASED_VALUES:
                raise RuleError(
                    f"{self._where(event)}: aliases expand past the limit of {limits.ALIASED_VALUES:,} values."
                )
            inner = [item.values() if isinstance(item, dict) else item for item in level if not isinstance(item, str)]
            level, depth = [item for items in inner for item in items], depth + bool(inner)
        self._check_depth(event, depth)
        return self._anchors[event.anchor]


def _mapping(items: list[Any]) -> Mapping:
    mapping = Mapping()
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            fail(key, "a key must be text. Put text that starts with { or [ in quotes.")
        if key in mapping:
            fail(key, f"the key '{key}' is repeated. Give it once; a list or 'all' can hold several values.")
        mapping[key] = value
    return mapping
