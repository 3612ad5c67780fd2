"""Reversible simplification of dependency treebanks, for any parser."""

from typing import TYPE_CHECKING

from .errors import DataError, ParserError, RuleError, TreetransformError, UsageError
from .version import __version__

# The API loads on first use, so that a command starts with only what it needs.
_HOMES = {
    "api.fluent": ["Fluent", "read_transcript"],
    "api.hook": ["Hook"],
    "api.reading": ["diff", "evaluate", "read", "records"],
    "api.rules": ["Log", "RuleSet", "invert", "load_model", "load_rules", "restore", "restore_file"],
    "api.selecting": ["count", "find", "vote"],
    "api.sentence": ["Sentence"],
    "api.training": ["experiment", "train", "tune"],
    "edits.draft": ["Draft"],
    "patterns.matches": ["Matches"],
    "ruletypes.base": ["Rule"],
    "transcripts.utterance": ["Utterance"],
    "treebank.word": ["Word"],
}

if TYPE_CHECKING:
    from .api.fluent import Fluent, read_transcript
    from .api.hook import Hook
    from .api.reading import diff, evaluate, read, records
    from .api.rules import Log, RuleSet, invert, load_model, load_rules, restore, restore_file
    from .api.selecting import count, find, vote
    from .api.sentence import Sentence
    from .api.training import experiment, train, tune
    from .edits.draft import Draft
    from .patterns.matches import Matches
    from .ruletypes.base import Rule
    from .transcripts.utterance import Utterance
    from .treebank.word import Word
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f".{home}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "DataError",
    "Draft",
    "Fluent",
    "Hook",
    "Log",
    "Matches",
    "ParserError",
    "Rule",
    "RuleError",
    "RuleSet",
    "Sentence",
    "TreetransformError",
    "UsageError",
    "Utterance",
    "Word",
    "__version__",
    "count",
    "diff",
    "evaluate",
    "experiment",
    "find",
    "invert",
    "load_model",
    "load_rules",
    "read",
    "read_transcript",
    "records",
    "restore",
    "restore_file",
    "train",
    "tune",
    "vote",
]
