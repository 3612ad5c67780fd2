"""Reversible simplification of dependency treebanks, for any parser."""

from typing import TYPE_CHECKING, Any

from .errors import DataError, ParserError, RuleError, TreetransformError, UsageError

if TYPE_CHECKING:
    from .api.rules import Log, RuleSet, evaluate, load_model, load_rules, read, restore, restore_file
    from .edits.draft import Draft
    from .ruletypes.base import Rule
    from .treebank.sentence import Sentence

__version__ = "0.1.0"
__all__ = [
    "DataError",
    "Draft",
    "Log",
    "ParserError",
    "Rule",
    "RuleError",
    "RuleSet",
    "Sentence",
    "TreetransformError",
    "UsageError",
    "evaluate",
    "load_model",
    "load_rules",
    "read",
    "restore",
    "restore_file",
]
_HOMES = {"Draft": "edits.draft", "Rule": "ruletypes.base"}


def __getattr__(name: str) -> Any:
    """Load the API on first use, so that a command starts with only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f".{_HOMES.get(name, 'api.rules')}", __name__), name)
