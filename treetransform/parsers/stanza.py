"""Stanza. `stanza:LANG` uses the models that Stanza has downloaded, or downloads them."""

from threading import Lock
from typing import Any

from ..errors import ParserError, require
from ..treebank.cells import DEPREL, FEATS, FORM, HEAD, LEMMA, UPOS, XPOS, Row
from ..treebank.reader import Source
from .base import Parser, Token

_KEYS = {FORM: "text", LEMMA: "lemma", UPOS: "upos", XPOS: "xpos", FEATS: "feats"}


class Stanza(Parser):
    def __init__(self, language: str) -> None:
        self.name = f"Stanza ({language})"
        self._stanza = require("stanza", "stanza")
        self._language = language
        self._pipelines: dict[str, Any] = {}
        self._lock = Lock()

    def _run(self, processors: str, document: Any, **options: Any) -> Any:
        key = f"{processors} {options}"
        with self._lock:
            if key not in self._pipelines:
                try:
                    self._pipelines[key] = self._stanza.Pipeline(
                        self._language,
                        processors=processors,
                        logging_level="ERROR",
                        download_method=self._stanza.DownloadMethod.REUSE_RESOURCES,
                        **options,
                    )
                except Exception as error:  # Stanza has no error class of its own for this.
                    raise ParserError(f"{self.name} cannot load its models: {error}") from error
            return self._pipelines[key](document)

    def parse(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        if any(all(word[UPOS] == "_" for word in sentence.words) for sentence in sentences):
            sentences = list(Source(self.tag(text).encode()).sentences())  # Its parser needs tags.
        document = self._stanza.Document(
            [[_entry(number, word) for number, word in enumerate(sentence.words, 1)] for sentence in sentences]
        )
        parsed = self._run("depparse", document, depparse_pretagged=True)
        for sentence, theirs in zip(sentences, parsed.sentences, strict=True):
            for word, their in zip(sentence.words, theirs.words, strict=True):
                word[HEAD], word[DEPREL] = str(their.head), their.deprel
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tag(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        forms = [sentence.forms() for sentence in sentences]
        tagged = self._run("tokenize,pos,lemma", forms, tokenize_pretokenized=True)
        for sentence, theirs in zip(sentences, tagged.sentences, strict=True):
            for word, their in zip(sentence.words, theirs.words, strict=True):
                word[LEMMA : FEATS + 1] = _cells(their)[1:]
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        documents = [self._stanza.Document([], text=utterance) for utterance in utterances]
        return [
            [
                (
                    [_cells(word) for word in token.words],
                    token.text,
                    utterance[token.end_char :][:1] in ("", " "),
                )
                for sentence in document.sentences
                for token in sentence.tokens
            ]
            for utterance, document in zip(
                utterances, self._run("tokenize,pos,lemma", documents, tokenize_no_ssplit=True), strict=True
            )
        ]


def _entry(number: int, word: Row) -> dict[str, Any]:
    return {"id": number} | {
        key: word[column] for column, key in _KEYS.items() if column == FORM or word[column] != "_"
    }


def _cells(word: Any) -> list[str]:
    return [getattr(word, key) or "_" for key in _KEYS.values()]
