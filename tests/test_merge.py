import unicodedata

import pytest
from helpers import CASES, REFERENCE, arcs, chain_parser, column, needs_shared, read, rules, treebank, trees, ud_errors

import treetransform as tt

RULES = tt.load_rules(REFERENCE)


def merge(notation, parse, **settings):
    return arcs(tt.restore(trees(parse), rules(**settings).apply(trees(notation))[1]))


@pytest.mark.parametrize(
    ("parse", "tree"),
    [
        ("a/0:ROOT b/1:obj c/1:root", "0:root 1:obj 1:dep"),
        ("a/0:nsubj b/0:root c/0:root", "2:nsubj 0:root 2:parataxis"),
        ("a/0:root b/3:obj c/2:amod", "0:root 1:obj 2:amod"),
        ("a/2:nsubj b/3:obj c/1:amod", "0:root 3:obj 1:amod"),
        ("a/0:root b/2:obj c/1:amod", "0:root 1:obj 1:amod"),
    ],
)
def test_repairs(parse, tree):
    assert merge("a b c", parse) == [tree]


def test_a_scheme_may_have_several_roots():
    assert merge("a .", "a/0:Pred ./0:AuxK", several_roots=True) == ["0:Pred 0:AuxK"]


@pytest.mark.parametrize(
    ("parse", "message"),
    [
        ("a/0:root b/1:dep | d/0:root", r"input:4: word 1 .* expected 'c', found 'd'"),
        (
            "a/0:root | b/0:root | c/0:root | d/0:root",
            r"input:1: word 2 .* expected 'b', found the end of the sentence",
        ),
        ("a/0:root b/1:dep | c/0:root", "ends after 2 sentences, and 1 are missing"),
        ("a/0:root b/1:dep | c/0:root | d/0:root | e/0:root", "input:8: an extra sentence"),
        ("a/0:root b/1:dep | c | d/0:root", "input:4: .* no tree"),
        ("a b | c/0:root | d", "input:4: .* first sentence has none"),
        ("a/0:root b | c/0:root | d/0:root", "input:2: .* word 2 no head"),
        ("a/0:root b/9:dep | c/0:root | d/0:root", "input:2: .* out of range"),
    ],
)
def test_the_first_difference_is_named(parse, message):
    with pytest.raises(tt.DataError, match=message):
        merge("a b | c | d", parse)


def test_a_parser_may_rewrite_forms_in_the_usual_ways():
    text = trees('( 10 " é').replace("\t10\t", "\t10 000\t")
    parse = unicodedata.normalize("NFD", trees("-LRB-/0:root 10_000/1:dep ``/1:dep é/1:dep"))
    assert column(tt.restore(parse, rules().apply(text)[1]), 1) == ["(", "10 000", '"', "é"]


def test_a_merge_keeps_the_accents_as_they_were_saved():
    text = trees("Ma\u0301ra")
    output, log = rules().apply(text)
    assert "\tMára\t" in output
    assert tt.restore(chain_parser(output), log) == trees("Ma\u0301ra/0:root")


def test_new_trees_are_refused_if_gold_trees_chose_the_edits():
    output, log = RULES.apply(read(CASES / "clean.conllu"))
    with pytest.raises(tt.DataError, match="--blind"):
        tt.restore(chain_parser(output), log)


def test_take_leaves_removed_words_and_cells_that_a_rule_set():
    _, log = RULES.apply(trees("uh/INTJ/lemma=uh Mira/PROPN/lemma=Mira left/VERB/lemma=left"))
    parse = trees("Jan/NOUN/2:nsubj/lemma=jan left/X/0:root/lemma=leave")
    merged = tt.restore(parse, log, take="lemma,upos")
    assert (column(merged, 2), column(merged, 3)) == (["uh", "Mira", "leave"], ["INTJ", "NOUN", "X"])
    assert column(tt.restore(parse, log), 3) == ["INTJ", "PROPN", "VERB"]


def test_conllu_plus_gains_the_columns_for_a_tree():
    output, log = rules().apply("# global.columns = ID FORM MY:NOTE\n1\tgo\tx\n\n")
    assert (
        tt.restore(chain_parser(output), log) == "# global.columns = ID FORM MY:NOTE HEAD DEPREL\n1\tgo\tx\t0\troot\n\n"
    )


def test_the_oracle_supplies_only_what_the_parser_never_saw_or_got_right():
    text = trees("uh/3:discourse we/3:nsubj:pass left/0:root you/5:nsubj:pass stayed/3:parataxis")
    parse = trees("we/2:nsubj left/0:root | you/0:root stayed/1:acl")
    assert arcs(tt.restore(parse, RULES.apply(text.replace("\t_\t_\t_\t_\t", "\tx\tX\t_\t_\t"), oracle=True)[1])) == [
        "3:discourse 3:nsubj:pass 0:root 3:parataxis 4:acl"
    ]


def test_mentions_leave_the_empty_nodes():
    rows = [
        ("0.1", "Entity=(e1--1)"),
        ("0.2", "Entity=(e2--2"),
        ("1", "_"),
        ("2", "Entity=e2)"),
    ]
    text = "# global.Entity = eid-etype-head\n" + "".join(
        "\t".join([name, "x", *"_______", misc]) + "\n" for name, misc in rows
    )
    output, log = rules().apply(text)
    assert column(tt.restore(chain_parser(output), log), 9) == ["Entity=(e2--1", "Entity=e2)"]


@needs_shared
def test_coreference_survives_a_merge():
    output, log = RULES.apply(treebank("cs_pdtc-ft"), blind=True)
    log.save("log")
    with open("parsed", "w", encoding="utf-8") as file:
        file.write(chain_parser(output))
    summary = tt.restore_file("parsed", "merged", "log")
    assert not ud_errors(read("merged"), coreference=True)
    assert summary.repairs["coreference mentions dropped with their empty nodes"] > 100
