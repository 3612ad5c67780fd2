"""Tables that say which stand-in a lemma gets, and how the stand-in inflects."""

from ..declared import Table
from ..patterns.located import rows_of
from ..treebank.cells import FEATS, ITEMS, UPOS, Row, lemma_of
from ..treebank.memo import Memo

ANY = "*"


def _agreement(wanted: str, offered: str) -> int:
    """How well two FEATS agree. A clash costs more than a shared value gains; a missing feature is neutral."""
    have = ITEMS[offered]
    shared = [{*value.split(",")} & {*have[key].split(",")} for key, value in ITEMS[wanted].items() if key in have]
    return sum(1 if values else -2 for values in shared)


class Classes:
    """Rows of lemma, UPOS and stand-in. The lemma `*` is any other; its UPOS may be followed by features."""

    def __init__(self, table: Table) -> None:
        self._listed: dict[str, dict[str, str]] = {}
        self._others: dict[str, list[tuple[str, str]]] = {}
        for lemma, tags, stand_in in rows_of(table, "classes", "a lemma", "a UPOS or *", "a stand-in"):
            upos, _, feats = tags.partition(" ")
            if lemma == ANY:
                self._others.setdefault(upos, []).append((feats or "_", str(stand_in)))
            else:
                self._listed.setdefault(upos, {})[lemma] = str(stand_in)
        self.reads = {UPOS} if (self._listed.keys() | self._others.keys()) - {ANY} else set()
        self._any_tag = self._listed.get(ANY, {})
        self._other = Memo(self._nearest)

    def _nearest(self, tags: str) -> str | None:
        upos, _, feats = tags.partition("\t")
        rows = self._others.get(upos) or self._others.get(ANY)
        return max(rows, key=lambda row: _agreement(feats, row[0]))[1] if rows else None

    def stand_in(self, word: Row) -> str | None:
        """None for a word that stays. A lemma listed as its own stand-in stays."""
        lemma = lemma_of(word)
        found = self._listed.get(word[UPOS], self._any_tag).get(lemma) or self._any_tag.get(lemma)
        if found is None:
            return self._other[f"{word[UPOS]}\t{word[FEATS]}"] if self._others else None
        return None if found == lemma else found


class Paradigms:
    """Rows of lemma, features and form. The nearest row wins, and of equals the first."""

    def __init__(self, table: Table) -> None:
        self._forms: dict[str, list[tuple[str, str]]] = {}
        for lemma, feats, form in rows_of(table, "paradigms", "a lemma", "features or _", "a form"):
            self._forms.setdefault(lemma, []).append((feats, str(form)))
        self._inflected = Memo(self._nearest)

    def _nearest(self, key: str) -> str | None:
        lemma, _, feats = key.partition("\t")
        rows = self._forms.get(lemma)
        return max(rows, key=lambda row: _agreement(feats, row[0]))[1] if rows else None

    def inflect(self, lemma: str, feats: str) -> str | None:
        return self._inflected[f"{lemma}\t{feats}"]
