"""`--take`: further columns from the parser, or from a tool that gives no trees."""

from collections import Counter

from ..edits.hiding import Hiding
from ..edits.log import TAGGER, Header, Record
from ..errors import SentenceError
from ..treebank.batch import Batch, Sentences
from ..treebank.cells import COLUMNS, FEATS, FORM, ID, ITEMS, LEMMA, MISC, Row, with_item
from ..treebank.columns import DECLARATION, Columns
from ..treebank.forms import check_forms
from ..treebank.patching import patched
from ..treebank.sentence import Sentence
from .replay import Replay


class Taker:
    """Takes columns from sentences that have no trees. The input keeps its own, and all its other bytes."""

    def __init__(self, header: Header, take: frozenset[int]) -> None:
        self._take = sorted(take)
        self._is_oracle = header.way == "oracle"
        self._hiding = Hiding(from_misc=header.hidden_misc)
        self._columns = Columns(header.columns)
        self._output_columns = self._columns.with_columns(take)

    def replay(self, record: Record, returned: Sentences, start: int, counts: Counter[str]) -> Replay:
        """One record's sentences, with the cells of the returned sentences from `start` on."""
        replay = Replay(record, self._columns, self._hiding, self._is_oracle, for_plugins=False)
        copies = set(record.copies or ())
        indexes = [start + offset for offset in range(record.count) if offset not in copies]
        tagged = [returned.parsed(index) for index in indexes]
        for words, sentence, index in zip(replay.written_pieces(), tagged, indexes, strict=True):
            try:
                check_forms(words, sentence)
                if sentence.is_parsed():
                    raise SentenceError("this sentence has a tree, but the first has none. Parse all, or none.")
            except SentenceError as error:
                raise returned.error(index, error) from None
        counts.update(take_cells(replay, tagged, self._take))
        return replay

    def written(self, replay: Replay, saved: str) -> str:
        """`saved` is the input of the same record."""
        if self._output_columns is not self._columns:
            return "".join(map(self._with_new_columns, replay.inputs))
        given = Batch(saved.encode(), columns=self._columns).split()
        texts = []
        for index, sentence in enumerate(replay.inputs):
            before = given.verbatim(index, given.parsed(index)) if replay.record.saved else given.parsed(index)
            texts.append(patched(given.as_saved(index), self._columns, before, sentence))
        return "".join(texts)

    def _with_new_columns(self, sentence: Sentence) -> str:
        declaration = self._output_columns.declaration
        comments = [declaration if DECLARATION.match(line) else line for line in sentence.comments]
        return self._output_columns.write(comments, sentence.rows) + "\n\n"


def take_cells(replay: Replay, parsed: list[Sentence], columns: list[int]) -> Counter[str]:
    """A cell that the parser left empty says nothing, so the input's stays. Returns counts of such words."""
    originals = [word for sentence in replay.inputs for word in sentence.words]
    kept = _cells_of_rules(replay, columns)
    tagged = {(word[ID], column) for word, column, _ in replay.overwritten.get(TAGGER, ())}
    given: Counter[int] = Counter()
    for words, sentence in zip(replay.written_pieces(), parsed, strict=True):
        gives_feats = any(word[FEATS] != "_" for word in sentence.words)  # Then a word may well have none.
        for word, theirs in zip(words, sentence.words, strict=True):
            if int(word[ID]) > len(originals):  # A rule inserted it.
                continue
            original = originals[int(word[ID]) - 1]
            for column in columns:
                if (word[ID], column) in kept or not _has_value(theirs, column, gives_feats):
                    continue
                given[column] += 1
                if column == MISC:
                    original[MISC] = _with_items(original[MISC], theirs[MISC])
                elif theirs[column] != word[column] or (word[ID], column) in tagged:
                    original[column] = theirs[column]  # Otherwise it keeps what was hidden from the tool.
    return +Counter({f"words got no {COLUMNS[column].upper()}": len(originals) - given[column] for column in columns})


def _has_value(word: Row, column: int, gives_feats: bool) -> bool:
    if column == MISC:
        return any(key != "SpaceAfter" and value for key, value in ITEMS[word[MISC]].items())
    return word[column] != "_" or (column == FEATS and gives_feats)


def _cells_of_rules(replay: Replay, columns: list[int]) -> set[tuple[str, int]]:
    """The parser's value is of no use where it was looking at a stand-in."""
    kept = set()
    for rule, changes in replay.overwritten.items():
        if rule == TAGGER:
            continue
        for word, column, old in changes:
            kept.add((word[ID], column))
            if column == FORM and old.lower() != word[FORM].lower():
                stands_for_several = bool(replay.steps[rule].edits)
                kept.update((word[ID], other) for other in (columns if stands_for_several else [LEMMA]))
    return kept


def _with_items(misc: str, theirs: str) -> str:
    for key, value in ITEMS[theirs].items():
        if key != "SpaceAfter" and value and ITEMS[misc].get(key) != value:
            misc = with_item(misc, key, value)
    return misc
