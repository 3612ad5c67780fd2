"""What a command did, in counts."""

from collections import Counter


class Summary:
    def __init__(self) -> None:
        self.way = ""
        self.totals: Counter[str] = Counter()
        self.rules: Counter[str] = Counter()
        self.notes: dict[str, str] = {}  # for each rule, what its count counts or why it did not run
        self.idle: set[str] = set()
        self.repairs: Counter[str] = Counter()

    def add(self, other: "Summary") -> None:
        self.way = self.way or other.way
        self.totals.update(other.totals)
        self.rules.update(other.rules)
        self.notes |= other.notes
        self.idle |= other.idle
        self.repairs.update(other.repairs)

    def __str__(self) -> str:
        totals, lines = self.totals, []
        if "sentences_read" in totals:
            lines.append(
                f"{totals['sentences_read']:,} sentences, {totals['words_read']:,} words -> "
                f"{totals['sentences_written']:,} sentences, {totals['words_written']:,} words ({self.way})"
            )
        width = max(map(len, self.notes), default=0)
        for name, note in self.notes.items():
            lines.append(
                f"  {name:{width}}  {note}" if name in self.idle else f"  {name:{width}}  {self.rules[name]:,} {note}"
            )
        for key, what in _TOTALS.items():
            if key in totals:
                lines.append(f"{totals[key]:,} {what}")
        if self.way == "oracle" and "sentences_merged" in totals:
            lines.append("  with the input's arcs where the parser saw none: no blind result")
        lines += [f"  {count:,} {what}" for what, count in sorted(self.repairs.items())]
        return "\n".join(lines)


_TOTALS = {
    "sentences_restored": "sentences restored exactly",
    "sentences_merged": "sentences restored with the parser's trees",
    "files_skipped": "files skipped: already finished",
}
