"""Judges from its plain parse whether a sentence needs the rules that consult the parser."""

import re
from collections.abc import Container
from itertools import islice
from typing import IO

from ..edits.kinds import Edit, Join, Remove, Split
from ..edits.log import Record, decode_records, encode_lines
from ..engine.transform import Transformed
from ..rulefiles.ruleset import RuleSet
from ..treebank.batch import Sentences
from ..treebank.cells import DEPREL, FORM, ID, UNIVERSAL
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from ..treebank.trees import nearest_above

_ASIDE = ("discourse", "reparandum", "punct")
_WORD = re.compile(r"[\w'’]")
_UNKNOWN = "dep"  # A scheme may have no better label for a reparandum, but this one says nothing.


class Judge:
    """It writes one byte to `marks` for each sentence of the input."""

    PARSED_AGAIN, LEFT_ALONE = b"y", b"n"

    def __init__(self, ruleset: RuleSet, plain: Source, marks: IO[bytes]) -> None:
        self._consulting = {number: rule for number, rule in enumerate(ruleset.rules) if rule.consults_parser}
        self._detecting = {number for number, rule in self._consulting.items() if rule.has_detector}
        labels = ruleset.settings.labels
        self._aside = {*_ASIDE, *(labels.get(label, label) for label in _ASIDE)} - {_UNKNOWN}
        self._plain = plain.places()
        self._marks = marks

    def select(self, result: Transformed) -> Transformed:
        """Only the sentences that need a second parse."""
        written = iter(result.output.split(b"\n\n"))
        texts, records, summary = [], [], result.summary
        for rule in self._consulting.values():
            summary.rules.done[rule.name] = 0
        for record in decode_records(result.records):
            own_texts = list(islice(written, record.count))
            places = list(islice(self._plain, _inputs_of(record)))
            steps = [step for step in record.steps or () if step.rule in self._consulting]
            again = bool(steps) and not self._copes(record, places)
            self._marks.write((self.PARSED_AGAIN if again else self.LEFT_ALONE) * len(places))
            if again:
                texts += own_texts
                records.append(record)
                summary.totals["sentences_parsed_again"] += len(places)
                for step in steps:
                    summary.rules.done[self._consulting[step.rule].name] += sum(map(_size, step.edits))
            elif steps:
                summary.totals["sentences_left_to_parser"] += len(places)
        return Transformed(b"\n\n".join([*texts, b""]), encode_lines(records), summary)

    def _copes(self, record: Record, places: list[tuple[Sentences, int]]) -> bool:
        """The parser has set aside most of the words that the rules remove, or all that they are sure of."""
        removed = _removed_by(self._consulting, record)
        if not removed:
            return True
        aside: set[str] = set()
        marks: set[str] = set()
        before = 0  # The words of a turn are numbered through.
        for sentences, index in places:
            sentence = sentences.parsed(index)
            aside.update(str(before + int(name)) for name in self._set_aside(sentence))
            marks.update(str(before + int(word[ID])) for word in sentence.words if not _WORD.match(word[FORM]))
            before += len(sentence.words)
        # Any parser sets aside the pause marks and commas that a pattern finds, so they have no vote.
        voting = (removed - marks) | _removed_by(self._detecting, record)
        return 2 * len(voting & aside) > len(voting) or removed.difference(record.doubted) <= aside

    def _set_aside(self, sentence: Sentence) -> list[str]:
        repairs = {word[ID] for word in sentence.words if UNIVERSAL[word[DEPREL]] == "reparandum"}
        nearest = nearest_above(sentence, repairs)
        return [
            word[ID]
            for word in sentence.words
            if UNIVERSAL[word[DEPREL]] in self._aside or nearest[word[ID]] in repairs
        ]


def _removed_by(rules: Container[int], record: Record) -> set[str]:
    edits = [edit for step in record.steps or () if step.rule in rules for edit in step.edits]
    return {word for edit in edits if isinstance(edit, Remove) for word in edit.words}


def _size(edit: Edit) -> int:
    """As a summary counts it: in words removed, pieces split off or marks inserted."""
    if isinstance(edit, Remove):
        return len(edit.words)
    return len(edit.parts) - 1 if isinstance(edit, Split) else 1


def _inputs_of(record: Record) -> int:
    joins = [edit for step in record.steps or () for edit in step.edits if isinstance(edit, Join)]
    return len(joins[0].lengths) if joins else 1
