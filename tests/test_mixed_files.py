"""Files in which only some sentences have trees or tags, and heads that are no tree."""

import os

import pytest
from helpers import CHAIN, FAULTS, REFERENCE, arcs, chain_parser, cli, column, forms, read, rules, trees, write

import treetransform as tt

PARSED, UNPARSED = trees("uh/INTJ/2:discourse go/VERB/0:root"), trees("uh/INTJ stay/VERB")
TAGGED, UNTAGGED = trees("uh/INTJ go/VERB"), trees("uh stay")
INTERJECTIONS = {"type": "remove", "match": {"upos": "INTJ"}}


def tagger(text):
    return text.replace("\tuh\t_\t_", "\tuh\t_\tINTJ").replace("\t_\t_\t_\t_\t_\t_\t_\t_", "\t_\tVERB" + "\t_" * 6)


def test_placeholder_heads_are_unparsed_text():
    output, log = tt.load_rules(REFERENCE).apply(FAULTS / "stanza-dummy-heads.conllu")
    assert (log.summary.way, forms(output), arcs(output)) == ("blind", ["Jan left"], ["_:_ _:_"])


@pytest.mark.parametrize("heads", [(0, 1, 2), (0, 0, 0), (1, 2, 3)])
def test_placeholder_heads_from_a_parser_are_a_missing_tree(heads):
    parse = trees(" ".join(f"{form}/head={head}" for form, head in zip("abc", heads, strict=True)))
    with pytest.raises(tt.ParserError, match="came back with no tree"):
        rules().wrap(lambda _: parse)(trees("a b c"))
    with pytest.raises(tt.DataError, match="has no tree"):
        tt.restore(parse, rules().apply(trees("a b c"))[1])


def test_a_tree_without_labels_is_still_a_tree():
    assert arcs(rules().wrap(lambda _: trees("a/head=2 b/head=0"))(trees("a b"))) == ["2:dep 0:root"]
    assert tt.evaluate(trees("a/0:root b/1:obj"), trees("a/head=0 b/head=1"))["UAS"] == 100


@pytest.mark.parametrize(("text", "line"), [(PARSED + UNPARSED, 4), (UNPARSED * 200 + PARSED, 601)])
def test_trees_in_only_some_sentences_are_refused_with_the_place(text, line):
    with pytest.raises(tt.DataError, match=f"input:{line}: .*tree.*--blind"):
        rules(INTERJECTIONS).apply(text)
    assert set(forms(rules(INTERJECTIONS).apply(text, blind=True)[0])) == {"go", "stay"}


@pytest.mark.parametrize(("text", "line"), [(UNTAGGED * 200 + TAGGED, 1), (TAGGED * 200 + UNTAGGED, 601)])
@pytest.mark.parametrize("ruleset", [rules(INTERJECTIONS), rules(needs=["upos"])])
def test_a_sentence_without_the_tags_that_are_needed_is_refused_with_its_place(ruleset, text, line):
    with pytest.raises(tt.RuleError, match=f"input:{line}: .*UPOS.*--tagger"):
        ruleset.apply(text)


@pytest.mark.parametrize("text", [UNTAGGED * 200 + TAGGED, TAGGED + UNTAGGED * 200])
def test_a_rule_is_skipped_in_just_the_sentences_that_lack_its_tags(text):
    output, log = rules(INTERJECTIONS | {"if_absent": "skip"}).apply(text)
    assert set(forms(output)) == {"go", "uh stay"}
    assert "1 words removed; skipped in 200 sentences that have no UPOS" in str(log.summary)


@pytest.mark.parametrize("order", [1, -1])
def test_an_inverse_is_skipped_likewise(order):
    inverse = [{"type": "relabel", "match": {"not": {"upos": "INTJ"}, "deprel": "dep"}, "to": "obj"}]
    ruleset = rules({"type": "relabel", "to": "dep", "inverse": inverse, "if_absent": "skip"})
    parsed = ruleset.wrap(chain_parser)("".join([TAGGED, UNTAGGED][::order]))
    assert arcs(parsed)[::order] == ["0:root 1:obj", "0:root 1:dep"]


@pytest.mark.parametrize("text", [UNTAGGED * 200 + TAGGED, TAGGED * 200 + UNTAGGED])
def test_a_tagger_fills_the_sentences_that_have_no_tags(text):
    assert column(rules(INTERJECTIONS).wrap(chain_parser, tagger=tagger)(text), 3) == ["INTJ", "VERB"] * 201


@pytest.mark.parametrize("order", [1, -1])
def test_fit_keeps_a_rule_that_only_some_sentences_have_tags_for(order):
    treebank = "".join([trees("uh/2:discourse stay/0:root") * 200, PARSED][::order])
    ruleset = rules(INTERJECTIONS | {"if_absent": "skip", "fit": False}, retrain=True).fit(treebank)
    assert set(forms(ruleset.apply(treebank)[0])) == {"go", "uh stay"}


def test_check_looks_at_every_sentence():
    report = cli("check", FAULTS / "cyc.conllu", "--json", status=1).json
    assert (report["malformed"], "sent_id c" in report["problems"][0]) == (1, True)
    for text in (PARSED + UNPARSED, UNPARSED + PARSED):
        assert cli("check", write("in", text), "--json", status=1).json["malformed"] == 1
    assert cli("check", write("in", UNPARSED * 2), "--json").json["malformed"] == 0


def test_a_folder_with_one_file_left_unparsed_is_refused():
    os.mkdir("corpus")
    for name in "ab":
        write(f"corpus/{name}.conllu", PARSED)
    cli("apply", "corpus", "-r", REFERENCE, "--blind", "-o", "out")
    write("out/a.conllu", chain_parser(read("out/a.conllu")))
    assert "out/b.conllu has not been parsed" in cli("restore", "out", "-o", "back", status=1).err
    assert os.listdir("back") == []


def test_each_document_has_its_own_entity_fields():
    rows = [("0.1", "Entity=(e1--2"), ("1", "_"), ("2", "Entity=e1)")]
    mention = "".join("\t".join([name, "x", *"_______", misc]) + "\n" for name, misc in rows) + "\n"
    text = UNTAGGED * 200 + "# global.Entity = eid-etype-head\n" + UNTAGGED * 5000 + mention
    assert column(rules().wrap(chain_parser)(text), 9)[-2:] == ["Entity=(e1--1", "Entity=e1)"]


def test_columns_cannot_change_after_the_first_sentence():
    other = "# global.columns = ID LEMMA FORM UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
    with pytest.raises(tt.DataError, match="input:4: the columns change here"):
        rules().apply(UNPARSED + other + UNPARSED)


def test_a_tagger_that_has_no_tokeniser_tags_raw_text():
    assert column(rules(INTERJECTIONS).wrap(chain_parser, tagger=tagger)("uh go"), 3) == ["INTJ", "VERB"]
    run = ["run", write("in", "uh go\n"), "--text", "-r", "speech/universal", "--parser", CHAIN, "--tagger"]
    assert "exit status 1" in cli(*run, "false", status=1).err
    assert column(cli(*run, r"sed 's/\tgo\t_\t_/\tgo\t_\tVERB/'").out, 3) == ["_", "VERB"]
