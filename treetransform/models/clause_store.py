"""Short clauses of a treebank, kept as a table, for edits that need words from another sentence.

A rule sees one sentence at a time, or its output would depend on where a batch ends.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

from ..edits.draft import Draft
from ..edits.numbering import number_from_one
from ..errors import RuleError, SentenceError
from ..treebank.cells import DEPS, FEATS, FORM, ID, MISC, NO_SPACE, UPOS, Row, is_glued, lower
from ..treebank.sentence import Sentence, is_tree, parse

MOST_CLAUSES = 400


def likest(clauses: Iterable[Draft], spoken: Counter[str], written: Counter[str]) -> list[Draft]:
    """Those whose words are the most typical of speech, or without any speech the commonest."""
    distinct = {tuple(clause.forms()): clause for clause in clauses}

    def likeness(forms: Sequence[str]) -> float:
        small = list(map(lower, forms))
        if not spoken:
            return sum(log(written[form] + 1) for form in small) / len(small)
        return sum(log((spoken[form] + 1) / (written[form] + 1)) for form in small) / len(small)

    return [distinct[forms] for forms in sorted(distinct, key=likeness, reverse=True)[:MOST_CLAUSES]]


def clause_rows(clause: Draft) -> list[str]:
    """CoNLL-U without comments and blank lines."""
    tokens = {token.words[0]: token for token in clause.tokens()}
    rows, words = [], []
    for word, following in zip(clause.words, [*clause.words[1:], None], strict=True):
        if token := tokens.get(word[ID]):
            rows.append([f"{token.words[0]}-{token.words[-1]}", token.form, *["_"] * 8])
        glued = is_glued(word[MISC]) and following is not None and int(following[ID]) == int(word[ID]) + 1
        words.append([*word[:DEPS], "_", NO_SPACE if glued else "_"])
        rows.append(words[-1])
    number_from_one(rows, words)
    return list(map("\t".join, rows))


class ClauseStore:
    def __init__(self, rows: Iterable[str]) -> None:
        texts: list[list[str]] = []
        for row in map(str, rows):
            after_range = bool(texts) and texts[-1][-1].startswith("1-")
            if not texts or (row.startswith(("1\t", "1-")) and not after_range):
                texts.append([])
            texts[-1].append(row)
        self.clauses = list(map(_clause, texts))
        self._alike: dict[tuple[str, str], list[Row]] = {}
        for word in (word for clause in self.clauses for word in clause.words if word[FORM].isalpha()):
            self._alike.setdefault((word[UPOS], word[FEATS]), []).append(word)
            self._alike.setdefault((word[UPOS], ""), []).append(word)

    def others_like(self, word: Row) -> list[Row]:
        """Words that a speaker might say by mistake for this one."""
        for feats in (word[FEATS], ""):
            if others := [other for other in self._alike.get((word[UPOS], feats), ()) if other[FORM] != word[FORM]]:
                return others
        return []


def _clause(rows: list[str]) -> Sentence:
    try:
        if not all(cell for row in rows for cell in row.split("\t")):
            raise SentenceError("a cell is empty.")
        clause = Sentence(*parse("\n".join(rows)))
        if not is_tree(clause.words):
            raise SentenceError("its heads make no tree.")
    except SentenceError as error:
        raise RuleError(f"in 'clauses', the clause that starts with {rows[0]!r}: {error}") from None
    return clause
