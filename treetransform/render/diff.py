"""The differences between two treebanks, as the cards and the page that `show` draws."""

from collections.abc import Iterable
from itertools import islice

from ..evaluation.diff import Counts, Difference
from ..evaluation.differences import Change
from .arcs import fragment, page_of_cards
from .figures import Card, Panel, figure
from .tables import Table, as_html, as_text
from .terminal import draw

# From the weakest to the strongest. Any other cell marks its word as substituted.
_MARKS = {"DEPREL": "relabelled", "HEAD": "moved", "word dropped": "removed", "word added": "added"}
_STRENGTH = ("substituted", *_MARKS.values())
CARDS_IN_NOTEBOOK = 100


def _marks(ids_and_kinds: Iterable[tuple[str, str]]) -> dict[str, str]:
    marks: dict[str, str] = {}
    for name, kind in ids_and_kinds:
        mark = _MARKS.get(kind, "substituted")
        marks[name] = max(mark, marks.get(name, mark), key=_STRENGTH.index)
    return marks


def _note(change: Change) -> str:
    subject = f"{change.new_id or change.old_id} {change.form}: " if change.form else ""
    values = " -> ".join(filter(None, [change.before, change.after]))
    return f"{subject}{change.kind} {values}".strip()


def diff_card(difference: Difference) -> Card:
    _, fates, before, after, changes = difference
    panels = [Panel(_note(change), []) for change in changes]
    if before:
        marks = _marks((change.old_id, change.kind) for change in changes)
        panels.append(Panel("before", [figure(before, marks if after else dict.fromkeys(before.by_id, "removed"))]))
    if after:
        marks = _marks((change.new_id, change.kind) for change in changes)
        panels.append(Panel("after", [figure(after, marks if before else dict.fromkeys(after.by_id, "added"))]))
    return Card(difference.name, [*fates, *dict.fromkeys(change.kind for change in changes)], panels)


def _tables(counts: Counts) -> list[Table]:
    sentences: Table = [["sentences", "count"], *([fate, n] for fate, n in counts.sentences.items() if n)]
    changes: Table = [["change", "count"], *map(list, counts.changes.most_common())]
    return [sentences, changes] if counts.changes else [sentences]


def counts_text(counts: Counts) -> str:
    return "\n\n".join(map(as_text, _tables(counts)))


def diff_page(title: str, differences: Iterable[Difference], counts: Counts, limit: int) -> str:
    """Draws the first `limit` sentences, and counts them all."""
    differences = iter(differences)
    cards = list(map(diff_card, islice(differences, limit)))
    others = sum(1 for _ in differences)
    summary = f"{len(cards) + others:,} sentences differ"
    if others:
        summary += f"; the first {limit:,} are drawn"
    top = f"<p>{summary}.</p>" + "".join(map(as_html, _tables(counts)))
    kinds = list(dict.fromkeys(kind for card in cards for kind in card.rules))
    return page_of_cards(title, top, cards, "Change", kinds, _STRENGTH)


class Diff(list[Difference]):
    """What `tt.diff` returns: the sentences that differ. It prints as trees of text, and draws itself in Jupyter."""

    def __init__(self, differences: Iterable[Difference], counts: Counts) -> None:
        super().__init__(differences)
        self._counts = counts
        self.counts = counts.report()

    def __repr__(self) -> str:
        return "\n".join([*(draw(diff_card(difference)).plain for difference in self), counts_text(self._counts)])

    def _repr_html_(self) -> str:
        tables = "".join(map(as_html, _tables(self._counts)))
        if len(self) > CARDS_IN_NOTEBOOK:
            tables += f"<p>The first {CARDS_IN_NOTEBOOK} sentences are drawn.</p>"
        return tables + fragment(map(diff_card, self[:CARDS_IN_NOTEBOOK]))
