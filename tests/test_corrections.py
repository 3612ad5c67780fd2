"""`restore --corrections`: what someone changed goes onto the original, and no other byte changes."""

import json
import os
from pathlib import Path

import pytest
from helpers import CASES, EXAMPLES, REFERENCE, ROOT, SHARED, arcs, cli, column, needs_shared, read, rules, trees, write
from hypothesis import assume, given
from hypothesis import strategies as st
from test_laws import numbered, rule_sets

import treetransform as tt
from treetransform.testing import LABELS, as_saved, heads, treebanks
from treetransform.treebank.sentence import is_tree

FILLERS = rules({"type": "remove", "match": {"upos": "INTJ"}})
TEXT = (
    "# sent_id = s1\n# text = uh Ann saw it\n"
    "1\tuh\tuh\tINTJ\t_\t_\t3\tdiscourse\t3:discourse\t_\n"
    "2\tAnn\tAnn\tPROPN\t_\t_\t3\tnsubj\t3:nsubj\tZ=1|Entity=(e1)|A=2\n"
    "3\tsaw\tsaw\tNOUN\t_\tTense=Past|Mood=Ind\t0\troot\t0:root\t_\n"
    "4\tit\tit\tPRON\t_\t_\t3\tnmod\t3:nmod\t_\n\n"
)


class SayAgain(tt.Rule, tag="say-again"):
    def edit(self, draft, words):
        for word in words:
            draft.insert(draft.positions[word[0]], word.form, upos="X", head=word[0], deprel="reparandum")
        return len(words)


def corrected(ruleset, text, *replacements, **way):
    output, log = ruleset.apply(text, **way)
    for old, new in replacements:
        assert old in output
        output = output.replace(old, new, 1)
    return tt.restore(output, log, corrections=True)


def with_arcs(ruleset, notation, *new_arcs):
    """The arcs of the original, after the simplified sentences have been given these."""
    output, log = ruleset.apply(trees(notation))
    sentences = list(tt.read(output))
    for sentence, own in zip(sentences, new_arcs, strict=True):
        for word, arc in zip(sentence, own.split(), strict=True):
            word[6:8] = arc.split(":", 1)
    return arcs(tt.restore(sentences, log, corrections=True))


def test_an_edit_in_place_needs_nothing_but_the_flag():
    cli("apply", write("in", TEXT), "-r", EXAMPLES / "fillers.yaml", "-o", "out")
    write("out", read("out").replace("NOUN", "VERB").replace("nmod", "obj"))
    assert "--corrections" in cli("restore", "out", status=1).err
    result = cli("restore", "out", "--corrections")
    assert result.out == TEXT.replace("NOUN", "VERB").replace("nmod", "obj")
    assert "1 sentences restored with corrections\n  1 DEPREL cells\n  1 DEPS cells\n  1 UPOS cells" in result.err
    assert "would overwrite" in cli("restore", "out", "--corrections", "-o", "in", status=2).err
    os.rename("in", "moved")
    assert "--original" in cli("restore", "out", "--corrections", status=2).err
    assert "neither" in cli("restore", "out", "--corrections", "--original", "out", status=2).err
    tt.restore_file("out", "back", corrections=True, original="moved")
    assert read("back") == result.out


def test_large_rules_are_asked_for_unless_the_output_is_still_there():
    forms = ["uh", *(f"filler{number}" for number in range(9000))]
    ruleset = rules({"type": "remove", "match": {"form": forms}})
    ruleset.apply_file(write("in", TEXT), "out")
    edited, wanted = read("out").replace("NOUN", "VERB"), TEXT.replace("NOUN", "VERB")
    assert tt.restore(edited, "out.log.jsonl", corrections=True) == wanted
    write("out", edited)
    assert "with -r" in cli("restore", "out", "--corrections", status=2).err
    assert "do not give" in cli("restore", "out", "--corrections", "-r", "ud/mirror", status=2).err
    assert tt.restore(edited, "out.log.jsonl", corrections=True, rules=ruleset) == wanted


def test_a_log_of_format_1_and_options_that_do_not_go_together():
    old = ROOT / "tests/formats/1/training.conllu"
    assert "format 1" in cli("restore", old, "--corrections", status=1).err
    assert "--take" in cli("restore", old, "--corrections", "--take", "upos", status=2).err
    assert "only with --corrections" in cli("restore", old, "--original", old, status=2).err


def test_sorting_is_no_correction_and_items_are_carried_one_by_one():
    sorting = ("Z=1|A=2", "A=2|Z=1"), ("Tense=Past|Mood=Ind", "Mood=Ind|Tense=Past")
    assert corrected(FILLERS, TEXT, *sorting) == TEXT
    assert corrected(FILLERS, TEXT, ("Z=1|A=2", "A=3|Z=1|Note=x")) == TEXT.replace("A=2", "A=3|Note=x")


def test_comments_and_the_text():
    assert corrected(FILLERS, TEXT, ("# text", "# by = M\n# text")) == TEXT.replace("# text", "# by = M\n# text")
    typo = corrected(FILLERS, TEXT, ("Ann saw", "Anne saw"), ("\tAnn\t", "\tAnne\t"))
    assert typo == TEXT.replace("Ann saw", "Anne saw").replace("2\tAnn\t", "2\tAnne\t")
    assert corrected(FILLERS, TEXT, ("# sent_id = s1\n# text = Ann saw it\n", "")) == TEXT


@pytest.mark.parametrize(
    "name", ["windows.conllu", "no-final-newline.conllu", "extra-blank-lines.conllu", "plus.conllup"]
)
@pytest.mark.parametrize("way", [{}, {"blind": True}])
def test_all_else_comes_back_byte_for_byte(name, way):
    text = read(CASES / name)
    result = corrected(tt.load_rules(REFERENCE), text, ("\tVERB\t", "\tXYZZY\t"), **way)
    assert result.count("XYZZY") == 1
    assert result.replace("XYZZY", "VERB") == text


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("\tJan\tJan\t", "\tJan\tJohn\t", "LEMMA of word 1 'Jan', from 'Jan' to 'John': a rule had set this cell"),
        ("3\tit\tit\tPRON\t_\t_\t2\tnmod\t2:nmod\t_\n", "", "a word was removed"),
        ("2:nmod\t_\n", "2:nmod\t_\n4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n", "a word was added at '.'"),
        ("2:nmod\t_", "2:nmod\tFunctor=2:PAT", "Functor points at words"),
        ("Z=1", "Z=1|Entity=(e2)", "hidden Entity"),
        ("\t0\troot", "\t3\troot", "no longer make a tree"),
        ("2:nmod", "9:nmod", "not in the sentence"),
        ("Jan saw it", "Something else", "does not match the words"),
        ("s1", "s2", "apply wrote sent_id s1 here"),
    ],
)
def test_what_cannot_be_carried_back_is_named(old, new, named):
    with pytest.raises(tt.DataError, match=r"input:\d+ \(sent_id s\d\)") as error:
        corrected(tt.load_rules(REFERENCE), TEXT, (old, new))
    assert named in str(error.value)


def test_sentences_must_all_be_there():
    output, log = FILLERS.apply(TEXT * 2)
    for edited, cause in ((output * 2, "an extra sentence"), (output[: len(output) // 2], "missing")):
        with pytest.raises(tt.DataError, match=cause):
            tt.restore(edited, log, corrections=True)


def test_an_arc_goes_back_through_the_inverse():
    notation = "go/0:root right/1:advmod to/4:case town/1:obl"
    heads_first = tt.load_rules("ud/function-heads")
    result = with_arcs(heads_first, notation, "0:root 3:advmod 1:xcomp 3:case:complement")
    assert result == ["0:root 4:advmod 4:case 1:xcomp"]
    no_way_back = rules({"type": "reattach", "match": {"deprel": "case"}, "swap": True, "deprel": "pobj"})
    for edited in ("0:root 3:advmod 1:obl 3:pobj", "0:root 1:advmod 1:xcomp 3:pobj"):
        with pytest.raises(tt.DataError, match="no inverse"):
            with_arcs(no_way_back, notation, edited)


def test_an_arc_that_the_inverse_would_swallow_is_refused():
    ruleset = rules({"type": "relabel", "map": {"obl": "x"}, "inverse": [{"type": "relabel", "map": {"x": "obl"}}]})
    with pytest.raises(tt.DataError, match="same tree"):
        with_arcs(ruleset, "we/2:nsubj go/0:root home/2:obl", "2:obj 0:root 2:obl")


def test_the_new_root_of_a_piece_hangs_where_the_old_one_hung():
    ruleset = rules({"type": "split", "match": {"deprel": "parataxis"}})
    result = with_arcs(ruleset, "go/0:root is/1:parataxis late/2:xcomp", "0:root", "2:cop 0:root")
    assert result == ["0:root 3:cop 1:parataxis"]


def test_a_turn():
    text = TEXT.replace("# text", "# speaker = A\n# text")
    text += text.replace("s1", "s2")
    ruleset = rules({"type": "join"}, {"type": "remove", "match": {"upos": "INTJ"}})
    result = corrected(ruleset, text, ("5\tnmod\t5:nmod", "4\tappos\t4:appos"))
    assert result == text.removesuffix("3\tnmod\t3:nmod\t_\n\n") + "2\tappos\t2:appos\t_\n\n"
    with pytest.raises(tt.DataError, match="another sentence"):
        corrected(ruleset, text, ("5\tnmod", "2\tnmod"))


def test_a_copy_and_an_inserted_word():
    text = trees("we/PRON/3:nsubj it/NOUN/3:obj saw/VERB/0:root")
    copying = rules({"type": "scramble", "arguments": {"deprel": ["nsubj", "obj"]}, "rank": "random"})
    output, log = copying.apply(text)
    assert tt.restore(output.replace("NOUN", "X"), log, corrections=True) == text.replace("NOUN", "X")
    with pytest.raises(tt.DataError, match="is a copy"):
        tt.restore("X".join(output.rsplit("NOUN", 1)), log, corrections=True)
    with pytest.raises(tt.DataError, match="a rule added this line"):
        corrected(rules({"type": "say-again", "match": {"form": "it"}}), text, ("\tX\t", "\tINTJ\t"))


def test_another_encoding():
    cli("apply", write("in", TEXT.encode("cp1250")), "--encoding", "cp1250", "-r", REFERENCE, "-o", "out")
    write("out", read("out").replace("\tit\tPRON", "\tšit\tPRON"))
    cli("restore", "out", "--corrections", "-o", "back")
    assert Path("back").read_bytes() == TEXT.replace("\tit\tPRON", "\tšit\tPRON").encode("cp1250")
    write("out", read("out").replace("š", "ж"))
    assert "cp1250 lacks" in cli("restore", "out", "--corrections", status=1).err


def sorted_items(text):
    sentences = list(tt.read(text))
    for row in (row for sentence in sentences for row in sentence.rows):
        row[5], row[9] = ("|".join(sorted(row[at].split("|"), reverse=True)) for at in (5, 9))
    return "".join(sentence.to_conllu() for sentence in sentences)


@given(rule_sets(), treebanks(), st.sampled_from([{}, {"blind": True}, {"oracle": True}]), st.data())
def test_one_corrected_cell_changes_that_cell_alone(ruleset, text, way, data):
    assume(not any(rule.imitates for rule in ruleset.rules))  # Its copies have words of other sentences.
    text = numbered(text)
    saved = data.draw(st.just(text) | as_saved(text))
    output, log = ruleset.apply(saved, **way)
    log.save("log", force=True)  # so that the rules in it must run again
    tag = data.draw(st.sampled_from([tag for tag in column(output, 4) if tag.isdigit()] or ["0"]))
    sentences = list(tt.read(sorted_items(output)))
    words = [word for sentence in sentences for word in sentence if word.xpos == tag]
    for word in words:
        word.xpos = "XYZZY"
    edited = "".join(sentence.to_conllu() for sentence in sentences)
    is_in_log = "rules" in json.loads(log.data.partition(b"\n")[0])
    result = tt.restore(edited, "log", corrections=True, original=saved.encode(), rules=None if is_in_log else ruleset)
    assert result.replace("XYZZY", tag) == saved
    assert column(result, 4) == ["XYZZY" if words and own == tag else own for own in column(text, 4)]


@given(rule_sets(), treebanks(), st.data())
def test_a_corrected_arc_is_carried_or_refused_and_never_dropped(ruleset, text, data):
    output, log = ruleset.apply(text)
    sentences = list(tt.read(output))
    sentence = data.draw(st.sampled_from(sentences))
    word = data.draw(st.sampled_from(sentence.words))
    if data.draw(st.booleans()):
        word.deprel = "vocative"
    else:
        word[6:8] = str(data.draw(st.integers(0, len(sentence)))), "vocative"
    try:
        result = tt.restore(sentences, log, corrections=True)
    except tt.DataError as error:
        assert "cannot be carried back" in str(error)
        return
    assert result != text
    assert all(is_tree(sentence.words) for sentence in tt.read(result))
    assert all(column(result, at) == column(text, at) for at in (0, 1, 2, 3, 4, 5, 8, 9))


@given(treebanks(sentences=1), st.data())
def test_any_new_tree_comes_back_across_a_rule_that_only_moves_words(text, data):
    output, log = tt.load_rules("ud/mirror").apply(text)
    [sentence] = tt.read(output)
    for word, head in zip(sentence, data.draw(heads(len(sentence))), strict=True):
        word.head, word.deprel = head, data.draw(st.sampled_from(LABELS)) if head else "root"
    result = tt.restore(sentence.to_conllu(), log, corrections=True)
    assert arcs(tt.load_rules("ud/mirror").apply(result)[0]) == arcs([sentence])


@needs_shared
def test_one_cell_of_gum_speech():
    source = next((SHARED / "treebanks").glob("en_gum-speech.*"))
    cli("apply", source, "-r", EXAMPLES / "fillers.yaml", "-o", "simple")
    old, sentences = read(source), read("simple").split("\n\n")
    at = next(at for at, text in enumerate(sentences) if "\tNOUN\t" in text and text not in old)
    sentences[at] = sentences[at].replace("\tNOUN\t", "\tXYZZY\t", 1)
    write("simple", "\n\n".join(sentences))
    new = cli("restore", "simple", "--corrections").out
    assert new.count("XYZZY") == 1
    assert new.replace("XYZZY", "NOUN") == old


def test_words_that_a_rule_has_cut():
    text = trees("we/PRON/3:nsubj don't/AUX/3:aux go/NOUN/0:root")
    cutting = tt.load_rules(EXAMPLES / "contractions.yaml")
    assert corrected(cutting, text, ("NOUN", "VERB")) == text.replace("NOUN", "VERB")
    for change in (("PART", "ADV"), ("2-3\tdon't", "2-3\tdont"), ("4\tnsubj", "3\tnsubj")):
        with pytest.raises(tt.DataError, match="a rule added"):
            corrected(cutting, text, change)
