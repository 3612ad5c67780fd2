"""Pairs the words of two analyses of one text, as the CoNLL 2018 shared task defines it."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from ..errors import DataError
from ..treebank.cells import DEPREL, FORM, HEAD, ID
from ..treebank.reader import Source
from ..treebank.sentence import Sentence

ROOT = -1


class Trees:
    """A whole file as flat lists. A head is the index of a word in them."""

    def __init__(self, source: Source, keep_sentences: bool = False) -> None:
        self.name = source.name
        self.forms: list[str] = []
        self.heads: list[int] = []
        self.labels: list[str] = []
        self.lengths: list[int] = []
        self.sentences: list[Sentence] = []
        self._ranges: dict[int, tuple[str, int]] = {}
        for sentence in source.sentences(tree=True):
            before = len(self.forms) - 1
            for row in sentence.rows if sentence.rows is not sentence.words else ():
                first, dash, last = row[ID].partition("-")
                if dash:
                    self._ranges[before + int(first)] = row[FORM], int(last) - int(first) + 1
            words = sentence.words
            self.forms += [word[FORM] for word in words]
            self.heads += [ROOT if word[HEAD] == "0" else before + int(word[HEAD]) for word in words]
            self.labels += [word[DEPREL] for word in words]
            self.lengths.append(len(words))
            if keep_sentences:
                self.sentences.append(sentence)

    def tokens(self) -> tuple[list[str], list[int]]:
        """Each token's text without spaces, and the index of the word after it."""
        texts, ends, index = [], [], 0
        while index < len(self.forms):
            text, size = self._ranges.get(index) or (self.forms[index], 1)
            index += size
            texts.append("".join(text.split()))
            ends.append(index)
        return texts, ends


def align(gold: Trees, system: Trees) -> Iterator[tuple[int, int]]:
    """Between two boundaries that both files share, lone words pair, and multiword tokens pair by form."""
    if gold.forms == system.forms:
        yield from ((index, index) for index in range(len(gold.forms)))
        return
    (gold_texts, gold_ends), (system_texts, system_ends) = gold.tokens(), system.tokens()
    _check_same_text(gold, system, "".join(gold_texts), "".join(system_texts))
    system_at = {end: token for token, end in enumerate(accumulate(map(len, system_texts)))}
    last_gold = last_system = -1
    for token, end in enumerate(accumulate(map(len, gold_texts))):
        if (other := system_at.get(end, -1)) <= last_system:
            continue
        ours = range(gold_ends[last_gold] if last_gold >= 0 else 0, gold_ends[token])
        theirs = range(system_ends[last_system] if last_system >= 0 else 0, system_ends[other])
        if len(ours) == len(theirs) == 1:
            yield ours[0], theirs[0]
        elif len(ours) > token - last_gold or len(theirs) > other - last_system:
            forms = [gold.forms[i].lower() for i in ours], [system.forms[i].lower() for i in theirs]
            for left, right, size in SequenceMatcher(None, *forms, autojunk=False).get_matching_blocks():
                yield from zip(ours[left : left + size], theirs[right : right + size], strict=True)
        last_gold, last_system = token, other


def _check_same_text(gold: Trees, system: Trees, ours: str, theirs: str) -> None:
    if ours != theirs:
        at = [*map(str.__eq__, ours, theirs), False].index(False)
        raise DataError(
            f"{gold.name} and {system.name} hold different text: after {ours[max(0, at - 20) : at]!r} the one has "
            f"{ours[at : at + 20]!r} and the other {theirs[at : at + 20]!r}. "
            "Restore a transformed file before scoring it."
        )
