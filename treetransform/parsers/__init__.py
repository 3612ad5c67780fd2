"""Parsers and taggers, from what a user calls them."""

import os
from collections.abc import Callable
from pathlib import Path

from ..errors import UsageError
from .base import Function, Parser

ParserLike = str | Parser | Callable[[str], str]


def load_parser(parser: ParserLike, timeout: float | None = None) -> Parser:
    """`udpipe:FILE`, `spacy:NAME`, `stanza:LANG`, a command line, or a function from CoNLL-U to CoNLL-U."""
    found = parser if isinstance(parser, Parser) else _named(parser) if isinstance(parser, str) else Function(parser)
    found.timeout = timeout or found.timeout
    return found


def _named(parser: str) -> Parser:
    kind, _, name = parser.partition(":")
    if kind in ("udpipe", "spacy", "stanza") and not name:
        raise UsageError(f"name the model too: udpipe:FILE, spacy:NAME or stanza:LANG, not {parser!r}.")
    if kind == "udpipe":
        from .udpipe import UDPipe

        return UDPipe(Path(name).expanduser())
    if kind == "spacy":
        from .spacy import Spacy

        return Spacy(name)
    if kind == "stanza":
        from .stanza import Stanza

        return Stanza(name)
    if parser.endswith(".udpipe") and os.path.isfile(parser):
        raise UsageError(f"{parser} is a file, not a command. Write udpipe:{parser}")
    from .command import Command

    return Command(parser)
