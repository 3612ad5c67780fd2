"""A cache for work on cells, most of which come again and again."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """Works out a function once for each distinct cell. A hit costs one dict lookup, not a call."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, cell: str) -> Value:
        if len(self) > 20_000:  # Memory must not grow with the corpus.
            self.clear()
        value = self[cell] = self.function(cell)
        return value
