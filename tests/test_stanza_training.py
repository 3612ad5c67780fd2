"""Training Stanza, with tiny models. Run these with scripts/test-heavy."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from helpers import EXAMPLES, REFERENCE, arcs, cli, column, forms, read, stripped, trees, ud_errors, write

import treetransform as tt
from treetransform.errors import ParserError
from treetransform.parsers import load_parser
from treetransform.parsers.registry import parser_trainer
from treetransform.parsers.stanza_trainer import StanzaTrainer

pytestmark = pytest.mark.heavy

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def train_here(treebank, folder, options, task="parse"):
    """As the trainer's process does, without the seconds that its imports take."""
    from treetransform.parsers.stanza_process import main

    main(task, str(treebank), str(folder), f"size=tiny;{options}")
    return load_parser(f"stanza:{folder}")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza") / "model"
    cli("train", TRAIN, "-r", REFERENCE, "--parser", "stanza", "--options", "size=tiny;steps=150", "-o", folder)
    return folder


@pytest.fixture(scope="module")
def parser(trained):
    return load_parser(f"stanza:{trained}/view-1/model")


def test_a_model_folder_parses(trained):
    parsed = cli("run", TEST, "--model", trained).out
    assert stripped(parsed) == stripped(read(TEST))
    assert not ud_errors(parsed)
    assert tt.evaluate(TEST, parsed)["LAS"] > 50
    view = trained / "view-1"
    assert cli("run", TEST, "-r", view, "--parser", f"stanza:{view}/model").out == parsed


def test_raw_text_is_split_and_tagged(trained):
    parsed = cli("run", write("calls.txt", "we booked rooms.\n"), "--text", "--model", trained).out
    assert forms(parsed) == ["we booked rooms ."]
    assert column(parsed, 2)[1] == "book"
    assert column(parsed, 3)[1] == "VERB"


def test_the_inputs_tags_are_kept_and_change_no_arc(parser):
    foreign, untagged = parser.parse(trees("we/VB booked/NN rooms")), parser.parse(trees("we booked rooms"))
    assert arcs(foreign) == arcs(untagged)
    assert column(foreign, 3) == ["VB", "NN", column(untagged, 3)[2]]
    assert "_" not in column(untagged, 3)


def test_odd_input(parser):
    assert parser.parse("") == parser.tag("") == ""
    assert parser.tokenize(["", " "]) == [[], []]
    for form in ("", " ", "_", "<PAD>", "a" * 100_000):
        parsed = parser.parse(trees("we left").replace("\twe\t", f"\t{form}\t", 1))
        assert column(parsed, 6).count("0") == 1
    with pytest.raises(ParserError, match="more than 1,000 words"):
        parser.parse(trees("we " * 1_001))


def test_the_parser_can_be_pickled(parser):
    assert pickle.loads(pickle.dumps(parser)).parse(read(TEST)) == parser.parse(read(TEST))


class Touching:
    def __reduce__(self):
        return open, ("touched", "w")


def test_loading_runs_nothing(trained):
    import torch

    shutil.copytree(trained, "model")
    torch.save({"weights": Touching()}, "model/view-1/model/parser.pt")
    assert "holds more than weights" in cli("run", TEST, "--model", "model", status=1).err
    assert not Path("touched").exists()


def test_weights_of_another_network_are_refused(trained):
    import torch

    shutil.copytree(trained / "view-1/model", "model")
    saved = torch.load("model/parser.pt", weights_only=True)
    saved["weights"].popitem()
    torch.save(saved, "model/parser.pt")
    with pytest.raises(ParserError, match="another network"):
        load_parser("stanza:model")


def test_a_folder_fetches_no_encoder_unasked(trained):
    shutil.copytree(trained, "model")
    record = json.loads(read("model/view-1/model/stanza.json"))
    record["options"]["encoder"] = str(Path("encoder").absolute())
    write("model/view-1/model/stanza.json", json.dumps(record))
    assert "give --parser stanza" in cli("run", TEST, "--model", "model", status=2).err

    Path("encoder").mkdir()
    write("encoder/config.json", json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    write("encoder/own.py", "open('touched', 'w')")
    assert "no code of its own" in cli("run", TEST, "--model", "model", "--parser", "stanza", status=1).err
    assert not Path("touched").exists()


def test_the_seed_decides_the_weights():
    def weights(folder, seed):
        train_here(TRAIN, folder, f"steps=3;seed={seed}")
        return Path(folder, "parser.pt").read_bytes()

    assert weights("first", 1) == weights("again", 1) != weights("other", 2)


def test_several_roots_are_learned_without_any_tags():
    sentence = trees("we/2:Sb left/0:Pred ./0:AuxK")
    parser = train_here(write("roots.conllu", sentence * 5), "model", "steps=60")
    assert arcs(parser.parse(trees("we left ."))) == arcs(sentence)


def test_a_tagger_alone_does_not_parse():
    tagger = train_here(TRAIN, "model", "steps=60", task="tag")
    assert column(tagger.tag(trees("we/X left/X")), 3) == ["PRON", "VERB"]
    with pytest.raises(ParserError, match="has no parser"):
        tagger.parse(trees("we left"))


def test_a_failed_training_gives_a_reason_and_no_traceback():
    with pytest.raises(ParserError, match="nothing to learn from") as raised:
        StanzaTrainer("parse").train(write("empty.conllu", ""), Path("model"), several_roots=False)
    assert "Traceback" not in str(raised.value)


@pytest.mark.parametrize("finetune", [0, 1])
def test_an_encoder_is_stored_only_if_it_was_changed(finetune):
    treebank = write("two.conllu", trees("we/PRON/2:nsubj left/VERB/0:root | go/VERB/0:root"))
    parser = train_here(treebank, "model", f"steps=2;encoder={ENCODER};finetune={finetune}")
    assert (Path("model/parser.pt").stat().st_size > 50e6) == bool(finetune)
    # One sentence is longer than the encoder takes, and its tokeniser drops a soft hyphen.
    parsed = parser.parse(trees("we \xad left | " + "unbookable " * 200))
    assert column(parsed, 6).count("0") == 2


def test_screening_is_shorter_and_keeps_the_other_options():
    screening = parser_trainer("stanza", options="size=tiny").screening()
    assert screening.trainer.options == "size=tiny;steps=500;passes=25"
    own = parser_trainer("stanza", options="steps=50")
    assert own.screening().trainer is own
