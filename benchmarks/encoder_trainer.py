"""The encoder parser as a trainer, and so as a tagger and a parser, for the other benchmarks."""

import sys
from pathlib import Path

import torch
from encoder_parser import STEPS, EncoderParser

from treetransform.parsers.base import Parser
from treetransform.parsers.command import execute
from treetransform.parsers.command_files import file_fingerprint
from treetransform.parsers.trainer import Screening, Trainer

HERE = Path(__file__).resolve().parent
QUICK_STEPS = 400  # for taggers, and for the parsers that a chooser learns from


class Encoder(Parser):
    name = "the encoder parser"

    def __init__(self, model: Path) -> None:
        torch.set_num_threads(1)
        self._parser = EncoderParser.load(model)

    def parse(self, text: str) -> str:
        return self._parser.parse(text)

    def tag(self, text: str) -> str:
        return self._parser.tag(text)


class EncoderTrainer(Trainer):
    name = "encoder"
    reads_tags = False

    def __init__(self, steps: int = STEPS) -> None:
        self._steps = steps

    def fingerprint(self) -> str:
        code = [HERE / f"encoder_{part}.py" for part in ("parser", "network", "vectors")]
        return " ".join([str(self._steps), *map(file_fingerprint, code)])

    def train(self, treebank: Path, model: Path, several_roots: bool) -> None:
        command = [sys.executable, HERE / "encoder_parser.py", "train", treebank, model, "--steps", self._steps]
        execute(list(map(str, command)), "training the encoder parser", None)

    def load(self, model: Path) -> Parser:
        return Encoder(model)

    def screening(self) -> Screening:
        return Screening(EncoderTrainer(QUICK_STEPS), self._steps / QUICK_STEPS)
