"""The errors that users see. Each one names a cause and, where there is one, a remedy."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any


class TreetransformError(Exception):
    exit_status = 1


class DataError(TreetransformError):
    """A treebank, log or model that cannot be used."""


class SentenceError(DataError):
    """A fault inside one sentence. Whoever knows the file turns it into a located DataError."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line  # counted from the sentence's first line, which is 0


class ParserError(DataError):
    """A parser failed, or returned something other than the sentences it was given."""


class UsageError(TreetransformError):
    """Options that are wrong or do not go together."""

    exit_status = 2


class RuleError(UsageError):
    """A rule file that is wrong, or that cannot run on this input."""


def suggest(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    known = sorted(choices)
    if nearest := get_close_matches(word, known, n=1) or get_close_matches(word.lower(), known, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(known)}."


def require(module: str, extra: str) -> Any:
    """Import an optional package, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise UsageError(
            f"this needs the package {module} ({error}). Install treetransform with the extra '{extra}': "
            f'pip install ".[{extra}]" in its checkout.'
        ) from error
