"""The treebank that a rule learns from, as the rules before it have left it."""

from collections.abc import Sequence

from ..edits.draft import Draft
from ..treebank.cells import TAGS

SAMPLE_WORDS = 40_000  # A linear model gains little from more, and fitting should take seconds.
FitReport = list[dict[str, str | float]]  # how each part did on held-out sentences


class TrainingData:
    def __init__(
        self, drafts: list[Draft], columns: set[int], report: FitReport, transcripts: Sequence[str] = ()
    ) -> None:
        self.transcripts = transcripts  # utterances of the kind that will be parsed
        self.drafts = drafts
        self.columns = columns  # the tags that the treebank has
        self._report = report

    def note(self, rule: str, measure: str, **figures: float) -> None:
        rounded = {name: round(figure, 2) for name, figure in figures.items()}
        self._report.append({"rule": str(rule), "measure": measure, **rounded})

    def sample(self) -> list[Draft]:
        """Sentences from all over the treebank, in order."""
        share = min(1, SAMPLE_WORDS / max(1, sum(len(draft.words) for draft in self.drafts)))
        return [draft for index, draft in enumerate(self.drafts) if int((index + 1) * share) > int(index * share)]


def tag_columns(drafts: list[Draft]) -> set[int]:
    return {column for column in TAGS if any(word[column] != "_" for draft in drafts for word in draft.words)}
