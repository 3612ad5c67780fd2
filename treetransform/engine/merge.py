"""Carries a parser's trees back to the input, undoing the rules last to first over a whole batch."""

from collections import Counter
from collections.abc import Sequence

from ..edits.carry import AttachmentModel, Carrier, Restore
from ..edits.hiding import Hiding, drop_other_trees
from ..edits.log import Header, Record
from ..edits.repair import Repairs
from ..models.attachment import Attachment
from ..ruletypes.base import Rule
from ..ruletypes.tree_rule import inverse_rules
from ..treebank.batch import Sentences
from ..treebank.cells import DEPREL, HEAD, ID, Row
from ..treebank.columns import DECLARATION, Columns
from ..treebank.sentence import Sentence
from .replay import Replay
from .taking import take_cells


class Merger:
    def __init__(self, header: Header, take: frozenset[int]) -> None:
        self._header = header
        self._take = sorted(take)
        self._columns = Columns(header.columns)
        self._output_columns = self._columns.with_columns([ID, HEAD, DEPREL, *take, *header.filled])
        self._hiding = Hiding(from_misc=header.hidden_misc)
        self._restores = [inverse.restore or Restore() for inverse in header.inverses]
        self._models = list(map(_model, self._restores))
        self._inverses = [inverse_rules(inverse.rules) for inverse in header.inverses]
        self._has_plugins = any(rule.is_plugin for rules in self._inverses for rule in rules)

    def replay(self, record: Record, returned: Sentences, start: int, counts: Counter[str]) -> Replay:
        """One record's sentence, edited again and given the trees of the returned sentences from `start` on."""
        replay = Replay(record, self._columns, self._hiding, self._header.way == "oracle", self._has_plugins)
        copies = set(record.copies or ())
        indexes = [start + offset for offset in range(record.count) if offset not in copies]
        parsed = replay.take_trees(returned, indexes, self._repairs(counts))
        if self._take:
            counts.update(take_cells(replay, parsed, self._take))
        return replay

    def merge(self, replays: Sequence[Replay], counts: Counter[str]) -> list[str]:
        """The input's sentences, with their new trees."""
        repairs = self._repairs(counts)
        for rule in reversed(range(len(self._inverses))):
            carrier = Carrier(self._restores[rule], self._models[rule], repairs)
            _undo_rule(rule, self._inverses[rule], replays, carrier)
        texts = []
        for replay in replays:
            for sentence, words in zip(replay.inputs, replay.finish(repairs), strict=True):
                texts.append(self._written(sentence, words, replay.record, counts))
        return texts

    def _repairs(self, counts: Counter[str]) -> Repairs:
        return Repairs(self._header.several_roots, self._header.labels, counts)

    def _written(self, sentence: Sentence, worked: list[Row], record: Record, counts: Counter[str]) -> str:
        offset = int(worked[0][ID]) - 1  # In a turn, words are numbered on.
        for word, source in zip(sentence.words, worked, strict=True):
            head = source[HEAD]
            word[HEAD] = str(int(head) - offset) if offset and head != "0" else head
            word[DEPREL] = source[DEPREL]
        for column in self._header.filled:
            if all(word[column] == "_" for word in sentence.words):
                for word, source in zip(sentence.words, worked, strict=True):
                    word[column] = source[column]
        if gone := drop_other_trees(sentence, record.entity_fields or self._header.entity_fields):
            counts["coreference mentions dropped with their empty nodes"] += gone
        if self._output_columns is not self._columns:
            declaration = self._output_columns.declaration
            sentence.comments = [declaration if DECLARATION.match(line) else line for line in sentence.comments]
        return self._output_columns.write(sentence.comments, sentence.rows)


def _model(restore: Restore) -> AttachmentModel | None:
    return Attachment.load(restore.head_model, restore.label_model) if restore.head_model else None


def _undo_rule(rule: int, inverse: list[Rule], replays: Sequence[Replay], carrier: Carrier) -> None:
    concerned = replays if inverse else [replay for replay in replays if rule in replay.steps]
    for replay in concerned:
        replay.start_undoing(rule, inverse)
    # An edit of each sentence at a time, so that a model gets many at once.
    waiting = concerned
    while waiting := [replay for replay in waiting if replay.undo_an_edit(carrier)]:
        carrier.finish()
    for replay in concerned:
        replay.end_undoing(rule, carrier.repairs)
