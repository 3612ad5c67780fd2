import pytest
from helpers import arcs, cli, column, forms, read, rules, stripped, trees, unstamped, write

import treetransform as tt


def applied(rule, notation, **way):
    return rules(rule).apply(trees(notation), **way)[0]


def merged(rule, notation, parse, **settings):
    _, log = rules(rule, **settings).apply(trees(notation), blind=True)
    return arcs(tt.restore(trees(parse), log))


def test_substitute_reads_every_value_before_it_writes():
    rule = {"type": "substitute", "set": {"form": {"from": "lemma"}, "lemma": {"from": "form"}}}
    output = applied(rule, "went/lemma=go home")
    assert (column(output, 1), column(output, 2)) == (["go", "home"], ["went", "home"])


def test_substitute_uses_named_words_and_keeps_feats_sorted():
    match = {"upos": "NOUN", "prev": {"name": "marker", "upos": "ADP"}}
    rule = {"type": "substitute", "match": match, "set": {"feats.Marker": {"from": "marker.form", "case": "upper"}}}
    assert column(applied(rule, "in/ADP town/NOUN/Case=Loc/Number=Sing"), 5)[1] == "Case=Loc|Marker=IN|Number=Sing"


def test_a_computed_value_cannot_break_the_format():
    rule = {"type": "substitute", "set": {"upos": {"from": "form", "regex": "(a?)b", "to": r"\1\t\n\1"}}}
    assert column(applied(rule, "ab b"), 3) == ["a_a", "_"]


def test_a_stand_in_takes_the_nearest_form_of_its_paradigm():
    table = [["Jan", "Case=Nom|Number=Sing", "Jan"], ["Jan", "Case=Ins|Number=Sing", "Janem"]]
    rule = {"type": "substitute", "set": {"lemma": "Jan"}, "paradigms": table}
    assert forms(applied(rule, "Petrem/Case=Ins Petry/Case=Ins/Number=Plur Petr")) == ["Janem Janem Jan"]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("a/0:root b/1:fixed c/1:dep", "a_b c"),
        ("a/3:dep b/3:dep c/0:root", "a_b c"),
        ("a/0:root b/1:fixed c/2:dep", "a b c"),
        ("a/3:dep b/4:dep c/0:root d/3:dep", "a b c d"),
    ],
)
def test_an_expression_folds_only_if_it_is_one_unit(notation, expected):
    assert forms(applied({"type": "collapse", "expressions": ["a b"]}, notation)) == [expected]


def test_the_longest_expression_wins():
    assert forms(applied({"type": "collapse", "expressions": ["a b", "a b c", "c d"]}, "A b c d")) == ["A_b_c d"]


def test_only_an_unbroken_run_folds_into_its_head():
    rule = {"type": "collapse", "match": {"deprel": "fixed"}}
    assert forms(applied(rule, "a/0:root b/1:fixed c/1:dep d/1:fixed")) == ["a_b c d"]


def test_words_that_share_an_outside_head_never_become_two_roots():
    rule = {"type": "collapse", "expressions": [{"words": "- li", "heads": "0 0", "deprels": "punct _"}]}
    assert merged(rule, "je - li", "je/2:dep -_li/0:root") == ["3:dep 3:punct 0:root"]


@pytest.mark.parametrize(("attach", "head"), [("root", 1), ("prev", 3), ("next", 5), ("clause", 3)])
def test_where_a_removed_word_comes_back(attach, head):
    rule = {"type": "remove", "match": {"form": "uh"}, "restore": {"attach": attach, "deprel": "discourse"}}
    [tree] = merged(rule, "say/VERB we saw/VERB uh the dog", "say/0:root we/3:nsubj saw/1:ccomp the/5:det dog/3:obj")
    assert tree.split()[3] == f"{head}:discourse"


def test_remove_takes_the_subtree_unless_told_not_to():
    notation, rule = "a/2:dep b/3:reparandum c/0:root", {"type": "remove", "match": {"form": ["b", "c"]}}
    assert forms(applied(rule, notation)) == ["c"]
    assert arcs(applied(rule | {"subtree": False}, notation)) == ["2:dep 0:root"]


def test_pieces_are_joined_under_the_first_root():
    rule = {"type": "split", "match": {"prev": {"form": ";"}}, "restore": {}}
    parse = "a/0:root ;/1:punct | b/2:nsubj c/0:root"
    assert merged(rule, "a ; b c", parse) == ["0:root 1:punct 4:nsubj 1:parataxis"]


def test_pieces_get_names_that_no_earlier_pass_took():
    text = "# sent_id = a\n" + trees("x/0:root y/1:conj z/1:parataxis")
    for label in ("parataxis", "conj"):
        text, _ = rules({"type": "split", "match": {"deprel": label}}).apply(text)
    assert [sentence.meta("sent_id") for sentence in tt.read(text)] == ["a", "a~3", "a~2"]


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("tea uh/misc.SpaceAfter=No , please", "tea, please"),
        ("(/misc.SpaceAfter=No uh tea", "(tea"),
        ("tea/misc.SpaceAfter=No uh please", "tea please"),
        ("茶/misc.SpaceAfter=No uh/misc.SpaceAfter=No 好", "茶好"),
    ],
)
def test_spacing_closes_over_a_removed_word(notation, text):
    output, _ = rules({"type": "remove", "match": {"form": "uh"}}).apply("# text = x\n" + trees(notation))
    assert next(tt.read(output)).meta("text") == text


def test_reattach_gives_up_a_move_that_closes_a_cycle():
    rule = {"type": "reattach", "match": {"upos": "X"}, "to": "next"}
    assert arcs(applied(rule, "r/X/0:root a/X/1:dep b/2:dep c/X/1:dep d/1:dep")) == ["0:root 1:dep 2:dep 5:dep 1:dep"]


def test_a_turn_is_cut_apart_wherever_the_parser_put_its_arcs():
    parse = "a/3:nsubj b/1:amod c/0:root d/3:obj"
    assert merged({"type": "join"}, "@A a b | @A c d", parse) == ["0:root 1:amod", "0:root 1:obj"]


def test_a_new_document_starts_a_new_turn():
    text = trees("@A a") + "# newdoc id = 2\n" + trees("@A b | @A c")
    assert forms(rules({"type": "join"}).apply(text)[0]) == ["a", "b c"]


def test_labels_of_another_scheme():
    rule = {"type": "remove", "match": {"form": "uh"}, "restore": {"deprel": "discourse:filler"}}
    assert merged(rule, "uh go", "go/0:ROOT", labels={"discourse": "intj"}) == ["2:intj 0:root"]


def test_a_parser_sees_nothing_that_gives_the_trees_away():
    text = "# sent_id = 1\n# s_type = q\n" + trees(
        "as/0:root/ExtPos=ADV/Case=Nom/misc.Functor=0:PRED/misc.SpaceAfter=No"
    )
    assert (
        unstamped(rules().apply(text, blind=True)[0])
        == "# sent_id = 1\n1\tas\t_\t_\t_\tCase=Nom\t_\t_\t_\tSpaceAfter=No\n\n"
    )
    exposing = rules(expose={"comments": ["s_type"], "misc": ["Functor"], "feats": ["ExtPos"]})
    assert unstamped(exposing.apply(text, blind=True)[0]) == stripped(text)


@pytest.mark.parametrize(
    ("rule", "remedy"),
    [
        ({"type": "remove", "match": {"deprel": "discourse"}}, "'blind:' pattern.*fit.*blind: skip"),
        ({"type": "substitute", "set": {"form": {"from": "deprel"}}}, "blind: skip"),
        ({"type": "remove", "match": {"upos": "INTJ"}}, "--tagger.*if_absent: skip"),
        ({"type": "supertag"}, "treetransform fit"),
        ({"type": "relabel", "to": "a", "inverse": [{"type": "relabel", "to": {"from": "lemma"}}]}, "--tagger"),
    ],
)
def test_no_rule_fails_in_silence(rule, remedy):
    with pytest.raises(tt.RuleError, match=remedy):
        applied(rule, "uh go")


def test_a_blind_rule_cannot_copy_gold_heads_out_of_misc():
    rule = {"type": "substitute", "set": {"xpos": {"from": "misc"}}}
    assert column(applied(rule, "go/0:root/misc.Functor=0:PRED/misc.word=go", blind=True), 4) == ["word=go"]


def test_an_inverse_cannot_read_gold_out_of_misc():
    rule = {"type": "relabel", "to": "dep", "inverse": [{"type": "relabel", "to": {"from": "misc.Mine"}}]}
    assert merged(rule, "a b/misc.Mine=obj", "a/0:root b/1:dep", positional=["Mine"]) == ["0:root 1:dep"]


def test_a_skipped_rule_is_in_the_summary():
    _, log = rules({"type": "remove", "match": {"upos": "INTJ"}, "if_absent": "skip"}).apply(trees("uh go"))
    assert "remove  skipped: the input has no UPOS" in str(log.summary)


def test_a_rule_type_of_your_own_is_reversible_without_its_code():
    write(
        "shouting.py",
        "import treetransform as tt\n"
        "class Shout(tt.Rule, tag='shout'):\n"
        "    mark: str = '!'\n"
        "    def edit(self, draft, words):\n"
        "        for word in words:\n"
        "            draft.set(word, 1, word[1].upper() + self.mark)\n"
        "        return len(words)\n",
    )
    write("rules.yaml", "rules: [{type: shout, mark: '?', match: {upos: VERB}}]")
    write("in.conllu", trees("we/2:nsubj go/VERB/0:root"))
    cli("apply", "in.conllu", "-r", "rules.yaml", "--plugin", "shouting.py", "-o", "out")
    assert forms(read("out")) == ["we GO?"]
    assert cli("restore", "out").out == trees("we/2:nsubj go/VERB/0:root")
    with pytest.raises(tt.DataError, match="cannot write"):
        applied({"type": "shout", "mark": "\t"}, "go")
