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
    st.fixed_dictionaries({"repeated": st.just({"at_most": 2, "ignoring": {"upos": "PUNCT"}})}),
)
ON_TREE = st.one_of(
    SURFACE,
    st.fixed_dictionaries({"deprel": some([*LABELS, "root"])}),
    st.sampled_from(["parent", "child", "sibling", "ancestor", "descendant"]).flatmap(
        lambda relation: st.fixed_dictionaries({relation: SURFACE})
    ),
    st.sampled_from(["crosses", "leftmost", "rightmost", "leftmost_of", "rightmost_of"]).flatmap(
        lambda relation: st.fixed_dictionaries({relation: SURFACE})
    ),
    st.sampled_from([{"projective": False}, {"parent": {"distance": {"at_most": 2}}}]),
)
FINDING = {"match": ON_TREE, "blind": SURFACE | st.just("skip")}
PLACES = ["root", "prev", "next", "clause", "clause-head", "repair", "twin"]
RESTORE = st.fixed_dictionaries({"attach": st.sampled_from(PLACES)})
DETECTING = {"restore": RESTORE, "train_on": st.sampled_from(["trees", "blind"])}
REMOVING = {"subtree": st.booleans(), "set_off_by": some(FORMS), **DETECTING}
VALUES = [{"form": "Jan"}, {"form": {"case": "upper"}}, {"feats.Case": "Dat"}, {"lemma": {"from": "upos"}}]
EXPRESSIONS = ["we we", "na základě", {"words": "we left", "heads": "0 0", "deprels": "punct _"}, "uh we left"]
SWAP_BACK = [{"type": "reattach", "match": {"udeprel": "case"}, "swap": True}]
OTHER = {"name": "other"}
NEIGHBOUR = st.sampled_from(["prev", "next", "next", "earlier", "later"])
RELATIVE = NEIGHBOUR | st.sampled_from(["parent", "child", "sibling", "descendant", "leftmost"])
NEW = {"form": "PRO", "upos": "PRON", "deprel": "nsubj"}
# The XPOS of a word that is cut says that it no longer stands for the whole.
PARTS = [{"xpos": "part"}, {"upos": "X", "deprel": "fixed"}]
TREE_STEPS = [
    [{"attach": "word", "to": "other", "deprel": "obj"}],
    [{"attach": "other", "to": "prev"}],
    [{"attach": "word", "instead_of": "other"}, {"attach": "other", "to": "word", "deprel": "obj"}],
]
# A graph is in all sentences of a valid file or in none, so these go with a pattern that needs one.
GRAPH_STEPS = [
    [{"add_arc": "word", "to": "other", "deprel": "obj"}],
    [{"remove_arc": "word"}],
    [{"remove_arc": "other", "from": "word"}],
]
WORD_STEPS = [
    [{"set": "other", "form": {"from": "word.upos"}, "feats.Case": "Dat"}],
    [{"set": "word", "misc.Seen": "yes"}],
    [{"move": "word", "after": "other"}],
    [{"move": "other", "before": "word", "subtree": True}],
    [{"insert": "new", "before": "word", "head": "other", **NEW}],
    [
        {"insert": "top", "after": "word", **NEW},
        {"attach": "top", "instead_of": "word"},
        {"attach": "word", "to": "top"},
    ],
    [{"cut": "word", "regex": "(.)(.+)", "into": PARTS}],
    [{"cut": "other", "regex": "(.+)(.)", "into": PARTS[::-1], "token": False}],
    [{"cut": "other", "into": [{"form": form, **part} for form, part in zip("abc", [PARTS[1], *PARTS], strict=True)]}],
    [{"token": ["word", "other"]}],
    [{"token": ["word", "other"], "form": "we're"}],
    [{"untoken": "word"}],
    [{"comment": "note", "value": {"from": "form"}}],
    [{"comment": "speaker", "value": "_"}],
    [{"copy": "again", "of": "other", "before": "word", "subtree": True, "xpos": "copy", "deprel": "reparandum"}],
]
LAST_STEPS = [
    [{"remove": "word"}],
    [{"remove": "other", "subtree": False}],
    [{"merge": ["word", "other"]}],
    [{"merge": ["other", "word"], "joiner": "-"}],
    [{"crop": "other"}],
]
TURN_BACK = [{"type": "rewrite", "match": {"deprel": "obj", "parent": OTHER}, "do": TREE_STEPS[2]}]


@st.composite
def rewrites(draw, graph=False):
    pool = TREE_STEPS + WORD_STEPS + GRAPH_STEPS * 4 * graph
    chosen = draw(st.lists(st.sampled_from(pool), max_size=3, unique_by=id))
    last = draw(st.sampled_from(LAST_STEPS)) if not chosen or draw(st.integers(0, 3)) == 0 else []
    spec = {
        "type": "rewrite",
        "match": {"all": [draw(ON_TREE), {draw(RELATIVE): OTHER}, *[{"enhanced_parent": {}}] * graph]},
        "do": [step for steps in [*chosen, last] for step in steps],
        "inverse": draw(st.sampled_from([[], [], TURN_BACK])),
    }
    if last or any(steps in WORD_STEPS for steps in chosen):
        spec["blind"] = {"all": [draw(SURFACE), {draw(NEIGHBOUR): OTHER}]}
    return spec


# Each round leaves less to do, so these come to an end.
REPEATED = st.one_of(
    rule("remove", REMOVING, repeat=True, **FINDING),
    rule("split", DETECTING, repeat=True, **FINDING),
    rule("collapse", repeat=True, **FINDING),
    rule("reattach", match=ON_TREE, to="grandparent", repeat=True),
    rule("rewrite", match={"upos": "VERB", "next": OTHER}, do=st.sampled_from(LAST_STEPS), repeat=True),
    rule("rewrite", match={"form": {"regex": r"\w\w+"}}, do=WORD_STEPS[6], repeat=True),
)
ONCE = st.one_of(
    rule("substitute", set=st.sampled_from(VALUES), **FINDING),
    rule("substitute", keep_feats=["Case"]),
    rule("collapse", {"into": st.sampled_from(["prev", "next"]), "joiner": st.just("")}, **FINDING),
    rule("collapse", expressions=EXPRESSIONS),
    rule("remove", REMOVING, **FINDING),
    rule("split", DETECTING, **FINDING),
    rule("punctuate", **FINDING),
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
    rule("imitate", {"match": ON_TREE}, fillers=["uh"], markers=["you know"], pauses=["…"], seed=st.integers(0, 9)),
)


@st.composite
def any_rule(draw, graph=False):
    kinds = {"once": ONCE, "rewrite": rewrites(graph), "repeated": REPEATED}
    spec = draw(kinds[draw(st.sampled_from(["once", "rewrite", "once", "rewrite", "repeated"]))])
    if draw(st.integers(0, 7)) == 7:
        return {**spec, "mode": "add", "sample": draw(st.sampled_from([1, 0.5]))}
    return spec


@cache
def fitted(name):
    return tt.load_rules(name).fit(read(EXAMPLES / "train.conllu"))


@st.composite
def rule_sets(draw, graph=False):
    if draw(st.integers(0, 9)) == 0:
        return fitted(draw(st.sampled_from(["speech/universal", "ud/simplify"])))
    join = [{"type": "join"}] * draw(st.booleans())
    return rules(*join, *draw(st.lists(any_rule(graph), min_size=1, max_size=5)))


ANY_RULES = rule_sets() | rule_sets(graph=True)


@given(ANY_RULES, treebanks(), st.sampled_from([{}, {"blind": True}, {"oracle": True}]), st.data())
def test_exact(ruleset, text, way, data):
    saved = data.draw(st.just(text) | as_saved(text))
    output, log = ruleset.apply(saved, **way)
    assert tt.restore(output, log) == saved
    assert output == ruleset.apply(text, **way)[0]


@given(ANY_RULES, treebanks(), st.sampled_from(["blind", "oracle"]), st.data())
def test_carried(ruleset, text, way, data):
    output, log = ruleset.apply(text, **{way: True})
    merged = tt.restore(data.draw(parses(output)), log)
    assert stripped(merged) == stripped(text)
    assert set(column(merged, 8)) == {"_"}
    for sentence in tt.read(merged):
        assert is_tree(sentence.words)
        assert [word[7] for word in sentence.words if word[6] == "0" or word[7] == "root"] == ["root"]


def numbered(text):
    """Each word with a number of its own in XPOS, which only a cut changes."""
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


@given(ANY_RULES, treebanks(), st.data())
def test_blind(ruleset, text, data):
    output, log = ruleset.apply(text, blind=True)
    bare_output, bare_log = ruleset.apply(stripped(text))
    assert output == bare_output == stripped(output)
    parsed = data.draw(parses(output))
    assert tt.restore(parsed, log) == tt.restore(parsed, bare_log)


# DEPS is hidden under oracle, so a rule that reads it would find other words there than in training.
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


@given(ANY_RULES, treebanks(), st.data())
def test_valid(ruleset, text, data):
    check_valid(ruleset, text, data)


@pytest.mark.parametrize("name", [name for name in shipped_names() if not name.startswith(("prague", "spacy"))])
@settings(max_examples=settings.default.max_examples // 15)
@given(treebanks(), st.data())
def test_valid_under_each_shipped_set(name, text, data):
    check_valid(fitted(name), text, data)
