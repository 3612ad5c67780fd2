"""spaCy. It gets each sentence as a Doc whose words and sentence start are fixed."""

from threading import Lock
from typing import Any

from ..errors import UsageError, require
from ..treebank.cells import DEPREL, FEATS, FORM, HEAD, MISC, is_glued
from ..treebank.reader import Source
from .base import Parser, Token


class Spacy(Parser):
    def __init__(self, name: str) -> None:
        self.name = f"spaCy ({name})"
        self._spacy = require("spacy", "spacy")
        try:
            self._nlp = self._spacy.load(name, exclude=["ner"])
        except OSError as error:
            raise UsageError(f"spaCy cannot load {name!r}. Install it: python -m spacy download {name}") from error
        self._lock = Lock()
        if "dobj" in self._nlp.pipe_labels.get("parser", ()):
            self.labels = "spacy/english-labels"

    def _annotated(self, docs: list[Any]) -> list[Any]:
        for doc in docs:
            for token in doc:
                token.is_sent_start = token.i == 0
        with self._lock:
            return list(self._nlp.pipe(docs))

    def parse(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        docs = [
            self._spacy.tokens.Doc(
                self._nlp.vocab, sentence.forms(), [not is_glued(word[MISC]) for word in sentence.words]
            )
            for sentence in sentences
        ]
        for sentence, doc in zip(sentences, self._annotated(docs), strict=True):
            for word, token in zip(sentence.words, doc, strict=True):
                word[FORM : FEATS + 1] = [cell or "_" for cell in _cells(token)]
                if token.dep_:
                    word[HEAD], word[DEPREL] = (
                        "0" if token.head == token else str(token.head.i + 1),
                        token.dep_,
                    )
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        docs = self._annotated(list(map(self._nlp.make_doc, utterances)))
        return [[([_cells(token)], token.text, bool(token.whitespace_)) for token in doc] for doc in docs]


def _cells(token: Any) -> list[str]:
    return [token.text, token.lemma_, token.pos_, token.tag_, str(token.morph)]
