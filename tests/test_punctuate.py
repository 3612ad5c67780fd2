from helpers import EXAMPLES, arcs, chain_parser, forms, read, rules, stripped, trees, ud_errors

import treetransform as tt

AT_BECAUSE = {"type": "punctuate", "match": {"deprel": "advcl"}, "blind": {"lower": "because"}}
TREE = trees("we/2:nsubj left/0:root because/5:mark it/5:nsubj rained/2:advcl")


def test_blind_a_mark_goes_before_each_match_and_at_the_end():
    output, _ = rules(AT_BECAUSE).apply(trees("we left because it rained | we left | because of you"))
    assert forms(output) == ["we left , because it rained .", "we left .", "because of you ."]


def test_no_mark_goes_beside_another():
    output, _ = rules(AT_BECAUSE).apply(trees("we left - because it rained !"))
    assert forms(output) == ["we left - because it rained !"]


def test_on_a_tree_marks_go_before_subtrees_and_come_out_again():
    output, log = rules({**AT_BECAUSE, "between": ";", "end": ""}).apply(TREE)
    assert forms(output) == ["we left ; because it rained"]
    assert arcs(output) == ["2:nsubj 0:root 4:punct 6:mark 6:nsubj 2:advcl"]
    assert tt.restore(output, log) == TREE


def test_a_parse_comes_back_without_the_marks():
    result = rules(AT_BECAUSE).wrap(chain_parser)(TREE)
    assert stripped(result) == stripped(TREE)
    assert arcs(result) == ["0:root 1:dep 2:dep 3:dep 4:dep"]


def test_without_a_blind_pattern_it_waits_for_fit():
    ruleset = rules({"type": "punctuate", "match": {"udeprel": ["advcl", "ccomp", "parataxis"]}, "train_on": "blind"})
    treebank = read(EXAMPLES / "train.conllu")
    assert forms(ruleset.apply(trees("we left"))[0]) == ["we left"]
    fitted = ruleset.fit(treebank)
    assert forms(fitted.apply(trees("we/PRON left/VERB"))[0]) == ["we left ."]
    assert ud_errors(fitted.apply(treebank)[0]) == ""
