"""Attachment scores, their breakdowns, and the comparison of two systems."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress, pairwise
from typing import Any

from .. import __version__
from ..edits.repair import UD_LABELS
from ..errors import DataError, UsageError, suggest
from ..treebank.cells import ID, UPOS, Memo
from ..treebank.reader import Source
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
        self.head, self.label, self.subtype = ([False] * len(gold.forms) for _ in range(3))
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
        content, their_content = (
            [_MAIN_LABEL[label] in CONTENT_LABELS for label in trees.labels] for trees in (self.gold, self.system)
        )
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
        return [scale * sum(self.label[start:end]) for start, end in pairwise(accumulate(self.gold.lengths, initial=0))]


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


def bin_of(number: int, edges: tuple[int, ...]) -> tuple[int, str]:
    for low, above in pairwise(edges):
        if number < above:
            return low, str(low) if above == low + 1 else f"{low}-{above - 1}"
    return edges[-1], f"{edges[-1]}+"


Groups = Iterable[tuple[int, str]]  # for each gold word, its group's rank and name
BREAKDOWNS: dict[str, Callable[[Trees], Groups]] = {
    "length": lambda gold: (bin_of(size, SENTENCE_LENGTHS) for size in gold.lengths for _ in range(size)),
    "arc": lambda gold: (
        (0, "root") if head == ROOT else bin_of(abs(head - index), ARC_LENGTHS) for index, head in enumerate(gold.heads)
    ),
    "upos": lambda gold: ((0, word[UPOS]) for sentence in gold.sentences for word in sentence.words),
    "deprel": lambda gold: ((0, _MAIN_LABEL[label]) for label in gold.labels),
}


def _matching(gold: Trees, text: str) -> Groups:
    from ..rulefiles.load import load_pattern

    pattern = load_pattern(text)
    for sentence in gold.sentences:
        found = {word[ID] for word in pattern.find(sentence)}
        for word in sentence.words:
            yield (
                (0, "matching words")
                if word[ID] in found
                else (1, "rest of their sentences")
                if found
                else (2, "other sentences")
            )


def breakdown(marks: Marks, baseline: Marks | None, by: str) -> Report:
    """Over gold words, so that the groups do not depend on the system."""
    if by not in BREAKDOWNS and ":" not in by:
        raise UsageError(f"cannot break scores down by '{by}'. {suggest(by, BREAKDOWNS)} A pattern works too.")
    members: dict[tuple[int, str], list[int]] = {}
    for index, group in enumerate(BREAKDOWNS[by](marks.gold) if by in BREAKDOWNS else _matching(marks.gold, by)):
        members.setdefault(group, []).append(index)
    columns = {"UAS": marks.head, "LAS": marks.label} | ({"baseline_LAS": baseline.label} if baseline else {})
    return {
        name: {"words": len(words)}
        | {key: _percent(sum(right[i] for i in words), len(words)) for key, right in columns.items()}
        for (_, name), words in sorted(members.items(), key=lambda item: (item[0][0], -len(item[1]), item[0][1]))
    }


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
