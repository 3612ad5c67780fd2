"""What UDPipe is given, and what becomes of its errors."""

import subprocess
from pathlib import Path

import pytest
from helpers import EXAMPLES, SMALL_UDPIPE, arcs, cli, column, read, trees, write

import treetransform as tt
from treetransform.parsers import load_parser

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"
PRAGUE = trees("Jan/N/2:Sb spí/V/0:Pred ./Z/0:AuxK | Eva/N/2:Sb čte/V/0:Pred knihu/N/2:Obj ./Z/0:AuxK") * 15


@pytest.fixture(scope="module")
def tagger_and_parser(tmp_path_factory):
    from ufal import udpipe

    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(read(TRAIN))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    options = ["none", "iterations=2", "iterations=3;hidden_layer=30"]
    path = tmp_path_factory.mktemp("udpipe") / "both.udpipe"
    path.write_bytes(udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options))
    return load_parser(f"udpipe:{path}")


def train(options, output="m", status=0):
    arguments = ["-r", write("none.yaml", "rules: []"), "--parser", "udpipe", "--options", options]
    return cli("train", TRAIN, *arguments, "-o", output, status=status)


def test_each_sentence_is_tagged_if_it_needs_it(tagger_and_parser):
    parse = tagger_and_parser.parse
    tagged, untagged = trees("Mira/X left/X"), trees("we missed the bus")
    assert column(parse(tagged + untagged), 3) == ["X", "X", "PRON", "VERB", "DET", "NOUN"]
    assert arcs(parse(untagged + tagged + untagged)) == arcs(parse(untagged) + parse(tagged) + parse(untagged))


def test_a_partly_tagged_sentence_keeps_the_tags_that_it_has(tagger_and_parser):
    assert column(tagger_and_parser.parse(trees("we missed/X the bus")), 3) == ["PRON", "X", "DET", "NOUN"]


def test_what_udpipe_cannot_read_is_explained(tagger_and_parser):
    with pytest.raises(tt.ParserError, match="no character"):
        tagger_and_parser.tokenize(["a\ud800"])
    with pytest.raises(tt.ParserError, match="no character"):
        tagger_and_parser.parse("1\ta\ud800" + "\t_" * 8 + "\n\n")
    with pytest.raises(tt.ParserError, match="spaces only in FORM"):
        tagger_and_parser.parse("1\ta\t_\tX\tN P" + "\t_" * 5 + "\n\n")


def test_a_model_without_the_wanted_part_says_what_to_do(model):
    with pytest.raises(tt.ParserError, match="Give it as --tagger"):
        load_parser(f"udpipe:{model}/tagger.udpipe").parse(trees("a b"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("hiden_layer=10", "Did you mean 'hidden_layer'?"),
        ("iterations", "needs a value"),
        ("iterations=0", "from 1 up"),
        ("hidden_layer=0", "from 1 up"),
        ("embedding_form=-1", "from 0 up"),
        ("iterations=1,hidden_layer=5", "Put ';' between"),
        ("learning_rate=0", "from 1e-09 to 1"),
        ("l2=1e9", "from 0 to 100"),
        ("l2=much", "a number"),
        ("single_root=2", "0 or 1"),
        ("transition_system=swop", "Did you mean 'swap'?"),
        ("transition_system=swap;transition_oracle=dynamic", "static_eager, static_lazy"),
        ("embedding_form_file=nowhere", "no such file"),
        ("embedding_lemma_file=none.yaml", "unless embedding_lemma gives a size"),
        ("embedding_form=0;embedding_upostag=0;embedding_feats=0;embedding_deprel=0", "would read nothing"),
    ],
)
def test_bad_options_are_refused(options, message):
    assert message in train(options, status=2).err


def test_a_training_that_diverges_is_an_error():
    write("huge", "1e9")
    assert "smaller sizes and learning rates" in train("iterations=3;hidden_layer=20;l2=file:huge", status=1).err


def test_spaces_in_options_are_understood():
    train("iterations=1;hidden_layer=5", "tight")
    train("iterations = 1; hidden_layer=5; ", "spaced")
    assert Path("spaced/view-1/model").read_bytes() == Path("tight/view-1/model").read_bytes()


def test_a_scheme_with_several_roots_trains_with_its_plain_baseline():
    write("in", PRAGUE)
    arguments = ["--train", "in", "--test", "in", "-r", "prague/labels", "--parser", "udpipe"]
    results = cli("experiment", *arguments, "--options", "hidden_layer=30", "-o", "r", "--json").json["results"]
    assert [(row["system"], row["LAS"]) for row in results] == [("plain", 100), ("prague/labels", 100)]


def test_several_roots_without_the_setting_name_it():
    error = cli("train", write("in", PRAGUE), "-r", "ud/mirror", *SMALL_UDPIPE, "-o", "m", status=1).err
    assert "several_roots: true" in error


def test_a_tagger_in_training_obeys_the_timeout():
    arguments = ["-r", "ud/mirror", *SMALL_UDPIPE, "--tagger", "udpipe", "--timeout", 0.001]
    assert "training the tagger timed out" in cli("train", TRAIN, *arguments, "-o", "m", status=1).err


def test_training_needs_no_shell(monkeypatch):
    shells = []

    class Watched(subprocess.Popen):
        def __init__(self, *arguments, shell=False, **keywords):
            shells.append(shell)
            super().__init__(*arguments, shell=shell, **keywords)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    train("iterations=1;hidden_layer=5")
    assert shells == [False]
