"""UDPipe 1, through `ufal.udpipe`. Run as a module, it trains a model."""

import re
import sys
from pathlib import Path
from typing import Any

from ..errors import ParserError, UsageError, require
from .base import Parser, Token

_TAGGED = re.compile(r"^[0-9]+\t[^\t]*\t[^\t]*\t(?!_\t)", re.MULTILINE)


def _read(udpipe: Any, reader: Any, text: str) -> list[Any]:
    reader.setText(text)
    sentences, error = [], udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        raise ParserError(f"UDPipe cannot read its input: {error.message}")
    return sentences


class UDPipe(Parser):
    def __init__(self, path: Path) -> None:
        self.name = f"UDPipe ({path})"
        self.files = (path,)
        self._udpipe = require("ufal.udpipe", "udpipe")
        if not path.is_file():
            raise UsageError(f"the UDPipe model {path} does not exist.")
        self._model = self._udpipe.Model.load(str(path))
        if self._model is None:
            raise ParserError(f"{path} is not a UDPipe 1 model.")
        self._has_tagger = self._model.tag(self._udpipe.Sentence(), "", self._udpipe.ProcessingError())

    def _process(self, text: str, tagger: str, parser: str) -> str:
        error = self._udpipe.ProcessingError()
        result: str = self._udpipe.Pipeline(self._model, "conllu", tagger, parser, "conllu").process(text, error)
        if error.occurred():
            raise ParserError(f"{self.name} failed: {error.message}")
        return result

    def parse(self, text: str) -> str:
        # Its parser reads UPOS, so untagged text gets the model's own tags first.
        return self._process(text, "" if self._has_tagger and not _TAGGED.search(text) else "none", "")

    def tag(self, text: str) -> str:
        return self._process(text, "", "none")

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        reader = self._model.newTokenizer("presegmented")
        if reader is None:
            return [self._tagged(tokens) for tokens in super().tokenize(utterances)]
        found = []
        for utterance in utterances:
            tokens = [token for sentence in _read(self._udpipe, reader, utterance) for token in _tokens(sentence)]
            found.append(self._tagged(tokens))
        return found

    def _tagged(self, tokens: list[Token]) -> list[Token]:
        sentence, error = self._udpipe.Sentence(), self._udpipe.ProcessingError()
        words = [word for token in tokens for word in token[0]]
        for word in words:
            sentence.addWord(word[0])
        if self._has_tagger and self._model.tag(sentence, "", error):
            for word, tagged in zip(words, list(sentence.words)[1:], strict=True):
                word[1:] = tagged.lemma, tagged.upostag, tagged.xpostag, tagged.feats
        return tokens


def _tokens(sentence: Any) -> list[Token]:
    words = list(sentence.words)
    ranges = {token.idFirst: token for token in sentence.multiwordTokens}
    tokens: list[Token] = []
    first = 1
    while first < len(words):
        token = ranges.get(first, words[first])
        last = token.idLast if first in ranges else first
        tokens.append(([[word.form] for word in words[first : last + 1]], token.form, token.getSpaceAfter()))
        first = last + 1
    return tokens


def train(treebank: Path, model: Path, tagger: str, parser: str) -> None:
    udpipe = require("ufal.udpipe", "udpipe")
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    for sentence in _read(udpipe, udpipe.InputFormat.newConlluInputFormat(), treebank.read_text(encoding="utf-8")):
        sentences.append(sentence)
    data = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), "none", tagger, parser, error)
    if error.occurred():
        raise ParserError(error.message)
    model.write_bytes(data)


if __name__ == "__main__":
    try:
        train(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4])
    except ParserError as failure:
        sys.exit(str(failure))
