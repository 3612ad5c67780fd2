"""Roots, labels and size in votes."""

import tracemalloc
from pathlib import Path
from random import Random

import pytest
from helpers import arcs, cli, column, trees, write

FAULTS = Path(__file__).parent / "faults"


def vote(*parses, options=()):
    files = [write(str(number), trees(parse)) for number, parse in enumerate(parses)]
    return arcs(cli("vote", *files, *options).out)


def test_the_full_stop_does_not_take_the_root_from_the_verb():
    assert arcs(cli("vote", *[FAULTS / "malt-pred.conllu"] * 3).out) == ["3:ADV 3:SBJ 0:PRED 3:punct"]


@pytest.mark.parametrize(
    ("parses", "tree"),
    [
        (["-/0:root go/0:root"] * 2, "2:punct 0:root"),
        (["go/2:dep ./0:root", "go/2:dep ./0:root", "go/0:root ./1:dep"], "0:root 1:punct"),
        (["we/2:nsubj go/1:dep ./0:AuxK"] * 2, "0:root 1:dep 1:punct"),
        (["./2:dep go/1:dep"] * 2, "2:dep 0:root"),
        (["so/0:root we/3:nsubj go/0:root"] * 2, "3:parataxis 3:nsubj 0:root"),
    ],
)
def test_the_root_is_the_word_with_the_best_claim(parses, tree):
    assert vote(*parses) == [tree]


def test_a_root_that_is_labelled_so_wins_a_tie():
    assert vote(*["so/0:discourse go/0:root"] * 2) == ["2:discourse 0:root"]


def test_a_tree_that_all_agree_on_stays():
    assert vote(*["a/2:Pred ,/0:Coord b/2:Pred | ./0:root"] * 3) == ["2:Pred 0:Coord 2:Pred", "0:root"]


def test_with_several_roots_punctuation_may_be_one():
    assert vote(*["go/0:Pred ./0:AuxK"] * 3, options=["--several-roots"]) == ["0:Pred 0:AuxK"]


def test_long_sentences_take_little_memory():
    chance, count = Random(0), 3000
    parses = []
    for _ in range(5):
        order = chance.sample(range(1, count + 1), count)
        heads = dict(zip(order, [0, *order], strict=False))
        parses.append(" ".join(f"w/{heads[word]}:dep" for word in range(1, count + 1)))
    tracemalloc.start()
    try:
        [tree] = vote(*parses)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert tree.count("0:root") == 1
    assert peak < 40e6


def test_a_late_sentence_without_a_tree_is_refused():
    write("in", trees("go/0:root") * 150 + trees("we go"))
    assert "in:301" in cli("vote", "in", "in", status=1).err
    assert "in:301" in cli("vote", "in", status=1).err


def test_entity_fields_may_be_declared_late():
    mention = (
        "# global.Entity = eid-etype-head\n"
        "0.1\tx\t_\t_\t_\t_\t_\t_\t1:dep\tEntity=(e1-person-2\n"
        "1\tgo\t_\t_\t_\t_\t0\troot\t0:root\tEntity=e1)\n\n"
    )
    write("in", trees("go/0:root") * 150 + mention)
    assert column(cli("vote", "in", "in").out, 9)[-1] == "Entity=(e1-person-1)"
