"""Trains the parser or the tagger of UDPipe 1."""

import sys
from pathlib import Path

from ..errors import ParserError, require
from . import load_parser, udpipe_process
from .base import Parser, Task
from .command import execute
from .command_files import file_fingerprint
from .options import write_options
from .trainer import Screening, Trainer
from .udpipe import UDPipe, with_remedy
from .udpipe_options import files_of, read_options

TAGGER_OPTIONS = "iterations=5"
SCREENING_OPTIONS = "iterations=4;hidden_layer=100"
DEFAULT_MINCOUNT = 2  # UDPipe's own. It takes a word with fewer occurrences for unknown.
FULL_COST = 5  # training with the default options on all the data, against one screening


class UDPipeTrainer(Trainer):
    name = "udpipe"
    feature_based = True

    def __init__(self, task: Task, options: str = "", timeout: float | None = None) -> None:
        self.options = options
        self._task = task
        self._timeout = timeout
        self._parser_options = read_options(options)
        self._udpipe = require("ufal.udpipe", "udpipe")

    def _arguments(self, several_roots: bool) -> list[str]:
        """The options of the tagger, and those of the parser."""
        if self._task == "tag":
            return [TAGGER_OPTIONS, "none"]
        defaults = {"single_root": "0"} if several_roots else {}
        return ["none", write_options(defaults | self._parser_options)]

    def fingerprint(self) -> str:
        files = map(file_fingerprint, self.inputs())
        return " ".join([self.name, self._udpipe.__version__, *self._arguments(False), *files])

    def train(self, treebank: Path, model: Path, several_roots: bool) -> None:
        # Without -P, the modules beside the script would hide libraries of the same names.
        script = [sys.executable, "-P", udpipe_process.__file__]
        what = "tagger" if self._task == "tag" else "parser"
        try:
            arguments = [str(treebank), str(model), *self._arguments(several_roots)]
            execute([*script, *arguments], f"training the {what}", self._timeout)
        except ParserError as error:
            raise ParserError(with_remedy(str(error))) from None

    def load(self, model: Path) -> Parser:
        return load_parser(UDPipe(model), self._timeout)

    def inputs(self) -> list[Path]:
        return files_of(self._parser_options)

    def for_copies(self, growth: float) -> Trainer:
        """UDPipe learns what to do with unknown words from the rare ones. Copies would make those look common."""
        least = round(DEFAULT_MINCOUNT * growth)
        if least <= DEFAULT_MINCOUNT:
            return self
        counts = {"embedding_form_mincount": str(least), "embedding_lemma_mincount": str(least)}
        return UDPipeTrainer(self._task, write_options(counts | self._parser_options), self._timeout)

    def screening(self) -> Screening:
        if self._parser_options:  # The user's own options are the ones to judge by.
            return super().screening()
        return Screening(UDPipeTrainer(self._task, SCREENING_OPTIONS, self._timeout), FULL_COST)
