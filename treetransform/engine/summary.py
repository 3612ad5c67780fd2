"""What a command did, in counts."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from ..printable import printable


class Idle(Enum):
    """Why a rule did not run."""

    TRAINING_ONLY = "for training only"
    WAITS = "waits for the parser's trees"
    NO_INVERSE = "has no inverse"


class RuleNote(NamedTuple):
    did: str  # what its count counts
    reads: str  # the tags that it cannot do without
    idle: Idle | None


class RuleCounts:
    """Each is by the name of the rule."""

    def __init__(self) -> None:
        self.done: Counter[str] = Counter()
        self.left_out: Counter[str] = Counter()  # edits that it could not make
        self.skipped: Counter[str] = Counter()  # sentences that lack the tags that it reads

    def add(self, other: "RuleCounts") -> None:
        self.done.update(other.done)
        self.left_out.update(other.left_out)
        self.skipped.update(other.skipped)


class Summary:
    def __init__(self, way: str = "", notes: dict[str, RuleNote] | None = None) -> None:
        self.way = way
        self.notes = dict(notes or {})
        self.totals: Counter[str] = Counter()
        self.rules = RuleCounts()
        self.lost_misc: Counter[str] = Counter()  # items that pointed at positions, by key
        self.repairs: Counter[str] = Counter()
        self.corrections: Counter[str] = Counter()  # cells by column, and comments

    def add(self, other: "Summary") -> None:
        self.way = self.way or other.way
        self.notes |= other.notes
        self.totals.update(other.totals)
        self.rules.add(other.rules)
        self.lost_misc.update(other.lost_misc)
        self.repairs.update(other.repairs)
        self.corrections.update(other.corrections)

    def __str__(self) -> str:
        totals, lines = self.totals, []
        if "utterances_read" in totals:
            words = f"{totals['words_read']:,} words -> {totals['words_written']:,} words"
            lines.append(f"{totals['utterances_read']:,} utterances, {words}")
        if "sentences_read" in totals:
            lines.append(
                f"{totals['sentences_read']:,} sentences, {totals['words_read']:,} words -> "
                f"{totals['sentences_written']:,} sentences, {totals['words_written']:,} words ({self.way})"
            )
        width = max(map(len, self.notes), default=0)
        lines += [f"  {name:{width}}  {self._about(name)}" for name in self.notes]
        for key, count in sorted(self.lost_misc.items()):
            lines.append(f"{count:,} {key} items left out of MISC where words moved; restore brings them back")
        lines += [f"{totals[key]:,} {what}" for key, what in _TOTALS.items() if key in totals]
        if self.way == "oracle" and "sentences_merged" in totals:
            lines.append("  with the input's arcs where the parser saw none: no blind result")
        lines += [f"  {count:,} {what}" for what, count in sorted((self.repairs + self.corrections).items())]
        return "\n".join(map(printable, lines))

    def _about(self, name: str) -> str:
        note, skipped = self.notes[name], self.rules.skipped[name]
        if skipped and skipped == self.totals["records"]:
            return f"skipped: the input has no {note.reads}"
        parts = [note.idle.value if note.idle else f"{self.rules.done[name]:,} {note.did}"]
        if left_out := self.rules.left_out[name]:
            parts.append(f"{left_out:,} left out")
        if skipped:
            parts.append(f"skipped in {skipped:,} sentences that have no {note.reads}")
        return "; ".join(parts)


_TOTALS = {
    "sentences_restored": "sentences restored exactly",
    "sentences_merged": "sentences restored with the parser's trees",
    "sentences_parsed_again": "sentences parsed again, with the rules",
    "sentences_left_to_parser": "sentences left to the parser, which coped with them: the rules stood down there",
    "sentences_left_by_fit": "sentences parsed without the rules, which did not help this parser when they were fitted",
    "sentences_chosen": "trees picked by the chooser, from the plain parse and the views",
    "sentences_corrected": "sentences restored with corrections",
    "sentences_tagged": "sentences restored with the columns taken; their trees are the input's",
    "sentences_resumed": "sentences taken from the run that was interrupted",
    "files_skipped": "files skipped: already finished",
}
