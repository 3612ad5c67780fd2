"""The training options of Stanza's tagger and parser."""

import os
from typing import Any, NamedTuple

from msgspec import Struct

from ..errors import UsageError, suggest
from .options import bad_value, named_values, switch, whole_number


class Size(NamedTuple):
    hidden: int  # units in each direction of a layer
    layers: int
    scorer: int
    characters: int  # units that read a word's spelling
    dropout: float
    batch: int  # words in a step


# A model folder records only the name, so a size must never change.
SIZES = {
    "tiny": Size(hidden=32, layers=1, scorer=32, characters=32, dropout=0.1, batch=200),
    "small": Size(hidden=128, layers=2, scorer=100, characters=100, dropout=0.25, batch=400),
    "large": Size(hidden=400, layers=3, scorer=400, characters=400, dropout=0.5, batch=2000),
}


class StanzaOptions(Struct, frozen=True):
    size: str = "small"
    # Each network trains until it reaches one of these two.
    steps: int = 2000
    passes: int = 100
    encoder: str = ""  # a name on the Hugging Face hub, or a folder
    finetune: bool = False
    seed: int = 0


def read_options(text: str) -> StanzaOptions:
    given = named_values(text, StanzaOptions.__struct_fields__, "Stanza")
    options = StanzaOptions(**{name: _checked(name, value) for name, value in given})
    if options.finetune and not options.encoder:
        raise UsageError("--options: finetune needs an encoder. Add encoder=NAME.")
    return options


def _checked(name: str, value: str) -> Any:
    if name in ("steps", "passes"):
        return whole_number(name, value, 1)
    if name == "seed":
        return whole_number(name, value, 0)
    if name == "finetune":
        return switch(name, value)
    if name == "size":
        if value not in SIZES:
            raise UsageError(f"--options: there is no size '{value}'. {suggest(value, SIZES)}")
        return value
    folder = os.path.expanduser(value)
    if os.path.isdir(folder):
        return os.path.abspath(folder)  # The model must find it from any working folder.
    if "=" in value or value.startswith(("/", ".", "~")):
        raise bad_value(name, value, "a name on the Hugging Face hub, or a folder that exists")
    return value
