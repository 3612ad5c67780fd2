"""Lets a parser parse the transcripts, so that the next one can learn their words from it."""

from collections.abc import Sequence

from ..models.spoken_text import Splitter
from ..parsers.base import Parser
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.view import View
from ..treebank.cells import UPOS
from ..treebank.reader import Source
from .corpus import Corpus, corpus_of, count_words, parsed_by, source_of, tagged

LONGEST = 100  # words; a longer line is a paragraph, and would be parsed badly


def parsed_transcripts(transcripts: Sequence[str], view: View, tagger: Parser | None, corpus: Corpus) -> Corpus:
    """With the words of the treebank `corpus`, and at most about as many, or its trees would count for little."""
    splitter = Splitter(source_of(corpus).sentences())
    utterances = [words for words in map(splitter.words, transcripts) if len(words) <= LONGEST]
    step = max(1, round(sum(map(len, utterances)) / count_words(corpus)))
    bare = list(map(_conllu, utterances[::step]))
    if not bare:
        return []
    options = Options(take=frozenset() if tagger else frozenset({UPOS}))
    return corpus_of([Source(parsed_by(Pipeline([view], options), tagged(bare, tagger)))])


def _conllu(words: list[str]) -> str:
    return "".join("\t".join([str(number), word, *"________"]) + "\n" for number, word in enumerate(words, 1)) + "\n"
