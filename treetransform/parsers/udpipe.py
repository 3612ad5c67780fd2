"""UDPipe 1, through `ufal.udpipe`."""

import re
from pathlib import Path
from typing import Any

from ..errors import ParserError, UsageError, require
from ..treebank.cells import FEATS, LEMMA, UPOS
from .base import Adapter, Token

_WORD = re.compile(r"^[0-9]+\t.*", re.MULTILINE)
_UNTAGGED_WORD = re.compile(r"^[0-9]+\t[^\t]*\t[^\t]*\t_\t", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_OWN_OPTIONS, _SKIP = "", "none"  # for a step of UDPipe's pipeline
# By a part of the message of UDPipe, or of its end.
_REMEDIES = {
    "No parser defined": "This model has no parser. Give it as --tagger, or name another.",
    "No tagger defined": "This model has no tagger. Name another, or train one with --tagger udpipe.",
    "contains spaces in column": "UDPipe takes spaces only in FORM, LEMMA and MISC. Replace them by a substitute rule.",
    "of an multi-word token": "UDPipe takes only FORM and MISC on a range line. Write _ in its other columns.",
    "deprel different from 'root' must exist": "The treebank has only sentences of one word. Train on more.",
    "When single root is required": (
        "UDPipe wants one root in each tree, with the label root there and nowhere else. "
        "For another scheme, write 'several_roots: true' in the rule file."
    ),
    "has no deprel set": "Give every word of the treebank a label.",
    "in one byte": "UDPipe's tagger cannot learn a form, lemma or tag of over about 250 bytes. Shorten or remove it.",
    "was killed by signal": "UDPipe crashed, or ran out of memory. Try smaller sizes and learning rates in --options.",
}


def with_remedy(message: str) -> str:
    for sign, remedy in _REMEDIES.items():
        if sign in message:
            return f"{message}\n{remedy}"
    return message


def _check_text(text: str) -> None:
    """The bindings would answer with a TypeError about C++ types."""
    if found := _SURROGATE.search(text):
        raise ParserError(f"UDPipe cannot read {found[0]!r}, which is no character. Decode the text as UTF-8.")


def _read(udpipe: Any, reader: Any, text: str) -> list[Any]:
    reader.setText(text)
    sentences, error = [], udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        raise ParserError(f"UDPipe cannot read its input: {error.message}")
    return sentences


class UDPipe(Adapter):
    works_in_processes = True

    def __init__(self, path: Path) -> None:
        super().__init__(path.absolute())
        self.name = f"UDPipe ({path})"
        self.files = (path,)
        self._udpipe = require("ufal.udpipe", "udpipe")
        if not path.is_file():
            raise UsageError(f"the UDPipe model {path} does not exist.")
        self._model = self._udpipe.Model.load(str(path))
        if self._model is None:
            raise ParserError(f"{path} is not a UDPipe 1 model.")
        self._has_tagger = self._model.tag(self._udpipe.Sentence(), "", self._udpipe.ProcessingError())

    def _check(self, error: Any) -> None:
        if error.occurred():
            raise ParserError(with_remedy(f"{self.name} failed: {error.message}"))

    def _process(self, text: str, tagger: str, parser: str) -> str:
        _check_text(text)
        error = self._udpipe.ProcessingError()
        result: str = self._udpipe.Pipeline(self._model, "conllu", tagger, parser, "conllu").process(text, error)
        self._check(error)
        return result

    def parse(self, text: str) -> str:
        if self._has_tagger and _UNTAGGED_WORD.search(text):
            text = self._with_missing_tags(text)
        return self._process(text, _SKIP, _OWN_OPTIONS)

    def _with_missing_tags(self, text: str) -> str:
        """Its parser reads UPOS, so each word without one gets the model's tags. The others keep theirs."""
        sentences = text.split("\n\n")
        lacking = [index for index, sentence in enumerate(sentences) if _UNTAGGED_WORD.search(sentence)]
        tagged = iter(_WORD.findall(self.tag("".join(sentences[index] + "\n\n" for index in lacking))))

        def completed(line: re.Match[str]) -> str:
            word, theirs = line[0].split("\t"), next(tagged).split("\t")
            if word[UPOS] == "_":
                word[LEMMA : FEATS + 1] = theirs[LEMMA : FEATS + 1]
            return "\t".join(word)

        for index in lacking:
            sentences[index] = _WORD.sub(completed, sentences[index])
        return "\n\n".join(sentences)

    def tag(self, text: str) -> str:
        return self._process(text, _OWN_OPTIONS, _SKIP)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        reader = self._model.newTokenizer("presegmented")
        found = []
        for utterance in utterances:
            _check_text(utterance)
            tokens = []
            if reader is not None:
                tokens = [token for sentence in _read(self._udpipe, reader, utterance) for token in _tokens(sentence)]
            if not tokens:  # There is no tokeniser, or it took the whole utterance for space.
                [tokens] = super().tokenize([utterance])
            if self._has_tagger:
                self._add_tags([word for token in tokens for word in token.words])
            found.append(tokens)
        return found

    def _add_tags(self, words: list[list[str]]) -> None:
        sentence, error = self._udpipe.Sentence(), self._udpipe.ProcessingError()
        for word in words:
            sentence.addWord(word[0])
        self._model.tag(sentence, _OWN_OPTIONS, error)
        self._check(error)
        for word, tagged in zip(words, list(sentence.words)[1:], strict=True):
            word[1:] = tagged.lemma, tagged.upostag, tagged.xpostag, tagged.feats


def _tokens(sentence: Any) -> list[Token]:
    words = list(sentence.words)
    ranges = {token.idFirst: token for token in sentence.multiwordTokens}
    tokens: list[Token] = []
    first = 1
    while first < len(words):
        token = ranges.get(first, words[first])
        last = token.idLast if first in ranges else first
        tokens.append(Token([[word.form] for word in words[first : last + 1]], token.form, token.getSpaceAfter()))
        first = last + 1
    return tokens
