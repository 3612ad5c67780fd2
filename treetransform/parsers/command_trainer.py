"""A pair of command lines: one trains {model} on {input}, and the other parses with {model}."""

from pathlib import Path

from . import load_parser
from .base import Parser
from .command import Command, execute, fill
from .command_files import command_fingerprint, named_files
from .trainer import Trainer


class CommandTrainer(Trainer):
    def __init__(self, parser: str, trainer: str, timeout: float | None = None) -> None:
        self.name = parser
        self._command = trainer
        self._timeout = timeout

    def fingerprint(self) -> str:
        return command_fingerprint(self._command)

    def train(self, treebank: Path, model: Path, several_roots: bool) -> None:
        execute(fill(self._command, input=treebank, model=model), "training the parser", self._timeout)

    def load(self, model: Path) -> Parser:
        return load_parser(Command(self.name, model), self._timeout)

    def inputs(self) -> list[Path]:
        return [*named_files(self._command), *named_files(self.name)]
