"""The steps of `rewrite`: what each writes, how it comes back, and what is left out or refused."""

import jsonschema
import pytest
import yaml
from helpers import (
    CASES,
    EXAMPLES,
    arcs,
    chain_parser,
    cli,
    column,
    forms,
    read,
    rules,
    stripped,
    trees,
    ud_errors,
    write,
)

import treetransform as tt

OTHER = {"name": "other"}


def sentence(notation, text):
    return f"# sent_id = 1\n# text = {text}\n" + trees(notation)


GO = sentence(
    "I/PRON/2:nsubj don't/AUX/0:root/misc.SpaceAfter=No ,/PUNCT/4:punct really/ADV/2:advmod", "I don't, really"
)
TOKEN = """# sent_id = 1
# text = au bord, là
1-2\tau\t_\t_\t_\t_\t_\t_\t_\tGloss=at
1\tà\tà\tADP\t_\t_\t3\tcase\t_\t_
2\tle\tle\tDET\t_\t_\t3\tdet\t_\t_
3\tbord\tbord\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No
4\t,\t,\tPUNCT\t_\t_\t5\tpunct\t_\t_
5\tlà\tlà\tADV\t_\t_\t3\tadvmod\t_\t_

"""
GRAPH = sentence(
    "we/PRON/2:nsubj/deps=2:nsubj came/VERB/0:root/deps=0:root saw/VERB/2:conj/deps=2:conj:and", "we came saw"
)
CUT = {"cut": "word", "regex": "(.+)(n't)", "into": [{}, {"upos": "PART", "deprel": "advmod"}]}


def rewrite(match, *steps, **keys):
    return rules({"type": "rewrite", "match": match, "do": list(steps), **keys})


def applied(ruleset, text):
    """The output, which must be valid and come back exactly."""
    output, log = ruleset.apply(text)
    assert tt.restore(output, log) == text
    assert not ud_errors(output)
    return output


def lines(text):
    return " ".join(f"{row[0]}={row[1]}" for row in (line.split("\t") for line in text.split("\n")) if len(row) > 1)


def surface(text):
    return next(tt.read(text)).meta("text")


def summary(text, match, *steps, **keys):
    write("rules.yaml", yaml.safe_dump({"rules": [{"type": "rewrite", "match": match, "do": list(steps), **keys}]}))
    return cli("apply", write("in.conllu", text), "-r", "rules.yaml", "-o", "out", "--force").err.split("\n")[1].strip()


def test_values_are_read_before_any_step():
    steps = {"set": "word", "upos": {"from": "other.upos"}}, {"set": "other", "upos": {"from": "word.upos"}}
    lemma = {"set": "other", "lemma": {"from": "form", "case": "upper"}}
    output = applied(rewrite({"form": "I", "next": OTHER}, *steps, lemma), GO)
    assert (column(output, 3)[:2], column(output, 2)[:2]) == (["AUX", "PRON"], ["_", "DON'T"])


def test_a_word_can_take_the_place_of_the_root():
    steps = {"attach": "word", "instead_of": "other"}, {"attach": "other", "to": "word"}
    for order in (steps, steps[::-1]):
        output = applied(rewrite({"form": "I", "parent": OTHER}, *order), GO)
        assert arcs(output) == ["0:root 1:dep 4:punct 2:advmod"]


@pytest.mark.parametrize(
    ("step", "written", "text"),
    [
        (CUT, "1=I 2-3=don't 2=do 3=n't 4=, 5=really", "I don't, really"),
        (CUT | {"token": False}, "1=I 2=do 3=n't 4=, 5=really", "I don't, really"),
        (
            CUT | {"into": [{"upos": "X", "deprel": "aux"}, {}]},
            "1=I 2-3=don't 2=do 3=n't 4=, 5=really",
            "I don't, really",
        ),
        (
            {"cut": "word", "into": [{"form": "do"}, {"form": "not", "upos": "PART"}], "token": False},
            "1=I 2=do 3=not 4=, 5=really",
            "I do not, really",
        ),
        ({"merge": ["other", "word"], "joiner": "-"}, "1=I-don't 2=, 3=really", "I-don't, really"),
        ({"token": ["word", "other"], "form": "Idunno"}, "1-2=Idunno 1=I 2=don't 3=, 4=really", "Idunno, really"),
        ({"move": "word", "before": "other"}, "1=don't 2=I 3=, 4=really", "don't I, really"),
        ({"remove": "other"}, "1=don't 2=, 3=really", "don't, really"),
        (
            {"insert": "x", "after": "other", "form": "so", "upos": "ADV"},
            "1=I 2=so 3=don't 4=, 5=really",
            "I so don't, really",
        ),
    ],
)
def test_words_tokens_and_spacing(step, written, text):
    ruleset = rewrite({"form": "don't", "prev": OTHER}, step)
    output = applied(ruleset, GO)
    assert (lines(output), surface(output)) == (written, text)
    blind, log = ruleset.apply(GO, blind=True)
    assert lines(blind) == written
    assert stripped(tt.restore(chain_parser(blind), log)) == stripped(GO)


@pytest.mark.parametrize(
    ("steps", "written", "text"),
    [
        ([{"untoken": "word"}], "1=à 2=le 3=bord 4=, 5=là", "à le bord, là"),
        ([{"merge": ["word", "other"]}], "1=au 2=bord 3=, 4=là", "au bord, là"),
        ([{"token": ["word", "other"], "form": "aux"}], "1-2=aux 1=à 2=le 3=bord 4=, 5=là", "aux bord, là"),
        (
            [{"cut": "other", "regex": "(l)(e)", "into": [{}, {"upos": "X"}]}],
            "1-3=au 1=à 2=l 3=e 4=bord 5=, 6=là",
            "au bord, là",
        ),
        ([{"token": ["word", "other"]}, {"set": "word", "form": "a"}], "1=a 2=le 3=bord 4=, 5=là", "a le bord, là"),
    ],
)
def test_a_token_of_the_input(steps, written, text):
    output = applied(rewrite({"form": "à", "next": OTHER}, *steps), TOKEN)
    assert (lines(output), surface(output)) == (written, text)


def test_a_change_of_tokens_alone_keeps_items_that_point_at_positions():
    text = TOKEN.replace("advmod\t_\t_", "advmod\t_\tFunctor=3:LOC")
    assert "Functor=3:LOC" in applied(rewrite({"form": "à"}, {"untoken": "word"}), text)


@pytest.mark.parametrize(
    ("parse", "tree"),
    [
        ("I/3:nsubj do/3:aux n't/0:root ,/2:punct really/3:advmod", "2:nsubj 0:root 2:punct 2:advmod"),
        ("I/0:root do/1:acl n't/5:advmod ,/3:punct really/1:obj", "0:root 1:acl 2:punct 1:obj"),
        ("I/0:root do/5:aux n't/1:acl ,/1:punct really/3:obj", "0:root 1:acl 1:punct 2:obj"),
    ],
)
def test_the_parts_of_a_cut_word_become_one_word_again(parse, tree):
    _, log = rewrite({"form": "don't"}, CUT).apply(GO, blind=True)
    assert arcs(tt.restore(trees(parse), log)) == [tree]


def test_parts_can_be_named_and_hung_elsewhere():
    into = [{"name": "first", "upos": "AUX", "deprel": "aux", "head": "other"}, {}]
    steps = CUT | {"into": into}, {"set": "first", "lemma": "do"}
    output = applied(rewrite({"form": "don't", "prev": OTHER}, *steps), GO)
    assert (arcs(output), column(output, 2)[1]) == (["3:nsubj 1:aux 0:root 5:punct 3:advmod"], "do")


def test_merged_and_removed_words_come_back_as_restore_says():
    steps = {"merge": ["word", "other"]}, {"remove": "comma"}
    ruleset = rewrite(
        {"form": "don't", "prev": OTHER, "next": {"name": "comma"}},
        *steps,
        restore={"attach": "next", "deprel": "list"},
    )
    output, log = ruleset.apply(GO, blind=True)
    assert arcs(tt.restore(chain_parser(output), log)) == ["2:list 0:root 4:list 2:dep"]


def test_the_inverse_runs_on_the_parsers_tree_and_sees_the_new_words_and_comments():
    back = {"type": "relabel", "match": {"meta.seen": "yes", "child": {"form": "PRO"}}, "to": "xcomp"}
    steps = {"insert": "x", "after": "word", "form": "PRO"}, {"comment": "seen", "value": "yes"}
    output, log = rewrite({"form": "really"}, *steps, inverse=[back]).apply(GO, blind=True)
    assert "seen" not in output
    assert arcs(tt.restore(chain_parser(output), log)) == ["0:root 1:dep 2:dep 3:xcomp"]


def test_a_rewrite_of_arcs_alone_waits_for_the_parser():
    ruleset = rewrite({"deprel": "punct"}, {"attach": "word", "to": "prev"}, {"set": "word", "deprel": "dep"})
    assert forms(ruleset.apply(GO, blind=True)[0]) == forms(GO)


@pytest.mark.parametrize(
    ("key", "value", "comments"),
    [
        ("mood", "a | b c", ["# note = 1", "# note = 2", "# mood = a | b c"]),
        ("note", {"template": "{meta.note} {form}"}, ["# note = 1 I"]),
        ("note", "_", []),
    ],
)
def test_comments(key, value, comments):
    text = GO.replace("\n1\t", "\n# note = 1\n# note = 2\n1\t")
    assert next(tt.read(applied(rewrite({}, {"comment": key, "value": value}), text))).comments[2:] == comments


def test_a_comment_in_a_file_without_any():
    text = trees("go/0:root")
    output, log = rewrite({}, {"comment": "a", "value": "b"}).apply(text)
    assert (output, tt.restore(output, log)) == ("# a = b\n" + text, text)


SHARE = (
    {"deprel": "conj", "parent": {"child": {"deprel": "nsubj", **OTHER}}},
    {"add_arc": "other", "to": "word", "deprel": "nsubj"},
)


def test_enhanced_arcs_are_added_and_removed():
    shared = applied(rewrite(*SHARE), GRAPH)
    assert column(shared, 8) == ["2:nsubj|3:nsubj", "0:root", "2:conj:and"]
    match = {"deprel": "conj", "enhanced_child": {"via": "nsubj", **OTHER}}
    assert applied(rewrite(match, {"remove_arc": "other", "from": "word"}), shared) == GRAPH


def test_a_sentence_without_a_graph_gets_its_tree_as_one():
    bare = sentence("we/PRON/2:nsubj came/VERB/0:root saw/VERB/2:conj", "we came saw")
    assert column(applied(rewrite(*SHARE), bare), 8) == ["2:nsubj|3:nsubj", "0:root", "2:conj"]
    assert column(applied(rewrite({}, {"add_arc": "word"}), bare), 8) == ["2:nsubj", "0:root", "2:conj"]
    assert set(column(rewrite(*SHARE).apply(bare, oracle=True)[0], 8)) == {"_"}


def test_a_word_that_loses_all_its_enhanced_arcs_gets_its_basic_one():
    assert column(applied(rewrite({}, {"remove_arc": "word"}), GRAPH), 8) == ["2:nsubj", "0:root", "2:conj"]


def test_an_added_arc_stays_though_the_basic_one_has_just_left_that_head():
    steps = {"attach": "word", "to": "other"}, {"add_arc": "word", "to": "next", "deprel": "nsubj"}
    output = applied(rewrite({"form": "we", "sibling": OTHER}, *steps), GRAPH)
    assert column(output, 8)[0] == "2:nsubj|3:nsubj"


def test_a_pattern_sees_the_graph_as_earlier_rules_have_left_it():
    first = {"type": "relabel", "map": {"nsubj": "obj"}}
    ruleset = rules(first, {"type": "substitute", "match": {"edeprel": "obj"}, "set": {"form": "us"}})
    assert forms(applied(ruleset, GRAPH)) == ["us came saw"]


ABC = sentence("a/X/0:root b/X/1:dep c/X/1:dep d/X/1:dep", "a b c d")


def test_of_two_matches_that_change_one_word_the_first_is_made():
    assert summary(ABC, {"next": OTHER}, {"merge": ["word", "other"]}) == "rewrite  2 matches rewritten; 1 left out"
    assert forms(read("out")) == ["ab cd"]
    assert summary(ABC, {"next": OTHER}, {"merge": ["word", "other"]}, repeat=True) == "rewrite  3 matches rewritten"
    assert forms(read("out")) == ["abcd"]


def test_matches_may_share_a_word_that_they_do_not_change():
    insert = {"insert": "x", "before": "other", "form": {"case": "upper"}}
    assert summary(ABC, {"parent": OTHER}, insert) == "rewrite  3 matches rewritten"
    assert forms(read("out")) == ["B C D a b c d"]


@pytest.mark.parametrize(
    "step",
    [
        {"attach": "other", "to": "word"},
        {"attach": "word", "to": "word"},
        {"attach": "word", "instead_of": "other"},
        {"attach": "word", "to": "next"},
        {"remove": "other"},
        {"move": "other", "after": "word", "subtree": True},
        {"merge": ["word", "other"]},
        {"token": ["word", "other"]},
        {"cut": "word", "regex": "(y)(z)"},
        {"cut": "word", "regex": "(.)(.*)"},
        {"insert": "y", "after": "word", "form": {"from": "misc.Gloss"}},
        {"add_arc": "word", "to": "word", "deprel": "dep"},
        {"set": "absent", "form": "y"},
    ],
)
def test_a_match_with_a_step_that_cannot_be_done_is_left_out_whole(step):
    match = {"form": "d", "parent": OTHER, "any": [{"next": {"name": "absent"}}, {}], "prev": {"name": "c"}}
    earlier = {"set": "word", "upos": "Y"}, {"comment": "a", "value": "b"}, {"token": ["c", "word"]}
    insert = {"insert": "x", "before": "other", "form": "x"}
    assert summary(ABC, match, *earlier, insert, step) == "rewrite  0 matches rewritten; 1 left out"
    assert read("out") == read("in.conllu")


def test_of_matches_that_close_a_cycle_together_the_last_gives_way():
    match = {"form": ["b", "c"], "sibling": {"form": ["b", "c"], **OTHER}}
    assert summary(ABC, match, {"attach": "word", "to": "other"}).endswith("1 matches rewritten; 1 left out")
    assert arcs(read("out")) == ["0:root 3:dep 1:dep 1:dep"]


def test_a_match_that_changes_nothing_is_not_counted():
    assert summary(ABC, {}, {"set": "word", "form": "b"}) == "rewrite  3 matches rewritten"


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.conll*")))
@pytest.mark.parametrize("blind", [False, True])
def test_odd_files_come_back(name, blind):
    steps = (
        {"cut": "word", "regex": "(.)(.+)"},
        {"comment": "a", "value": "b"},
        {"insert": "x", "after": "word", "form": "x"},
    )
    text = read(CASES / name)
    assert tt.restore(*rewrite({}, *steps).apply(text, blind=blind)) == text


def test_a_file_without_ids_gets_no_range_lines():
    text = "# global.columns = FORM UPOS\ndon't\tAUX\n\n"
    output, log = rewrite({}, CUT).apply(text)
    assert (forms(output), tt.restore(output, log)) == (["do n't"], text)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{sett: word, form: a}", "unknown step 'sett'. Did you mean 'set'"),
        ("word", "a step is a mapping"),
        ("{set: word, remove: word}", "are two steps"),
        ("{set: word}", "needs a cell"),
        ("{set: word, head: 3}", "unknown key 'head'"),
        ("{set: wrd, form: a}", "Did you mean 'word'"),
        ("{set: [word], form: a}", "no word is named"),
        ("{set: word, upos: a b}", "cannot stand in this cell"),
        ("{set: word, form: [a]}", "a value is text"),
        ("{set: word, form: {form: lemma}}", "unknown key 'form'"),
        ("{set: new, form: {case: upper}}", "no word of the pattern is named 'new'"),
        ("{set: gone, form: a}", "has removed or merged"),
        ("{attach: word}", "either 'to' or 'instead_of'"),
        ("{attach: word, to: [a]}", "no word is named"),
        ("{attach: word, instead_of: new}", "is a new word"),
        ("{remove: word, subtree: maybe}", "true or false"),
        ("{move: word, before: new, after: new}", "either 'before' or 'after'"),
        ("{insert: word, before: word, form: a}", "named 'word' already"),
        ("{insert: x, before: word}", "needs 'form'"),
        ("{cut: word}", "two parts or more"),
        ("{cut: word, regex: '(a', into: [{}, {}]}", "bad regular expression"),
        ("{cut: word, regex: '(a)', into: [{}, {}]}", "as many groups"),
        ("{cut: word, into: [{form: a}, {}]}", "each part needs a 'form'"),
        ("{cut: word, regex: (a)(b), into: [{deprel: a}, {deprel: b}]}", "keeps the arc"),
        ("{cut: word, regex: (a)(b), into: [{name: a}, {}]}", "takes no 'name'"),
        ("{merge: word}", "two or more different names"),
        ("{token: [word, word]}", "two or more different names"),
        ('{merge: [word, new], joiner: "\\t"}', "inside a form"),
        ("{comment: sent_id, value: a}", "cannot set the comment"),
        ("{comment: a=b, value: a}", "between # and ="),
        ("{add_arc: word, to: old}", "no word is named 'old'"),
    ],
)
def test_a_wrong_step_is_refused_with_its_line(step, message):
    start = "rules:\n- type: rewrite\n  match: {next: {name: gone}}\n  do:\n"
    start += "  - {insert: new, after: word, form: a}\n  - {remove: gone}\n"
    with pytest.raises(tt.RuleError, match=f"^rules.yaml:7: .*{message}"):
        tt.load_rules(write("rules.yaml", f"{start}  - {step}\n"))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "needs 'do'"),
        ({"blind": {"form": "a"}, "do": [{"remove": "other"}]}, "in the 'blind' pattern"),
        ({"blind": {"form": "a"}, "do": [{"attach": "word", "to": "other"}]}, "takes no 'blind'"),
        (
            {"do": [{"untoken": "word"}], "inverse": [{"type": "rewrite", "do": [{"remove": "word"}]}]},
            "only change trees",
        ),
    ],
)
def test_a_wrong_rule_is_refused(keys, message):
    with pytest.raises(tt.RuleError, match=message):
        rules({"type": "rewrite", "match": {"next": OTHER}, **keys})


def test_a_value_from_the_tree_cannot_be_read_blind():
    with pytest.raises(tt.RuleError, match="tests the tree"):
        rewrite({}, {"set": "word", "form": {"from": "deprel"}}).apply(GO, blind=True)


def test_show_marks_new_words_tokens_arcs_and_comments():
    shown = repr(rewrite({"form": "don't"}, CUT, {"comment": "a", "value": "b"}).show(GO))
    assert "after (# a = b):" in shown
    assert "n't  PART  advmod:2  in don't  [inserted]" in shown
    assert "we  PRON  nsubj:2  2:nsubj|3:nsubj  [relabelled]" in repr(rewrite(*SHARE).show(GRAPH))
    assert "case:3  in au  [substituted]" not in repr(rewrite({"form": "là"}, {"remove": "word"}).show(TOKEN))
    assert "in au  [substituted]" in repr(rewrite({"form": "à"}, {"untoken": "word"}).show(TOKEN))


def test_the_schema_takes_the_examples_and_refuses_a_wrong_step():
    validator = jsonschema.Draft202012Validator(cli("rules", "schema").json)
    for name in ("contractions", "punctuation", "auxiliaries"):
        validator.validate(yaml.safe_load(read(EXAMPLES / f"{name}.yaml")))
    assert validator.is_valid({"rules": [{"type": "mirror", "mode": "add", "sample": 0.5}]})
    assert not validator.is_valid({"rules": [{"type": "mirror", "run_options": {}}]})
    assert not validator.is_valid({"rules": [{"type": "rewrite", "do": [{"remove": "word", "form": "a"}]}]})


@pytest.mark.parametrize("name", ["contractions", "auxiliaries"])
def test_a_fitted_folder_does_the_same(name):
    train, path = EXAMPLES / "train.conllu", EXAMPLES / f"{name}.yaml"
    cli("fit", train, "-r", path, "-o", "fitted")
    assert tt.load_rules("fitted").apply(read(train))[0] == tt.load_rules(path).apply(read(train))[0]
    cli("check", train, "-r", path)
