"""A treebank in memory, as training needs it: a list of ten-column sentences."""

import io
from collections.abc import Iterable
from random import Random

from ..errors import DataError
from ..parsers.base import Parser
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.run import run
from ..pipeline.tagging import tagging_with
from ..pipeline.view import View
from ..treebank.cells import FEATS, LEMMA, UPOS
from ..treebank.files import PathLike
from ..treebank.reader import Source

Corpus = list[str]


def corpus_of(sources: Iterable[Source]) -> Corpus:
    corpus: Corpus = []
    for source in sources:
        sentences = [sentence.to_conllu() for sentence in source.sentences(tree=True)]
        if not sentences:
            raise DataError(f"{source.name} has no sentences.")
        corpus += sentences
    return corpus


def read_corpus(paths: Iterable[PathLike], encoding: str = "utf-8") -> Corpus:
    return corpus_of(Source(path, encoding) for path in paths)


def source_of(corpus: Corpus, name: str | None = None) -> Source:
    return Source("".join(corpus).encode(), name=name)


def count_words(corpus: Corpus) -> int:
    return sum(len(sentence.words) for sentence in source_of(corpus).sentences())


def is_mostly_tagged(corpus: Corpus) -> bool:
    """Then a model learns to rely on UPOS, and does badly without."""
    with_upos = sum(any(word[UPOS] != "_" for word in sentence.words) for sentence in source_of(corpus).sentences())
    return 2 * with_upos > len(corpus)


def tagged(corpus: Corpus, tagger: Parser | None) -> Corpus:
    """The same trees over a tagger's tags, if there is a tagger."""
    if tagger is None or not corpus:
        return corpus
    result = []
    with tagging_with(tagger)(source_of(corpus)) as source:
        for batch in source.batches():
            assert batch.tags
            sentences, tags = batch.split(), batch.tags.split()
            for index in range(len(sentences.texts)):
                sentence = sentences.parsed(index)
                for word, theirs in zip(sentence.words, tags.parsed(index).words, strict=True):
                    word[LEMMA : FEATS + 1] = theirs[LEMMA : FEATS + 1]
                result.append(sentence.to_conllu())
    return result


def parsed(view: View, corpus: Corpus, second_pass: bool = False) -> bytes:
    """Blind, and restored."""
    return parsed_by(Pipeline([view], Options(second_pass=second_pass)), corpus)


def parsed_by(pipeline: Pipeline, corpus: Corpus) -> bytes:
    output = io.BytesIO()
    run(pipeline, source_of(corpus), output)
    return output.getvalue()


def shuffled(corpus: Corpus, seed: int) -> Corpus:
    """Seed 0 keeps the order."""
    result = corpus.copy()
    if seed:
        Random(seed).shuffle(result)
    return result
