"""`imitate`, what it learns from transcripts, and the edits that it is made of. The transcripts are model-written."""

from collections import Counter
from pathlib import Path

import pytest
from helpers import (
    CHAIN,
    EXAMPLES,
    arcs,
    cli,
    column,
    forms,
    needs_shared,
    read,
    rules,
    treebank,
    trees,
    ud_errors,
    write,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import treetransform as tt
from treetransform.api.training import train, tune
from treetransform.models.spoken_text import Splitter, tokens_in
from treetransform.parsers.udpipe_options import read_options
from treetransform.parsers.udpipe_trainer import UDPipeTrainer
from treetransform.testing import treebanks
from treetransform.treebank.reader import Source

TRAIN, TEST, LIKE = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu", EXAMPLES / "transcripts.txt"
SENTENCE = "We/PRON/2:nsubj saw/VERB/0:root the/DET/5:det old/ADJ/5:amod ship/NOUN/2:obj ./PUNCT/2:punct"
# Its "model" is its training data, so that a test can read what a parser would learn from.
RECORDING = {"parser": f"test -s {{model}} && {CHAIN}", "trainer": "cp {input} {model}", "quiet": True}


def habits(ruleset):
    return [row.split("\t") for row in ruleset.rules[-1].habits]


def asides(ruleset):
    return {text.strip(", ") for kind, _, text, _ in habits(ruleset) if kind in ("filler", "marker", "tag")}


def spoken(*rows, sentence=SENTENCE):
    """The distinct sentences, each as its forms and its arcs."""
    table = [row.split("|") for row in rows]
    specs = [{"type": "imitate", "habits": table, "amount": 20, "seed": seed} for seed in range(5)]
    output = "".join(rules(spec).fit(trees(sentence)).apply(trees(sentence))[0] for spec in specs)
    return dict(zip(forms(output), arcs(output), strict=True))


def test_fillers_and_markers_are_told_from_common_words():
    fitted = tt.load_rules("speech/imitate").fit(trees(" | ".join([SENTENCE] * 30)), like=LIKE)
    assert asides(fitted) == {"uh", "um", "well", "yeah", "oh", "you know"}  # and not "I" or "don't"
    rows = habits(fitted)
    assert ["marker", "first", "well ,", "17.857"] in rows  # 5 of the 28 utterances that have other words
    assert ["end", "_", "?", "10"] in rows
    assert ["unfinished", "_", "...", "3.333"] in rows
    assert ["capital", "first", "_", "100"] in rows
    assert {(detail, text) for kind, detail, text, _ in rows if kind == "repetition"} >= {("1", "* ,"), ("3", "* ,")}
    assert [text for kind, _, text, _ in rows if kind == "fragment"] == ["*-"]


def test_a_folder_of_transcripts_teaches_what_its_files_do():
    lines = read(LIKE).splitlines(keepends=True)
    Path("calls/.hidden").mkdir(parents=True)
    write("calls/1.txt", "".join(lines[:15]))
    write("calls/2.txt", "".join(lines[15:]))
    write("calls/.hidden/3.txt", "erm\n" * 50)
    imitate = tt.load_rules("speech/imitate")
    assert habits(imitate.fit(TRAIN, like=Path("calls"))) == habits(imitate.fit(TRAIN, like=LIKE))


def test_bare_transcripts_give_bare_copies():
    like = ["eee we saw it", "eee", "i eee saw [name:personal] [gap]", "eee eee", "so eee no"] * 5
    written = trees(" | ".join([SENTENCE.replace("ship/NOUN", "Mira/PROPN")] * 3))
    fitted = tt.load_rules({"include": "speech/imitate", "override": {"imitate": {"amount": 20}}}).fit(
        written, like=like
    )
    words = {form for sentence in forms(fitted.apply(written)[0]) if sentence[0] != "W" for form in sentence.split()}
    assert {"eee", "[name:personal]"} <= words <= {*" ".join(like).split(), "the", "old", "mira"}


def test_listed_words_take_the_place_of_learned_ones_and_get_their_rates():
    fitted = rules({"type": "imitate", "fillers": ["erm"], "markers": ["well"]}).fit(TRAIN, like=LIKE)
    assert asides(fitted) == {"erm", "well"}
    assert ["marker", "first", "well ,", "16.667"] in habits(fitted)


def test_with_neither_list_nor_transcripts_it_uses_the_treebanks_interjections():
    report = cli("fit", TRAIN, "-r", "speech/imitate", "-o", "fitted").err
    assert "at guessed rates (no --like)" in report
    assert {"uh", "um"} <= asides(tt.load_rules("fitted"))


@pytest.mark.parametrize(
    ("rows", "expected_forms", "expected_arcs"),
    [
        (
            ["marker|first|well ,|100"],
            "well , we saw the old ship",
            "4:discourse 1:punct 4:nsubj 0:root 7:det 7:amod 4:obj",
        ),
        (
            ["filler|inside|, uh ,|25"],
            "we saw the , uh , old ship",
            "2:nsubj 0:root 8:det 5:punct 8:discourse 5:punct 8:amod 2:obj",
        ),
        (["pause|inside|[gap]|25"], "we saw [gap] the old ship", "2:nsubj 0:root 2:punct 6:det 6:amod 2:obj"),
        (["repetition|1|* ,|20"], "we , we saw the old ship", "3:reparandum 1:punct 4:nsubj 0:root 7:det 7:amod 4:obj"),
        (["repetition|2|*|20"], "we saw the old the old ship", "2:nsubj 0:root 4:det 7:reparandum 7:det 7:amod 2:obj"),
        (
            ["fragment|1|*-|40"],
            "w- we saw the old sh- ship",
            "2:reparandum 3:nsubj 0:root 7:det 7:amod 7:reparandum 3:obj",
        ),
        (["length|4|_|100"], "we saw the ship", "2:nsubj 0:root 4:det 2:obj"),
        (["phrase|_|_|100"], "the old ship", "3:det 3:amod 0:root"),
        (["unfinished|_|…|100"], "we saw the …", "2:nsubj 0:root 2:det 2:punct"),
        (["marker|alone|yes|100", "end|_|.|100", "capital|first|_|100"], "Yes .", "0:root 1:punct"),
        (
            ["tag|last|you know|100", "tree|PRON/2:nsubj VERB/0:parataxis|you know|_"],
            "we saw the old ship you know",
            "2:nsubj 0:root 5:det 5:amod 2:obj 7:nsubj 2:parataxis",
        ),
    ],
)
def test_each_habit_is_attached_as_the_guidelines_say(rows, expected_forms, expected_arcs):
    assert spoken(*rows)[expected_forms] == expected_arcs


def test_a_table_that_a_spreadsheet_has_saved_means_the_same():
    def output(*table):
        return rules({"type": "imitate", "habits": list(table), "amount": 5}).apply(trees(SENTENCE))[0]

    plain = output("marker\tfirst\toh ,\t62.5", "repetition\t1\t* ,\t20")
    assert "oh , we" in " ".join(forms(plain))
    assert output('marker\tfirst\t"oh\u00a0,"\t62,5', 'repetition\t1\t"* ,"\t20') == plain


def test_other_sentences_supply_run_on_clauses_and_wrong_words():
    both = "they/PRON/2:nsubj left/VERB/0:root | we/PRON/2:nsubj stayed/VERB/0:root"
    assert spoken("length|7|_|100", "run-on|_|_|100", sentence=both)["they left we stayed"] == (
        "2:nsubj 0:root 4:nsubj 2:parataxis"
    )
    corrected = spoken("length|5|_|100", "correction|1|*|50", sentence=both)
    assert corrected["we they left"] == "2:reparandum 3:nsubj 0:root"


def test_a_share_of_the_added_words_is_whole_sentences():
    def lengths(*rows):
        rule = {"type": "imitate", "habits": [["length", "4", "_", "100"], *rows], "amount": 10}
        return Counter(len(sentence.split()) for sentence in forms(rules(rule).apply(trees(SENTENCE))[0])[1:])

    assert lengths(["whole", "_", "_", "100"]) == {5: 10}
    half = lengths(["whole", "_", "_", "50"])
    assert half[5] == 5
    assert half[4] >= 5


@pytest.mark.parametrize(
    ("subject", "length", "expected"),
    [
        ("the/DET/3:det old/ADJ/3:amod ship/NOUN/5:nsubj ,/PUNCT/3:punct", 4, "the ship , left us"),
        ("our/PRON/4:nmod:poss big/ADJ/4:amod old/ADJ/4:amod ship/NOUN/5:nsubj", 3, "our ship left us"),
        ("Mira/PROPN/5:nsubj ,/PUNCT/3:punct sailor/NOUN/1:appos ,/PUNCT/1:punct", 3, "mira left us"),
        ("Mira/PROPN/5:nsubj (/PUNCT/3:punct sailor/NOUN/1:appos )/PUNCT/3:punct", 6, "mira left us"),
    ],
)
def test_cropping_keeps_possessives_and_leaves_no_stray_marks_or_brackets(subject, length, expected):
    sentence = f"{subject} left/VERB/0:root us/PRON/5:obj ./PUNCT/5:punct"
    copies = spoken(f"length|{length}|_|100", "mark|_|,|100", sentence=sentence)
    assert {copy for copy in copies if copy.endswith("left us")} == {expected}


def test_a_clause_that_runs_on_loses_its_subordinator():
    sentence = "even/ADV/4:mark if/SCONJ/1:fixed we/PRON/4:nsubj stay/VERB/6:advcl they/PRON/6:nsubj leave/VERB/0:root"
    copies = spoken("length|9|_|100", "run-on|_|_|100", sentence=sentence)
    assert any(copy.startswith("we stay") for copy in copies)
    for copy, its_arcs in copies.items():
        assert copy.count("even if we stay they leave") == copy.count("if") == its_arcs.count("advcl")


def test_the_text_and_the_tokens_of_a_copy():
    written = (
        "# text = Don't go\n1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n1\tDo\tdo\tAUX\t_\t_\t3\taux\t3:aux\t_\n"
        "2\tn't\tnot\tPART\t_\t_\t3\tadvmod\t3:advmod\t_\n3\tgo\tgo\tVERB\t_\t_\t0\troot\t0:root\t_\n\n"
    )
    table = [["length", "5", "_", "100"], ["repetition", "1", "* ,", "50"], ["end", "_", "!", "100"]]
    output, _ = rules({"type": "imitate", "habits": table, "amount": 20}).apply(written)
    copy = next(text for text in output.split("\n\n") if "# text = don't, don't go!" in text) + "\n\n"
    assert forms(copy) == ["do n't , do n't go !"]
    assert column(copy, 8) == ["2:aux", "6:reparandum", "2:punct", "6:aux", "6:advmod", "0:root", "6:punct"]


@settings(max_examples=settings.default.max_examples // 2)
@given(treebanks(), st.integers(0, 99), st.booleans())
def test_copies_are_valid_and_are_dropped_again(text, seed, scrambled):
    sets = [{"rules": [{"type": "scramble", "rank": "random", "per_sentence": 1}]}] * scrambled
    ruleset = tt.load_rules(*sets, {"include": "speech/imitate", "override": {"imitate": {"seed": seed, "amount": 4}}})
    fitted = ruleset.fit(text, like=LIKE)
    output, log = fitted.apply(text)
    assert not ud_errors(output)
    assert tt.restore(output, log) == text
    assert forms(fitted.apply(text, blind=True)[0]) == forms(text)


def test_a_sentences_copies_depend_on_the_seed_and_on_no_other_sentence():
    fitted = tt.load_rules("speech/imitate").fit(TRAIN, like=LIKE)
    whole = fitted.apply(TRAIN)[0]
    assert whole == "".join(fitted.apply(sentence.to_conllu())[0] for sentence in tt.read(TRAIN))
    fitted.save("fitted")
    assert tt.load_rules("fitted").apply(TRAIN)[0] == whole
    assert tt.load_rules({"include": "fitted", "override": {"imitate": {"seed": 1}}}).apply(TRAIN)[0] != whole


def test_the_table_can_be_edited():
    cli("fit", TRAIN, "-r", "speech/imitate", "--like", LIKE, "-o", "fitted")
    table = Path("fitted/01-imitate.habits.tsv")
    write(table, read(table) + "marker\tfirst\tgosh\t100\n")
    train(TRAIN, rules="fitted", output="model", **RECORDING)
    assert Counter(column(read("model/view-1/model"), 2))["gosh"] > 30
    write(table, read(table) + "marker\tmiddle\tgosh\t1\n")
    assert "its detail is first or inside or last or alone" in cli("apply", TRAIN, "-r", "fitted", status=2).err


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"habits": [["filer", "first", "uh", "1"]]}, "no habit 'filer'"),
        ({"habits": [["filler", "first", "uh", "nan"]]}, "a number from 0"),
        ({"habits": [["filler", "first", "uh"]]}, "each row of"),
        ({"habits": [["repetition", "1", ",", "1"]]}, r"starts with \*"),
        ({"habits": [["tree", "X/2:dep X/1:dep", "a b", "_"]]}, "head 0"),
        ({"clauses": ["1\ta\t_\t_\t_\t_\t1\tdep\t_\t_"]}, "no tree"),
        ({"fillers": [" "]}, "cannot be a filler"),
        ({"repeat": True}, "raise 'amount'"),
    ],
)
def test_bad_keys_are_refused(keys, message):
    with pytest.raises(tt.RuleError, match=message):
        rules({"type": "imitate", **keys})


def test_transcripts_may_be_lines_text_or_conllu():
    learned = tt.load_rules("speech/imitate").fit(TRAIN, like=LIKE)
    lines = read(LIKE).splitlines()
    as_conllu = write("like.conllu", rules().wrap(CHAIN)(read(LIKE)))
    for like in (lines, read(LIKE), [LIKE], as_conllu, read(as_conllu)):
        assert habits(tt.load_rules("speech/imitate").fit(TRAIN, like=like)) == habits(learned)


def test_transcripts_that_would_be_ignored_are_refused():
    assert "none of these rules" in cli("fit", TRAIN, "-r", "ud/mirror", "--like", LIKE, "-o", "f", status=2).err
    with pytest.raises(tt.UsageError, match="can be trained"):
        train(TRAIN, rules="speech/imitate", like=LIKE, parser=CHAIN, output="m")
    with pytest.raises(tt.DataError, match="no utterances"):
        tt.load_rules("speech/imitate").fit(TRAIN, like=write("empty.txt", "\n"))


def test_tokens_are_cut_as_the_treebank_cuts_them():
    assert tokens_in("Well, I wa- [long pause] don't... 3.5") == [
        "Well",
        ",",
        "I",
        "wa-",
        "[long pause]",
        "don't",
        "...",
        "3.5",
    ]
    assert Splitter(Source(TRAIN).sentences()).words("She's here, isn't she") == [
        "She",
        "'s",
        "here",
        ",",
        "is",
        "n't",
        "she",
    ]


def test_scrambling_learns_its_language_model_from_the_transcripts_and_its_copies_are_spoken():
    sentence = trees("Dogs/NOUN/2:nsubj/lemma=dog chase/VERB/0:root cats/NOUN/2:obj ./PUNCT/2:punct")
    both = rules({"type": "scramble", "match": {"upos": "VERB"}, "keep": 1}, {"type": "imitate", "amount": 0})
    for order in ("cats dogs chase", "chase cats dogs"):
        assert forms(both.fit(sentence, like=[order] * 5).apply(sentence)[0]) == ["Dogs chase cats .", order]


def test_train_keeps_the_imitation_and_its_cache_knows_the_transcripts():
    large = [TRAIN] * 15  # enough for a chooser
    for name, like, word in (("a", LIKE, "yeah"), ("b", ["erm , we left", "erm"] * 5, "erm")):
        train(large, rules="speech/imitate", like=like, output=name, cache="cache", **RECORDING)
        assert not Path(name, "plain").exists()
        assert word in column(read(f"{name}/view-1/model"), 2)


def test_the_tagger_learns_the_fillers():
    like = ["erm , we left", "erm", "we saw , erm , it"] * 5
    train(TRAIN, rules="speech/imitate", like=like, tagger="udpipe", output="model", **RECORDING)
    parsed = tt.load_model("model", parser=RECORDING["parser"])([["we", "took", "erm", "the", "bus"]])
    assert parsed[0].words[2].upos == "INTJ"


def test_the_parser_learns_a_marker_with_the_tag_that_the_tagger_gives_it():
    # It occurs once, so the tagger that tags its sentence for the parser has never seen it.
    written = write("train.conllu", read(TRAIN) + trees("ja/PART/3:discourse we/PRON/3:nsubj left/VERB/0:root"))
    like = ["ja , we left", "ja", "we saw it , ja"] * 5
    train(written, rules="speech/imitate", like=like, tagger="udpipe", output="model", **RECORDING)
    learned = Counter(
        word.upos for sentence in tt.read(Path("model/view-1/model")) for word in sentence if word.form == "ja"
    )
    [parsed] = tt.load_model("model", parser=RECORDING["parser"])([["ja", ",", "we", "took", "the", "bus"]])
    assert learned.most_common(1)[0][0] == parsed.words[0].upos == "PART"


@pytest.mark.parametrize(
    ("options", "amount", "expected"),
    [("", 0, None), ("", 4, "11"), ("embedding_form_mincount=3", 4, "3")],
)
def test_for_udpipe_a_rare_word_stays_rare_among_its_copies(options, amount, expected, monkeypatch):
    seen = []

    def record(trainer, _treebank, model, _several_roots):
        seen.append(read_options(trainer.options).get("embedding_form_mincount"))
        model.write_text("")

    monkeypatch.setattr(UDPipeTrainer, "train", record)
    table = [["whole", "_", "_", "100"], ["mark", "_", ",", "100"], ["end", "_", ".", "100"]]
    copying = rules({"type": "imitate", "habits": table, "amount": amount})
    train(TRAIN, rules=copying, parser="udpipe", options=options, output="model", quiet=True)
    assert seen == [expected]


@pytest.mark.parametrize("dev", [None, TEST])
def test_tune_tries_imitation_scrambling_and_self_training(dev, capsys):
    small = {"parser": "udpipe", "options": "iterations=1;hidden_layer=10", "tagger": "udpipe", "jobs": 1}
    rows = tune(TRAIN, like=LIKE, dev=dev, output="model", **small)
    assert [row["rules"] for row in rows[:3]] == ["plain", "speech/imitate", "scrambling"]
    assert rows[3]["rules"].endswith(", self-training")
    assert sum(row["chosen"] for row in rows) == 1
    assert ("flatter imitation" in capsys.readouterr().err) == (dev is None)


def test_the_steps_copy_and_crop():
    match = {"deprel": "obj"}
    again = {"copy": "again", "of": "word", "after": "word", "subtree": True, "deprel": "appos"}
    output, _ = rules({"type": "rewrite", "match": match, "do": [again]}).apply(trees(SENTENCE))
    assert forms(output) == ["We saw the old ship the old ship ."]
    assert arcs(output) == ["2:nsubj 0:root 5:det 5:amod 2:obj 8:det 8:amod 5:appos 2:punct"]
    output, log = rules({"type": "rewrite", "match": match, "do": [{"crop": "word"}]}).apply(trees(SENTENCE))
    assert (forms(output), arcs(output)) == (["the old ship"], ["3:det 3:amod 0:root"])
    assert tt.restore(output, log) == trees(SENTENCE)


def test_a_users_rule_can_join_a_sentence():
    [tail] = tt.read(trees("I/PRON/2:nsubj think/VERB/0:root"))

    class Hedge(tt.Rule, tag="hedge"):
        def edit(self, draft, words):
            draft.join(len(draft.words), tail, head=words[0][0])
            return 1

    text = trees("we/PRON/2:nsubj left/VERB/0:root")
    output, log = rules({"type": "hedge", "match": {"upos": "VERB"}}).apply(text)
    assert (forms(output), arcs(output)) == (["we left I think"], ["2:nsubj 0:root 4:nsubj 2:parataxis"])
    assert tt.restore(output, log) == text


@needs_shared
@pytest.mark.parametrize(
    ("written", "speech", "wanted", "unwanted"),
    [
        (
            "sl_ssj-dev",
            "sl_sst22-train",
            {"eee", "eem", "ja", "mhm", "no"},
            {"jaz", "to", "kaj", "pa", "[name:personal]"},
        ),
        (
            "fr_gsd-dev",
            "fr_rhapsodie-train",
            {"euh", "hein", "ben", "oui", "bon"},
            {"je", "ça", "c' est", "et", "vous"},
        ),
    ],
)
def test_on_real_transcripts(written, speech, wanted, unwanted):
    fitted = tt.load_rules("speech/imitate").fit(treebank(written), like=treebank(speech))
    assert wanted <= asides(fitted)
    assert not unwanted & asides(fitted)
    assert not ud_errors(fitted.apply("\n\n".join(treebank(written).split("\n\n")[:150]) + "\n\n")[0])
