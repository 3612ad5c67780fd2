"""Stanza. `stanza:LANG` uses the models that Stanza has downloaded, or downloads them."""

import re
from threading import Lock
from typing import Any

from ..errors import ParserError, require
from ..treebank.cells import DEPREL, FEATS, HEAD, LEMMA
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from .base import Adapter, Token
from .stanza_words import CHARACTERS_IN_WORD, check_length, entry, is_untagged, shown

# Its search for e-mail addresses takes quadratic time in a run of ASCII. Blanked out, such a run stays one token.
_LONG_RUN = re.compile(r"[!-~]{1000,}")
_UNKNOWN = "<UNK>"


class Stanza(Adapter):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.name = f"Stanza ({language})"
        self._stanza = require("stanza", "stanza")
        self._language = language
        self._pipelines: dict[str, Any] = {}
        self._lock = Lock()

    def parse(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        if not sentences:
            return ""
        for sentence in sentences:
            check_length(sentence, self.name)
        self._fill_missing_tags(sentences)
        entries = [[entry(number, word) for number, word in enumerate(sentence.words, 1)] for sentence in sentences]
        parsed = self._run("depparse", self._stanza.Document(entries), depparse_pretagged=True)
        for sentence, theirs in zip(sentences, parsed.sentences, strict=True):
            for word, their in zip(sentence.words, theirs.words, strict=True):
                word[HEAD], word[DEPREL] = str(their.head), their.deprel
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tag(self, text: str) -> str:
        sentences = list(Source(text.encode()).sentences())
        predicted = self._predict_tags([sentence.forms() for sentence in sentences])
        for sentence, tags in zip(sentences, predicted, strict=True):
            for word, cells in zip(sentence.words, tags, strict=True):
                word[LEMMA : FEATS + 1] = cells
        return "".join(sentence.to_conllu() for sentence in sentences)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        found = self._split(utterances)
        sentences = [[word for token in tokens for word in token.words] for tokens in found if tokens]
        predicted = self._predict_tags([[word[0] for word in words] for words in sentences])
        for words, tags in zip(sentences, predicted, strict=True):
            for word, cells in zip(words, tags, strict=True):
                word.extend(cells)
        return found

    def _fill_missing_tags(self, sentences: list[Sentence]) -> None:
        """The parser needs a UPOS on every word. Words that have one keep their tags."""
        lacking = [sentence for sentence in sentences if any(map(is_untagged, sentence.words))]
        predicted = self._predict_tags([sentence.forms() for sentence in lacking])
        for sentence, tags in zip(lacking, predicted, strict=True):
            for word, cells in zip(sentence.words, tags, strict=True):
                if is_untagged(word):
                    word[LEMMA : FEATS + 1] = cells

    def _predict_tags(self, sentences: list[list[str]]) -> list[list[list[str]]]:
        """LEMMA, UPOS, XPOS and FEATS for each form of each sentence."""
        if not sentences:
            return []
        texts = [[shown(form) for form in forms] for forms in sentences]
        tagged = self._tagged(texts)
        return [
            [_tags(form, word) for form, word in zip(forms, theirs.words, strict=True)]
            for forms, theirs in zip(sentences, tagged.sentences, strict=True)
        ]

    def _tagged(self, sentences: list[list[str]]) -> Any:
        return self._run("tokenize,pos,lemma", sentences, tokenize_pretokenized=True)

    def _split(self, utterances: list[str]) -> list[list[Token]]:
        documents = [self._stanza.Document([], text=_without_long_runs(utterance)) for utterance in utterances]
        documents = self._run("tokenize", documents, tokenize_no_ssplit=True)
        return [_tokens(utterance, document) for utterance, document in zip(utterances, documents, strict=True)]

    def _run(self, processors: str, document: Any, **options: Any) -> Any:
        with self._lock:
            pipeline = self._pipeline(processors, options)
            try:
                return pipeline(document)
            except Exception as error:  # Stanza has no error class of its own.
                raise ParserError(f"{self.name} failed: {type(error).__name__}: {error}") from error

    def _pipeline(self, processors: str, options: dict[str, Any]) -> Any:
        if processors not in self._pipelines:
            self._pipelines[processors] = self._load(processors, options)
        return self._pipelines[processors]

    def _load(self, processors: str, options: dict[str, Any]) -> Any:
        try:
            return self._stanza.Pipeline(
                self._language,
                processors=processors,
                logging_level="ERROR",
                download_method=self._stanza.DownloadMethod.REUSE_RESOURCES,
                **options,
            )
        except Exception as error:
            raise ParserError(f"{self.name} cannot load its models ({processors}): {error}") from error


def _without_long_runs(utterance: str) -> str:
    return _LONG_RUN.sub(lambda run: " " * len(run[0]), utterance)


def _tokens(utterance: str, document: Any) -> list[Token]:
    """Only the boundaries are Stanza's: it writes <UNK> for a long token, and drops some control characters."""
    tokens: list[Token] = []
    done = 0
    for token in document.iter_tokens():
        tokens += _skipped(utterance, done, token.start_char)
        text = utterance[token.start_char : token.end_char]
        forms = [word.text for word in token.words]
        if len(forms) < 2 or token.text != text or any(_UNKNOWN in form for form in forms):
            forms = [text]
        tokens.append(Token([[form] for form in forms], text, _has_space(utterance, token.end_char)))
        done = token.end_char
    return tokens + _skipped(utterance, done, len(utterance))


def _skipped(utterance: str, start: int, end: int) -> list[Token]:
    """Tokens for what stands between two of Stanza's."""
    chunks = re.finditer(r"\S+", utterance[start:end])
    return [Token([[chunk[0]]], chunk[0], _has_space(utterance, start + chunk.end())) for chunk in chunks]


def _has_space(utterance: str, position: int) -> bool:
    return position == len(utterance) or utterance[position].isspace()


def _tags(form: str, word: Any) -> list[str]:
    lemma = word.lemma if len(form) <= CHARACTERS_IN_WORD else form
    return [cell or "_" for cell in (lemma, word.upos, word.xpos, word.feats)]
