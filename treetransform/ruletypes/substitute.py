"""Sets word columns.

- type: substitute
  match: {upos: PROPN, feats.NameType: Geo}
  set: {lemma: Praha}
  paradigms: {file: paradigms.tsv}      # do Moskvy -> do Prahy
"""

from functools import cached_property

from msgspec import structs

from ..declared import Table
from ..edits.draft import Draft
from ..errors import RuleError
from ..models.classes import ClassSettings, learn_classes
from ..models.lexicon import Classes, Paradigms
from ..patterns.features import check_spelling
from ..patterns.located import fail
from ..patterns.matches import Matches
from ..patterns.values import Value, ValueSpec
from ..treebank.cells import FEATS, FORM, LEMMA, MISC, TAGS, UPOS, Row, filter_items, with_item
from ..treebank.memo import Memo
from .base import Rule
from .training_data import TrainingData

Columns = set[int]  # Inside the class, `set` is a field.


class Substitute(Rule, tag="substitute"):
    """Sets word columns: a class's stand-in, inflected to agree; a spelling; simpler tags."""

    set: dict[str, ValueSpec] = {}
    classes: Table = []
    paradigms: Table = []
    keep_feats: list[str] | None = None
    drop_feats: list[str] = []
    fit: ClassSettings | None = None

    merges_forms = True

    def check(self) -> None:
        super().check()
        for key, value in zip(self.set, self._values, strict=True):
            if value.target.column not in (FORM, *TAGS, MISC) or key == "lower":
                fail(key, f"substitute cannot set '{key}'. It sets word columns; relabel sets labels.")
        if not self._has_work():
            raise RuleError("substitute needs 'set', 'classes', 'keep_feats', 'drop_feats' or 'fit'.")

    def _has_work(self) -> bool:
        return any((self.set, self._classes, self._paradigms, self._kept_feats is not None, self.fit))

    @cached_property
    def _values(self) -> list[Value]:
        names = self.pattern.names | self.blind_pattern.names
        return [Value(spec, key, names) for key, spec in self.set.items()]

    @cached_property
    def _constants(self) -> list[tuple[int, str]] | None:
        """The usual case, which needs no look at the sentence."""
        cells = [(value.target.column, value.constant) for value in self._values if not value.target.key]
        constants = [(column, text) for column, text in cells if text]
        return constants if len(constants) == len(self._values) else None

    @cached_property
    def _classes(self) -> Classes | None:
        return Classes(self.classes) if self.classes else None

    @cached_property
    def _paradigms(self) -> Paradigms | None:
        return Paradigms(self.paradigms) if self.paradigms else None

    @cached_property
    def _kept_feats(self) -> Memo[str] | None:
        keep, drop = self.keep_feats, self.drop_feats
        if keep is None and not drop:
            return None

        def kept(cell: str) -> str:
            check_spelling([*(keep or ()), *drop], cell)
            return filter_items(cell, lambda key: key not in drop and (keep is None or key in keep))

        return Memo(kept)

    def reads(self, has_tree: bool) -> Columns:
        columns = super().reads(has_tree).union(*(value.reads for value in self._values))
        if self._classes:
            return columns | self._classes.reads
        return columns | {UPOS} if self.fit else columns

    def lacks_fit(self) -> bool:
        return self.fit is not None

    def fitted(self, data: TrainingData) -> Rule | None:
        if self.fit is None:
            return self
        words = [word for found in self.pattern_for(True).find_all(data.drafts) for word in found]
        for cell in {word[FEATS] for word in words}:
            check_spelling(self.fit.by, cell)
        classes, paradigms = learn_classes(words, self.fit)
        fitted = structs.replace(self, classes=classes, paradigms=paradigms, fit=None)
        return fitted if fitted._has_work() else None

    def edit(self, draft: Draft, words: Matches) -> int:
        journal = draft.history.journal
        start = len(journal)
        if self._constants is None:
            self._compute(draft, words)
        else:
            for column, text in self._constants:
                draft.set_all(words, column, text)
        all_changed = bool(self._constants) and len(journal) > start
        if self._classes or self._paradigms:
            self._stand_in(draft, words)
        if self._kept_feats is not None:
            draft.translate(words, FEATS, self._kept_feats)
        return len(words) if all_changed else len({id(word) for word, _, _ in journal[start:]})

    def _compute(self, draft: Draft, words: Matches) -> None:
        # All values are read before any is written.
        texts = [value.for_matches(draft, words) for value in self._values]
        for value, column_texts in zip(self._values, texts, strict=True):
            column, _, key = value.target
            for word, text in zip(words, column_texts, strict=True):
                if text is None:
                    continue
                cell = with_item(word[column], key, text, sort=column == FEATS) if key else text
                draft.set(word, column, cell)

    def _stand_in(self, draft: Draft, words: list[Row]) -> None:
        classes, paradigms = self._classes, self._paradigms
        for word in words:
            lemma = classes.stand_in(word) if classes else word[LEMMA]
            if lemma is None:
                continue
            if word[LEMMA] != "_":
                draft.set(word, LEMMA, lemma)
            elif not classes and isinstance(stand_in := self.set.get("lemma"), str):
                lemma = stand_in  # The file has no LEMMA column.
            form = paradigms.inflect(lemma, word[FEATS]) if paradigms else None
            if not form and classes:
                form = lemma
            if form:
                draft.set(word, FORM, form[0].upper() + form[1:] if word[FORM][0].isupper() else form)
