"""The rows of an experiment's report, from the parses of its systems."""

from statistics import fmean
from typing import NamedTuple, NotRequired, TypedDict

from ..evaluation.alignment import Trees
from ..evaluation.score import BREAKDOWNS, Marks, breakdown, compare
from ..treebank.reader import Source

BLIND, GOLD_TRANSFORMED = "blind", "gold-transformed test file"


class ResultRow(TypedDict):
    test: str
    system: str
    scored: str
    UAS: float
    LAS: float
    CLAS: float
    LAS_subtypes: float
    words: int
    LAS_runs: list[float]
    # Against the plain parser, in the other blind rows.
    difference: NotRequired[float]
    interval: NotRequired[list[float]]
    error_reduction: NotRequired[float]
    signature: NotRequired[str]
    by: NotRequired[dict[str, dict[str, dict[str, float]]]]  # by breakdown, group and score
    # If there is training data.
    seen_sentences_percent: NotRequired[float]
    seen_words_percent: NotRequired[float]


class Results(TypedDict):
    train: str
    version: str
    parser: str
    options: str
    tagger: str | None
    repeats: int
    splits: int
    results: list[ResultRow]


class Parses(NamedTuple):
    """What one system made of one test."""

    system: str
    repeats: list[bytes]


def mean_row(test: str, system: str, scored: str, repeats: list[Marks]) -> ResultRow:
    scores = [marks.scores() for marks in repeats]

    def mean(metric: str) -> float:
        return round(fmean(score[metric] for score in scores), 2)

    return ResultRow(
        test=test,
        system=system,
        scored=scored,
        UAS=mean("UAS"),
        LAS=mean("LAS"),
        CLAS=mean("CLAS"),
        LAS_subtypes=mean("LAS_subtypes"),
        words=scores[0]["words"],
        LAS_runs=[score["LAS"] for score in scores],
    )


def blind_rows(test: str, gold: Trees, systems: list[Parses]) -> list[ResultRow]:
    """The first system is the one that the others are compared with."""
    rows = []
    baseline = None
    for parses in systems:
        repeats = [Marks(gold, Trees(Source(text))) for text in parses.repeats]
        row = mean_row(test, parses.system, BLIND, repeats)
        right_words = [fmean(counts) for counts in zip(*(marks.by_sentence() for marks in repeats), strict=True)]
        if baseline is None:
            baseline = right_words
        else:
            gain = compare(right_words, baseline, gold.lengths)
            row["difference"] = gain["difference"]
            row["interval"] = gain["interval"]
            row["error_reduction"] = gain["error_reduction"]
            row["signature"] = gain["signature"]
        row["by"] = {key: breakdown(repeats[0], None, key) for key in BREAKDOWNS}
        rows.append(row)
    return rows
