"""`restore --take` around a tool that gives no trees, and `invert`, which needs no log."""

import pytest
from helpers import CASES, REFERENCE, arcs, cli, column, read, rules, trees, write
from hypothesis import given
from hypothesis import strategies as st
from test_laws import rule_sets

import treetransform as tt
from treetransform.testing import as_saved, treebanks

TEXT = trees("uh/INTJ/3:discourse we/PRON/3:nsubj left/VERB/0:root | go/VERB/0:root")


def tagged(text, index, value):
    sentences = list(tt.read(text))
    for word in (word for sentence in sentences for word in sentence):
        word[index] = value
    return "".join(sentence.to_conllu() for sentence in sentences)


def test_a_tagger_in_the_middle():
    cli("apply", write("in", TEXT), "-r", REFERENCE, "--blind", "-o", "out")
    write("out", tagged(tagged(read("out"), 4, "T"), 9, "NER=O"))
    result = cli("restore", "out", "--take", "xpos,misc")
    assert column(result.out, 4) == ["_", "T", "T", "T"]
    assert column(result.out, 9) == ["_", "NER=O", "NER=O", "NER=O"]
    assert arcs(result.out) == arcs(TEXT)
    assert "1 words got no MISC\n  1 words got no XPOS" in result.err
    assert "--take" in cli("restore", "out", status=1).err


def test_the_tool_must_keep_the_words_and_parse_all_or_none():
    output, log = rules({"type": "remove", "match": {"upos": "INTJ"}}).apply(TEXT, blind=True)
    with pytest.raises(tt.DataError, match="word 1 differs"):
        tt.restore(output.replace("\tgo\t", "\tgone\t"), log, take="upos")
    with pytest.raises(tt.DataError, match="has a tree"):
        tt.restore(trees("we left | go/0:root"), log, take="upos")


def test_a_column_that_the_input_lacks_is_added():
    output, log = rules({"type": "mirror"}).apply("# global.columns = ID FORM\n1\twe\n2\tleft\n\n")
    result = tt.restore(tagged(output, 3, "X"), log, take="upos")
    assert result == "# global.columns = ID FORM UPOS\n1\twe\tX\n2\tleft\tX\n\n"


def test_other_bytes_stay():
    text = read(CASES / "windows.conllu")
    output, log = tt.load_rules(REFERENCE).apply(text, blind=True)
    assert tt.restore(output.replace("VERB", "XYZZY"), log, take="upos") == text.replace("VERB", "XYZZY")


@given(rule_sets(), treebanks(), st.data())
def test_a_tool_that_changes_nothing(ruleset, text, data):
    saved = data.draw(st.just(text) | as_saved(text))
    output, log = ruleset.apply(saved, blind=True)
    assert tt.restore(output, log, take="lemma,upos,xpos,feats,misc") == saved


def test_invert_runs_the_inverses_last_to_first():
    text = trees("it/4:nsubj is/4:cop in/4:case town/0:root")
    ruleset = tt.load_rules("ud/function-heads", "ud/universal-labels")
    changed, _ = tt.load_rules("ud/function-heads").apply(text)
    assert tt.invert(changed, ruleset) == text != changed
    result = cli("invert", write("in", changed), "-r", "ud/function-heads", "-r", "ud/universal-labels")
    assert result.out == text
    assert "universal-labels  has no inverse" in result.err


def test_what_invert_refuses():
    write("in", trees("we left"))
    assert "none of these rules" in cli("invert", "in", "-r", "ud/mirror", status=2).err
    assert "no tree" in cli("invert", "in", "-r", "ud/function-heads", status=1).err
    assert "overwrite" in cli("invert", "in", "-r", "ud/function-heads", "-o", "in", status=2).err
