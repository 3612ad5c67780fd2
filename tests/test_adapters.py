"""The spaCy and Stanza adapters against the real libraries. They skip unless those extras are installed."""

import hashlib
import json
import os
from pathlib import Path

import pytest
from helpers import EXAMPLES, REFERENCE, cli, column, forms, read, stripped, trees, ud_errors, write

import treetransform as tt

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"


def check_adapter(parser):
    parsed = cli("run", TEST, "-r", REFERENCE, "--parser", parser).out
    assert stripped(parsed) == stripped(read(TEST))
    assert not ud_errors(parsed)
    assert tt.evaluate(TEST, parsed)["LAS"] > 30
    write("calls.txt", "uh we booked two rooms\nshe left\n")
    parsed = cli("run", "calls.txt", "--text", "-r", "speech/universal", "--parser", parser).out
    assert ["".join(text.split()) for text in forms(parsed)] == ["uhwebookedtworooms", "sheleft"]
    assert "VERB" in column(parsed, 3)
    write("untagged", trees("uh we left"))
    assert column(cli("run", "untagged", "-r", REFERENCE, "--parser", parser, "--tagger", parser).out, 3)[1] == "PRON"


def test_spacy_with_a_tiny_model():
    spacy = pytest.importorskip("spacy")
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("morphologizer")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    examples = [
        spacy.training.Example.from_dict(
            spacy.tokens.Doc(nlp.vocab, sentence.forms()),
            {
                "pos": [word[3] for word in sentence.words],
                "heads": [int(word[6]) - 1 if word[6] != "0" else index for index, word in enumerate(sentence.words)],
                "deps": [word[7] if word[6] != "0" else "ROOT" for word in sentence.words],
            },
        )
        for sentence in tt.read(TRAIN)
    ]
    nlp.initialize(lambda: examples)
    for start in list(range(0, len(examples), 6)) * 15:
        nlp.update(examples[start : start + 6])
    nlp.to_disk("tiny")
    check_adapter("spacy:tiny")


def test_restored_words_get_the_labels_of_spacys_english_model():
    pytest.importorskip("spacy")
    pytest.importorskip("en_core_web_sm")
    parsed = tt.load_rules("speech/universal").wrap("spacy:en_core_web_sm")("uh we we booked it. It was late")
    assert column(parsed, 7)[:2] == ["intj", "dep"]
    assert column(parsed, 6).count("0") == 1


def train_stanza(folder):
    from stanza.models import lemmatizer, parser, tagger, tokenizer

    text = "\n\n".join(forms(read(TRAIN))) + "\n\n"
    labels = "\n\n".join(
        "0".join("0" * (len(form) - 1) + "1" for form in line.split())[:-1] + "2" for line in text.strip().split("\n\n")
    )
    write("train.txt", text)
    write("train.labels", labels + "\n\n")
    write(
        "train.conllu",
        "".join("\n".join("\t".join([*word[:9], "_"]) for word in s.words) + "\n\n" for s in tt.read(TRAIN)),
    )
    write("mwt.json", "[]")
    data = "--train_file train.conllu --eval_file train.conllu"
    network = f"{data} --lang xx --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32"
    network += " --num_layers 1 --max_steps 200 --dropout 0.1"
    trainers = {
        "tokenize": (
            tokenizer,
            "--txt_file train.txt --label_file train.labels --dev_txt_file train.txt "
            "--dev_label_file train.labels --lang xx --dev_conll_gold train.conllu --conll_file guessed "
            "--mwt_json_file mwt.json --steps 200 --eval_steps 100 --batch_size 8",
        ),
        "pos": (tagger, f"{network} --composite_deep_biaff_hidden_dim 16 --word_cutoff 0"),
        "lemma": (lemmatizer, f"{data} --dict_only"),
        "depparse": (parser, f"{network} --no_checkpoint"),
    }
    resources = {"lang_name": "Tiny", "packages": {"default": dict.fromkeys(trainers, "tiny")}}
    for name, (module, options) in trainers.items():
        (folder / "xx" / name).mkdir(parents=True)
        module.main(
            [
                *options.split(),
                "--cpu",
                "--shorthand",
                "xx_tiny",
                "--save_dir",
                str(folder / "xx" / name),
                "--save_name",
                "tiny.pt",
            ]
        )
        resources[name] = {"tiny": {"md5": hashlib.md5((folder / "xx" / name / "tiny.pt").read_bytes()).hexdigest()}}
    write(folder / "resources.json", json.dumps({"url": folder.as_uri(), "xx": resources}))


def test_stanza_with_tiny_models(monkeypatch):
    folder = Path("stanza").resolve()
    monkeypatch.setitem(os.environ, "STANZA_RESOURCES_DIR", str(folder))  # Stanza reads this as it is imported.
    pytest.importorskip("stanza")
    train_stanza(folder)
    check_adapter("stanza:xx")
