"""A Stanza tagger and parser that were trained here. `stanza:FOLDER` names them.

The parser always reads the tags of its own tagger, as it did in training. So the input's tags cannot mislead it.
"""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from threading import Lock

from ..errors import ParserError, TreetransformError, require
from ..treebank.cells import COLUMNS, DEPREL, FEATS, FORM, HEAD, LEMMA, UPOS, Row
from ..treebank.reader import Source
from .base import Adapter, Token
from .stanza_folder import PARSER_FILE, RECORD_FILE, TAGGER_FILE, read_record
from .stanza_words import check_length, is_untagged


class TrainedStanza(Adapter):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder.absolute())
        self.name = f"Stanza ({folder})"
        self.files = (folder, folder / RECORD_FILE, folder / TAGGER_FILE, folder / PARSER_FILE)
        record = read_record(folder)
        self._lemmas = record.lemmas
        self._lock = Lock()
        require("stanza", "stanza")
        with self._reporting("cannot be loaded"):
            from .stanza_networks import ParserNetwork, TaggerNetwork

            self._tagger = TaggerNetwork(record.options)
            self._tagger.load(folder / TAGGER_FILE)
            self._parser = None
            if (folder / PARSER_FILE).exists():
                self._parser = ParserNetwork(record.options)
                self._parser.load(folder / PARSER_FILE)

    def parse(self, text: str) -> str:
        if self._parser is None:
            raise ParserError(f"{self.name} has no parser. Give it as --tagger, or name another.")
        sentences = list(Source(text.encode()).sentences())
        if not sentences:
            return ""
        for sentence in sentences:
            check_length(sentence, self.name)
        tagged = self._tagged([sentence.forms() for sentence in sentences])
        with self._reporting("failed"):
            arcs = self._parser.predict(tagged)
        words = [word for sentence in sentences for word in sentence.words]
        for word, own, arc in zip(words, chain(*tagged), chain(*arcs), strict=True):
            word[HEAD], word[DEPREL] = arc
            if is_untagged(word):
                word[LEMMA : FEATS + 1] = own[LEMMA : FEATS + 1]
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tag(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        words = [word for sentence in sentences for word in sentence.words]
        tagged = self._tagged([sentence.forms() for sentence in sentences])
        for word, own in zip(words, chain(*tagged), strict=True):
            word[LEMMA : FEATS + 1] = own[LEMMA : FEATS + 1]
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        found = super().tokenize(utterances)
        tagged = self._tagged([[token.text for token in tokens] for tokens in found if tokens])
        for token, own in zip(chain(*found), chain(*tagged), strict=True):
            token.words[0].extend(own[LEMMA : FEATS + 1])
        return found

    def _tagged(self, sentences: list[list[str]]) -> list[list[Row]]:
        """New words with these forms, and the tagger's tags."""
        if not sentences:
            return []
        tagged = [list(map(_bare_word, forms)) for forms in sentences]
        with self._reporting("failed"):
            predicted = self._tagger.predict(tagged)
        for word, tags in zip(chain(*tagged), chain(*predicted), strict=True):
            word[UPOS : FEATS + 1] = tags
            if self._lemmas:
                word[LEMMA] = self._lemmas.get(word[UPOS], {}).get(word[FORM].lower(), word[FORM] or "_")
        return tagged

    @contextmanager
    def _reporting(self, problem: str) -> Iterator[None]:
        """Around all use of the networks, which serve one thread at a time."""
        with self._lock:
            try:
                yield
            except TreetransformError:
                raise
            except pickle.UnpicklingError as error:  # Torch's own message tells how to run the file all the same.
                raise ParserError(f"{self.name} {problem}: a file is damaged, or holds more than weights.") from error
            except Exception as error:  # Stanza has no error class of its own.
                raise ParserError(f"{self.name} {problem}: {type(error).__name__}: {error}") from error


def _bare_word(form: str) -> Row:
    word = ["_"] * len(COLUMNS)
    word[FORM] = form
    return word
