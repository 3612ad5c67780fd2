"""What the rest of the package needs of whatever makes a parser or a tagger."""

from pathlib import Path
from typing import NamedTuple, Protocol

from .base import Parser


class Screening(NamedTuple):
    """How `tune` compares rule sets cheaply."""

    trainer: "Trainer"
    final_cost: float  # the time of the real training on all the data, as a multiple of one such trial


class Trainer(Protocol):
    """Subclass it to get the defaults. Its methods may be called from several threads."""

    name: str  # as --parser or --tagger takes it, and as a model folder records it
    options: str = ""
    trains: bool = True  # False if the parser is finished, and is left as it is
    feature_based: bool = False  # True if the parser knows a word only as a symbol, and so gains from fewer of them
    reads_tags: bool = True  # False if the parser that it makes does without the input's UPOS

    def fingerprint(self) -> str:
        """Changes whenever the same treebank may give another model: with options, files and libraries."""

    def train(self, treebank: Path, model: Path, several_roots: bool) -> None:
        """Write `model`, a file or a folder. Work in another process, by `execute`, so that it can be stopped."""

    def load(self, model: Path) -> Parser:
        """The parser or tagger that `train` wrote there."""

    def fetches(self, model: Path) -> str | None:
        """What `load` would take from outside that model, in words. The user must then name the trainer again."""
        return None

    def inputs(self) -> list[Path]:
        """The user's files that it reads, which no output may replace."""
        return []

    def for_copies(self, growth: float) -> "Trainer":
        """The trainer for a treebank that copies of its own sentences have made `growth` times as long."""
        return self

    def screening(self) -> Screening:
        return Screening(self, 1.25)  # A trial leaves out a fifth of the data.
