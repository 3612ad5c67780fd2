"""Detectors on an encoder. The heavy tests use a tiny random one, which knows words apart and nothing else."""

import json
import os
import pickle
import random
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from helpers import CHAIN, EXAMPLES, PROGRAM, arcs, chain_parser, cli, forms, read, rules, trees, write

import treetransform as tt
from treetransform.models.batching import batches_by_length

WORDS = ["we", "they", "saw", "took", "left", "the", "a", "dog", "cat", "bus", "to", "town", "shop", "today", "home"]
REPAIRS = {"name": "repairs", "type": "remove", "match": {"udeprel": "reparandum"}, "blind": {"upos": "X"}}
SAID = "they took took the bus | we saw a dog | the the cat left home"
MEANT = ["they took the bus", "we saw a dog", "the cat left home"]
WEIGHTS = "fitted/01-repairs.detector.safetensors"
heavy = pytest.mark.heavy


def stammered(count):
    """Chains of words. In every other one, a word is said twice."""
    chance, sentences = random.Random(1), []
    for number in range(count):
        words = chance.sample(WORDS, chance.randint(3, 6))
        place = chance.randrange(len(words)) if number % 2 else len(words)
        ids = [0, *(index + 1 + (index >= place) for index in range(len(words)))]
        said = [f"{word}/NOUN/{head}:{'dep' if head else 'root'}" for word, head in zip(words, ids, strict=False)]
        if number % 2:
            said.insert(place, f"{words[place]}/NOUN/{place + 2}:reparandum")
        sentences.append(" ".join(said))
    return trees(" | ".join(sentences))


def make_encoder(folder, width=32, seed=0):
    import torch
    import transformers

    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s", *WORDS]
    transformers.BertTokenizer(vocab={piece: number for number, piece in enumerate(vocabulary)}).save_pretrained(folder)
    sizes = {"hidden_size": width, "intermediate_size": 32, "num_attention_heads": 2, "max_position_embeddings": 40}
    torch.manual_seed(seed)
    model = transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), num_hidden_layers=3, **sizes))
    model.save_pretrained(folder)
    return Path(folder).resolve()


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def trained(encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    train, source = write(folder / "train.conllu", stammered(200)), write(folder / "rules.yaml", rule_file(REPAIRS))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("treetransform.models.detector_network.FEWEST_STEPS", 60)
        cli("fit", train, "-r", source, "--encoder", encoder, "-o", folder / "fitted")
    return folder / "fitted"


@pytest.fixture
def fitted(trained):
    return shutil.copytree(trained, Path("fitted"))


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr("treetransform.models.detector_network.EPOCHS", 1)
    monkeypatch.setattr("treetransform.models.detector_network.FEWEST_STEPS", 10)


def rule_file(*specs):
    return json.dumps({"rules": specs})


def refusal(status):
    return cli("apply", write("said.conllu", trees(SAID)), "-r", "fitted", "-o", "out.conllu", status=status).err


def name_encoder(name):
    document = yaml.safe_load(read("fitted/rules.yaml"))
    document["rules"][0]["encoder"] = str(name)
    write("fitted/rules.yaml", yaml.safe_dump(document))


def without_torch(*arguments):
    """`-m` looks for modules in the current folder first."""
    write("torch.py", "raise ImportError('not installed')")
    return subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True, text=True)


def test_batches_hold_similar_lengths():
    assert list(batches_by_length([5, 1, 30, 2, 5], size=12)) == [[1, 3], [0, 4], [2]]
    assert list(batches_by_length([2, 9, 3, 10], size=100, most_padding=4)) == [[0, 2], [1, 3]]


def test_only_the_flag_needs_torch():
    arguments = ["fit", EXAMPLES / "train.conllu", "-r", "speech/universal"]
    assert without_torch(*arguments, "-o", "linear").returncode == 0
    refused = without_torch(*arguments, "--encoder", "some/name", "-o", "other")
    assert refused.returncode == 2
    assert "the extra 'encoder'" in refused.stderr


def test_rules_without_a_detector_refuse_an_encoder():
    with pytest.raises(tt.UsageError, match="none of these rules learns a detector"):
        rules({"type": "remove", "blind": {"lower": "uh"}}).fit(stammered(2), encoder="some/name")


def test_weights_are_saved_as_a_file_and_count_in_the_digest():
    def with_weights(data):
        return rules(REPAIRS | {"encoder": "some/name", "detector": {"file": str(write("x.safetensors", data))}})

    ruleset = with_weights(b"\xff\x00one")
    ruleset.save("fitted")
    ruleset.save("fitted")  # It knows the file as its own.
    assert Path(WEIGHTS).read_bytes() == b"\xff\x00one"
    assert tt.load_rules("fitted").digest == tt.load_rules(ruleset.spec()).digest == ruleset.digest
    assert with_weights(b"\xff\x00two").digest != ruleset.digest
    jsonschema.validate(yaml.safe_load(read("fitted/rules.yaml")), cli("rules", "schema").json)
    with pytest.raises(tt.RuleError, match="is empty"):
        with_weights(b"")


def test_weights_need_an_encoder_and_are_no_word_list():
    weights = {"file": str(write("x.safetensors", b"weights"))}
    with pytest.raises(tt.RuleError, match="needs 'encoder'"):
        rules(REPAIRS | {"detector": weights})
    with pytest.raises(tt.RuleError, match="expected a value, a list of values"):
        rules({"type": "remove", "match": {"form": weights}})


def test_a_log_names_no_encoder_to_load():
    weights = {"file": str(write("x.safetensors", b"weights"))}
    _, log = rules(REPAIRS | {"encoder": "some/name", "detector": weights}).apply(stammered(2))
    assert b"some/name" not in log.data


def test_the_folder_of_an_encoder_is_relative_to_the_rule_file():
    Path("sets/local").mkdir(parents=True)
    [rule] = tt.load_rules(write("sets/rules.yaml", rule_file(REPAIRS | {"encoder": "local"}))).rules
    assert rule.encoder == str(Path("sets/local").resolve())


@heavy
def test_it_finds_words_without_tags(fitted, encoder):
    ruleset = pickle.loads(pickle.dumps(tt.load_rules(fitted)))
    assert forms(ruleset.apply(trees(SAID))[0]) == MEANT
    assert ruleset.clean("we took the the bus").text == "we took the bus"
    parsed = ruleset.wrap(chain_parser)(trees("they took took the bus"))
    assert arcs(parsed) == ["0:root 3:reparandum 1:dep 3:dep 4:dep"]
    assert ruleset.rules[0].encoder == str(encoder)
    assert Path(WEIGHTS).stat().st_size < 3e6


@heavy
def test_restoring_and_a_known_treebank_need_no_torch(fitted, trained):
    cli("apply", write("said.conllu", trees(SAID)), "-r", fitted, "-o", "out.conllu")
    write("out.conllu", chain_parser(read("out.conllu")))
    assert arcs(without_torch("restore", "out.conllu").stdout)[2] == "2:reparandum 0:root 2:dep 3:dep 4:dep"
    write("blind.yaml", "include: fitted\noverride: {repairs: {train_on: blind}}")
    known = without_torch("apply", trained.parent / "train.conllu", "-r", "blind.yaml", "--log", "log")
    assert known.returncode == 0
    assert known.stdout.count("reparandum") < 10  # of 100


@heavy
def test_scores_do_not_depend_on_the_batch(fitted, encoder, monkeypatch):
    from treetransform.models.encoder_detector import EncoderDetector

    monkeypatch.setattr("treetransform.models.encoder._shared", {})
    monkeypatch.setattr("treetransform.models.encoder.REMEMBERED_WORDS", 0)
    monkeypatch.setattr("treetransform.models.encoder.has_bfloat16", lambda: False)
    detector = EncoderDetector.load(Path(WEIGHTS).read_bytes(), str(encoder))
    sentences = list(tt.read(trees(f"{SAID} | we | dogs {' '.join(WORDS)}")))
    for sentence, scores in zip(sentences, detector.predict(sentences, [set()] * 5), strict=True):
        assert detector.predict([sentence], [set()])[0] == pytest.approx(scores, abs=0.01)


@heavy
def test_bfloat16_finds_the_same_words(fitted, monkeypatch):
    monkeypatch.setattr("treetransform.models.encoder._shared", {})
    monkeypatch.setattr("treetransform.models.encoder.has_bfloat16", lambda: True)
    assert forms(tt.load_rules(fitted).apply(trees(SAID))[0]) == MEANT


@heavy
def test_workers_agree_with_a_parent_that_has_used_torch(fitted, monkeypatch):
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")  # On a busy machine, spinning threads take long.
    program = (
        "import torch, treetransform as tt\n"
        "from treetransform.engine.parallel import Workers, ordered_map\n"
        "torch.set_num_threads(2)\n"
        "def fluent(text): return tt.load_rules('fitted').apply(text, blind=True)[0]\n"
        "if __name__ == '__main__':\n"
        "    texts = [open(name).read() for name in ('a', 'b', 'c')]\n"
        "    fluent(texts[0])\n"
        "    print(list(ordered_map(fluent, texts, Workers(2))) == list(map(fluent, texts)))\n"
    )
    write("a", stammered(200)), write("b", stammered(400)), write("c", trees(SAID))
    result = subprocess.run([sys.executable, write("main.py", program)], capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("True\n", "")


@heavy
def test_a_sentence_far_longer_than_the_encoder_takes(fitted):
    ordinary = " ".join(WORDS * 100)
    text = trees(f"{ordinary} dog dog {ordinary} | \xad [SEP] {'dog' + 's' * 90}")
    output, log = tt.load_rules(fitted).apply(text)
    assert forms(output)[0] == f"{ordinary} dog {ordinary}"
    assert tt.restore(output, log) == text


@heavy
def test_fitting_is_reproducible_and_leaves_torch_as_it_was(encoder, few_steps):
    import torch

    ruleset = rules(REPAIRS | {"encoder": str(encoder), "fit": "detector"})
    first = ruleset.fit(stammered(20))
    state = torch.manual_seed(7).get_state()
    assert ruleset.fit(stammered(20)).digest == first.digest
    assert torch.equal(torch.get_rng_state(), state)
    assert ruleset.fit(trees("we/X/2:reparandum we/PRON/0:root")).rules[0].has_detector


@heavy
def test_rules_and_folds_share_the_encoder_and_its_vectors(encoder, few_steps, monkeypatch):
    from treetransform.models import encoder as module

    loaded, windows = [], []
    load, read_windows = module._load, module.Encoder._read
    monkeypatch.setattr(module, "_shared", {})
    monkeypatch.setattr(module, "_load", lambda name: loaded.append(name) or load(name))
    monkeypatch.setattr(module.Encoder, "_read", lambda self, own: windows.extend(own) or read_windows(self, own))
    learned = REPAIRS | {"fit": "detector"}
    write("two.yaml", rule_file(learned | {"name": "fluent", "use": "clean"}, learned))
    train = write("train.conllu", stammered(120))
    report = cli("fit", train, "-r", "two.yaml", "--encoder", encoder, "--parser", CHAIN, "-o", "out", "--json").json
    assert report[-1]["rule"] == "(chooser)"
    assert len(list(Path("out").glob("*.safetensors"))) == 2
    assert loaded == [str(encoder)]
    assert len(windows) == len(set(forms(read(train)))) + 2  # with the two that test the encoder


@heavy
def test_another_encoder_is_refused(fitted):
    name_encoder(make_encoder("wide", width=48))
    assert "rule 'repairs': the detector needs width 32, but" in refusal(2)
    name_encoder(make_encoder("other", seed=1))
    assert "was fitted on other weights than those of" in refusal(2)
    name_encoder(Path("absent").resolve())
    assert "cannot be loaded: there is no such folder" in refusal(1)


@heavy
def test_an_encoder_runs_no_code_and_no_pickle(fitted, encoder):
    import safetensors.torch
    import torch

    Path("own").mkdir()
    write("own/config.json", json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    write("own/own.py", f"open({os.path.abspath('touched')!r}, 'w')")
    name_encoder(Path("own").resolve())
    assert "needs no code of its own" in refusal(1)
    assert not Path("touched").exists()

    pickled = shutil.copytree(encoder, Path("pickled").resolve(), ignore=shutil.ignore_patterns("*.safetensors"))
    weights = safetensors.torch.load_file(encoder / "model.safetensors")
    torch.save(weights, pickled / "pytorch_model.bin")
    name_encoder(pickled)
    assert "no file named model.safetensors" in refusal(1)

    del weights["embeddings.word_embeddings.weight"]
    safetensors.torch.save_file(weights, pickled / "model.safetensors")
    assert "no weights for embeddings.word_embeddings.weight" in refusal(1)


@heavy
def test_damaged_weights_are_refused(fitted):
    import safetensors.torch

    data = Path(WEIGHTS).read_bytes()
    tensors = safetensors.torch.load(data)
    write(WEIGHTS, data[:-100])
    assert "safetensors file is damaged" in refusal(2)
    for changes, message in [
        ({"mean": tensors["mean"] / 0}, "a weight is not a number"),
        ({"mean": tensors["mean"][:1]}, "its sizes do not agree"),
        ({"0.output.bias": tensors["0.output.bias"][:1]}, "size mismatch for 0.output.bias"),
        ({"format": tensors["format"] + 1}, "Upgrade treetransform"),
    ]:
        write(WEIGHTS, safetensors.torch.save(tensors | changes))
        assert message in refusal(2)
