"""A finished parser in a trainer's place: rules are fitted around it, and it is left as it is."""

from pathlib import Path

from . import ParserLike, load_parser
from .base import Parser
from .command_files import named_files
from .trainer import Trainer


class FinishedParser(Trainer):
    trains = False
    reads_tags = False  # Nothing is known of what it was trained with.

    def __init__(self, parser: ParserLike, timeout: float | None = None) -> None:
        self.name = parser if isinstance(parser, str) else "a Python object"
        self._parser = load_parser(parser, timeout)

    def fingerprint(self) -> str:
        return self.name

    def train(self, treebank: Path, model: Path, several_roots: bool) -> None:
        """There is nothing to write."""

    def load(self, model: Path) -> Parser:
        return self._parser

    def inputs(self) -> list[Path]:
        return [*self._parser.files, *named_files(self.name)]
