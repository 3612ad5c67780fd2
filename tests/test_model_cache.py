"""A cached model is used again only if all that it was made from is unchanged."""

import os
import shlex
import sys

import pytest
from helpers import EXAMPLES, cli, read, write

TRAIN = EXAMPLES / "train.conllu"
PYTHON = shlex.quote(sys.executable)
SCRIPT = "import sys, helper\nopen(sys.argv[2], 'w').write('one' + helper.PART)\n"


def train(trainer, *more):
    arguments = ["-r", "ud/mirror", "--parser", "cat {model}", "--trainer", trainer, "--cache", "cache"]
    return cli("train", TRAIN, *arguments, *more, "-o", "m", "--force").err


@pytest.fixture
def scripts():
    for folder in ("my code", "package", "settings"):
        os.mkdir(folder)
    for name in ("train.py", "my code/learn.py", "package/__main__.py"):
        write(name, SCRIPT)
    write("helper.py", "PART = 'one'")
    write("my code/helper.py", "PART = 'one'")
    write("train.sh", f'#!/bin/sh\n# It\'s a wrapper.\n{PYTHON} -B train.py "$@"\n').chmod(0o755)
    write("settings/size.txt", "one")


@pytest.mark.parametrize(
    ("trainer", "changed"),
    [
        (f"{PYTHON} -B train.py {{input}} {{model}}", "train.py"),
        (f"{PYTHON} -B 'my code/learn.py' {{input}} {{model}}", "my code/helper.py"),
        (f"{PYTHON} -B -m train {{input}} {{model}}", "train.py"),
        (f"{PYTHON} -B -m package {{input}} {{model}}", "package/__main__.py"),
        (f"{PYTHON} -B -m package {{input}} {{model}}", "helper.py"),
        (f"cd 'my code' && {PYTHON} -B learn.py {{input}} {{model}}", "my code/learn.py"),
        (f"PYTHONPATH='my code' {PYTHON} -B -m learn {{input}} {{model}}", "my code/learn.py"),
        ("./train.sh {input} {model}", "train.py"),
        ("sh -c 'cp settings/size.txt {model}' {input}", "settings/size.txt"),
        ("dd if=settings/size.txt of={model} <{input}", "settings/size.txt"),
        ("cat settings/*.txt >{model} <{input}", "settings/size.txt"),
        ("find settings -type f | xargs cat >{model}; test -s {input}", "settings/size.txt"),
    ],
)
def test_a_changed_file_trains_again(scripts, trainer, changed):
    train(trainer)
    write(changed, read(changed).replace("one", "two"))
    train(trainer)
    assert "two" in read("m/view-1/model")


def test_a_changed_variable_trains_again(monkeypatch):
    for size in ("1", "2"):
        monkeypatch.setenv("SIZE", size)
        train("printf $SIZE >{model} <{input}")
        assert read("m/view-1/model") == size


def test_reuse_is_reported_and_a_log_does_not_prevent_it(scripts):
    trainer = f"cd . && {PYTHON} train.py {{input}} {{model}} && echo done >> log"
    assert "reusing" not in train(trainer)
    write("unrelated.py", "")
    assert "reusing the parser" in train(trainer)
    assert read("log") == "done\n"


def test_a_changed_tagger_trains_again():
    for tag in ("X", "SYM"):
        write("tag.awk", f'BEGIN {{FS = OFS = "\\t"}} NF == 10 {{$4 = "{tag}"}} {{print}}')
        assert "training a parser" in train("cp {input} {model}", "--tagger", "awk -f tag.awk")


def test_udpipe_trains_again_with_another_version_or_other_embeddings(monkeypatch):
    options = "iterations=1;hidden_layer=5;embedding_form=2;embedding_form_file=vectors"
    arguments = ["train", TRAIN, "-r", "ud/mirror", "--parser", "udpipe", "--options", options]
    arguments += ["--cache", "cache", "-o", "m", "--force"]
    for number in (1, 2):
        write("vectors", f"1 2\nwe 0.{number} 0.5\n")
        assert "training a parser" in cli(*arguments).err
    assert "training a parser" not in cli(*arguments).err
    monkeypatch.setattr("ufal.udpipe.__version__", "99")
    assert "training a parser" in cli(*arguments).err
