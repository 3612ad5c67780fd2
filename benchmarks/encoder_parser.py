"""A tagger and parser on a pretrained encoder: the yardstick for parsers of today. It reads only forms.

    encoder_parser.py train INPUT MODEL [--seed N] [--steps N]
    encoder_parser.py parse INPUT MODEL OUTPUT    writes UPOS, HEAD and DEPREL
    encoder_parser.py tag INPUT MODEL OUTPUT      writes UPOS

From Python, `EncoderParser.load(path).parse(text)` maps CoNLL-U to CoNLL-U. It needs torch and transformers.
The encoder's outputs are kept in the folder $TREETRANSFORM_ENCODER_CACHE, by default ~/.cache/treetransform.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from encoder_network import NEVER, Example, Network, best_tree, trained_network
from encoder_vectors import Forms, WordVectors, batches_by_length
from torch import Tensor

ID, FORM, UPOS, HEAD, DEPREL = 0, 1, 3, 6, 7
STEPS = 1200
BATCH_WORDS = 2000
SENTENCES_AT_ONCE = 2000  # bounds the memory that vectors take

Words = list[list[str]]


class Document:
    """CoNLL-U text whose words can be edited in place. All other lines come back as they were."""

    def __init__(self, text: str) -> None:
        self._lines = [line.split("\t") for line in text.split("\n")]
        sentences: list[Words] = [[]]
        for number, cells in enumerate(self._lines, 1):
            if cells[ID].isdecimal():
                if len(cells) != 10:
                    raise ValueError(f"line {number} has {len(cells)} columns, not 10.")
                sentences[-1].append(cells)
            elif not cells[ID].strip():
                sentences.append([])
        self.sentences = [words for words in sentences if words]

    def text(self) -> str:
        return "\n".join("\t".join(cells) for cells in self._lines)


def _forms(words: Words) -> Forms:
    return tuple(word[FORM] for word in words)


def _heads(words: Words) -> Tensor:
    if not all(word[HEAD].isdecimal() and int(word[HEAD]) <= len(words) for word in words):
        raise ValueError(f"a head is missing or out of range in: {' '.join(_forms(words))}")
    return torch.tensor([int(word[HEAD]) for word in words])


def _indexes(words: Words, column: int, values: list[str]) -> Tensor:
    return torch.tensor([values.index(word[column]) for word in words])


class EncoderParser:
    def __init__(self, network: Network, tags: list[str], labels: list[str]) -> None:
        self._network = network.eval()
        self._tags = tags
        self._labels = labels
        self._is_root = torch.tensor([label == "root" for label in labels])
        self._vectors = WordVectors()

    @classmethod
    def train(cls, treebank: str, seed: int = 1, steps: int = STEPS) -> "EncoderParser":
        sentences = Document(treebank).sentences
        if not sentences:
            raise ValueError("there are no sentences to train on.")
        tags = sorted({word[UPOS] for words in sentences for word in words})
        labels = sorted({word[DEPREL] for words in sentences for word in words})
        answers = [(_indexes(words, UPOS, tags), _heads(words), _indexes(words, DEPREL, labels)) for words in sentences]
        vectors = WordVectors().of([_forms(words) for words in sentences])
        examples = [Example(matrix, *answer) for matrix, answer in zip(vectors, answers, strict=True)]
        return cls(trained_network(examples, len(tags), len(labels), seed, steps), tags, labels)

    @classmethod
    def load(cls, path: Path | str) -> "EncoderParser":
        saved = torch.load(path, weights_only=True)
        network = Network(len(saved["tags"]), len(saved["labels"]))
        network.load_state_dict(saved["weights"])
        return cls(network, saved["tags"], saved["labels"])

    def save(self, path: Path | str) -> None:
        with open(path, "wb") as file:
            torch.save({"tags": self._tags, "labels": self._labels, "weights": self._network.state_dict()}, file)

    @torch.inference_mode()
    def tag(self, text: str) -> str:
        document = Document(text)
        for batch, states, _ in self._batches(document.sentences):
            self._write_tags(batch, states)
        return document.text()

    @torch.inference_mode()
    def parse(self, text: str) -> str:
        document = Document(text)
        for batch, states, inside in self._batches(document.sentences):
            self._write_tags(batch, states)
            self._write_trees(batch, states, inside)
        return document.text()

    def _batches(self, sentences: list[Words]) -> Iterator[tuple[list[Words], Tensor, Tensor]]:
        """Sentences of similar length, with what `Network.states` makes of them."""
        for start in range(0, len(sentences), SENTENCES_AT_ONCE):
            part = sentences[start : start + SENTENCES_AT_ONCE]
            vectors = self._vectors.of([_forms(words) for words in part])
            for batch in batches_by_length([len(words) for words in part], BATCH_WORDS):
                states, inside = self._network.states([vectors[index] for index in batch])
                yield [part[index] for index in batch], states, inside

    def _write_tags(self, batch: list[Words], states: Tensor) -> None:
        for words, tags in zip(batch, self._network.tag_scores(states).argmax(2).tolist(), strict=True):
            for position, word in enumerate(words):
                word[UPOS] = self._tags[tags[position]]

    def _write_trees(self, batch: list[Words], states: Tensor, inside: Tensor) -> None:
        arcs = self._network.arc_scores(states, inside).log_softmax(2).numpy()
        heads = torch.zeros(arcs.shape[:2], dtype=torch.long)
        for row, words in enumerate(batch):
            heads[row, : len(words)] = torch.tensor(best_tree(arcs[row, : len(words), : len(words) + 1]))
        # The root, and no other word, is labelled `root`. In a scheme without that label, this changes nothing.
        misplaced = (heads == 0)[:, :, None] != self._is_root
        labels = (self._network.label_scores(states, heads) + NEVER * misplaced).argmax(2)
        for words, its_heads, its_labels in zip(batch, heads.tolist(), labels.tolist(), strict=True):
            for position, word in enumerate(words):
                word[HEAD] = str(its_heads[position])
                word[DEPREL] = self._labels[its_labels[position]]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    tasks = parser.add_subparsers(dest="task", required=True)
    for name in ("train", "parse", "tag"):
        task = tasks.add_parser(name)
        task.add_argument("input", type=Path)
        task.add_argument("model", type=Path)
        if name == "train":
            task.add_argument("--seed", type=int, default=1)
            task.add_argument("--steps", type=int, default=STEPS)
        else:
            task.add_argument("output", type=Path)
    return parser.parse_args()


def main() -> None:
    args = _arguments()
    torch.set_num_threads(1)  # The weights then do not depend on the number of cores.
    text = args.input.read_bytes().decode("utf-8-sig")
    if args.task == "train":
        EncoderParser.train(text, args.seed, args.steps).save(args.model)
        return
    parser = EncoderParser.load(args.model)
    result = parser.parse(text) if args.task == "parse" else parser.tag(text)
    args.output.write_bytes(result.encode())


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"encoder_parser.py: {error}")
