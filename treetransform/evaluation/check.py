"""Checks a treebank, and what a rule set does to it."""

import tempfile
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path
from typing import Any

from ..engine.job import start
from ..engine.on_disk import apply_file, restore_file
from ..engine.stages import stages
from ..errors import DataError, SentenceError
from ..percent import percent
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.tree_rule import Recall
from ..treebank.cells import DEPREL, FEATS, HEAD, ID, ITEMS, UPOS, lemma_of
from ..treebank.reader import Source
from ..treebank.sentence import Sentence, check_tree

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
    """A sentence without a tree is malformed if another has a well-formed one."""
    constructions = Constructions()
    malformed, unparsed = _Problems(), _Problems()
    number = trees = 0
    has_trees = False
    for number, (sentences, index) in enumerate(source.places(), 1):
        try:
            sentence = sentences.parsed(index)
        except DataError as error:
            malformed.add(number, error)
            continue
        is_parsed = sentence.is_parsed()
        has_trees = has_trees or is_parsed
        try:
            check_tree(sentence)
            _check_roots(sentence, several_roots)
        except SentenceError as error:
            problems = malformed if is_parsed else unparsed
            # Finding the place takes time, and text without trees has none in any sentence.
            problems.add(number, None if problems.is_full else sentences.error(index, error))
        else:
            trees += 1
            constructions.add(sentence, sentence.meta("sent_id") or f"sentence {number}")
    if not trees:
        unparsed = _Problems()
    return {
        "sentences": number,
        "has_trees": has_trees,
        "malformed": malformed.count + unparsed.count,
        "problems": [message for _, message in sorted(malformed.first + unparsed.first)[:MOST_PROBLEMS]],
        "inconsistent": constructions.inconsistent(),
    }


class _Problems:
    def __init__(self) -> None:
        self.count = 0
        self.first: list[tuple[int, str]] = []  # by the number of the sentence

    @property
    def is_full(self) -> bool:
        return len(self.first) == MOST_PROBLEMS

    def add(self, number: int, error: Exception | None) -> None:
        self.count += 1
        if not self.is_full:
            self.first.append((number, str(error)))


def _check_roots(sentence: Sentence, several_roots: bool) -> None:
    roots = sentence.children["0"]
    if len(roots) > 1 and not several_roots:
        raise SentenceError(
            "a second root. If the scheme allows several, say --several-roots.", sentence.line_of(roots[1])
        )
    for word in sentence.words:
        if word[DEPREL] == "root" and word[HEAD] != "0":
            raise SentenceError(
                "a word with a head has the label root. Correct one of the two.", sentence.line_of(word)
            )


def check_rules(source: Source, ruleset: RuleSet, has_trees: bool) -> Report:
    """A round trip that is not exact raises. The source must be one that can be read again."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "transformed")
        apply_file(ruleset, source, output)
        restore_file(Source(output), Path(folder, "restored"))
    recalls = {rule.name: Recall(rule) for rule in ruleset.rules if has_trees and not rule.changes_words}
    if recalls:
        with start(ruleset, source) as job:
            for stage in chain.from_iterable(stages(job)):
                if stage.rule.name in recalls:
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
