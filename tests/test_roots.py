"""Which word becomes the root, where there is a choice."""

import pytest
from helpers import FAULTS, arcs, chain_parser, cli, forms, read, rules, trees

import treetransform as tt


def merged(ruleset, notation, parse):
    return arcs(tt.restore(trees(parse), ruleset.apply(trees(notation), blind=True)[1]))


@pytest.mark.parametrize("parse", ["dash-two-roots.conllu", "final-two-roots.conllu"])
def test_of_two_roots_the_verb_stays(parse):
    output = cli("run", FAULTS / "dash-in.conllu", "-r", "spacy/english-labels", "--parser", f"cat {FAULTS / parse}")
    assert arcs(output.out) == ["4:punct 3:det 4:nsubj 0:root 4:punct"]


@pytest.mark.parametrize(
    ("parse", "tree"),
    [
        ("-/0:root a/0:root b/2:obj", "2:punct 0:root 2:obj"),
        ("a/0:root b/0:root c/2:obj", "2:parataxis 0:root 2:obj"),
        ("-/2:punct a/1:dep b/2:obj", "2:punct 0:root 2:obj"),
        ("-/0:root a/3:nsubj b/2:obj", "2:punct 0:root 2:obj"),
    ],
)
def test_a_repair_prefers_a_word_over_many_others(parse, tree):
    assert merged(rules(), " ".join(word.split("/")[0] for word in parse.split()), parse) == [tree]


def test_a_piece_of_punctuation_hangs_on_the_others():
    ruleset = rules({"type": "split", "match": {"prev": {"form": "-"}}})
    assert merged(ruleset, "- go on", "-/0:root | go/0:root on/1:advmod") == ["2:punct 0:root 2:advmod"]


def test_a_sentence_cut_from_a_turn_has_no_punctuation_for_its_root():
    parse = "a/0:root -/1:punct b/1:conj"
    assert merged(rules({"type": "join"}), "@A a | @A - b", parse) == ["0:root", "2:punct 0:root"]


def test_a_turn_and_a_piece_have_none_on_a_treebank():
    assert arcs(rules({"type": "join"}).apply(trees("@A -/0:root | @A a/0:root"))[0]) == ["2:punct 0:root"]
    ruleset = rules({"type": "split", "match": {"form": ","}, "train_on": "blind"})
    assert arcs(ruleset.apply(trees("a/0:root ,/1:punct b/1:conj"))[0]) == ["0:root", "2:punct 0:root"]


def test_where_there_are_several_roots_words_hang_on_the_main_one():
    ruleset = rules({"type": "remove", "match": {"form": "uh"}}, several_roots=True)
    assert merged(ruleset, "- uh go", "-/0:AuxG go/0:Pred") == ["0:AuxG 3:dep 0:Pred"]
    ruleset = rules({"type": "reattach", "match": {"form": "b"}, "to": "root"})
    assert arcs(ruleset.apply(trees("-/0:AuxG go/0:Pred a/2:Obj b/3:Atr"))[0]) == ["0:AuxG 0:Pred 2:Obj 2:Atr"]


@pytest.mark.parametrize("ruleset", ["speech/universal", {"rules": [{"type": "remove", "match": {"upos": "INTJ"}}]}])
def test_a_sentence_is_not_cut_down_to_its_punctuation(ruleset):
    output, log = tt.load_rules(ruleset).apply(read(FAULTS / "yes.conllu"))
    assert forms(output) == ["Yes ."]
    assert arcs(tt.restore(chain_parser(output), log)) == ["0:root 1:dep"]
