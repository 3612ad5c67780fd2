"""One sentence or turn on its way back: edited again as its record says, and then unedited with a parser's tree."""

from ..edits.carry import Carrier
from ..edits.draft import Draft
from ..edits.hiding import Hiding
from ..edits.history import Change
from ..edits.kinds import Edit, Layout, Split
from ..edits.log import Record
from ..edits.oracle import Oracle
from ..edits.repair import Repairs
from ..edits.turns import concatenate
from ..errors import DataError, SentenceError
from ..ruletypes.base import Rule
from ..ruletypes.run_options import EndlessRepeat
from ..treebank.batch import Batch, Sentences
from ..treebank.cells import DEPREL, HEAD, ID, Row
from ..treebank.columns import Columns
from ..treebank.forms import check_forms, check_heads
from ..treebank.sentence import Sentence, is_tree, parse
from ..treebank.word import Word


class Replay:
    """`inputs` are the sentences as they will be written. `layout` has copies of their words, as rules saw them."""

    def __init__(self, record: Record, columns: Columns, hiding: Hiding, is_oracle: bool, for_plugins: bool) -> None:
        self.record = record
        self.inputs, words = _read(record, columns, Word if for_plugins else list)
        hiding.from_rules(words, keep_tree=is_oracle)
        self.layout = Layout(words)
        self.steps = {step.rule: step for step in record.steps or ()}
        self.overwritten = {rule: self._redo(rule) for rule in self.steps}
        self._oracle = Oracle(self.layout.by_id.values()) if is_oracle else None
        self._edits_to_undo: list[Edit] = []

    def _redo(self, rule: int) -> list[Change]:
        for edit in self.steps[rule].edits:
            edit.redo(self.layout)
        overwritten = []
        for name, column, value in self.steps[rule].cells:
            word = self.layout.by_id[name]
            overwritten.append((word, column, word[column]))
            word[column] = value
        return overwritten

    def written_pieces(self) -> list[list[Row]]:
        pieces = self.layout.pieces
        return [pieces[number] for number in self.record.order] if self.record.order else pieces

    def take_trees(self, returned: Sentences, indexes: list[int], repairs: Repairs) -> list[Sentence]:
        """Returns the parser's sentences."""
        found = []
        for words, index in zip(self.written_pieces(), indexes, strict=True):
            found.append(returned.parsed(index))
            try:
                self._take_tree(words, found[-1], repairs)
            except SentenceError as error:
                raise returned.error(index, error) from None
        return found

    def _take_tree(self, words: list[Row], parsed: Sentence, repairs: Repairs) -> None:
        check_forms(words, parsed)
        sound = is_tree(parsed.words)
        if not sound or parsed.words[0][DEPREL] == "_":
            check_heads(parsed)
        names = ["0", *[word[ID] for word in words]]
        roots = 0
        for word, theirs in zip(words, parsed.words, strict=True):
            word[HEAD], word[DEPREL] = names[int(theirs[HEAD])], theirs[DEPREL]
            roots += theirs[HEAD] == "0"
        if not self._is_gold(words):
            if not sound or roots > 1:
                repairs.tree(Sentence([], words, words))
            repairs.root_labels(words)

    def _is_gold(self, words: list[Row]) -> bool:
        """The input's own tree needs no repair, whatever it is like."""
        return self._oracle is not None and self._oracle.agrees(words)

    def start_undoing(self, rule: int, inverse: list[Rule]) -> None:
        """Run the rule's inverse, and give the cells that it set their old values."""
        if self._oracle:
            self._oracle.observe(self.layout.pieces)
        if inverse and rule not in (self.record.skipped or ()):
            for words in self.layout.pieces:
                self._run_inverse(inverse, Draft(self.layout.comments + self.inputs[0].comments, words, words))
        if rule in self.steps:
            self._edits_to_undo = list(self.steps[rule].edits)
            for word, column, old in reversed(self.overwritten[rule]):
                if column not in (HEAD, DEPREL):
                    word[column] = old
                elif self._oracle:
                    self._oracle.undo(word, column, old)

    def _run_inverse(self, inverse: list[Rule], draft: Draft) -> None:
        try:
            for rule in inverse:
                rule.run(draft)
        except EndlessRepeat as error:  # The rule is at fault, and not the log.
            name = draft.meta("sent_id") or " ".join(draft.forms())
            raise DataError(f"in an inverse, on the parser's tree of {name[:80]!r}: {error}") from None

    def undo_an_edit(self, carrier: Carrier) -> bool:
        """Returns whether there was one left."""
        if not self._edits_to_undo:
            return False
        self._edits_to_undo.pop().undo(self.layout, carrier)
        return True

    def end_undoing(self, rule: int, repairs: Repairs) -> None:
        if self._oracle:
            edits = self.steps[rule].edits if rule in self.steps else []
            self._oracle.trust(self.layout.pieces, repairs, rejoined=any(isinstance(edit, Split) for edit in edits))

    def finish(self, repairs: Repairs) -> list[list[Row]]:
        """The words of each input sentence, with their arcs."""
        for words in self.layout.pieces:
            if not self._is_gold(words):
                repairs.root_labels(words)
        return self.layout.pieces


def _read(record: Record, columns: Columns, row_type: type[Row]) -> tuple[list[Sentence], list[Row]]:
    if record.saved is None:
        inputs = clean = [Sentence(*parse(record.whole or "", columns))]
    else:
        saved = Batch(record.saved.encode(), columns=columns).split()
        clean = [saved.parsed(index) for index in range(len(saved.texts))]
        inputs = [saved.verbatim(index, sentence) for index, sentence in enumerate(clean)]
    copies = [list(map(row_type, sentence.words)) for sentence in clean]
    if len(copies) == 1:
        return inputs, copies[0]
    _, words = concatenate([Sentence([], words, words) for words in copies])
    return inputs, words
