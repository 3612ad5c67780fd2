"""Trains the tagger of Stanza, or its tagger and parser."""

import json
import sys
from importlib.metadata import version
from pathlib import Path

from ..errors import ParserError, require
from ..treebank.files import files_in
from . import load_parser
from .base import Parser, Task
from .command import execute
from .command_files import file_fingerprint
from .stanza_folder import read_record
from .stanza_options import StanzaOptions, read_options
from .stanza_trained import TrainedStanza
from .trainer import Screening, Trainer

SCREENING_SHARE = 4  # A trial gets one step in so many.
# The other process must find this very package, installed or not.
_PROGRAM = f"""
import json, sys
sys.path[:] = json.loads(sys.argv[1])
from {__package__}.stanza_process import main
main(*sys.argv[2:])
"""


class StanzaTrainer(Trainer):
    name = "stanza"
    reads_tags = False

    def __init__(self, task: Task, options: str = "", timeout: float | None = None) -> None:
        self.options = options
        self._task = task
        self._timeout = timeout
        self._settings = read_options(options)
        require("stanza", "stanza")
        if self._settings.encoder:
            require("transformers", "encoder")

    def fingerprint(self) -> str:
        libraries = ["stanza", "torch", "transformers"] if self._settings.encoder else ["stanza", "torch"]
        files = map(file_fingerprint, self.inputs())
        return " ".join([self.name, self._task, repr(self._settings), *map(version, libraries), *files])

    def train(self, treebank: Path, model: Path, several_roots: bool) -> None:
        """The parser learns several roots wherever the treebank has them."""
        program = [sys.executable, "-P", "-c", _PROGRAM, json.dumps(list(map(str, sys.path)))]
        what = "tagger" if self._task == "tag" else "parser"
        try:
            arguments = [self._task, str(treebank), str(model), self.options]
            execute([*program, *arguments], f"training the {what}", self._timeout)
        except ParserError as error:
            if "was killed by signal" in str(error) or "out of memory" in str(error):
                raise ParserError(f"{error}\nIf memory ran out, try a smaller size or encoder, or -j 1.") from None
            raise

    def load(self, model: Path) -> Parser:
        return load_parser(TrainedStanza(model), self._timeout)

    def fetches(self, model: Path) -> str | None:
        encoder = read_record(model).options.encoder
        return f"the encoder {encoder!r}" if encoder else None

    def inputs(self) -> list[Path]:
        encoder = Path(self._settings.encoder)
        return sorted(files_in(encoder)) if encoder.is_absolute() else []

    def screening(self) -> Screening:
        usual = StanzaOptions()
        if (self._settings.steps, self._settings.passes) != (usual.steps, usual.passes):
            return super().screening()  # The user's own length is the one to judge by.
        shorter = f"{self.options};steps={usual.steps // SCREENING_SHARE};passes={usual.passes // SCREENING_SHARE}"
        return Screening(StanzaTrainer(self._task, shorter.lstrip(";"), self._timeout), 1.25 * SCREENING_SHARE)
