"""A Stanza pipeline that a user has loaded, and its Documents."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from ..errors import UsageError
from ..treebank.cells import FEATS, LEMMA, UPOS, XPOS, with_item
from .documents import Analysis, Changes, DocumentWord, Library
from .stanza import Stanza

_ATTRIBUTES = {LEMMA: "lemma", UPOS: "upos", XPOS: "xpos", FEATS: "feats"}


class LoadedStanza(Stanza, Library):
    def __init__(self, nlp: Any) -> None:
        super().__init__(nlp.lang)
        self._made_with = self._nlp = nlp

    def parse(self, text: str) -> str:
        self._check_parses()
        return super().parse(text)

    def _check_parses(self) -> None:
        if "depparse" not in self._nlp.processors:
            raise UsageError(f"{self.name} was loaded without a parser. Add depparse to its processors.")

    def _tagged(self, sentences: list[list[str]]) -> Any:
        entries = [[{"id": number, "text": form} for number, form in enumerate(forms, 1)] for forms in sentences]
        return self._run("pos,lemma", self._stanza.Document(entries))

    def _pipeline(self, processors: str, options: dict[str, Any]) -> Any:
        """The options are for loading, which is done."""
        return partial(self._nlp, processors=processors)

    def is_document(self, value: object) -> bool:
        return isinstance(value, self._stanza.Document)

    def documents(self, items: Sequence[Any]) -> list[Any]:
        self._check_parses()
        found = [self._stanza.Document([], text=item) if isinstance(item, str) else deepcopy(item) for item in items]
        for document in found:
            if any(word.deprel is None for word in document.iter_words()):
                self._run(",".join(self._nlp.processors.keys() - {"tokenize", "mwt"}), document)
        raw = [
            place for place, document in enumerate(found) if not document.sentences and (document.text or "").strip()
        ]
        if raw and "tokenize" not in self._nlp.processors:
            raise UsageError(f"{self.name} was loaded without a tokeniser. Give it Documents that have their words.")
        annotated = self._run(",".join(self._nlp.processors), [found[place] for place in raw])
        for place, document in zip(raw, annotated, strict=True):
            found[place] = document
        return found

    def read(self, document: Any) -> Analysis:
        words: list[DocumentWord] = []
        sentences = []
        for sentence in document.sentences:
            start = len(words)
            for word in sentence.words:
                is_glued = word is word.parent.words[-1] and not word.parent.spaces_after
                tags = [" ".join((getattr(word, name) or "_").split()) or "_" for name in _ATTRIBUTES.values()]
                head = start + word.head - 1 if word.head else len(words)
                words.append(DocumentWord(word.text, "" if is_glued else " ", tags, head, word.deprel or "dep"))
            sentences.append(range(start, len(words)))
        return Analysis(words, sentences)

    def write(self, document: Any, changes: Changes) -> None:
        start = 0
        for sentence in document.sentences:
            for place, word in enumerate(sentence.words, start):
                if place in changes.arcs:
                    head, word.deprel = changes.arcs[place]
                    word.head = 0 if head == place else head - start + 1
                for column, tag in changes.tags.get(place, {}).items():
                    setattr(word, _ATTRIBUTES[column], tag)
                if place in changes.marks:
                    word.misc = with_item(word.misc or "_", "Removed", changes.marks[place])
            if start in changes.arcs:
                sentence.build_dependencies()
            start += len(sentence.words)
