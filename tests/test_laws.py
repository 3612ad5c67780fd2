"""The four laws, over generated treebanks and generated sequences of rules."""

from functools import cache

import pytest
from helpers import EXAMPLES, arcs, column, read, rules, stripped, ud_errors
from hypothesis import given, settings
from hypothesis import strategies as st

import treetransform as tt
from treetransform.rulefiles.load import shipped_names
from treetransform.testing import FORMS, LABELS, TAGS, as_saved, heads, parses, treebanks
from treetransform.treebank.sentence import is_tree


class Echo(tt.Rule, tag="echo"):
    """Says a word again, for want of a built-in type that inserts."""

    def edit(self, draft, words):
        for word in words:
            draft.insert(draft.positions[word[0]], word.form, upos="X", head=word[0], deprel="reparandum")
        return len(words)


def some(pool):
    return st.lists(st.sampled_from(pool), min_size=1, max_size=5)


def rule(kind, optional=None, **keys):
    keys = {key: value if isinstance(value, st.SearchStrategy) else st.just(value) for key, value in keys.items()}
    return st.fixed_dictionaries({"type": st.just(kind), **keys}, optional=optional)


SURFACE = st.one_of(
    st.fixed_dictionaries({"upos": some(TAGS)}),
    st.fixed_dictionaries({"form": some(FORMS)}),
    st.fixed_dictionaries({"prev": st.fixed_dictionaries({"upos": some(TAGS)})}),
    st.sampled_from([{"repeated": "2"}, {"form": {"regex": ".*"}}, {"not": {"next": {}}}]),
)
ON_TREE = st.one_of(
    SURFACE,
    st.fixed_dictionaries({"deprel": some([*LABELS, "root"])}),
    st.sampled_from(["parent", "child", "sibling", "ancestor", "descendant"]).flatmap(
        lambda relation: st.fixed_dictionaries({relation: SURFACE})
    ),
)
FINDING = {"match": ON_TREE, "blind": SURFACE | st.just("skip")}
RESTORE = st.fixed_dictionaries({"attach": st.sampled_from(["root", "prev", "next", "clause"])})
DETECTING = {"restore": RESTORE, "train_on": st.sampled_from(["trees", "blind"])}
VALUES = [{"form": "Jan"}, {"form": {"case": "upper"}}, {"feats.Case": "Dat"}, {"lemma": {"from": "upos"}}]
EXPRESSIONS = ["we we", "na základě", {"words": "we left", "heads": "0 0", "deprels": "punct _"}, "uh we left"]
SWAP_BACK = [{"type": "reattach", "match": {"udeprel": "case"}, "swap": True}]
RULE = st.one_of(
    rule("substitute", set=st.sampled_from(VALUES), **FINDING),
    rule("substitute", keep_feats=["Case"]),
    rule("collapse", {"into": st.sampled_from(["prev", "next"]), "joiner": st.just("")}, **FINDING),
    rule("collapse", expressions=EXPRESSIONS),
    rule("remove", {"subtree": st.booleans(), **DETECTING}, **FINDING),
    rule("split", DETECTING, **FINDING),
    rule("relabel", strip_subtypes=True),
    rule("relabel", map={"obj": "nsubj"}, match=ON_TREE, inverse=[{"type": "relabel", "map": {"nsubj": "obj"}}]),
    rule("reattach", match=ON_TREE, to=st.sampled_from(["prev", "next", "root", "grandparent"])),
    rule("reattach", {"carry": ON_TREE}, match=ON_TREE, swap=True, inverse=SWAP_BACK),
    rule("projectivize", marks=st.sampled_from(["head", "path", "none"])),
    rule(
        "scramble",
        {"mode": st.just("replace"), "balance": st.booleans(), "rank": st.just("random")},
        arguments=ON_TREE,
        per_sentence=3,
    ),
    rule("mirror", match=SURFACE),
    rule("echo", match=SURFACE),
)


@cache
def fitted(name):
    return tt.load_rules(name).fit(read(EXAMPLES / "train.conllu"))


@st.composite
def rule_sets(draw):
    if draw(st.integers(0, 9)) == 0:
        return fitted(draw(st.sampled_from(["speech/universal", "ud/simplify"])))
    join = [{"type": "join"}] * draw(st.booleans())
    return rules(*join, *draw(st.lists(RULE, min_size=1, max_size=5)))


@given(rule_sets(), treebanks(), st.sampled_from([{}, {"blind": True}, {"oracle": True}]), st.data())
def test_exact(ruleset, text, way, data):
    saved = data.draw(st.just(text) | as_saved(text))
    output, log = ruleset.apply(saved, **way)
    assert tt.restore(output, log) == saved
    assert output == ruleset.apply(text, **way)[0]


@given(rule_sets(), treebanks(), st.sampled_from(["blind", "oracle"]), st.data())
def test_carried(ruleset, text, way, data):
    output, log = ruleset.apply(text, **{way: True})
    merged = tt.restore(data.draw(parses(output)), log)
    assert stripped(merged) == stripped(text)
    assert set(column(merged, 8)) == {"_"}
    for sentence in tt.read(merged):
        assert is_tree(sentence.words)
        assert [word[7] for word in sentence.words if word[6] == "0" or word[7] == "root"] == ["root"]


def numbered(text):
    """Each word with a number of its own in XPOS, which no rule here changes."""
    sentences = list(tt.read(text))
    for number, word in enumerate(word for sentence in sentences for word in sentence):
        word.xpos = str(number)
    return "".join(sentence.to_conllu() for sentence in sentences)


@given(rule_sets(), treebanks(), st.data())
def test_the_parsers_arcs_survive(ruleset, text, data):
    # An inverse exists to change arcs, so rules with one have no place here.
    ruleset = tt.RuleSet(ruleset.with_rules([rule for rule in ruleset.rules if not rule.way_back().rules]))
    output, log = ruleset.apply(numbered(text), blind=True)
    parsed = list(tt.read(output))
    for sentence in parsed:
        for word, head in zip(sentence, data.draw(heads(len(sentence))), strict=True):
            word.head, word.deprel = head, data.draw(st.sampled_from(LABELS)) if head else "root"
    merged = {word.xpos: word for sentence in tt.restore(parsed, log) for word in sentence}
    for word in (word for sentence in parsed for word in sentence if word.parent):
        ours, head = merged.get(word.xpos), merged.get(word.parent.xpos)
        # An arc cannot stay if a word of it was inserted, nor between two sentences of a turn.
        if ours and head and ours.sentence is head.sentence:
            assert (ours.parent, ours.deprel) == (head, word.deprel)


@given(rule_sets(), treebanks(), st.data())
def test_blind(ruleset, text, data):
    output, log = ruleset.apply(text, blind=True)
    bare_output, bare_log = ruleset.apply(stripped(text))
    assert output == bare_output == stripped(output)
    parsed = data.draw(parses(output))
    assert tt.restore(parsed, log) == tt.restore(parsed, bare_log)


@given(rule_sets(), treebanks())
def test_under_oracle_a_perfect_parser_gives_back_the_trees(ruleset, text):
    perfect, _ = ruleset.apply(text)
    _, log = ruleset.apply(text, oracle=True)
    assert arcs(tt.restore(perfect, log)) == arcs(text)


def check_valid(ruleset, text, data):
    assert not ud_errors(text)
    assert not ud_errors(ruleset.apply(text)[0])
    output, log = ruleset.apply(text, blind=True)
    assert not ud_errors(tt.restore(data.draw(parses(output)), log))


@given(rule_sets(), treebanks(), st.data())
def test_valid(ruleset, text, data):
    check_valid(ruleset, text, data)


@pytest.mark.parametrize("name", [name for name in shipped_names() if not name.startswith(("prague", "spacy"))])
@settings(max_examples=settings.default.max_examples // 15)
@given(treebanks(), st.data())
def test_valid_under_each_shipped_set(name, text, data):
    check_valid(fitted(name), text, data)
