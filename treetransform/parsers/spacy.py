"""spaCy. It gets each sentence as a Doc whose words and sentence start are fixed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from threading import Lock
from typing import Any

from ..errors import ParserError, UsageError, require
from ..treebank.cells import DEPREL, FEATS, HEAD, LEMMA, MISC, is_glued
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from . import spacy_docs
from .base import Token
from .documents import Analysis, Changes, Library


class Spacy(Library):
    def __init__(self, model: Any) -> None:
        """`model` is a name, or a loaded pipeline, which is never changed."""
        super().__init__(model)
        self._spacy = require("spacy", "spacy")
        self._nlp = _load(self._spacy, model) if isinstance(model, str) else model
        self.name = f"spaCy ({model if isinstance(model, str) else _model_name(model)})"
        self._lock = Lock()
        self.labels = _label_map(self._nlp)
        # A transformer uses all cores by itself, and its threads would not survive a fork.
        factories = [self._nlp.get_pipe_meta(part).factory for part in self._nlp.pipe_names]
        self.works_in_processes = not any("transformer" in factory for factory in factories)

    @property
    def identity(self) -> str:
        return f"spaCy {_model_name(self._nlp)}"

    @property
    def fingerprint(self) -> str:
        """A model keeps its name when it is trained again. The vocabulary grows with use, so it is left out."""
        return sha256(self._nlp.to_bytes(exclude=["vocab"])).hexdigest()

    def parse(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        docs = [self._doc_of(sentence) for sentence in sentences]
        for sentence, doc in zip(sentences, self._annotate(docs), strict=True):
            for word, token in zip(sentence.words, doc, strict=True):
                word[LEMMA : FEATS + 1] = spacy_docs.tags_of(token)
                if token.dep_:
                    word[HEAD] = "0" if token.head.i == token.i else str(token.head.i + 1)
                    word[DEPREL] = token.dep_
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        docs = [self._split(utterance) for utterance in utterances]
        return [
            [Token([[token.text, *spacy_docs.tags_of(token)]], token.text, bool(token.whitespace_)) for token in doc]
            for doc in self._annotate(docs)
        ]

    def is_document(self, value: object) -> bool:
        return isinstance(value, self._spacy.tokens.Doc)

    def documents(self, items: Sequence[Any]) -> list[Any]:
        with self._calling():
            docs = [self._nlp.make_doc(item) if isinstance(item, str) else item.copy() for item in items]
            unparsed = [place for place, doc in enumerate(docs) if not len(doc) or not doc.has_annotation("DEP")]
            annotated = self._nlp.pipe([docs[place] for place in unparsed], disable=self._ours())
            for place, doc in zip(unparsed, annotated, strict=True):
                docs[place] = doc
        return docs

    def read(self, document: Any) -> Analysis:
        return spacy_docs.read(document)

    def write(self, document: Any, changes: Changes) -> None:
        spacy_docs.write(document, changes)

    def _ours(self) -> list[str]:
        """They would apply their rules a second time."""
        return [part for part in self._nlp.pipe_names if self._nlp.get_pipe_meta(part).factory == "treetransform"]

    def _left_out(self) -> list[str]:
        # Components such as merge_entities would change the words that the trees must fit.
        retokenizers = [part for part in self._nlp.pipe_names if self._nlp.get_pipe_meta(part).retokenizes]
        return ["ner", *retokenizers, *self._ours()]

    def _split(self, utterance: str) -> Any:
        if len(utterance) > self._nlp.max_length:
            raise ParserError(
                f"{self.name} takes at most {self._nlp.max_length:,} characters at once, and the line that starts "
                f"{utterance[:40]!r} has {len(utterance):,}. Split it."
            )
        with self._calling():
            # spaCy would make a token of any whitespace but one space.
            return self._nlp.make_doc(" ".join(utterance.split()))

    def _doc_of(self, sentence: Sentence) -> Any:
        forms = [form or "_" for form in sentence.forms()]  # spaCy has no empty tokens.
        spaces = [not is_glued(word[MISC]) for word in sentence.words]
        with self._calling():
            return self._spacy.tokens.Doc(self._nlp.vocab, forms, spaces)

    def _annotate(self, docs: list[Any]) -> list[Any]:
        given = [_forms(doc) for doc in docs]
        with self._calling():
            for doc in docs:
                for token in doc:
                    token.is_sent_start = token.i == 0
            annotated = list(self._nlp.pipe(docs, disable=self._left_out()))
        if [_forms(doc) for doc in annotated] != given:
            raise ParserError(
                f"{self.name} merged, split or dropped words. Among its components ({', '.join(self._nlp.pipe_names)}),"
                " remove the one that does so, or register it with retokenizes=True, and it will be left out."
            )
        return annotated

    @contextmanager
    def _calling(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except Exception as error:  # spaCy has no error class of its own, and runs its plugins' code.
                raise ParserError(f"{self.name} failed: {type(error).__name__}: {error}") from error


class SpacyTrees(Spacy):
    """It stops after the parser, so it may give no tags."""

    def _left_out(self) -> list[str]:
        names = list(self._nlp.pipe_names)
        return super()._left_out() + names[names.index(parsers_in(self._nlp)[-1]) + 1 :]


def parsers_in(nlp: Any) -> list[str]:
    return [part for part in nlp.pipe_names if "token.dep" in nlp.get_pipe_meta(part).assigns]


def _model_name(nlp: Any) -> str:
    return f"{nlp.meta['lang']}_{nlp.meta['name']}"


def _load(spacy: Any, name: str) -> Any:
    try:
        return spacy.load(name, exclude=["ner"])
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        if isinstance(error, OSError) and cause.startswith("[E050]"):  # There is no such package or folder.
            raise UsageError(f"spaCy cannot load {name!r}. Install it: python -m spacy download {name}") from error
        raise UsageError(
            f"spaCy cannot load {name!r}: {cause}\n"
            f"Install the plugins that the model needs, and check that it is a model for spaCy {spacy.__version__}."
        ) from error


def _label_map(nlp: Any) -> str | None:
    """`dobj` alone does not tell the scheme: both of these have it, and so does the first version of UD."""
    known = {label for labels in nlp.pipe_labels.values() for label in labels}
    if nlp.lang == "en" and {"dobj", "pobj"} <= known:
        return "spacy/english-labels"
    if nlp.lang == "zh" and {"dobj", "nmod:prep"} <= known:
        return "spacy/chinese-labels"
    return None


def _forms(doc: Any) -> list[str]:
    return [token.text for token in doc]
