"""Trainers, from what a user calls them."""

from collections.abc import Callable

from ..errors import UsageError
from . import ParserLike
from .base import Task
from .command_trainer import CommandTrainer
from .finished import FinishedParser
from .stanza_trainer import StanzaTrainer
from .trainer import Trainer
from .udpipe_trainer import UDPipeTrainer

# Each is called with a task, the text of --options and a timeout. A model folder loads their models without
# asking, so loading one must run nothing, and fetch only what `fetches` owns up to.
TRAINERS: dict[str, Callable[[Task, str, float | None], Trainer]] = {
    "udpipe": UDPipeTrainer,
    "stanza": StanzaTrainer,
}


def parser_trainer(
    parser: ParserLike, command: str | None = None, options: str = "", timeout: float | None = None
) -> Trainer:
    """What --parser, --trainer and --options ask for."""
    if command is not None:
        if not (isinstance(parser, str) and "{model}" in parser and "{model}" in command and "{input}" in command):
            raise UsageError("--trainer needs {input} and {model} in its command, and --parser needs {model}.")
        _refuse_options(options)
        return CommandTrainer(parser, command, timeout)
    if isinstance(parser, str) and parser in TRAINERS:
        return TRAINERS[parser]("parse", options, timeout)
    _refuse_options(options)
    return FinishedParser(parser, timeout)


def tagger_trainer(tagger: ParserLike, timeout: float | None = None) -> Trainer:
    """What --tagger asks for."""
    if isinstance(tagger, str) and tagger in TRAINERS:
        return TRAINERS[tagger]("tag", "", timeout)
    return FinishedParser(tagger, timeout)


def _refuse_options(options: str) -> None:
    if options:
        raise UsageError(
            f"--options are for --parser {' or '.join(TRAINERS)}. Write a command's options into the command."
        )
