"""Attachment scores, their breakdowns, and the comparison of two systems."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress, pairwise, repeat
from typing import Any, NamedTuple

from ..edits.repair import UD_LABELS
from ..errors import DataError, UsageError, suggest
from ..treebank.cells import ID, UPOS
from ..treebank.memo import Memo
from ..treebank.reader import Source
from ..version import __version__
from .alignment import ROOT, Trees, align

CONTENT_LABELS = UD_LABELS - {"aux", "case", "cc", "clf", "cop", "det", "mark", "punct"}
RESAMPLES = 2000
SENTENCE_LENGTHS = (1, 6, 11, 16, 21, 31, 41)  # where each bin starts
ARC_LENGTHS = (1, 2, 3, 7)
Report = dict[str, Any]
# The official scorer knows only `:` as the start of a subtype, whereas rules know SUD's `@` too.
_MAIN_LABEL = Memo(lambda label: label.partition(":")[0])


class Marks:
    """For each gold word, whether the system has its head, also its label, and also its subtype."""

    def __init__(self, gold: Trees, system: Trees) -> None:
        if not gold.forms:
            raise DataError(f"{gold.name} has no sentences to score.")
        self.gold, self.system = gold, system
        self.head = [False] * len(gold.forms)
        self.label = self.head.copy()
        self.subtype = self.head.copy()
        pairs = list(align(gold, system))
        to_gold = {theirs: ours for ours, theirs in pairs} | {ROOT: ROOT}
        for ours, theirs in pairs:
            if to_gold.get(system.heads[theirs]) == gold.heads[ours]:
                wanted, given = gold.labels[ours], system.labels[theirs]
                self.head[ours] = True
                self.subtype[ours] = wanted == given
                self.label[ours] = wanted == given or _MAIN_LABEL[wanted] == _MAIN_LABEL[given]

    def scores(self) -> Report:
        """F1 in percent, which is plain accuracy when both files have the same words."""
        content, their_content = _content_words(self.gold), _content_words(self.system)
        both = len(self.gold.forms) + len(self.system.forms)
        return {
            "UAS": _percent(2 * sum(self.head), both),
            "LAS": _percent(2 * sum(self.label), both),
            "CLAS": _percent(2 * sum(compress(self.label, content)), sum(content) + sum(their_content)),
            "LAS_subtypes": _percent(2 * sum(self.subtype), both),
            "words": len(self.gold.forms),
        }

    def by_sentence(self) -> list[float]:
        """Right words, scaled so that their sum over the gold words is the LAS."""
        scale = 2 * len(self.gold.forms) / (len(self.gold.forms) + len(self.system.forms))
        bounds = accumulate(self.gold.lengths, initial=0)
        return [scale * sum(self.label[start:end]) for start, end in pairwise(bounds)]


def _content_words(trees: Trees) -> list[bool]:
    return [_MAIN_LABEL[label] in CONTENT_LABELS for label in trees.labels]


def _percent(part: float, whole: float) -> float:
    return round(100 * (part / whole), 2) if whole else 0.0


def compare(system: Sequence[float], baseline: Sequence[float], lengths: Sequence[int], seed: int = 0) -> Report:
    """The gain in LAS, from each sentence's right words, with a paired bootstrap over sentences."""
    import numpy

    gains, sizes = numpy.subtract(system, baseline), numpy.array(lengths)
    chance = numpy.random.default_rng(seed)
    draws = (chance.integers(len(sizes), size=len(sizes)) for _ in range(RESAMPLES))
    samples = numpy.array([gains[drawn].sum() / sizes[drawn].sum() for drawn in draws])
    return {
        "difference": _percent(float(gains.sum()), sum(lengths)),
        "interval": [_percent(float(bound), 1) for bound in numpy.percentile(samples, [2.5, 97.5])],
        "error_reduction": _percent(float(gains.sum()), sum(lengths) - sum(baseline)),
        "signature": f"treetransform {__version__}, paired bootstrap, {RESAMPLES} resamples, seed {seed}",
    }


class Group(NamedTuple):
    """A row of a breakdown. Rows are ordered by rank, and then by size."""

    rank: int
    name: str


def bin_of(number: int, edges: tuple[int, ...]) -> Group:
    for low, above in pairwise(edges):
        if number < above:
            name = str(low) if above == low + 1 else f"{low}-{above - 1}"
            return Group(low, name)
    return Group(edges[-1], f"{edges[-1]}+")


def _by_sentence_length(gold: Trees) -> Iterator[Group]:
    for length in gold.lengths:
        yield from repeat(bin_of(length, SENTENCE_LENGTHS), length)


def _by_arc_length(gold: Trees) -> Iterator[Group]:
    for index, head in enumerate(gold.heads):
        if head == ROOT:
            yield Group(0, "root")
        else:
            yield bin_of(abs(head - index), ARC_LENGTHS)


def _by_upos(gold: Trees) -> Iterator[Group]:
    for sentence in gold.sentences:
        for word in sentence.words:
            yield Group(0, word[UPOS])


def _by_label(gold: Trees) -> Iterator[Group]:
    for label in gold.labels:
        yield Group(0, _MAIN_LABEL[label])


def _by_pattern(gold: Trees, text: str) -> Iterator[Group]:
    from ..rulefiles.load import load_pattern

    pattern = load_pattern(text)
    for sentence in gold.sentences:
        found = {word[ID] for word in pattern.find(sentence)}
        for word in sentence.words:
            if word[ID] in found:
                yield Group(0, "matching words")
            elif found:
                yield Group(1, "rest of their sentences")
            else:
                yield Group(2, "other sentences")


# Each gives the group of every gold word, in order.
BREAKDOWNS: dict[str, Callable[[Trees], Iterator[Group]]] = {
    "length": _by_sentence_length,
    "arc": _by_arc_length,
    "upos": _by_upos,
    "deprel": _by_label,
}


def breakdown(marks: Marks, baseline: Marks | None, by: str) -> Report:
    """Over gold words, so that the groups do not depend on the system."""
    if by in BREAKDOWNS:
        groups = BREAKDOWNS[by](marks.gold)
    elif ":" in by:
        groups = _by_pattern(marks.gold, by)
    else:
        raise UsageError(f"cannot break scores down by '{by}'. {suggest(by, BREAKDOWNS)} A pattern works too.")
    members: dict[Group, list[int]] = {}
    for index, group in enumerate(groups):
        members.setdefault(group, []).append(index)
    columns = {"UAS": marks.head, "LAS": marks.label}
    if baseline:
        columns["baseline_LAS"] = baseline.label
    rows: Report = {}
    for group in sorted(members, key=lambda group: (group.rank, -len(members[group]), group.name)):
        words = members[group]
        rows[group.name] = {"words": len(words)}
        for column, right in columns.items():
            rows[group.name][column] = _percent(sum(right[index] for index in words), len(words))
    return rows


def report(
    gold: Source, system: Source, against: Source | None = None, by: Sequence[str] = (), seed: int = 0
) -> Report:
    trees = Trees(gold, keep_sentences=bool(by))
    marks = Marks(trees, Trees(system))
    baseline = Marks(trees, Trees(against)) if against else None
    found = marks.scores()
    if baseline:
        found["against"] = baseline.scores() | compare(marks.by_sentence(), baseline.by_sentence(), trees.lengths, seed)
    if by:
        found["by"] = {key: breakdown(marks, baseline, key) for key in by}
    return found
