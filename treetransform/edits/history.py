"""All that has happened to one sentence of the input. Its pieces share it."""

from ..treebank.cells import ID, Row
from .kinds import Edit
from .log import Step

Change = tuple[Row, int, str]  # the row, the column and the old value; a plain tuple, as there are millions


class History:
    __slots__ = (
        "_logged",
        "comments",
        "doubted",
        "edits",
        "highest_id",
        "index",
        "journal",
        "pieces",
        "skipped",
        "steps",
    )

    def __init__(self, words: int) -> None:
        self.index = 0  # of the sentence in its batch
        self.skipped: frozenset[int] = frozenset()  # the rules that read tags which it lacks
        self.journal: list[Change] = []
        self.edits: list[Edit] = []
        self.comments: list[str] | None = None  # the input's, once a rule has set one
        self.doubted: tuple[str, ...] = ()  # removed words that a detector was not sure of
        self.pieces = 1
        self.highest_id = words
        self.steps: list[Step] = []
        self._logged = 0, 0

    def end_step(self, rule: int) -> None:
        """Put what is new under this rule's name, so that a merge can undo the rules one by one."""
        changes_logged, edits_logged = self._logged
        cells = [(row[ID], column, row[column]) for row, column, _ in self.journal[changes_logged:]]
        edits = self.edits[edits_logged:]
        self._logged = len(self.journal), len(self.edits)
        if self.steps and self.steps[-1].rule == rule:  # It has been at another piece already.
            self.steps[-1].cells += cells
            self.steps[-1].edits += edits
        elif cells or edits:
            self.steps.append(Step(rule, cells, edits))

    def for_copy(self, twins: dict[str, Row]) -> "History":
        history = History(self.highest_id)
        history.index, history.skipped = self.index, self.skipped
        history.journal = [(twins[row[ID]], column, old) for row, column, old in self.journal if row[ID] in twins]
        return history
