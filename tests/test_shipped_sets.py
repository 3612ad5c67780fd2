import pytest
from helpers import arcs, cli, column, forms, needs_shared, treebank, trees

import treetransform as tt
from treetransform.engine.examples import run_examples
from treetransform.rulefiles.load import shipped_names


@pytest.mark.parametrize("name", shipped_names())
def test_every_rule_has_examples_that_pass(name):
    ruleset = tt.load_rules(name)
    assert ruleset.settings.description
    assert all(rule.examples for rule in ruleset.rules)
    assert [problem for _, _, problem in run_examples(ruleset) if problem] == []


def test_list_and_show():
    assert "speech/best" in cli("rules", "list", "--json").json
    assert "runs: min-segm, repairs" in cli("rules", "show", "speech/best").out


@pytest.mark.parametrize(
    "words", ["Pět Klement Klementem Gottwaldem Stalinem Moskvy", "Sedm Václav Václavem Havlem Walesou Varšavy"]
)
def test_the_two_sentences_of_jelinek(words):
    number, lemma, given, surname, other, place = words.split()
    person = "Animacy=Anim/Case=Ins/Gender=Masc/Number=Sing/NameType"
    text = trees(
        f"{number}/NUM/lemma={number.lower()}/Case=Nom lidí/NOUN jelo/VERB s/ADP "
        f"{given}/PROPN/lemma={lemma}/{person}=Giv "
        f"{surname}/PROPN/{person}=Sur za/ADP {other}/PROPN/{person}=Sur do/ADP "
        f"{place}/PROPN/Case=Gen/Gender=Fem/NameType=Geo/Number=Sing"
    )
    assert forms(tt.load_rules("czech/simplify").apply(text)[0]) == [
        "Pět lidí jelo s Janem Novákem za Novákem do Prahy"
    ]


@needs_shared
@pytest.mark.parametrize(
    ("name", "sentences", "words"),
    [("min-segm", 1456, 10015), ("no-disfl", 1110, 9156), ("no-discourse", 1110, 9073), ("best", 1456, 8446)],
)
def test_the_counts_on_spoken_slovenian(name, sentences, words):
    output, _ = tt.load_rules(f"speech/{name}").apply(treebank("sl_sst22-test"))
    assert (len(forms(output)), len(column(output, 1))) == (sentences, words)


@needs_shared
@pytest.mark.parametrize(("name", "key"), [("sl_sst-dev", "speaker_id"), ("en_gum-speech", "speaker")])
def test_turns(name, key):
    text = treebank(name)
    output, log = tt.load_rules("speech/max-segm").apply(text)
    turns = list(tt.read(output))
    for before, after in zip(turns, turns[1:], strict=False):  # noqa: RUF007
        assert before.meta(key) != after.meta(key) or after.meta("newdoc id")
    assert tt.restore(output, log) == text


def from_labels_alone(name, text):
    ruleset = tt.load_rules(name)
    output, _ = ruleset.apply(text)
    back = tt.restore(output, ruleset.apply(text, blind=True)[1])
    return zip(*(" ".join(arcs(version)).split() for version in (text, output, back)), strict=True)


@needs_shared
def test_prague_suffixes_come_back_from_the_head():
    members = [
        gold == back
        for gold, _, back in from_labels_alone("prague/labels", treebank("la_prague"))
        if gold[-3:] in ("_CO", "_AP")
    ]
    assert sum(members) >= 0.99 * len(members) > 2000


@needs_shared
def test_path_marks_bring_back_lifted_arcs():
    versions = from_labels_alone("ud/projectivize-paths", treebank("la_perseus-train"))
    lifted = [gold == back for gold, output, back in versions if gold.split(":")[0] != output.split(":")[0]]
    assert sum(lifted) >= 0.99 * len(lifted) > 900
