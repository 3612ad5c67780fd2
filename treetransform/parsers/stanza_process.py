"""Trains Stanza's tagger, and then its parser. It runs in a process of its own, which can be stopped and seeded.

The loop is not Stanza's, whose scorer takes only valid UD.
"""

import os
import sys
from collections import Counter, defaultdict
from itertools import chain, islice, repeat
from pathlib import Path

import torch
from stanza.models.common.utils import set_random_seed

from ..errors import ParserError, TreetransformError
from ..treebank.cells import FEATS, FORM, HEAD, LEMMA, UPOS
from ..treebank.reader import Source
from .stanza_folder import FORMAT, PARSER_FILE, TAGGER_FILE, Record, write_record
from .stanza_networks import Network, ParserNetwork, Sentences, TaggerNetwork
from .stanza_options import StanzaOptions, read_options
from .stanza_words import check_length

HELD_OUT_EVERY = 10  # sentences
MOST_HELD_OUT = 300
CHECKS = 10  # on the held-out sentences, in one training
WARM_UP = 0.05  # of the steps


def main(task: str, treebank: str, model: str, options: str) -> None:
    if "OMP_NUM_THREADS" not in os.environ:
        torch.set_num_threads(1)  # Several trainings run side by side, one to a core.
    try:
        _train(task, Path(treebank), Path(model), read_options(options))
    except TreetransformError as error:
        sys.exit(str(error))
    except Exception as error:  # Stanza has no error class of its own.
        sys.exit(f"Stanza failed: {type(error).__name__}: {error}")


def _train(task: str, treebank: Path, folder: Path, options: StanzaOptions) -> None:
    sentences = _read(treebank, needs_trees=task == "parse")
    folder.mkdir()
    write_record(folder, Record(FORMAT, options, _lemmas(sentences)))
    tagger = TaggerNetwork(options)
    _fit(tagger, sentences, options, folder / TAGGER_FILE)
    if task == "tag":
        return
    # The parser learns from the tags that it will be given.
    tagger.load(folder / TAGGER_FILE)
    for word, tags in zip(chain(*sentences), chain(*tagger.predict(sentences)), strict=True):
        word[UPOS : FEATS + 1] = tags
    del tagger  # It may hold an encoder.
    _fit(ParserNetwork(options), sentences, options, folder / PARSER_FILE)


def _read(treebank: Path, needs_trees: bool) -> Sentences:
    sentences = []
    for sentence in Source(treebank).sentences():
        check_length(sentence, "Stanza")
        if not needs_trees or all(word[HEAD].isdecimal() for word in sentence.words):
            sentences.append(sentence.words)
    if not sentences:
        raise ParserError("Stanza has nothing to learn from. Give it sentences with trees.")
    return sentences


def _lemmas(sentences: Sentences) -> dict[str, dict[str, str]]:
    """The commonest lemma of each form and UPOS."""
    counts = Counter((word[UPOS], word[FORM].lower(), word[LEMMA]) for word in chain(*sentences))
    lemmas: dict[str, dict[str, str]] = defaultdict(dict)
    for (upos, form, lemma), _ in counts.most_common():
        if lemma != "_":
            lemmas[upos].setdefault(form, lemma)
    return dict(lemmas)


def _split(sentences: Sentences) -> tuple[Sentences, Sentences]:
    """Those to learn from, and those to pick the best step on. A handful must serve for both."""
    every = max(HELD_OUT_EVERY, len(sentences) // MOST_HELD_OUT)
    learning = [words for number, words in enumerate(sentences, 1) if number % every]
    return learning, sentences[every - 1 :: every] or sentences


def _fit(network: Network, sentences: Sentences, options: StanzaOptions, file: Path) -> None:
    """Train, and leave the best step's weights in the file."""
    set_random_seed(options.seed)
    learning, held_out = _split(sentences)
    batches = network.start(learning)
    steps = min(options.steps, options.passes * len(batches))

    def rate(step: int) -> float:
        return min((step + 1) / (WARM_UP * steps), 1 - step / steps)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimizer, rate) for optimizer in network.optimizers()]
    checked = {steps * number // CHECKS for number in range(1, CHECKS + 1)}
    best = 0
    for step, batch in enumerate(islice(chain.from_iterable(repeat(batches)), steps), 1):
        network.trainer.update(batch)
        for schedule in schedules:
            schedule.step()
        if step in checked and (right := _right_cells(network, held_out)) >= best:
            best = right
            network.save(file)


def _right_cells(network: Network, sentences: Sentences) -> int:
    predicted = chain(*network.predict(sentences))
    return sum(
        word[column] == cell
        for word, cells in zip(chain(*sentences), predicted, strict=True)
        for column, cell in zip(network.columns, cells, strict=True)
    )
