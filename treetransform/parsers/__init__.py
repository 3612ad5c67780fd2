"""Parsers and taggers, from what a user calls them, and the trainers that make them."""

import os
import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ..errors import UsageError
from .base import Function, Parser
from .stanza_folder import RECORD_FILE


class _SpacyPipeline(Protocol):
    def make_doc(self, text: str) -> Any: ...


class _StanzaPipeline(Protocol):
    def bulk_process(self, docs: Any) -> Any: ...


LoadedPipeline = _SpacyPipeline | _StanzaPipeline
ParserLike = str | Parser | Callable[[str], str] | LoadedPipeline


class _Adapter(NamedTuple):
    class_name: str
    takes_file: bool = False  # Its model is one file of data, so loading it runs nothing.


# By the prefix before the colon, which is also the name of the module.
_ADAPTERS = {
    "udpipe": _Adapter("UDPipe", takes_file=True),
    "spacy": _Adapter("Spacy"),
    "stanza": _Adapter("Stanza"),
}


def load_parser(parser: ParserLike, timeout: float | None = None) -> Parser:
    """`udpipe:FILE`, `spacy:NAME`, `stanza:LANG`, `stanza:FOLDER`, a command, or a function on CoNLL-U text.

    A loaded spaCy or Stanza pipeline will do too.
    """
    if isinstance(parser, Parser):
        found = parser
    elif isinstance(parser, str):
        found = _named(parser)
    elif _is_a(parser, "spacy", "Language"):
        from .spacy import Spacy

        found = Spacy(parser)
    elif _is_a(parser, "stanza", "Pipeline"):
        from .stanza_loaded import LoadedStanza

        found = LoadedStanza(parser)
    elif callable(parser):
        found = Function(parser)
    else:
        raise UsageError(f"a parser is a name, a function or a loaded pipeline, not {type(parser).__name__}.")
    found.timeout = timeout or found.timeout
    return found


def is_loaded_pipeline(parser: object) -> bool:
    return _is_a(parser, "spacy", "Language") or _is_a(parser, "stanza", "Pipeline")


def _is_a(value: object, package: str, name: str) -> bool:
    """It imports neither package: they take seconds to load."""
    return any(kind.__name__ == name and kind.__module__.startswith(f"{package}.") for kind in type(value).__mro__)


def model_file(parser: str) -> Path | None:
    """The file that a name such as `udpipe:FILE` stands for. None for anything that may run code."""
    prefix, _, name = parser.partition(":")
    if name and prefix in _ADAPTERS and _ADAPTERS[prefix].takes_file:
        return Path(name).expanduser()
    return None


def absolute_name(parser: str) -> str:
    """A name for the same parser that holds in any working folder."""
    file = model_file(parser) or _stanza_folder(parser)
    if file is None:
        return parser
    prefix, _, _ = parser.partition(":")
    return f"{prefix}:{file.resolve()}"


def _stanza_folder(parser: str) -> Path | None:
    """The folder of `stanza:FOLDER`. A bare word is a language, unless a model lies in a folder of that name."""
    prefix, _, name = parser.partition(":")
    if prefix != "stanza" or not name:
        return None
    folder = Path(os.path.expanduser(name))
    holds_model = os.path.exists(folder / RECORD_FILE) or os.path.exists(folder / "view-1")
    if re.fullmatch(r"[A-Za-z_ -]+", name) and not holds_model:
        return None
    return folder


def _named(parser: str) -> Parser:
    if folder := _stanza_folder(parser):
        from .stanza_trained import TrainedStanza

        return TrainedStanza(folder)
    prefix, _, name = parser.partition(":")
    if prefix in _ADAPTERS:
        if not name:
            raise UsageError(f"name the model too: udpipe:FILE, spacy:NAME or stanza:LANG, not {parser!r}.")
        module = import_module(f".{prefix}", __name__)
        loaded: Parser = getattr(module, _ADAPTERS[prefix].class_name)(model_file(parser) or name)
        return loaded
    if parser.endswith(".udpipe") and os.path.isfile(parser):
        raise UsageError(f"{parser} is a file, not a command. Write udpipe:{parser}")
    from .command import Command

    return Command(parser)
