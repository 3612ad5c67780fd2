"""What worker processes and a cluster have in common."""

from collections.abc import Callable
from typing import Any, NamedTuple

Work = Callable[[Any], Any]


class Pool(NamedTuple):
    submit: Callable[[Any], Any]  # from an item to its future
    result: Callable[[Any], Any]  # waits for a future
    width: int
