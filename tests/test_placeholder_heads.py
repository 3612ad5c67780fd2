"""Heads that only count up, with no labels, are no tree to vote on, search or describe."""

from pathlib import Path

import pytest
from helpers import cli, read, trees, write

PLACEHOLDERS = read(Path(__file__).parent / "faults/stanza-dummy-heads.conllu")
PARSED = trees("uh/3:discourse Mira/3:nsubj left/0:root")


@pytest.mark.parametrize(
    "arguments",
    [["vote", "mixed"], ["vote", "parsed", "mixed"], ["find", "mixed", "--order", "SVO"]],
)
def test_they_are_refused_wherever_they_stand(arguments):
    write("parsed", PARSED * 151)
    write("mixed", PARSED * 150 + PLACEHOLDERS)
    said = cli(*arguments, status=1).err
    assert "mixed:601" in said
    assert "no tree" in said


def test_eval_scores_them_as_the_unlabelled_baseline_that_they_may_be():
    gold = trees("uh/0:root Mira/1:nsubj left/1:dep")
    scores = cli("eval", write("gold", gold), write("chain", PLACEHOLDERS), "--json").json
    assert (scores["UAS"], scores["LAS"]) == (66.67, 0)


def test_they_do_not_count_as_arcs():
    report = cli("stats", write("in", PLACEHOLDERS + PARSED), "--json").json["in"]
    assert (report["sentences"], report["mean_arc_length"]) == (2, 1.5)
    assert "_" not in report["labels_percent"]
