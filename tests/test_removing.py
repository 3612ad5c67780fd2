"""The keys with which `remove` finds disfluencies, takes their commas along, and brings them back."""

import pytest
from helpers import arcs, forms, rules, trees, write

import treetransform as tt

COMMA, UH = {"form": ","}, {"lower": "uh"}


def left(words, pattern, **keys):
    return forms(rules({"type": "remove", "blind": pattern, **keys}).apply(trees(words), blind=True)[0])[0]


def merged(words, parsed, pattern, attach, **keys):
    rule = {"type": "remove", "blind": pattern, "restore": {"attach": attach, "deprel": "back"}, **keys}
    _, log = rules(rule).apply(trees(words), blind=True)
    return arcs(tt.restore(trees(parsed), log))[0]


@pytest.mark.parametrize(
    ("keys", "words", "wanted"),
    [
        ({}, "A a a b", "a b"),
        ({}, "a b a b a", "a b a"),
        ({}, "a b c a b c", "a b c a b c"),
        ({}, "a , a", "a , a"),
        ({"ignoring": COMMA}, "a , a", ", a"),
        ({"at_least": 2}, "a a b c b c", "a a b c"),
        ({"of": {"lower": ["a", "b"]}}, "a b a b c c a c a c", "a b c c a c a c"),
        ({"across": UH}, "a a b uh b", "a a uh b"),
        ({"across": UH}, "a uh b a b", "a uh b a b"),
        ({"across": UH, "ignoring": COMMA}, "a , a b , uh b", "a , a , uh b"),
    ],
)
def test_repeated(keys, words, wanted):
    assert left(words, {"repeated": {"at_most": 2, **keys}}) == wanted


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"of": UH}, "needs 'at_most'"),
        ({"at_most": 0}, "from 1 to 20"),
        ({"at_most": 1, "at_least": 2}, "more than 'at_most'"),
        ({"at_most": 1, "acros": UH}, "across"),
        ({"at_most": 1, "of": "uh"}, "a pattern is a mapping"),
        ({"at_most": 1, "of": {"deprel": "det"}}, "cannot test the tree"),
    ],
)
def test_a_bad_repeated_is_refused(spec, message):
    with pytest.raises(tt.RuleError, match=message):
        rules({"type": "remove", "match": UH, "blind": {"repeated": spec}})


def test_completes():
    pattern = {"form": {"regex": ".*-"}, "next": {"lower": {"completes": "word"}}}
    assert left("Wa- wanted pre- and - so", pattern) == "wanted pre- and - so"


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("uh , go , now", "go , now"),
        ("go , uh , now", "go , now"),
        ("go , uh now", "go , now"),
        ("go , uh , uh .", "go ."),
        ("go , uh", "go"),
        ("uh , .", "uh , ."),
    ],
)
def test_marks_go_with_the_words_that_they_set_off(words, wanted):
    assert left(words, UH, set_off_by=[","]) == wanted


def test_a_word_that_is_tagged_as_punctuation_can_be_all_that_is_left():
    assert left("uh/INTJ yes/PUNCT", UH) == "yes"


def test_marks_come_back_on_their_words():
    found = merged("uh , go , uh", "go/0:root", UH, "root", set_off_by=[","])
    assert found == "3:back 1:punct 0:root 5:punct 3:back"


def test_marks_go_on_a_treebank_too():
    ruleset = rules({"type": "remove", "match": {"deprel": "discourse"}, "set_off_by": [","]})
    text = trees("uh/3:discourse ,/3:punct go/0:root")
    output, log = ruleset.apply(text)
    assert (forms(output), tt.restore(output, log)) == (["go"], text)


@pytest.mark.parametrize(
    ("parsed", "head"),
    [
        ("go/VERB/0:root it/4:nsubj is/4:cop late/ADJ/1:advcl", 5),
        ("go/VERB/0:root it/4:nsubj is/4:cop late/ADJ/1:conj", 5),
        ("go/VERB/0:root it/4:det is/4:amod late/ADJ/1:conj", 1),
        ("go/VERB/0:root it/4:obj is/4:aux late/ADJ/1:xcomp", 1),
    ],
)
def test_clause_head_climbs_by_labels(parsed, head):
    assert merged("go uh it is late", parsed, UH, "clause-head").split()[1] == f"{head}:back"


def test_repair_passes_over_what_is_set_aside():
    found = merged("uh oh … we go", "oh/4:discourse …/4:punct we/4:nsubj go/0:root", UH, "repair")
    assert found.split()[0] == "4:back"


def test_a_phrase_gets_the_inner_arcs_of_its_twin():
    pattern = {"any": [{"repeated": {"at_most": 2}}, UH]}
    found = merged("uh We go we go home", "we/2:nsubj go/0:root home/2:obl", pattern, "twin")
    assert found == "4:back 3:nsubj 5:back 5:nsubj 0:root 5:obl"


def test_define_holds_anchors():
    write("own.yaml", "define: {filler: &filler {lower: uh}}\nrules: [{type: remove, blind: *filler}]")
    assert forms(tt.load_rules("own.yaml").apply(trees("uh go"), blind=True)[0]) == ["go"]
