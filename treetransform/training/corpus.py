"""A treebank in memory, as training needs it: a list of ten-column sentences."""

from collections.abc import Iterable
from random import Random

from ..errors import DataError, UsageError
from ..parsers.base import Parser
from ..parsers.tagging import tagging_with
from ..treebank.cells import FEATS, LEMMA
from ..treebank.files import PathLike
from ..treebank.reader import Source

Corpus = list[str]


def read_corpus(paths: Iterable[PathLike], encoding: str = "utf-8") -> Corpus:
    corpus: Corpus = []
    for path in paths:
        before = len(corpus)
        corpus += [sentence.to_conllu() for sentence in Source(path, encoding).sentences(tree=True)]
        if len(corpus) == before:
            raise DataError(f"{path} has no sentences.")
    return corpus


def source_of(corpus: Corpus) -> Source:
    return Source("".join(corpus).encode())


def tagged(corpus: Corpus, tagger: Parser) -> Corpus:
    """The same trees over a tagger's tags."""
    tagging = tagging_with(tagger)
    assert tagging
    result = []
    with tagging(source_of(corpus), None) as batches:
        for batch in batches:
            assert batch.tags
            sentences, tags = batch.split(), batch.tags.split()
            for index in range(len(sentences.texts)):
                sentence = sentences.parsed(index)
                for word, theirs in zip(sentence.words, tags.parsed(index).words, strict=True):
                    word[LEMMA : FEATS + 1] = theirs[LEMMA : FEATS + 1]
                result.append(sentence.to_conllu())
    return result


def shuffled(corpus: Corpus, seed: int) -> Corpus:
    """Seed 0 keeps the order."""
    result = corpus.copy()
    if seed:
        Random(seed).shuffle(result)
    return result


def folds(corpus: Corpus, count: int) -> list[tuple[Corpus, Corpus]]:
    """Each unbroken part as the held-out one, after the rest."""
    if not 2 <= count <= len(corpus):
        raise UsageError(f"{len(corpus)} sentences cannot be cut into {count} folds.")
    cuts = [len(corpus) * part // count for part in range(count + 1)]
    return [(corpus[: cuts[i]] + corpus[cuts[i + 1] :], corpus[cuts[i] : cuts[i + 1]]) for i in range(count)]
