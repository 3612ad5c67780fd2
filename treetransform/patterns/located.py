"""Values from a rule file that remember their file and line."""

from pathlib import Path
from typing import Any, NoReturn

from ..declared import Table
from ..errors import RuleError


class Text(str):
    where: str
    folder: Path  # what a path in it is relative to


class Mapping(dict[str, Any]):
    where: str


class Items(list[Any]):
    where: str


def fail(value: object, message: str) -> NoReturn:
    where = getattr(value, "where", None)
    raise RuleError(f"{where}: {message}" if where else message)


def plain(value: Any) -> Any:
    """The same data in built-in types, as JSON and YAML writers want it."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if type(item) is str else plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def _cell(text: str) -> str:
    """Without the spaces and quotes that a spreadsheet may add."""
    text = text.strip(" ")
    return text[1:-1].replace('""', '"') if len(text) > 2 and text[0] == text[-1] == '"' else text


def rows_of(table: Table, name: str, *headings: str) -> list[list[str]]:
    rows = [list(map(_cell, row.split("\t"))) if isinstance(row, str) else row for row in table]
    for row in rows:
        if len(row) != len(headings) or not all(row):
            raise RuleError(f"each row of '{name}' needs {', '.join(headings)}, with tabs between; not {row!r}.")
    return rows
