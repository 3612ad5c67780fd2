"""`train`, `tune` and `experiment` from Python, and a trainer of a new kind."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import conllu
import pytest
from helpers import CHAIN, EXAMPLES, REFERENCE, chain_parser, cli, read, write

import treetransform as tt
from treetransform.api.training import experiment, train, tune
from treetransform.parsers import load_parser
from treetransform.parsers.registry import TRAINERS
from treetransform.parsers.trainer import Trainer

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"


def test_the_command_and_the_function_agree():
    report = cli(
        "experiment", "--train", TRAIN, "--test", TEST, "-r", REFERENCE, "--parser", CHAIN, "-o", "r", "--json"
    )
    assert experiment(train=TRAIN, test=TEST, rules=REFERENCE, parser=CHAIN, quiet=True) == report.json
    assert os.listdir() == ["r"]


@pytest.mark.parametrize(
    "treebank",
    [
        lambda: read(TRAIN),
        lambda: conllu.parse(read(TRAIN)),
        lambda: tt.read(TRAIN),
        lambda: [sentence.to_conllu() for sentence in tt.read(TRAIN)],
        lambda: [TRAIN],
    ],
)
def test_any_kind_of_treebank_trains(treebank):
    commands = {"parser": "cat {model}", "trainer": "cp {input} {model}", "rules": "ud/mirror"}
    given, from_file = train(treebank(), output="a", **commands), train(TRAIN, output="b", **commands)
    assert read(given / "view-1/model") == read(from_file / "view-1/model")


def test_loaded_rules_and_a_function_serve():
    shared = tt.load_rules(REFERENCE)
    folder = train(TRAIN, rules=shared, view=[{"rules": []}], parser=chain_parser, output="m")
    with pytest.raises(tt.UsageError, match="give it again"):
        tt.load_model(folder)
    assert tt.load_model(folder, parser=chain_parser)(TEST) == shared.fit(TRAIN).wrap(chain_parser)(TEST)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train(TRAIN, parser=CHAIN, output="m"), "name the rules"),
        (lambda: train(str(TRAIN), rules=REFERENCE, parser=CHAIN, output="m"), "pass Path"),
        (lambda: train(TRAIN, rules=REFERENCE, parser=CHAIN, output="m", jobs=0), "jobs is a whole number"),
        (lambda: tune(TRAIN, dev=TEST, folds=2, parser=CHAIN, output="m"), "either"),
        (lambda: experiment(TRAIN, rules=REFERENCE, parser=CHAIN), "either"),
        (lambda: experiment(test=TEST, rules=REFERENCE, parser=CHAIN, tagger="udpipe"), "name the training data"),
    ],
)
def test_wrong_calls(call, message):
    with pytest.raises(tt.UsageError, match=message):
        call()


class FolderTrainer(Trainer):
    name = "folder"
    reads_tags = False

    def __init__(self, task, options, timeout):
        self.task, self.options = task, options

    def fingerprint(self):
        return f"{self.task} {self.options}"

    def train(self, treebank, model, several_roots):
        model.mkdir()
        write(model / "task", self.task)

    def load(self, model):
        assert read(model / "task") == self.task
        return load_parser(chain_parser)


def test_a_new_trainer_needs_only_its_line_in_the_registry(monkeypatch):
    monkeypatch.setitem(TRAINERS, "folder", FolderTrainer)
    search = write("search.yaml", "retrained: {start: [ud/mirror]}\nfinished: {start: []}")
    rows = tune(TRAIN, parser="folder", tagger="folder", options="size=1", search=search, output="m")
    assert [row["rules"] for row in rows] == ["plain", "ud/mirror"]
    assert json.loads(read("m/model.json"))["options"] == "size=1"
    assert tt.load_model("m")(TEST) == cli("run", TEST, "--model", "m").out


def test_a_failure_stops_its_own_trainers_and_no_other_command():
    failing = "cp {input} {model}; if mkdir first; then sleep 100; else exit 1; fi"
    waiting = f"touch started; until test -e failed; do sleep 0.05; done; {CHAIN}"
    with ThreadPoolExecutor() as pool:
        other = pool.submit(tt.load_rules(REFERENCE).wrap(waiting, timeout=50), TEST)
        while not Path("started").exists():
            time.sleep(0.01)
        begun = time.monotonic()
        with pytest.raises(tt.ParserError, match="exit status 1"):
            train(TRAIN, view=["ud/mirror"] * 2, parser="cat {model}", trainer=failing, jobs=2, output="m")
        write("failed", "")
        assert other.result()
    assert time.monotonic() - begun < 50
