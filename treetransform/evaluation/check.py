"""Checks a treebank, and what a rule set does to it."""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from ..engine.apply import start
from ..engine.on_disk import apply_file, restore_file
from ..engine.stages import Recall, stages
from ..errors import DataError, SentenceError
from ..models.training_data import percent
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.lexicon import lemma_of
from ..treebank.cells import DEPREL, FEATS, HEAD, ID, ITEMS, UPOS
from ..treebank.reader import Source
from ..treebank.sentence import Sentence

MOST_PROBLEMS = 100
Report = dict[str, Any]


class Constructions:
    """Jelínek's clean-up: the same word, in the same case, under the same head, should mostly have one label."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._first: dict[tuple[str, str], str] = {}

    def add(self, sentence: Sentence, name: str) -> None:
        for word in sentence.words:
            if (head := sentence.head(word)) and word[UPOS] != "PUNCT":
                markers = [lemma_of(child) for child in sentence.children.get(word[ID], ()) if child[UPOS] == "ADP"]
                tags = " ".join(filter(None, (word[UPOS], ITEMS[word[FEATS]].get("Case"))))
                side = "before" if int(word[ID]) < int(word[HEAD]) else "after"
                key = f"{' '.join([*markers, lemma_of(word)])} ({tags}) {side} {lemma_of(head)}"
                self._counts[key][word[DEPREL]] += 1
                self._first.setdefault((key, word[DEPREL]), name)

    def inconsistent(self) -> list[Report]:
        """Those with the most words outside the usual label come first."""
        mixed = [(key, counts) for key, counts in self._counts.items() if len(counts) > 1]
        mixed.sort(key=lambda item: (max(item[1].values()) - item[1].total(), -item[1].total()))
        return [
            {
                "construction": key,
                "labels": {label: {"count": n, "first": self._first[key, label]} for label, n in counts.most_common()},
            }
            for key, counts in mixed
        ]


def check_trees(source: Source, several_roots: bool) -> Report:
    """A file whose first sentence has no tree is checked as unparsed text."""
    problems: list[str] = []
    constructions = Constructions()
    has_trees = None
    number = faults = 0
    for number, (sentences, index) in enumerate(source.places(), 1):
        try:
            sentence = sentences.parsed(index)
            has_trees = sentence.has_heads() if has_trees is None else has_trees
            if has_trees:
                sentences.check_tree(index, sentence)
                if len(roots := sentence.children["0"]) > 1 and not several_roots:
                    cause = "a second root. If the scheme allows several, say --several-roots."
                    raise sentences.error(index, SentenceError(cause, sentence.line_of(roots[1])))
                if stray := [word for word in sentence.words if word[DEPREL] == "root" and word[HEAD] != "0"]:
                    cause = "a word with a head has the label root. Correct one of the two."
                    raise sentences.error(index, SentenceError(cause, sentence.line_of(stray[0])))
                constructions.add(sentence, sentence.meta("sent_id") or f"sentence {number}")
        except DataError as error:
            faults += 1
            problems += [str(error)] * (faults <= MOST_PROBLEMS)
    return {
        "sentences": number,
        "has_trees": bool(has_trees),
        "malformed": faults,
        "problems": problems,
        "inconsistent": constructions.inconsistent(),
    }


def check_rules(source: Source, ruleset: RuleSet, has_trees: bool) -> Report:
    """A round trip that is not exact raises. The source must be one that can be read again."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "transformed")
        apply_file(ruleset, source, output)
        restore_file(Source(output), Path(folder, "restored"))
    recalls = {rule.name: Recall(rule) for rule in ruleset.rules if has_trees and not rule.changes_words}
    if recalls:
        with start(ruleset, source) as job:
            for stage in (stage for some in stages(job) for stage in some if stage.rule.name in recalls):
                for before, after in zip(stage.before, stage.after, strict=True):
                    recalls[stage.rule.name].add(before, after)
    inverses = [
        {
            "rule": name,
            "changed": one.changed,
            "brought_back": one.back,
            "percent": round(percent(one.back, one.changed), 2),
            "spoiled": one.spoiled,
        }
        for name, one in recalls.items()
    ]
    return {"round_trip": "exact", "inverses": inverses}
