"""The training options of UDPipe's parser. UDPipe ignores names that it does not know, and crashes on some values."""

import os
import re
from pathlib import Path

from ..errors import UsageError, suggest
from .options import Options, bad_value, named_values, switch, whole_number

# As `train_parser` reads them, in trainer_morphodita_parsito.cpp of UDPipe 1.4.
_EMBEDDINGS = {"upostag": 20, "feats": 20, "xpostag": 0, "form": 50, "lemma": 0, "deprel": 20}  # default sizes
_LEAST_WHOLE_NUMBER = {
    "iterations": 1,
    "hidden_layer": 1,
    "batch_size": 1,
    "structured_interval": 0,
    "run": 0,
    "embedding_form_mincount": 0,
    "embedding_lemma_mincount": 0,
    **{f"embedding_{column}": 0 for column in _EMBEDDINGS},
}
# Far outside these ranges the weights stop being numbers, and UDPipe then hangs or crashes.
_RANGES = {"learning_rate": (1e-9, 1), "learning_rate_final": (0, 1), "l2": (0, 100)}
_SWITCHES = ("single_root", "early_stopping", "use_gold_tags")
_EMBEDDING_FILES = ("embedding_form_file", "embedding_lemma_file")
_ORACLES = {"projective": ("dynamic", "static"), "swap": ("static_lazy", "static_eager"), "link2": ("static",)}
NAMES = (
    *_LEAST_WHOLE_NUMBER,
    *_RANGES,
    *_SWITCHES,
    *_EMBEDDING_FILES,
    "transition_system",
    "transition_oracle",
    "from_model",
)
_FROM_FILE = "file:"  # UDPipe takes such a value from the file.
_NUMBER = re.compile(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def read_options(text: str) -> Options:
    options = {name: _checked(name, value) for name, value in named_values(text, NAMES, "UDPipe's parser")}
    _check_together(options)
    return options


def files_of(options: Options) -> list[Path]:
    files = (_file_of(name, value) for name, value in sorted(options.items()))
    return [Path(file) for file in files if file is not None]


def _file_of(name: str, value: str) -> str | None:
    if value.startswith(_FROM_FILE):
        return value.removeprefix(_FROM_FILE)
    if name in _EMBEDDING_FILES:
        return value.split(" ")[0]  # Further settings may follow.
    return None


def _checked(name: str, value: str) -> str:
    file = _file_of(name, value)
    if file is not None:
        if not os.path.isfile(file):
            raise UsageError(f"--options: {name} names {file!r}, but there is no such file.")
        return value
    if name in _LEAST_WHOLE_NUMBER:
        whole_number(name, value, _LEAST_WHOLE_NUMBER[name])
    elif name in _RANGES:
        low, high = _RANGES[name]
        if not _NUMBER.fullmatch(value) or not low <= float(value) <= high:
            raise bad_value(name, value, f"a number from {low} to {high}")
    elif name in _SWITCHES:
        return "1" if switch(name, value) else "0"
    elif name == "transition_system" and value not in _ORACLES:
        raise UsageError(f"--options: there is no transition_system '{value}'. {suggest(value, _ORACLES)}")
    elif name == "from_model":
        raise bad_value(name, value, "file:MODEL")
    return value


def _check_together(options: Options) -> None:
    system, oracle = options.get("transition_system", "projective"), options.get("transition_oracle")
    if oracle and system in _ORACLES and oracle not in _ORACLES[system]:
        raise UsageError(
            f"--options: the transition_system {system} has no transition_oracle '{oracle}'. "
            f"{suggest(oracle, _ORACLES[system])}"
        )
    unused = [column for column, size in _EMBEDDINGS.items() if _is_zero(options.get(f"embedding_{column}", str(size)))]
    if len(unused) == len(_EMBEDDINGS):
        raise UsageError("--options: every embedding has the size 0, so the parser would read nothing.")
    for column in unused:
        if f"embedding_{column}_file" in options:
            raise UsageError(f"--options: embedding_{column}_file is not read unless embedding_{column} gives a size.")


def _is_zero(value: str) -> bool:
    return not value.strip("+0")
