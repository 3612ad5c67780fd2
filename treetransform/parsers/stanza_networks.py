"""Stanza's tagger and parser networks, without its pipeline, which wants a list of resources from its server.

Import this only once Stanza is known to be there.
"""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

import torch
from stanza import Document
from stanza.models import parser, tagger
from stanza.models.depparse.data import DataLoader
from stanza.models.depparse.trainer import GraphTrainer
from stanza.models.depparse.utils import predict_dataset
from stanza.models.pos.data import Dataset
from stanza.models.pos.trainer import Trainer
from stanza.models.pos.vocab import MultiVocab

from ..treebank.cells import DEPREL, FEATS, HEAD, UPOS, XPOS, Row
from .stanza_encoder import check_encoder
from .stanza_options import SIZES, StanzaOptions
from .stanza_words import entry

Sentences = list[list[Row]]

LEARNING_RATE = 3e-3
ENCODER_LEARNING_RATE = 3e-5
_WORDS_AT_ONCE = 1_000
_ALONE_FROM = 150  # words; padding a batch to a longer sentence takes too much memory
# Stanza's trees have one root, so further roots hang on the first, with this before their label. No label has a tab.
_FURTHER_ROOT = "root\t"
_RESERVED = re.compile("<(PAD|UNK|EMPTY|ROOT)>")  # in every vocabulary, so a weak tagger predicts them

logging.getLogger("stanza").setLevel(logging.ERROR)  # Importing its training scripts turns on debugging.


class Batches(Protocol):
    """Those of one pass over the data, each time in a new order."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Any]: ...


class Network:
    """`predict` gives the cells of `columns` for each word of each sentence."""

    columns: tuple[int, ...]
    trainer: Any

    def __init__(self, options: StanzaOptions) -> None:
        if options.encoder:
            check_encoder(options.encoder)
        self._options = options
        self._size = SIZES[options.size]
        self._arguments = self._read_arguments(_shared_arguments(options))

    def start(self, sentences: Sentences) -> Batches:
        """Make an untrained network for these sentences."""
        raise NotImplementedError

    def optimizers(self) -> list[Any]:
        raise NotImplementedError

    def predict(self, sentences: Sentences) -> list[list[list[str]]]:
        raise NotImplementedError

    def _read_arguments(self, shared: list[str]) -> dict[str, Any]:
        raise NotImplementedError

    def _build(self, vocabulary: Any) -> None:
        raise NotImplementedError

    def save(self, file: Path) -> None:
        state = self.trainer.model.state_dict()
        weights = {name: values for name, values in state.items() if self._is_saved(name)}
        torch.save({"vocabulary": self.trainer.vocab.state_dict(), "weights": weights}, file)

    def load(self, file: Path) -> None:
        saved = torch.load(file, map_location="cpu", weights_only=True)
        self._build(MultiVocab.load_state_dict(saved["vocabulary"]))
        missing, unexpected = self.trainer.model.load_state_dict(saved["weights"], strict=False)
        if unexpected or any(map(self._is_saved, missing)):
            raise ValueError(f"the weights in {file.name} are those of another network")

    def _is_saved(self, name: str) -> bool:
        """All is, but an encoder that was left as it came."""
        return name.partition(".")[0] not in self.trainer.model.unsaved_modules


class TaggerNetwork(Network):
    columns = (UPOS, XPOS, FEATS)

    def _read_arguments(self, shared: list[str]) -> dict[str, Any]:
        own = [f"--composite_deep_biaff_hidden_dim={self._size.scorer // 4}"]
        return dict(tagger.parse_args([*shared, *own]))

    def _build(self, vocabulary: Any) -> None:
        self.trainer = Trainer(args=self._arguments, vocab=vocabulary, device=self._arguments["device"])
        self.trainer.schedulers.clear()  # One schedule serves both networks.

    def start(self, sentences: Sentences) -> Batches:
        data = Dataset(Document(list(map(_tagged, sentences))), self._arguments, None)
        data.has_tags = dict.fromkeys(data.has_tags, True)  # It must learn to leave an empty column empty.
        self._build(data.vocab)
        in_batch = max(1, self._size.batch * len(sentences) // sum(map(len, sentences)))
        batches: Batches = data.to_loader(batch_size=in_batch, shuffle=True)
        return batches

    def optimizers(self) -> list[Any]:
        return list(self.trainer.optimizers.values())

    def predict(self, sentences: Sentences) -> list[list[list[str]]]:
        document = Document(list(map(_tagged, sentences)))
        data = Dataset(document, self._arguments, None, vocab=self.trainer.vocab, evaluation=True)
        found: dict[int, list[list[str]]] = {}
        with torch.no_grad():
            for batch in data.to_length_limited_loader(len(sentences), _WORDS_AT_ONCE):
                found.update(zip(batch.idx, self.trainer.predict(batch), strict=True))
        return [[_real_tags(*tags) for tags in found[index]] for index in range(len(sentences))]


class ParserNetwork(Network):
    columns = (HEAD, DEPREL)

    def _read_arguments(self, shared: list[str]) -> dict[str, Any]:
        own = "--optim=adam --beta2=0.95 --weight_decay=0 --augment_nopunct=0.1"
        no_schedule = "--no_second_optim --no_plateau --bert_start_finetuning=0 --bert_warmup_steps=0"
        return dict(parser.parse_args([*shared, *own.split(), *no_schedule.split()]))

    def _build(self, vocabulary: Any) -> None:
        self.trainer = GraphTrainer(args=self._arguments, vocab=vocabulary, device=self._arguments["device"])

    def start(self, sentences: Sentences) -> Batches:
        document = Document(list(map(_with_tree, sentences)))
        batches = DataLoader(document, self._size.batch, self._arguments, None)
        self._build(batches.vocab)
        return _Reshuffled(batches)

    def optimizers(self) -> list[Any]:
        return list(self.trainer.optimizer.values())

    def predict(self, sentences: Sentences) -> list[list[list[str]]]:
        batches = DataLoader(
            Document(list(map(_tagged, sentences))),
            _WORDS_AT_ONCE,
            self._arguments,
            None,
            vocab=self.trainer.vocab,
            evaluation=True,
            sort_during_eval=True,
            min_length_to_batch_separately=_ALONE_FROM,
        )
        return [[_real_arc(*arc) for arc in arcs] for arcs in predict_dataset(self.trainer, batches)]


class _Reshuffled:
    def __init__(self, batches: Any) -> None:
        self._batches = batches

    def __len__(self) -> int:
        return len(self._batches)

    def __iter__(self) -> Iterator[Any]:
        self._batches.reshuffle()
        yield from self._batches


def _shared_arguments(options: StanzaOptions) -> list[str]:
    size = SIZES[options.size]
    values = {
        "lang": "xx",
        "shorthand": "xx_trained",
        "hidden_dim": size.hidden,
        "num_layers": size.layers,
        "deep_biaff_hidden_dim": size.scorer,
        "char_hidden_dim": size.characters,
        "char_emb_dim": size.characters // 2,
        "dropout": size.dropout,
        "word_dropout": size.dropout / 2,
        "word_cutoff": 3,  # Rarer words stand in for unknown ones.
        "lr": LEARNING_RATE,
        "bert_learning_rate": ENCODER_LEARNING_RATE / LEARNING_RATE,
    }
    arguments = ["--no_pretrain", *(f"--{name}={value}" for name, value in values.items())]
    if options.encoder:
        arguments += [f"--bert_model={options.encoder}", "--bert_hidden_layers=4"]
    if options.finetune:
        arguments.append("--bert_finetune")
    return arguments


def _tagged(words: list[Row]) -> list[dict[str, Any]]:
    """Without lemmas: for a word that is new, there would be none."""
    return [entry(number, word) | {"lemma": None} for number, word in enumerate(words, 1)]


def _with_tree(words: list[Row]) -> list[dict[str, Any]]:
    entries = _tagged(words)
    root = 0
    for word, theirs in zip(words, entries, strict=True):
        if word[HEAD] == "0" and root:
            theirs.update(head=root, deprel=_FURTHER_ROOT + word[DEPREL])
        else:
            theirs.update(head=int(word[HEAD]), deprel=word[DEPREL])
            if word[HEAD] == "0":
                root = theirs["id"]
    return entries


def _real_arc(head: int, label: str) -> list[str]:
    if label.startswith(_FURTHER_ROOT):
        return ["0", label.removeprefix(_FURTHER_ROOT)]
    return [str(head), label]


def _real_tags(upos: str, xpos: str, feats: str) -> list[str]:
    features = [item for item in feats.split("|") if not _RESERVED.search(item)]
    return [
        "X" if _RESERVED.search(upos) else upos,
        _RESERVED.sub("", xpos) or "_",
        "|".join(sorted(features, key=str.lower)) or "_",
    ]
