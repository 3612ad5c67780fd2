"""What an edit does besides its own work, and what the summary says of it."""

import pytest
from helpers import FAULTS, arcs, column, forms, read, rules, trees, ud_errors

import treetransform as tt


def applied(rule_file, treebank, **way):
    output, log = tt.load_rules(FAULTS / rule_file).apply(FAULTS / treebank, **way)
    assert tt.restore(output, log) == read(FAULTS / treebank)
    return output, str(log.summary)


def test_an_enhanced_arc_follows_the_basic_one_that_it_copied():
    assert column(applied("deps.yaml", "deps.conllu")[0], 8) == ["2:nsubj", "0:root", "2:obj"]


@pytest.mark.parametrize(
    ("label", "before", "after"),
    [
        ("obl", "1:nmod:of", "2:obl:of"),
        ("obj", "1:nmod:of", "2:obj"),
        ("obj", "1:nmod|2:nsubj", "2:nsubj|2:obj"),
        ("obj", "1:ref", "1:ref"),
    ],
)
def test_other_enhanced_arcs_stay(label, before, after):
    text = trees(f"a/2:nsubj/deps=2:nsubj b/0:root/deps=0:root c/1:nmod/deps={before}")
    ruleset = rules({"type": "reattach", "match": {"deprel": "nmod"}, "to": "grandparent", "deprel": label})
    assert column(ruleset.apply(text)[0], 8)[2] == after


def test_the_enhanced_graph_stays_connected():
    text = "# sent_id = 1\n# text = a b c\n" + trees("a/X/0:root/deps=0:root b/X/1:obj/deps=1:obj c/X/1:obl/deps=2:ref")
    output, _ = rules({"type": "reattach", "match": {"form": "b"}, "to": "next"}).apply(text)
    assert not ud_errors(output)
    assert column(output, 8) == ["0:root", "3:obj", "1:obl|2:ref"]


def test_an_empty_lemma_adds_nothing_to_a_folded_one():
    assert column(applied("goeswith.yaml", "goeswith.conllu")[0], 2) == ["anyone", "come"]


@pytest.mark.parametrize("blind", [False, True])
def test_an_explicit_into_holds_both_ways(blind):
    assert forms(applied("into.yaml", "into.conllu", blind=blind)[0]) == ["I dont know"]


def test_a_word_that_is_folded_into_its_dependent_gives_it_its_arc():
    ruleset = rules({"type": "collapse", "match": {"form": "b"}, "into": "prev"})
    assert arcs(ruleset.apply(trees("a/3:det b/0:root c/2:obj"))[0]) == ["0:root 1:obj"]


def test_misc_that_is_left_out_is_counted():
    output, summary = applied("goeswith.yaml", "entity.conllu")
    assert "Entity=(" not in output
    assert "1 Entity items left out" in summary


def test_edits_that_are_left_out_are_counted():
    assert "4 words reattached; 4 left out" in applied("auxiliaries.yaml", "aux3.conllu")[1]
    _, log = rules({"type": "remove", "match": {"form": "uh"}}).apply(trees("uh/0:root | uh/2:discourse go/0:root"))
    assert "1 words removed; 1 left out" in str(log.summary)


def test_carry_needs_its_tags_as_match_does():
    ruleset = rules({"type": "reattach", "match": {"deprel": "case"}, "swap": True, "carry": {"upos": "PUNCT"}})
    with pytest.raises(tt.RuleError, match="reads UPOS"):
        ruleset.apply(trees("in/2:case town/0:root ./2:punct"))


def test_a_subtype_may_start_with_an_at_sign():
    assert forms(rules({"type": "remove", "match": {"udeprel": "flat"}}).apply(FAULTS / "sud.conllu")[0]) == [
        "Mira left it"
    ]
    output, _ = rules({"type": "relabel", "strip_subtypes": True}).apply(FAULTS / "sud.conllu")
    assert column(output, 7) == ["subj", "flat", "root", "comp"]


@pytest.mark.parametrize("key", ["keep_feats", "drop_feats"])
@pytest.mark.parametrize("name", ["Cse", "case", "Caes"])
def test_a_misspelt_feature_is_refused_with_the_nearest(key, name):
    with pytest.raises(tt.RuleError, match=f"unknown feature '{name}'. Did you mean 'Case'"):
        rules({"type": "substitute", key: [name]}).apply(trees("a/Case=Nom"))


def test_a_feature_of_ones_own_is_no_misspelling():
    ruleset = rules({"type": "substitute", "keep_feats": ["Tone", "AdvType"]})
    assert column(ruleset.apply(trees("a/Case=Nom/Tone=High b/AdpType=Prep"))[0], 5) == ["Tone=High", "_"]


def test_take_keeps_what_the_parser_left_empty():
    _, log = rules().apply(trees("we/PRON/Case=Nom/lemma=we go/VERB/Mood=Ind | on/ADV/Degree=Pos"))
    merged = tt.restore(trees("we/2:nsubj/Case=Acc go/NOUN/0:root | on/0:root"), log, take="lemma,upos,feats")
    assert (column(merged, 2)[0], column(merged, 3)) == ("we", ["PRON", "NOUN", "ADV"])
    assert column(merged, 5) == ["Case=Acc", "_", "Degree=Pos"]


def test_a_parser_may_spell_dashes_dots_and_quotes_in_ascii():
    _, log = rules().apply(trees("a — … ’s « –"))
    merged = tt.restore(trees("a/0:root --/1:punct .../1:punct 's/1:case \"/1:punct -/1:punct"), log)
    assert forms(merged) == ["a — … ’s « –"]
